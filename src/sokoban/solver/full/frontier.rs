//! The moves that a search has yet to try, filed in cells by the features of their positions.
//!
//! The cells take turns, so a feature that misleads can waste only the turns of its own cells.

use std::{cmp::Reverse, collections::BinaryHeap, hash::Hash};

use hashbrown::HashMap;

use crate::{grid::Direction, search::Node, sokoban::bitboard::Spot};

/// One box going from spot to spot. The way it moves last says where the keeper ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Haul {
    from: u16,
    to: u16,
    pub direction: Direction,
}

impl Haul {
    pub fn new(from: Spot, to: Spot, direction: Direction) -> Self {
        Self { from: from as u16, to: to as u16, direction }
    }

    pub fn from(self) -> Spot {
        self.from.into()
    }

    pub fn to(self) -> Spot {
        self.to.into()
    }
}

/// A move to try. The lightest goes first, then the one with the best score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Waiting(u128);

impl Waiting {
    const SCORE_BITS: u32 = 51;

    /// What it means for a move to be `marked` is up to the search.
    #[inline]
    pub fn new(weight: u32, score: u64, parent: Node, haul: Haul, marked: bool) -> Self {
        let rank = u64::from(weight.min(1023)) << Self::SCORE_BITS
            | score.min((1 << Self::SCORE_BITS) - 1);
        let haul =
            u64::from(haul.from) << 19 | u64::from(haul.to) << 3 | (haul.direction as u64) << 1;
        Self(
            u128::from(rank) << 67
                | u128::from(parent) << 35
                | u128::from(haul | u64::from(marked)),
        )
    }

    pub fn weight(self) -> u32 {
        (self.0 >> (67 + Self::SCORE_BITS)) as u32
    }

    pub fn score(self) -> u64 {
        (self.0 >> 67) as u64 & ((1 << Self::SCORE_BITS) - 1)
    }

    pub fn parent(self) -> Node {
        (self.0 >> 35) as Node
    }

    pub fn haul(self) -> Haul {
        let direction = Direction::ALL[(self.0 >> 1) as usize % 4];
        Haul { from: (self.0 >> 19) as u16, to: (self.0 >> 3) as u16, direction }
    }

    pub fn marked(self) -> bool {
        self.0 & 1 != 0
    }
}

pub struct Frontier<K> {
    names: HashMap<K, usize>,
    cells: Vec<BinaryHeap<Reverse<Waiting>>>,
    /// The cell of the best position so far gets every second turn.
    pub favourite: usize,
    favourite_turn: bool,
    next: usize,
    /// The moves that the cells have room for.
    capacity: usize,
    /// Whether moves were thrown away to save memory.
    pub trimmed: bool,
}

impl<K: Hash + Eq> Frontier<K> {
    /// No search lives to try this many moves of one cell.
    const LONGEST: usize = 1 << 19;

    pub fn new() -> Self {
        Self {
            names: HashMap::new(),
            cells: Vec::new(),
            favourite: 0,
            favourite_turn: false,
            next: 0,
            capacity: 0,
            trimmed: false,
        }
    }

    /// A new cell is served next.
    pub fn cell(&mut self, name: K) -> usize {
        *self.names.entry(name).or_insert_with(|| {
            self.next = self.cells.len();
            self.cells.push(BinaryHeap::new());
            self.next
        })
    }

    #[inline]
    pub fn push(&mut self, cell: usize, waiting: Waiting) {
        if self.cells[cell].len() == Self::LONGEST {
            self.trim(cell);
        }
        let before = self.cells[cell].capacity();
        self.cells[cell].push(Reverse(waiting));
        self.capacity += self.cells[cell].capacity() - before;
    }

    /// The cell whose turn it is. None if no move is left.
    pub fn turn(&mut self) -> Option<usize> {
        self.favourite_turn = !self.favourite_turn;
        if self.favourite_turn && !self.cells.get(self.favourite)?.is_empty() {
            return Some(self.favourite);
        }
        let count = self.cells.len();
        let cell =
            (self.next..count).chain(0..self.next).find(|&cell| !self.cells[cell].is_empty())?;
        self.next = (cell + 1) % count;
        Some(cell)
    }

    pub fn pop(&mut self, cell: usize) -> Option<Waiting> {
        self.cells[cell].pop().map(|Reverse(waiting)| waiting)
    }

    /// Keeps the better half of a cell.
    fn trim(&mut self, cell: usize) {
        let mut moves = std::mem::take(&mut self.cells[cell]).into_vec();
        let kept = moves.len() / 2;
        moves.select_nth_unstable_by_key(kept, |waiting| waiting.0);
        moves.truncate(kept);
        self.cells[cell] = moves.into();
        self.trimmed = true;
    }

    pub fn memory(&self) -> usize {
        self.capacity * size_of::<Waiting>() + self.names.allocation_size()
    }
}
