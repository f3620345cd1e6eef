//! Arrangements of a few boxes that have been proved dead, whatever else is on the board.

use crate::sokoban::bitboard::{Bits, Spot};

#[derive(Clone, Copy, Debug)]
pub struct Pattern<const N: usize> {
    pub boxes: Bits<N>,
    /// It is dead only with the keeper in here.
    pub keeper: Bits<N>,
}

#[derive(Default)]
pub struct Patterns<const N: usize> {
    all: Vec<Pattern<N>>,
    /// Only the box that moved can complete a pattern, so each is listed under each of its boxes:
    /// its boxes folded into one word, for a quick first look, and its index.
    by_spot: Vec<(Vec<u64>, Vec<u32>)>,
    pub memory: usize,
}

impl<const N: usize> Patterns<N> {
    /// A longer list would cost more to look through than it saves.
    const LONGEST: usize = 1000;

    pub fn add(&mut self, pattern: &Pattern<N>) {
        for spot in pattern.boxes.iter() {
            self.by_spot.resize_with(self.by_spot.len().max(spot + 1), Default::default);
            let (folded, indices) = &mut self.by_spot[spot];
            if folded.len() < Self::LONGEST {
                folded.push(pattern.boxes.folded());
                indices.push(self.all.len() as u32);
                self.memory += size_of::<u64>() + size_of::<u32>();
            }
        }
        self.all.push(*pattern);
        self.memory += size_of::<Pattern<N>>();
    }

    #[inline]
    pub fn find(&self, boxes: &Bits<N>, moved: Spot, reach: &Bits<N>) -> Option<&Bits<N>> {
        let ((folded, indices), absent) = (self.by_spot.get(moved)?, !boxes.folded());
        let likely = folded.iter().zip(indices).filter(|&(folded, _)| folded & absent == 0);
        let mut patterns = likely.map(|(_, &index)| &self.all[index as usize]);
        let pattern =
            patterns.find(|pattern| pattern.boxes.within(boxes) && pattern.keeper.meets(reach))?;
        Some(&pattern.boxes)
    }
}
