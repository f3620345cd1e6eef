//! How familiar a move is to a cell of the frontier.
//!
//! Preferring strange positions carries a search across plateaus where no feature improves, and
//! out of dead ends too large to exhaust. It also keeps the search from trying each arrangement of
//! one corner of the level together with each arrangement of another.

use std::sync::Arc;

use hashbrown::HashMap;

use super::frontier::Haul;
use crate::sokoban::bitboard::{Bits, Side, Spot, Terrain};

/// For each spot, the floor round it.
pub struct Corners<const N: usize>(Vec<Bits<N>>);

impl<const N: usize> Corners<N> {
    /// A corner grows until it has this many spots where a box can be, or this radius.
    const SIZE: usize = 10;
    const RADIUS: usize = 12;

    pub fn new(terrain: &Terrain<N>) -> Self {
        let live = *terrain.live(Side::Forward) & *terrain.live(Side::Backward);
        let corner = |spot| {
            let mut near = Bits::only(spot) & terrain.floor;
            for _ in 0..Self::RADIUS {
                if near.is_empty() || (near & live).len() >= Self::SIZE {
                    break;
                }
                near = terrain.around(&near) & terrain.floor;
            }
            near
        };
        Self((0..terrain.layout.size()).map(corner).collect())
    }

    /// Names the arrangements at the two ends of a move.
    #[inline]
    fn keys(&self, boxes: &Bits<N>, haul: Haul) -> [u32; 2] {
        let key = |spot: Spot| (self.0[spot] & *boxes).hash_with(spot as u64) as u32;
        [key(haul.from()), key(haul.to())]
    }
}

/// What one cell has seen.
struct Seen<const N: usize> {
    /// For each spot, those that have held a box together with it.
    partners: Vec<Bits<N>>,
    /// How often a move has left a corner arranged in some way.
    corners: HashMap<u32, u8>,
}

pub struct Novelty<const N: usize> {
    corners: Arc<Corners<N>>,
    cells: Vec<Seen<N>>,
    pub memory: usize,
}

impl<const N: usize> Novelty<N> {
    pub fn new(corners: Arc<Corners<N>>) -> Self {
        Self { corners, cells: Vec::new(), memory: 0 }
    }

    /// 0 if `haul`, which led to `boxes`, makes a new pair of spots. Otherwise one more than the
    /// binary digits in the count of its rarer corner.
    #[inline]
    pub fn familiarity(&self, cell: usize, boxes: &Bits<N>, haul: Haul) -> u32 {
        let seen = &self.cells[cell];
        if !boxes.within(&seen.partners[haul.to()]) {
            return 0;
        }
        let count = |key| seen.corners.get(&key).copied().unwrap_or(0);
        let [left, reached] = self.corners.keys(boxes, haul).map(count);
        1 + u8::BITS - left.min(reached).leading_zeros()
    }

    pub fn note(&mut self, cell: usize, boxes: &Bits<N>, haul: Option<Haul>) {
        while self.cells.len() <= cell {
            let partners = vec![Bits::EMPTY; self.corners.0.len()];
            self.memory += size_of_val(&partners[..]);
            self.cells.push(Seen { partners, corners: HashMap::new() });
        }
        let seen = &mut self.cells[cell];
        boxes.iter().for_each(|spot| seen.partners[spot] |= *boxes);
        self.memory -= seen.corners.allocation_size();
        for key in haul.into_iter().flat_map(|haul| self.corners.keys(boxes, haul)) {
            let count = seen.corners.entry(key).or_default();
            *count = count.saturating_add(1);
        }
        self.memory += seen.corners.allocation_size();
    }
}
