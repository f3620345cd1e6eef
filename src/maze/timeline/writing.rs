//! Recording, which adds to the end of a timeline and needs it to be there.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use super::{Act, Change, Effect, Entry, MILESTONE, Step, Timeline};
use crate::{
    grid::{Cell, Grid},
    maze::Tile,
};

impl Timeline {
    /// The maze before anything has happened in it.
    pub fn new(walls: &Grid<bool>, is_stack: bool) -> Self {
        let mut timeline = Self {
            changes: Vec::new(),
            entries: Vec::new(),
            is_stack,
            steps: 0,
            milestones: Vec::new(),
            peaks: Vec::new(),
            begun: None,
            changes_done: 0,
            steps_done: 0,
            step: None,
            tiles: walls.map(|&wall| Tile::of_wall(wall)),
            counts: [0; 8],
            held: FixedBitSet::new(),
            held_count: 0,
        };
        timeline.recount();
        timeline
    }

    /// Starts a step. It is about the cell of its first change.
    pub(in crate::maze) fn begin(&mut self, act: Act) {
        self.begun = Some(act);
    }

    pub(in crate::maze) fn paint(&mut self, cell: Cell, tile: Tile) {
        self.record(Effect::Paint, self.tiles.index_of(cell) as u32, cell, tile);
    }

    /// Puts `entry` on, and returns its number.
    pub(in crate::maze) fn enter(&mut self, entry: Entry, tile: Tile) -> u32 {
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

    pub(in crate::maze) fn leave(&mut self, number: u32, tile: Tile) {
        self.record(Effect::Leave, number, self.entry(number).cell, tile);
    }

    pub(in crate::maze) fn entry(&self, number: u32) -> Entry {
        self.entries[number as usize]
    }

    fn record(&mut self, effect: Effect, subject: u32, cell: Cell, tile: Tile) {
        debug_assert!(self.is_at_end());
        let begins = self.begun.take();
        let change = Change { subject, flip: self.tiles[cell].0 ^ tile.0, effect, begins };
        if begins.is_some() && self.steps.is_multiple_of(MILESTONE) {
            self.milestones.push(self.changes.len());
        }
        self.changes.push(change);
        self.toggle(change);
        self.steps += usize::from(begins.is_some());
        self.step = begins.map(|act| Step { act, cell }).or(self.step);
        (self.changes_done, self.steps_done) = (self.changes.len(), self.steps);
    }

    /// The shade of a tile that lies `cost` steps along.
    pub(in crate::maze) fn shade(&self, cost: u32) -> u8 {
        let (width, height) = (self.tiles.width(), self.tiles.height());
        let span = if self.is_stack { width * height / 16 } else { 0 }.max((width + height) / 2);
        let phase = cost as usize * 255 / span % 510;
        phase.min(510 - phase) as u8
    }

    /// Renumbers the entries as a priority queue serves them: lowest first, then newest first.
    pub(in crate::maze) fn rank_by(&mut self, priority: impl Fn(Entry) -> u32) {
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
