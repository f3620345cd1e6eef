//! Every solvable position of a room, found by pulling boxes off their goals breadth first.
//!
//! One such search measures all starts at once, and a position's depth is its proved par.

use hashbrown::{HashTable, hash_table::Entry};

use super::{
    rating::Measures,
    room::{Room, Spread},
};
use crate::{
    grid::Direction,
    search::{BreadthFirst, Edge, Node, Problem, Search, Status},
    sokoban::bitboard::Bits,
};

/// Boxes are told apart by their rank in reading order, one bit each.
pub const MAX_BOXES: usize = 32;

/// Not a position: the search starts here, and every ending is one step on.
const ROOT: Node = 0;

pub struct Atlas<const WORDS: usize> {
    pub room: Room<WORDS>,
    pub goal_distances: Vec<u8>,
    /// False if the search stopped at its limit. The pars it had found by then still hold.
    pub complete: bool,
    records: Vec<Record<WORDS>>,
    index: HashTable<Node>,
    pulls: Vec<Pull>,
    /// The pulls from node N are `pulls[first_pull[N]..first_pull[N + 1]]`.
    first_pull: Vec<u32>,
}

/// A position, and the least that a fewest-push solution from it needs.
struct Record<const WORDS: usize> {
    spread: Spread<WORDS>,
    pushes: u16,
    detours: u16,
    lines: u16,
    /// The first pushes, as bits by box and direction, of the solutions with the fewest lines.
    openings: u128,
    /// Over all solutions, of any length.
    stints: u16,
}

/// A pull to another position, with the box's rank before and after.
#[derive(Clone, Copy)]
struct Pull {
    to: Node,
    rank_before: u8,
    rank_after: u8,
}

impl<const WORDS: usize> Atlas<WORDS> {
    /// Searches `room`, which has at most [`MAX_BOXES`] goals, until it has `limit` positions.
    pub fn of(room: Room<WORDS>, limit: usize) -> Self {
        let mut atlas = Self {
            room,
            goal_distances: room.goal_distances(),
            complete: false,
            records: Vec::new(),
            index: HashTable::with_capacity(512),
            pulls: Vec::new(),
            first_pull: vec![0],
        };
        atlas.number(Spread { boxes: Bits::EMPTY, reach: Bits::EMPTY }, 0);
        let mut search = BreadthFirst::default();
        while !atlas.complete && atlas.size() < limit {
            atlas.complete = search.step(&mut atlas, &mut |_| {}) == Status::Exhausted;
        }
        atlas.first_pull.resize(atlas.records.len() + 1, atlas.pulls.len() as u32);
        atlas.count_stints();
        atlas
    }

    /// How many positions were found.
    pub fn size(&self) -> usize {
        self.records.len() - 1
    }

    /// Every position, nearest the end first.
    pub fn nodes(&self) -> std::ops::Range<Node> {
        ROOT + 1..self.records.len() as Node
    }

    pub fn spread(&self, node: Node) -> Spread<WORDS> {
        self.records[node as usize].spread
    }

    pub fn find(&self, spread: Spread<WORDS>) -> Option<Node> {
        self.index.find(hash(&spread), |&node| self.spread(node) == spread).copied()
    }

    pub fn measures(&self, node: Node) -> Measures {
        let record = &self.records[node as usize];
        Measures {
            pushes: record.pushes.into(),
            lines: record.lines.into(),
            detours: record.detours.into(),
            stints: record.stints.into(),
            positions: self.size() as u32,
        }
    }

    /// The number of `spread`, which is `pushes` from the end if it is new.
    #[inline]
    fn number(&mut self, spread: Spread<WORDS>, pushes: u16) -> Node {
        let records = &mut self.records;
        let same = |&node: &Node| records[node as usize].spread == spread;
        let rehash = |&node: &Node| hash(&records[node as usize].spread);
        match self.index.entry(hash(&spread), same, rehash) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let node = *entry.insert(records.len() as Node).get();
                let unknown = if pushes == 0 { 0 } else { u16::MAX };
                let (detours, lines, stints) = (unknown, unknown, unknown);
                records.push(Record { spread, pushes, detours, lines, openings: 0, stints });
                node
            }
        }
    }

    /// Pulls the box on `cell` one step, and passes what is known about `node` on.
    #[inline]
    fn pull(&mut self, node: Node, cell: usize, direction: Direction) -> Node {
        let Record { spread, pushes, detours, lines, openings, .. } = self.records[node as usize];
        let offset = self.room.offset(direction);
        let target = cell.wrapping_add_signed(offset);
        let boxes = spread.boxes.without(cell).with(target);
        let pushes = pushes.saturating_add(1);
        let to = self.number(self.room.spread(boxes, target.wrapping_add_signed(offset)), pushes);
        let (rank_before, rank_after) = (spread.boxes.rank(cell) as u8, boxes.rank(target) as u8);
        self.pulls.push(Pull { to, rank_before, rank_after });

        let record = &mut self.records[to as usize];
        if record.pushes == pushes {
            let away = self.goal_distances[cell] > self.goal_distances[target];
            record.detours = record.detours.min(detours.saturating_add(away.into()));
            let opening = |rank: u8| 1_u128 << (4 * rank + direction as u8);
            let lines = lines.saturating_add((openings & opening(rank_before) == 0).into());
            if lines < record.lines {
                (record.lines, record.openings) = (lines, 0);
            }
            if lines == record.lines {
                record.openings |= opening(rank_after);
            }
        }
        to
    }

    /// Breadth first again, where one step moves one box as far as it likes.
    fn count_stints(&mut self) {
        let every_box = (0..self.room.goals.len() as u8).collect::<Vec<_>>();
        let mut moved = vec![0_u32; self.records.len()];
        let is_ending = |&node: &Node| self.records[node as usize].pushes == 0;
        let mut layer: Vec<Node> = self.nodes().take_while(is_ending).collect();
        let (mut stints, mut pending) = (0_u16, Vec::new());
        while !layer.is_empty() {
            stints = stints.saturating_add(1);
            for node in layer.drain(..) {
                pending.extend(every_box.iter().map(|&rank| (node as usize, rank)));
            }
            while let Some((node, rank)) = pending.pop() {
                if moved[node] & 1 << rank != 0 {
                    continue;
                }
                moved[node] |= 1 << rank;
                if self.records[node].stints == u16::MAX {
                    self.records[node].stints = stints;
                    layer.push(node as Node);
                }
                let span = self.first_pull[node] as usize..self.first_pull[node + 1] as usize;
                for pull in self.pulls[span].iter().filter(|pull| pull.rank_before == rank) {
                    pending.push((pull.to as usize, pull.rank_after));
                }
            }
        }
    }
}

impl<const WORDS: usize> Problem for Atlas<WORDS> {
    fn start(&self) -> Node {
        ROOT
    }

    fn is_goal(&self, _: Node) -> bool {
        false
    }

    fn expand(&mut self, node: Node, mut offer: impl FnMut(Edge)) {
        if node == ROOT {
            for ending in self.room.endings() {
                offer(Edge { to: self.number(ending, 0), cost: 0 });
            }
        }
        let Spread { boxes, reach } = self.spread(node);
        for direction in Direction::ALL {
            let back = -self.room.offset(direction);
            for cell in (boxes & (reach & reach.shifted(back)).shifted(back)).iter() {
                offer(Edge { to: self.pull(node, cell, direction), cost: 1 });
            }
        }
        // Breadth-first search expands nodes in the order they were numbered.
        self.first_pull.push(self.pulls.len() as u32);
    }

    fn estimate(&self, _: Node) -> u32 {
        0
    }

    fn memory(&self) -> usize {
        size_of_val(&self.records[..]) + size_of_val(&self.pulls[..]) + self.index.allocation_size()
    }
}

#[inline]
fn hash<const WORDS: usize>(spread: &Spread<WORDS>) -> u64 {
    spread.boxes.hash_with(spread.reach.first().unwrap_or(0) as u64)
}
