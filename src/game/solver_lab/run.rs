//! One search on the task pool, and what has come back from it.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};

use super::Setup;
use crate::{
    game::job::{Job, Slice},
    search::{Budget, lock},
    sokoban::{
        Board, Position,
        solver::Options,
        study::{Batch, Ending, Experiment, Figures, Recording},
    },
};

/// A frame takes in batches until it has this many events.
const EVENTS_A_FRAME: usize = 250;
/// Figures that change any faster cannot be read.
const REFRESH: Duration = Duration::from_millis(80);

/// Dropping it cancels the search, and nothing that the search found can be had any more.
pub struct Run {
    pub options: Options,
    pub recording: Recording,
    pub figures: Figures,
    /// Newer figures, held back until they are due.
    latest: Option<Figures>,
    pub ending: Option<Ending>,
    /// The node at the end of the solution.
    pub winner: Option<usize>,
    pub(super) budget: Budget,
    /// Only a job locks it. It outlives the job, so that the search can go on.
    experiment: Arc<Mutex<Experiment>>,
    batches: Arc<Mutex<VecDeque<Batch>>>,
    job: Option<Job<(Ending, Figures), Figures>>,
}

impl Run {
    pub(super) fn new(board: &Board, start: &Position, setup: &Setup) -> Self {
        Self {
            options: setup.options,
            recording: Recording::new(board, start),
            figures: Figures::default(),
            latest: None,
            ending: None,
            winner: None,
            budget: setup.budget.clone(),
            experiment: Arc::new(Mutex::new(Experiment::new(board, start, setup.options))),
            batches: Arc::default(),
            job: None,
        }
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn is_recording(&self) -> bool {
        self.ending.is_none() || !lock(&self.batches).is_empty()
    }

    pub(super) fn can_go_on(&self) -> bool {
        matches!(self.ending, Some(Ending::OutOfTime | Ending::Stopped))
    }

    pub(super) fn work(&mut self) {
        if self.job.is_some() || self.ending.is_some() {
            return;
        }
        let (experiment, batches) = (self.experiment.clone(), self.batches.clone());
        let budget = self.budget.clone();
        self.job = Some(Job::spawn(move || {
            let mut experiment = lock(&experiment);
            let ending = experiment.advance(&budget);
            lock(&batches).extend(experiment.take_batches());
            match ending {
                Some(ending) => Slice::Done((ending, experiment.figures())),
                None => Slice::Working(experiment.figures()),
            }
        }));
    }

    pub(super) fn pause(&mut self) {
        let reported = self.job.take().and_then(|job| job.progress());
        if let Some(figures) = reported.or(self.latest.take()) {
            self.figures = figures;
        }
    }

    pub(super) fn stop(&mut self) {
        self.pause();
        self.ending.get_or_insert(Ending::Stopped);
    }

    pub(super) fn go_on(&mut self, more: Duration) {
        self.budget.time = self.figures.elapsed + more;
        self.ending = None;
    }

    pub(super) fn receive(&mut self, board: &Board, start: &Position) {
        let was_recording = self.is_recording();
        if let Some(job) = &mut self.job {
            self.latest = job.progress().or(self.latest.take());
            let is_due = |now: &mut Figures| now.elapsed >= self.figures.elapsed + REFRESH;
            if let Some(figures) = self.latest.take_if(is_due) {
                self.figures = figures;
            }
            if let Some((ending, figures)) = job.result() {
                (self.ending, self.figures) = (Some(ending), figures);
                (self.job, self.latest) = (None, None);
            }
        }
        let enough = self.recording.steps().len() + EVENTS_A_FRAME;
        while self.recording.steps().len() < enough {
            let Some(batch) = lock(&self.batches).pop_front() else { break };
            self.recording.add(batch);
        }
        if was_recording
            && !self.is_recording()
            && let Some(Ending::Solved(moves)) = &self.ending
        {
            self.winner =
                self.recording.add_solution(board, start, moves, self.figures.progress.winner);
        }
    }
}
