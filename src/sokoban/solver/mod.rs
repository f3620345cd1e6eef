//! The Sokoban solver. `docs/solver.md` explains how it works.
//!
//! A [`Solver`] runs one or more searches, called lanes, in short slices. Call
//! [`Solver::advance`] to do one slice on this thread, or [`Solver::run`] to block until there is
//! an answer or a limit is reached. Either can be called again to go on.

mod full;
mod insight;
mod optimizer;
mod options;
mod portfolio;
mod puzzle;
mod schedule;
#[cfg(test)]
mod tests;
mod textbook;
mod watch;

use std::{
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

pub use insight::Insight;
pub use optimizer::{Measure, Optimizer};
pub use options::{Options, Strategy};
use schedule::{Schedule, Verdict};
pub use watch::{Event, EventKind, LaneProgress, Lineage, Placement, Progress};

pub use super::bitboard::Side;
use super::{
    Board, Moves, Position,
    bitboard::{Layout, Walker},
};
use crate::search::{Budget, Limit, Node, lock};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Moves that win from the position given. They have been replayed.
    Solved(Moves),
    /// Proved: no moves win.
    Unsolvable,
}

/// Solves `position`, blocking for as long as `budget` allows.
pub fn solve(
    board: &Board,
    position: &Position,
    options: Options,
    budget: &Budget,
    threads: usize,
) -> Result<Outcome, Limit> {
    Solver::new(board, position, options).run(budget, threads)
}

pub struct Solver {
    board: Board,
    position: Position,
    options: Options,
    schedule: Mutex<Schedule>,
    /// Made in the first slice, with the lanes.
    layout: Option<Layout>,
    /// Tidies the solution that the full solver found.
    clean_up: Option<Optimizer>,
    outcome: Option<Outcome>,
}

impl Solver {
    /// Cheap: all the set-up is left to the first slices.
    pub fn new(board: &Board, position: &Position, options: Options) -> Self {
        Self {
            board: board.clone(),
            position: position.clone(),
            options,
            schedule: Mutex::default(),
            layout: None,
            clean_up: None,
            outcome: None,
        }
    }

    /// Searches for about a millisecond. Once there is an outcome, every call returns it.
    pub fn advance(&mut self) -> Option<Outcome> {
        self.work(Schedule::SLICE)
    }

    /// Takes the smallest step: one node of one lane.
    pub fn step(&mut self) -> Option<Outcome> {
        self.work(0)
    }

    /// Searches until there is an outcome or `budget`, counted from this call, runs out.
    /// With one thread, the same level always gives the same solution.
    pub fn run(&mut self, budget: &Budget, threads: usize) -> Result<Outcome, Limit> {
        /// Most levels are done before more threads would pay for their start.
        const ALONE: Duration = Duration::from_millis(3);
        let began = Instant::now();
        loop {
            if let Some(outcome) = self.advance() {
                return Ok(outcome);
            }
            if let Some(clean_up) = &mut self.clean_up {
                let time = budget.time.saturating_sub(began.elapsed());
                let moves = clean_up.run(&Budget { time, ..budget.clone() }).clone();
                return Ok(self.outcome.insert(Outcome::Solved(moves)).clone());
            }
            let schedule = &self.schedule;
            let within_budget = || lock(schedule).keep_within(budget, began.elapsed());
            within_budget()?;
            let threads = threads.min(lock(schedule).open_lanes());
            if threads > 1 && began.elapsed() > ALONE {
                let work = || {
                    while Schedule::turn(schedule, Schedule::SLICE) && within_budget().is_ok() {}
                };
                thread::scope(|scope| {
                    for _ in 1..threads {
                        // A thread that cannot start only makes the search slower.
                        let _ = thread::Builder::new().spawn_scoped(scope, work);
                    }
                    work();
                });
            }
        }
    }

    pub fn progress(&self) -> Progress {
        lock(&self.schedule).progress()
    }

    /// Records up to `capacity` events between calls of [`Self::take_events`]; 0 stops recording.
    pub fn watch(&mut self, capacity: usize) {
        lock(&self.schedule).capacity = capacity;
    }

    /// What happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut lock(&self.schedule).events)
    }

    /// Up to `most` nodes that lead to `node`, which is the last. None once the lane has let go of
    /// it, as depth-first search does when it backs up.
    pub fn lineage(&self, lane: usize, node: Node, most: usize) -> Option<Lineage> {
        lock(&self.schedule).lineage(lane, node, most)
    }

    fn work(&mut self, effort: u64) -> Option<Outcome> {
        match (&self.outcome, &mut self.clean_up) {
            (Some(_), _) => {}
            (None, Some(clean_up)) => {
                self.outcome =
                    (!clean_up.advance()).then(|| Outcome::Solved(clean_up.best().clone()));
            }
            (None, None) => self.search(effort),
        }
        self.outcome.clone()
    }

    fn search(&mut self, effort: u64) {
        let layout = self.layout.get_or_insert_with(|| {
            let layout = Layout::new(&self.board, &self.position);
            lock(&self.schedule).open(portfolio::lanes(&layout, self.options));
            layout
        });
        Schedule::turn(&self.schedule, effort);
        let mut schedule = lock(&self.schedule);
        match schedule.verdict.take() {
            Some(Verdict::Found(pushes)) => {
                let steps = Walker::spell_out(layout, &pushes).unwrap_or_default();
                let (board, position) = (&self.board, &self.position);
                if self.options.strategy == Strategy::Full {
                    // A solution that was hard to find wanders more, and can afford more tidying.
                    let patience = (4000 + schedule.work / 4).min(600_000);
                    self.clean_up =
                        Optimizer::with_patience(board, position, steps, Measure::Pushes, patience)
                            .ok();
                } else {
                    self.outcome = position.verify(board, steps).ok().map(Outcome::Solved);
                }
                debug_assert!(
                    self.clean_up.is_some() || self.outcome.is_some(),
                    "the moves do not win"
                );
            }
            Some(Verdict::Unsolvable) => self.outcome = Some(Outcome::Unsolvable),
            Some(Verdict::GaveUp) | None => {}
        }
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        if self.progress().memory > 32 << 20 {
            schedule::discard(std::mem::take(&mut self.schedule));
        }
    }
}
