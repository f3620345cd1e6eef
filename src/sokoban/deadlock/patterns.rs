//! Arrangements of a few boxes that have been proved dead, whatever else is on the board.

use crate::sokoban::bitboard::{Bits, Spot};

#[derive(Clone, Copy, Debug)]
pub struct Pattern<const N: usize> {
    pub boxes: Bits<N>,
    /// It is dead only with the keeper in here.
    pub keeper: Bits<N>,
}

/// Each pattern is listed under each of its boxes, since only the box that moved can complete one.
#[derive(Default)]
pub struct Patterns<const N: usize> {
    by_spot: Vec<Vec<Pattern<N>>>,
    pub memory: usize,
}

impl<const N: usize> Patterns<N> {
    /// A longer list would cost more to look through than it saves.
    const LONGEST: usize = 400;

    pub fn add(&mut self, pattern: &Pattern<N>) {
        for spot in pattern.boxes.iter() {
            self.by_spot.resize(self.by_spot.len().max(spot + 1), Vec::new());
            if self.by_spot[spot].len() < Self::LONGEST {
                self.by_spot[spot].push(*pattern);
                self.memory += size_of::<Pattern<N>>();
            }
        }
    }

    #[inline]
    pub fn find(&self, boxes: &Bits<N>, moved: Spot, reach: &Bits<N>) -> Option<&Bits<N>> {
        let matches =
            |pattern: &&Pattern<N>| pattern.boxes.within(boxes) && pattern.keeper.meets(reach);
        self.by_spot.get(moved)?.iter().find(matches).map(|pattern| &pattern.boxes)
    }
}
