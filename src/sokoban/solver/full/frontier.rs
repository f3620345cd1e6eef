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
    /// Stands for the moves of a position that have not been listed yet.
    pub const UNLISTED: Self = Self { from: u16::MAX, to: u16::MAX, direction: Direction::Up };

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

type Queue = BinaryHeap<Reverse<Waiting>>;

pub struct Frontier<K> {
    names: HashMap<K, usize>,
    /// A cell has a queue for each weight. The light ones stay short, and so are quick to draw from.
    cells: Vec<Vec<Queue>>,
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
    /// No search lives to try this many moves of one queue.
    const LONGEST: usize = 1 << 18;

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
            self.cells.push(Vec::new());
            self.next
        })
    }

    #[inline]
    pub fn push(&mut self, cell: usize, waiting: Waiting) {
        let (queues, weight) = (&mut self.cells[cell], waiting.weight() as usize);
        if queues.len() <= weight {
            queues.resize_with(weight + 1, Queue::new);
        }
        let queue = &mut queues[weight];
        if queue.len() == Self::LONGEST {
            keep_better_half(queue);
            self.trimmed = true;
        }
        let before = queue.capacity();
        queue.push(Reverse(waiting));
        self.capacity += queue.capacity() - before;
    }

    /// The cell whose turn it is. None if no move is left.
    pub fn turn(&mut self) -> Option<usize> {
        let has_moves = |queues: &Vec<Queue>| queues.iter().any(|queue| !queue.is_empty());
        self.favourite_turn = !self.favourite_turn;
        if self.favourite_turn && has_moves(self.cells.get(self.favourite)?) {
            return Some(self.favourite);
        }
        let count = self.cells.len();
        let cell =
            (self.next..count).chain(0..self.next).find(|&cell| has_moves(&self.cells[cell]))?;
        self.next = (cell + 1) % count;
        Some(cell)
    }

    pub fn pop(&mut self, cell: usize) -> Option<Waiting> {
        self.cells[cell].iter_mut().find_map(Queue::pop).map(|Reverse(waiting)| waiting)
    }

    pub fn memory(&self) -> usize {
        self.capacity * size_of::<Waiting>() + self.names.allocation_size()
    }
}

fn keep_better_half(queue: &mut Queue) {
    let mut moves = std::mem::take(queue).into_vec();
    let kept = moves.len() / 2;
    moves.select_nth_unstable_by_key(kept, |waiting| waiting.0);
    moves.truncate(kept);
    *queue = moves.into();
}
