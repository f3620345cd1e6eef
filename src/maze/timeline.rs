//! A recorded run that can be played both ways. Every change is its own inverse, so any step is
//! reached by replaying the changes in between, and looks the same however it was reached.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use super::{Mark, Tile};
use crate::grid::{Cell, Grid};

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

/// Playing.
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
        while self.steps_done > steps {
            self.changes_done -= 1;
            let change = self.changes[self.changes_done];
            self.toggle(change);
            self.steps_done -= usize::from(change.begins.is_some());
        }
        while let Some(&change) = self.changes.get(self.changes_done)
            && (change.begins.is_none() || self.steps_done < steps)
        {
            self.toggle(change);
            self.changes_done += 1;
            self.steps_done += usize::from(change.begins.is_some());
        }
        self.step = self.changes[..self.changes_done].iter().rev().find_map(|&change| {
            Some(Step { act: change.begins?, cell: self.tiles.cell_at(self.index_of(change)) })
        });
    }

    #[inline(always)]
    fn toggle(&mut self, change: Change) {
        if change.effect != Effect::Paint {
            self.held.toggle(change.subject as usize);
            let entered = self.held.contains(change.subject as usize);
            self.held_count = self.held_count + 2 * usize::from(entered) - 1;
        }
        let index = self.index_of(change);
        let tile = &mut self.tiles.values_mut()[index];
        self.counts[tile.mark_number()] -= 1;
        tile.0 ^= change.flip;
        self.counts[tile.mark_number()] += 1;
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

/// The stack or queue.
impl Timeline {
    pub fn is_stack(&self) -> bool {
        self.is_stack
    }

    pub fn depth(&self) -> usize {
        self.held_count
    }

    /// The greatest depth up to now.
    pub fn peak(&self) -> usize {
        self.peaks.partition_point(|&step| step as usize <= self.steps_done)
    }

    /// What it holds now, the next to leave first, without the first `skip`.
    pub fn held(&self, skip: usize, take: usize) -> Vec<Entry> {
        let take = take.min(self.held_count.saturating_sub(skip));
        let first = if self.is_stack { self.held_count.saturating_sub(skip + take) } else { skip };
        let numbers = ones_from(&self.held, first).take(take);
        let mut held: Vec<_> = numbers.map(|number| self.entries[number]).collect();
        if self.is_stack {
            held.reverse();
        }
        held
    }

    /// At least one in eight of the cells that it holds, in far less time than all would take.
    pub fn held_sample(&self) -> impl Iterator<Item = Cell> {
        let words = self.held.as_slice().iter().enumerate().filter(|(_, word)| **word != 0);
        let bytes =
            words.flat_map(|(place, word)| (place * size_of::<usize>()..).zip(word.to_le_bytes()));
        let firsts = bytes.filter(|&(_, byte)| byte != 0);
        firsts.map(|(place, byte)| self.entries[place * 8 + byte.trailing_zeros() as usize].cell)
    }

    /// A quick test that is true of every open cell that it holds.
    pub fn may_hold(&self, cell: Cell) -> bool {
        self.tiles.get(cell).is_some_and(|tile| matches!(tile.mark(), Mark::Held | Mark::Route))
    }

    /// How many entries would leave before that of `cell`.
    pub fn place_of(&self, cell: Cell) -> Option<usize> {
        let place = self
            .may_hold(cell)
            .then(|| self.held.ones())?
            .position(|number| self.entries[number].cell == cell)?;
        Some(if self.is_stack { self.held_count - 1 - place } else { place })
    }

    /// The depth over the whole run, in at most `samples` even stretches: the greatest in each.
    pub fn depths(&self, samples: usize) -> Vec<u32> {
        let stretch = self.steps.div_ceil(samples).max(1);
        let mut depths = Vec::with_capacity(samples);
        let (mut depth, mut greatest, mut left) = (0, 0, stretch);
        for step in self.changes.chunk_by(|_, next| next.begins.is_none()) {
            for change in step {
                depth += u32::from(change.effect == Effect::Enter);
                depth -= u32::from(change.effect == Effect::Leave);
            }
            greatest = greatest.max(depth);
            left -= 1;
            if left == 0 {
                depths.push(std::mem::take(&mut greatest));
                left = stretch;
            }
        }
        depths.extend((left < stretch).then_some(greatest));
        depths
    }
}

/// The set bits after the first `skip` of them, which are counted a word at a time.
fn ones_from(bits: &FixedBitSet, mut skip: usize) -> impl Iterator<Item = usize> {
    let words = bits.as_slice();
    let mut first = 0;
    while let Some(word) = words.get(first)
        && let Some(rest) = skip.checked_sub(word.count_ones() as usize)
    {
        (first, skip) = (first + 1, rest);
    }
    let ones = (first..words.len()).flat_map(|place| {
        let nonzero = |word: usize| (word != 0).then_some(word);
        std::iter::successors(nonzero(words[place]), move |word| nonzero(word & (word - 1)))
            .map(move |word| place * usize::BITS as usize + word.trailing_zeros() as usize)
    });
    ones.skip(skip)
}

/// Recording, which adds to the end and needs the timeline to be there.
impl Timeline {
    /// The maze before anything has happened in it.
    pub fn new(walls: &Grid<bool>, is_stack: bool) -> Self {
        let mut counts = [0; 8];
        counts[Mark::Wall as usize] = walls.values().iter().filter(|&&wall| wall).count();
        counts[Mark::Open as usize] = walls.values().len() - counts[Mark::Wall as usize];
        Self {
            changes: Vec::new(),
            entries: Vec::new(),
            is_stack,
            steps: 0,
            peaks: Vec::new(),
            begun: None,
            changes_done: 0,
            steps_done: 0,
            step: None,
            tiles: walls.map(|&wall| Tile::of_wall(wall)),
            counts,
            held: FixedBitSet::new(),
            held_count: 0,
        }
    }

    /// Starts a step. It is about the cell of its first change.
    pub(super) fn begin(&mut self, act: Act) {
        self.begun = Some(act);
    }

    pub(super) fn paint(&mut self, cell: Cell, tile: Tile) {
        self.record(Effect::Paint, self.tiles.index_of(cell) as u32, cell, tile);
    }

    /// Puts `entry` on, and returns its number.
    pub(super) fn enter(&mut self, entry: Entry, tile: Tile) -> u32 {
        let number = self.entries.len();
        self.entries.push(entry);
        if number == self.held.len() {
            self.held.grow(2 * number + 64);
        }
        self.record(Effect::Enter, number as u32, entry.cell, tile);
        if self.held_count > self.peaks.len() {
            self.peaks.push(self.steps as u32);
        }
        number as u32
    }

    pub(super) fn leave(&mut self, number: u32, tile: Tile) {
        self.record(Effect::Leave, number, self.entry(number).cell, tile);
    }

    pub(super) fn entry(&self, number: u32) -> Entry {
        self.entries[number as usize]
    }

    fn record(&mut self, effect: Effect, subject: u32, cell: Cell, tile: Tile) {
        debug_assert!(self.is_at_end());
        let begins = self.begun.take();
        let change = Change { subject, flip: self.tiles[cell].0 ^ tile.0, effect, begins };
        self.changes.push(change);
        self.toggle(change);
        self.steps += usize::from(begins.is_some());
        self.step = begins.map(|act| Step { act, cell }).or(self.step);
        (self.changes_done, self.steps_done) = (self.changes.len(), self.steps);
    }

    /// The shade of a tile that lies `cost` steps along.
    pub(super) fn shade(&self, cost: u32) -> u8 {
        let (width, height) = (self.tiles.width(), self.tiles.height());
        let span = if self.is_stack { width * height / 16 } else { 0 }.max((width + height) / 2);
        let phase = cost as usize * 255 / span % 510;
        phase.min(510 - phase) as u8
    }

    /// Renumbers the entries as a priority queue serves them: lowest first, then newest first.
    pub(super) fn rank_by(&mut self, priority: impl Fn(Entry) -> u32) {
        let ranked = self.entries.iter().zip(0u32..);
        let mut ranked: Vec<_> =
            ranked.map(|(&entry, old)| (priority(entry), Reverse(old))).collect();
        ranked.sort_unstable();
        let mut renumbered = vec![0; ranked.len()];
        for (&(_, Reverse(old)), new) in ranked.iter().zip(0..) {
            renumbered[old as usize] = new;
        }
        self.entries = ranked.iter().map(|&(_, Reverse(old))| self.entry(old)).collect();
        self.held = self.held.ones().map(|old| renumbered[old] as usize).collect();
        self.held.grow(self.entries.len());
        for change in self.changes.iter_mut().filter(|change| change.effect != Effect::Paint) {
            change.subject = renumbered[change.subject as usize];
        }
    }
}
