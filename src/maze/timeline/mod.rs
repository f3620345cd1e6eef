//! A recorded run that can be played both ways. Every change is its own inverse, so any step is
//! reached by replaying the changes in between, and looks the same however it was reached.

mod held;
mod writing;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Mark, Tile};
use crate::grid::{Cell, Grid};

const MILESTONE: usize = 64;

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Start,
    Push,
    /// A* found a shorter way to a cell in its queue.
    Improve,
    Pop,
    /// A generator made a room or a passage part of the maze.
    Join,
    /// A generator built a wall with one gap.
    Divide,
    /// A dead end was opened to make a loop.
    Loop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub act: Act,
    pub cell: Cell,
}

/// Something that was on the stack or in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub cell: Cell,
    /// In a search, the steps from where it began.
    pub cost: u32,
}

#[derive(Clone, Copy, Debug)]
struct Change {
    /// A tile's place in reading order if `effect` is `Paint`, else an entry's number.
    subject: u32,
    /// The bits of the tile that change.
    flip: u16,
    effect: Effect,
    /// Set on the first change of each step.
    begins: Option<Act>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Paint,
    Enter,
    Leave,
}

#[derive(Clone, Debug)]
pub struct Timeline {
    changes: Vec<Change>,
    entries: Vec<Entry>,
    /// Whether the last entry leaves first. If not, the first does.
    is_stack: bool,
    steps: usize,
    /// Where every [`MILESTONE`]th step begins among the changes.
    milestones: Vec<usize>,
    /// For each size from 1 up, the step at which the stack or queue first had it.
    peaks: Vec<u32>,
    /// The act of a step that has been begun and has no change yet.
    begun: Option<Act>,

    // The present moment.
    changes_done: usize,
    steps_done: usize,
    step: Option<Step>,
    tiles: Grid<Tile>,
    counts: [usize; 8],
    held: FixedBitSet,
    held_count: usize,
}

impl Timeline {
    /// The present step. Step 0 is the start going on.
    pub fn position(&self) -> usize {
        self.steps_done.saturating_sub(1)
    }

    pub fn last_position(&self) -> usize {
        self.steps.saturating_sub(1)
    }

    pub fn is_at_end(&self) -> bool {
        self.steps_done == self.steps
    }

    pub fn seek(&mut self, position: usize) {
        let steps = position.saturating_add(1).min(self.steps);
        let target = self.changes_in(steps);
        let between = target.min(self.changes_done)..target.max(self.changes_done);
        if between.len() < self.tiles.values().len() / 8 {
            between.for_each(|place| self.toggle(self.changes[place]));
        } else {
            // Keeping count as it goes would make each change wait for the one before.
            between.for_each(|place| self.flip(self.changes[place]));
            self.recount();
        }
        (self.changes_done, self.steps_done) = (target, steps);
        self.step = self.changes[..self.changes_done].iter().rev().find_map(|&change| {
            Some(Step { act: change.begins?, cell: self.tiles.cell_at(self.index_of(change)) })
        });
    }

    /// How many changes the first `steps` steps hold.
    fn changes_in(&self, steps: usize) -> usize {
        let Some(&first) = self.milestones.get(steps / MILESTONE) else {
            return self.changes.len();
        };
        let mut beginnings = self.changes[first..].iter().positions(|it| it.begins.is_some());
        beginnings.nth(steps % MILESTONE).map_or(self.changes.len(), |place| first + place)
    }

    /// Does or undoes a change. Any order gives the same result.
    #[inline(always)]
    fn flip(&mut self, change: Change) {
        if change.effect != Effect::Paint {
            self.held.toggle(change.subject as usize);
        }
        let index = self.index_of(change);
        self.tiles.values_mut()[index].0 ^= change.flip;
    }

    /// As `flip`, and keeps the counts.
    #[inline(always)]
    fn toggle(&mut self, change: Change) {
        let before = self.tiles.values()[self.index_of(change)];
        self.flip(change);
        self.counts[before.mark_number()] -= 1;
        self.counts[Tile(before.0 ^ change.flip).mark_number()] += 1;
        if change.effect != Effect::Paint {
            let entered = self.held.contains(change.subject as usize);
            self.held_count = self.held_count + 2 * usize::from(entered) - 1;
        }
    }

    fn recount(&mut self) {
        self.held_count = self.held.count_ones(..);
        self.counts = [0; 8];
        // Short runs fit narrow sums, which the compiler turns into vector code.
        for run in self.tiles.values().chunks(4096) {
            for mark in 0..=Mark::Route as usize {
                let marked: u16 =
                    run.iter().map(|tile| u16::from(tile.mark_number() == mark)).sum();
                self.counts[mark] += usize::from(marked);
            }
        }
    }

    #[inline(always)]
    fn index_of(&self, change: Change) -> usize {
        match change.effect {
            Effect::Paint => change.subject as usize,
            _ => self.tiles.index_of(self.entries[change.subject as usize].cell),
        }
    }

    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    /// How many tiles bear `mark` now.
    pub fn count(&self, mark: Mark) -> usize {
        self.counts[mark as usize]
    }

    /// How many cells a search has reached by now.
    pub fn visited(&self) -> usize {
        self.count(Mark::Held) + self.count(Mark::Done) + self.count(Mark::Route)
    }

    /// What the present step did.
    pub fn step(&self) -> Option<Step> {
        self.step
    }

    /// The next step at which a search finds no way on: a stack starts to unwind, or a cell
    /// leaves a queue and adds nothing to it.
    pub fn next_dead_end(&self) -> Option<usize> {
        let ahead = self.changes[self.changes_done..].iter().filter_map(|change| change.begins);
        let mut before = self.step()?.act;
        for (position, act) in (self.steps_done..).zip(ahead) {
            let follows_pop = std::mem::replace(&mut before, act) == Act::Pop;
            match (act, self.is_stack) {
                (Act::Pop, true) if !follows_pop => return Some(position),
                (Act::Pop, false) if follows_pop && position > self.steps_done => {
                    return Some(position - 1);
                }
                _ => {}
            }
        }
        None
    }
}
