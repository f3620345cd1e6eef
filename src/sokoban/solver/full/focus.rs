//! Which boxes of a position are tried first.
//!
//! Moves in different parts of a level seldom bear on each other. Trying them all at every position
//! is slow, and breeds the same few ideas in every order. So a search begins with the boxes that
//! matter now, and comes back for the rest if it has time.

use crate::sokoban::bitboard::{Bits, Terrain};

/// Some of the `movers`, and what a search should weigh the moves of the rest.
pub struct Focus<const N: usize> {
    pub movers: Bits<N>,
    pub weight_of_rest: u32,
}

impl<const N: usize> Focus<N> {
    /// After a move that gained nothing yet: the boxes by the spots that it `changed`, and those by
    /// the floor that it `opened`.
    pub fn following_up(
        terrain: &Terrain<N>,
        movers: &Bits<N>,
        changed: Bits<N>,
        opened: &Bits<N>,
    ) -> Self {
        let movers = nearest(terrain, movers, changed, 3) | terrain.around(opened) & *movers;
        Self { movers, weight_of_rest: 3 }
    }

    /// After a gain: the boxes by the spots that are still `wrong`.
    pub fn mending(terrain: &Terrain<N>, movers: &Bits<N>, wrong: &Bits<N>) -> Self {
        let beside = terrain.around(wrong) & terrain.floor;
        Self { movers: nearest(terrain, movers, beside, 4), weight_of_rest: 2 }
    }
}

/// At least `count` of the `movers`, by their walking distance from `spots`.
fn nearest<const N: usize>(
    terrain: &Terrain<N>,
    movers: &Bits<N>,
    mut spots: Bits<N>,
    count: usize,
) -> Bits<N> {
    loop {
        let wider = terrain.around(&spots) & terrain.floor;
        if (spots & *movers).len() >= count || wider == spots {
            return spots & *movers;
        }
        spots = wider;
    }
}
