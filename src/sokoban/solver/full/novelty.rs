//! Whether a position shows a cell something new: two boxes on spots never yet held together.
//!
//! Preferring such positions carries a search across plateaus where no feature improves.

use crate::sokoban::bitboard::{Bits, Spot};

#[derive(Default)]
pub struct Novelty<const N: usize> {
    /// For each cell and spot, the spots that have held a box at the same time.
    partners: Vec<Vec<Bits<N>>>,
    pub memory: usize,
}

impl<const N: usize> Novelty<N> {
    #[inline]
    pub fn is_new(&self, cell: usize, boxes: &Bits<N>, moved: Spot) -> bool {
        let partners = self.partners.get(cell).and_then(|partners| partners.get(moved));
        partners.is_none_or(|partners| !boxes.within(partners))
    }

    pub fn note(&mut self, cell: usize, boxes: &Bits<N>, spots: usize) {
        self.partners.resize_with(self.partners.len().max(cell + 1), Vec::new);
        let partners = &mut self.partners[cell];
        if partners.is_empty() {
            partners.resize(spots, Bits::EMPTY);
            self.memory += size_of_val(&partners[..]);
        }
        boxes.iter().for_each(|spot| partners[spot] |= *boxes);
    }
}
