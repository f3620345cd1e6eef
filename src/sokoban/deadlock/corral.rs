//! Corrals: areas that boxes fence off from the keeper.
//!
//! Suppose that a corral must be opened some day, that its fence can only be pushed inward, and
//! that the keeper can make each such push now. Then nothing is gained by putting it off, and a
//! search need try no other push. Not even the fewest pushes are lost.

use crate::{
    grid::Direction,
    sokoban::bitboard::{Bits, Side, Terrain},
};

/// How many corrals of one position are looked at, and how often one may grow.
pub const fn most<const N: usize>() -> usize {
    if Terrain::<N>::HUGE { 2 } else { 12 }
}

/// The fence of the corral to open first, which is the one with the fewest boxes to push.
/// A corral must be opened if a box of its fence is astray or it holds a spot of `wanted`.
pub fn urgent_fence<const N: usize>(
    terrain: &Terrain<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    wanted: &Bits<N>,
) -> Option<Bits<N>> {
    let (sealed, live) = (terrain.floor - *boxes - *reach, *terrain.live(Side::Forward));
    let sliding = |back: Direction| {
        let way = back.opposite();
        terrain.shift(reach, way) & terrain.shift(&(*reach & live), back)
            | terrain.shift(reach, back) & terrain.shift(&(*reach & live), way)
    };
    // Most corrals have a box in their fence that can be pushed along the outside.
    let loose = *boxes & (sliding(Direction::Up) | sliding(Direction::Left));
    let spoilt = loose | terrain.flood(terrain.around(&loose) & sealed, &sealed);
    if sealed.within(&spoilt) {
        return None;
    }
    let movable = terrain.movable(Side::Forward, boxes, reach);
    let fences = terrain.regions(sealed - spoilt).take(most::<N>()).filter_map(|corral| {
        let (inside, fence) = close(terrain, boxes, reach, &spoilt, corral)?;
        let urgent = inside.meets(wanted) || !fence.within(terrain.targets(Side::Forward));
        urgent.then_some(fence)
    });
    fences.min_by_key(|fence| (*fence & movable).len())
}

/// Grows a corral by whatever stands in the way of its fence, until the only first pushes left
/// go inward and can be made now. None if it would take in anything `spoilt`.
fn close<const N: usize>(
    terrain: &Terrain<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    spoilt: &Bits<N>,
    mut inside: Bits<N>,
) -> Option<(Bits<N>, Bits<N>)> {
    let (sealed, live) = (&(terrain.floor - *boxes - *reach), *terrain.live(Side::Forward));
    let mut fence = Bits::EMPTY;
    for _ in 0..most::<N>() {
        fence |= terrain.around(&inside) & *boxes;
        let outside = terrain.floor - inside - fence;
        let obstacles = |direction: Direction| {
            let back = direction.opposite();
            let pushable = fence & terrain.shift(&(live - fence), back);
            let ahead = terrain.shift(&(pushable & terrain.shift(reach, direction)), direction);
            ahead | terrain.shift(&pushable, back)
        };
        let more = (obstacles(Direction::Up)
            | obstacles(Direction::Right)
            | obstacles(Direction::Down)
            | obstacles(Direction::Left))
            & (outside - *reach);
        if more.meets(spoilt) {
            return None;
        }
        if more.is_empty() {
            return Some((inside, fence));
        }
        fence |= more & *boxes;
        if more.meets(sealed) {
            inside |= terrain.flood(more & *sealed, sealed);
        }
    }
    None
}
