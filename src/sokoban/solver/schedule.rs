//! Shares the work out between lanes, a slice at a time, on any number of threads.

use std::{sync::Mutex, time::Duration};

use super::{
    Side,
    watch::{Event, Lineage, Log, Progress},
};
use crate::{
    search::{Budget, Limit, Node, lock},
    sokoban::bitboard::Push,
};

pub enum Verdict {
    Found(Vec<Push>),
    Unsolvable,
    /// The lane has nothing left to try, which proves nothing.
    GaveUp,
}

/// One search that can be paused.
pub trait Lane: Send {
    /// Takes steps, at least one, until `log.work` reaches `until`.
    fn work(&mut self, until: u64, log: &mut Log) -> Option<Verdict>;

    fn lineage(&self, node: Node, most: usize) -> Option<Lineage>;

    fn memory(&self) -> usize;

    /// Gives up its own memory, to begin afresh with what has been learned. None if it cannot.
    fn forget(&mut self) -> Option<Box<dyn Send>> {
        None
    }

    /// Bytes that it holds together with other lanes.
    fn shared_memory(&self) -> usize {
        0
    }
}

pub struct Entry {
    pub name: &'static str,
    pub side: Side,
    /// Its part of the effort, against the other lanes' shares.
    pub share: u64,
    /// It waits until a lane with a share of one has done this much work.
    pub delay: u64,
    pub lane: Box<dyn Lane>,
}

struct Slot {
    /// None while a thread has it, and once it has given up.
    parked: Option<(Box<dyn Lane>, Log)>,
    share: u64,
    /// The lane whose turn is lowest goes next.
    turn: u64,
    memory: usize,
}

#[derive(Default)]
pub struct Schedule {
    slots: Vec<Slot>,
    progress: Progress,
    shared_memory: usize,
    pub verdict: Option<Verdict>,
    /// The work of all lanes together.
    pub work: u64,
    pub capacity: usize,
    pub events: Vec<Event>,
}

/// Handing a gigabyte back takes longer than a slice may, so another thread does it if it can.
pub fn discard(garbage: impl Send + 'static) {
    let _ = std::thread::Builder::new().spawn(move || drop(garbage));
}

impl Schedule {
    /// The work of about a millisecond.
    pub const SLICE: u64 = 6000;

    pub fn open(&mut self, entries: Vec<Entry>) {
        for Entry { name, side, share, delay, lane } in entries {
            let log = Log::new(self.slots.len(), name, side);
            self.progress.lanes.push(log.progress.clone());
            self.slots.push(Slot { parked: Some((lane, log)), share, turn: delay, memory: 0 });
        }
    }

    pub fn open_lanes(&self) -> usize {
        self.progress.lanes.iter().filter(|lane| lane.open).count()
    }

    pub fn lineage(&self, lane: usize, node: Node, most: usize) -> Option<Lineage> {
        self.slots.get(lane)?.parked.as_ref()?.0.lineage(node, most)
    }

    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Near the memory limit, the largest lane starts again, unless that would free too little.
    pub fn keep_within(&mut self, budget: &Budget, elapsed: Duration) -> Result<(), Limit> {
        // The program and its stacks take a few megabytes that no lane counts.
        let reserve = (budget.memory / 4).min(10 << 20).max(budget.memory / 10);
        if self.progress.memory > budget.memory - reserve
            && let Some(slot) = self.slots.iter_mut().max_by_key(|slot| slot.memory)
            && slot.memory > budget.memory / 16
            && let Some(garbage) = slot.parked.as_mut().and_then(|(lane, _)| lane.forget())
        {
            self.progress.memory -= std::mem::take(&mut slot.memory);
            discard(garbage);
        }
        budget.exceeded(elapsed, self.progress.memory).map_or(Ok(()), Err)
    }

    /// Gives one lane a slice. False if there is a verdict, or no lane is free.
    pub fn turn(schedule: &Mutex<Self>, effort: u64) -> bool {
        let Some((mut lane, mut log)) = lock(schedule).take() else { return false };
        let before = log.work;
        // Early slices are short, so that an easy level is not kept waiting for its best lane.
        let verdict = lane.work(before + effort.min(500 + before / 4), &mut log);
        lock(schedule).give_back(lane, log, before, verdict);
        true
    }

    fn take(&mut self) -> Option<(Box<dyn Lane>, Log)> {
        let free =
            self.slots.iter_mut().filter(|slot| slot.parked.is_some() && self.verdict.is_none());
        let (lane, mut log) = free.min_by_key(|slot| slot.turn)?.parked.take()?;
        log.room = (self.capacity > 0).then(|| self.capacity.saturating_sub(self.events.len()));
        Some((lane, log))
    }

    fn give_back(
        &mut self,
        lane: Box<dyn Lane>,
        mut log: Log,
        before: u64,
        verdict: Option<Verdict>,
    ) {
        let (index, progress) = (log.lane, &mut self.progress);
        let slot = &mut self.slots[index];
        log.progress.open = !matches!(verdict, Some(Verdict::GaveUp));
        self.work += log.work - before;
        slot.turn += (log.work - before) / slot.share + 1;
        progress.memory -= slot.memory;
        slot.memory = if log.progress.open { lane.memory() } else { 0 };
        let shared = lane.shared_memory().max(self.shared_memory);
        progress.memory +=
            slot.memory + shared - std::mem::replace(&mut self.shared_memory, shared);
        progress.positions += log.progress.positions - progress.lanes[index].positions;
        progress.repeats += std::mem::take(&mut log.repeats);
        progress.missed_events += std::mem::take(&mut log.missed);
        for (total, cuts) in progress.cuts.iter_mut().zip(std::mem::take(&mut log.cuts)) {
            *total += cuts;
        }
        if log.progress.side == Side::Forward {
            progress.best_home = progress.best_home.max(log.progress.best_home);
        }
        progress.lanes[index].clone_from(&log.progress);
        self.events.append(&mut log.events);
        if log.progress.open {
            slot.parked = Some((lane, log));
            if verdict.is_some() && self.verdict.is_none() {
                (self.verdict, progress.winner) = (verdict, Some(index));
            }
        }
    }
}
