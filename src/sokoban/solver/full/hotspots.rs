//! Which boxes stand in each other's way.

use crate::sokoban::bitboard::{Bits, Side, Spot, Terrain};

/// For each spot, those on which a box would be cut off from the targets by a wall here, or the
/// other way round.
pub struct Hotspots<const N: usize>(Vec<Bits<N>>);

impl<const N: usize> Hotspots<N> {
    pub fn new(terrain: &Terrain<N>, side: Side) -> Self {
        let (layout, targets) = (&terrain.layout, *terrain.targets(side));
        let astray = *terrain.live(side) - targets;
        let mut clashes = vec![Bits::EMPTY; layout.size()];
        for wall in astray.iter() {
            for spot in (terrain.cut_off(side, &Bits::only(wall), &targets) & astray).iter() {
                clashes[wall].insert(spot);
                clashes[spot].insert(wall);
            }
        }
        Self(clashes)
    }

    /// The clashes of a box on `spot` with `others`.
    #[inline]
    pub fn with(&self, spot: Spot, others: &Bits<N>) -> u32 {
        (self.0[spot] & *others).sparse_len() as u32
    }

    pub fn among(&self, boxes: &Bits<N>) -> u32 {
        boxes.iter().map(|spot| self.with(spot, boxes)).sum::<u32>() / 2
    }
}
