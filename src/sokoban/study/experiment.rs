//! Runs a solver for a watcher. The opening is recorded in full; after it, ever rarer samples.

use std::time::{Duration, Instant};

use crate::{
    search::{Budget, Limit},
    sokoban::{
        Board, Moves, Position,
        solver::{
            Event, EventKind, LaneProgress, Lineage, Options, Outcome, Progress, Solver, Strategy,
        },
    },
};

/// About what a recording may weigh, in bytes.
const ROOM: usize = 16 << 20;
/// What a recorded position weighs, without its boxes.
const OVERHEAD: usize = 160;
const LONGEST_OPENING: usize = 12_000;
const SAMPLE_EVENTS: usize = 24;
const SAMPLE_ANCESTORS: usize = 160;
/// The wait between samples, which doubles this often as the room is used up.
const FIRST_WAIT: Duration = Duration::from_millis(100);
const DOUBLINGS: usize = 8;

/// The five ways in which a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Solved(Moves),
    Unsolvable,
    OutOfTime,
    OutOfMemory,
    Stopped,
}

impl Ending {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "Solved",
            Self::Unsolvable => "Unsolvable",
            Self::OutOfTime => "Out of time",
            Self::OutOfMemory => "Out of memory",
            Self::Stopped => "Stopped",
        }
    }

    pub fn moves(&self) -> Option<&Moves> {
        if let Self::Solved(moves) = self { Some(moves) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    pub progress: Progress,
    /// Spent searching. Pauses do not count.
    pub elapsed: Duration,
}

impl Figures {
    /// Positions cut or met again.
    pub fn ruled_out(&self) -> u64 {
        self.progress.cuts.iter().sum::<u64>() + self.progress.repeats
    }
}

/// Events that followed each other with none missing.
#[derive(Debug)]
pub struct Batch {
    pub before: Figures,
    /// Events were skipped before these.
    pub is_sample: bool,
    pub events: Vec<Event>,
    /// The path from the root to where a sample ends, or near it.
    pub(super) lineage: Option<Lineage>,
}

pub struct Experiment {
    solver: Solver,
    strategy: Strategy,
    elapsed: Duration,
    /// These three count positions.
    room: usize,
    opening: usize,
    recorded: usize,
    next_sample: Duration,
    batches: Vec<Batch>,
}

impl Experiment {
    pub fn new(board: &Board, position: &Position, options: Options) -> Self {
        let weight = OVERHEAD + position.boxes().map(|cell| size_of_val(&cell)).sum::<usize>();
        Self::with_room(board, position, options, ROOM / weight)
    }

    /// Records at most `room` positions, however long it runs.
    pub fn with_room(board: &Board, position: &Position, options: Options, room: usize) -> Self {
        Self {
            solver: Solver::new(board, position, options),
            strategy: options.strategy,
            elapsed: Duration::ZERO,
            room,
            opening: LONGEST_OPENING.min(room / 4),
            recorded: 0,
            next_sample: Duration::ZERO,
            batches: Vec::new(),
        }
    }

    /// Searches for about a millisecond. `budget` counts from the start, so a larger one goes on.
    pub fn advance(&mut self, budget: &Budget) -> Option<Ending> {
        let before = self.figures();
        if let Some(limit) = budget.exceeded(self.elapsed, before.progress.memory) {
            return Some(match limit {
                Limit::Time => Ending::OutOfTime,
                Limit::Memory => Ending::OutOfMemory,
                Limit::Cancelled => Ending::Stopped,
            });
        }
        let began = Instant::now();
        let has_room = self.recorded + SAMPLE_EVENTS + SAMPLE_ANCESTORS <= self.room;
        let outcome = if self.recorded < self.opening {
            self.record_opening(before)
        } else if has_room && self.elapsed >= self.next_sample {
            self.record_sample(before)
        } else {
            self.solver.advance()
        };
        self.elapsed += began.elapsed();
        outcome.map(|outcome| match outcome {
            Outcome::Solved(moves) => Ending::Solved(moves),
            Outcome::Unsolvable => Ending::Unsolvable,
        })
    }

    pub fn figures(&self) -> Figures {
        Figures { progress: self.solver.progress(), elapsed: self.elapsed }
    }

    /// What was recorded since the last call.
    pub fn take_batches(&mut self) -> Vec<Batch> {
        std::mem::take(&mut self.batches)
    }

    fn record_opening(&mut self, mut before: Figures) -> Option<Outcome> {
        self.solver.watch(self.opening - self.recorded);
        let outcome = self.solver.advance();
        if before.progress.lanes.is_empty() {
            let unbegun =
                |lane| LaneProgress { positions: 0, best_home: 0, best: None, open: true, ..lane };
            before.progress.lanes = self.solver.progress().lanes.into_iter().map(unbegun).collect();
        }
        let events = self.take_events();
        self.keep(Batch { before, is_sample: false, events, lineage: None });
        outcome
    }

    fn record_sample(&mut self, before: Figures) -> Option<Outcome> {
        self.take_events();
        let mut batch = Batch { before, is_sample: true, events: Vec::new(), lineage: None };
        let outcome = match self.strategy {
            Strategy::DepthFirst => self.sample_stack(&mut batch),
            _ => self.sample_slice(&mut batch),
        };
        if !batch.events.is_empty() {
            let doublings = DOUBLINGS * self.recorded / self.room;
            self.next_sample = self.elapsed + FIRST_WAIT * (1 << doublings);
        }
        self.keep(batch);
        outcome
    }

    fn sample_slice(&mut self, batch: &mut Batch) -> Option<Outcome> {
        self.solver.watch(SAMPLE_EVENTS);
        let outcome = self.solver.advance();
        batch.events = self.take_events();
        batch.lineage = batch.events.last().and_then(|last| self.lineage(last));
        outcome
    }

    /// A stack forgets the path to whatever it pops, so the path is asked for at the first push.
    fn sample_stack(&mut self, batch: &mut Batch) -> Option<Outcome> {
        for _ in 0..2 * SAMPLE_EVENTS {
            self.solver.watch(SAMPLE_EVENTS - batch.events.len());
            let outcome = self.solver.step();
            let events = self.take_events();
            if batch.lineage.is_none() {
                let push = events.iter().find(|event| event.kind == EventKind::Reached);
                batch.lineage = push.and_then(|push| self.lineage(push));
            }
            match batch.lineage {
                Some(_) => batch.events.extend(events),
                None => batch.before = self.figures(),
            }
            if outcome.is_some() || batch.events.len() == SAMPLE_EVENTS {
                return outcome;
            }
        }
        None
    }

    fn lineage(&self, event: &Event) -> Option<Lineage> {
        self.solver.lineage(event.lane, event.parent.or(event.node)?, SAMPLE_ANCESTORS)
    }

    fn take_events(&mut self) -> Vec<Event> {
        // Room for one event costs next to nothing, and has each lane keep its best position.
        self.solver.watch(1);
        self.solver.take_events()
    }

    fn keep(&mut self, batch: Batch) {
        if !batch.events.is_empty() {
            self.recorded += batch.events.len();
            self.recorded += batch.lineage.as_ref().map_or(0, |(_, path)| path.len());
            self.batches.push(batch);
        }
    }
}
