//! Runs a solver for a watcher. The opening is recorded in full; after it, ever rarer samples.

use std::time::{Duration, Instant};

use crate::{
    search::{Budget, Limit},
    sokoban::{
        Board, Moves, Position,
        solver::{Event, LaneProgress, Lineage, Options, Outcome, Progress, Solver, Strategy},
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
    /// The path that led to a sample's last event, and the depth at which it begins.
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
        self.solver.watch(SAMPLE_EVENTS);
        let outcome = match self.strategy {
            // A stack forgets the path to whatever it has popped, so it must not run ahead.
            Strategy::DepthFirst => {
                let missed = before.progress.missed_events;
                let is_full = |solver: &Solver| solver.progress().missed_events > missed;
                loop {
                    let outcome = self.solver.step();
                    if outcome.is_some() || is_full(&self.solver) {
                        break outcome;
                    }
                }
            }
            _ => self.solver.advance(),
        };
        let events = self.take_events();
        let lineage = events.last().and_then(|last| {
            self.solver.lineage(last.lane, last.parent.or(last.node)?, SAMPLE_ANCESTORS)
        });
        if !events.is_empty() {
            self.next_sample =
                self.elapsed + FIRST_WAIT * (1 << (DOUBLINGS * self.recorded / self.room));
        }
        self.keep(Batch { before, is_sample: true, events, lineage });
        outcome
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
