//! One board of the lab, with the run that it shows.

use std::sync::Arc;

use bevy::prelude::*;
use itertools::Itertools;

use super::scenery::Highlight;
use crate::{
    grid::{Cell, Direction},
    maze::{Act, Algorithm, Maze, Target, Timeline, Walk, generator::Generator},
};

/// About one for every two pixels of the chart.
const CHART_SAMPLES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Search(Algorithm),
    Generator(Generator),
    You,
    Nothing,
}

impl Subject {
    pub fn name(self) -> &'static str {
        match self {
            Self::Search(algorithm) => algorithm.name(),
            Self::Generator(generator) => generator.name(),
            Self::You => "You",
            Self::Nothing => "",
        }
    }

    /// Whether what it holds is a path, with someone at its end.
    pub fn walks(self) -> bool {
        match self {
            Self::Search(algorithm) => algorithm.uses_stack(),
            Self::Generator(it) => matches!(it, Generator::Backtracker | Generator::Wilson),
            Self::You => true,
            Self::Nothing => false,
        }
    }
}

/// Which of the lab's boards this is.
#[derive(Component, Clone, Copy)]
pub struct Slot(pub usize);

pub type Lanes<'w, 's> = Query<'w, 's, (&'static Slot, &'static Lane)>;

pub fn lane_in<'a>(lanes: &'a Lanes, slot: usize) -> Option<&'a Lane> {
    lanes.iter().find(|(own, _)| own.0 == slot).map(|(_, lane)| lane)
}

/// The first lane, which the panels are about.
#[derive(Component)]
pub struct Main;

#[derive(Component)]
pub struct Lane {
    pub maze: Arc<Maze>,
    pub subject: Subject,
    pub(super) target: Target,
    /// In order, since a file may mark thousands.
    pub(super) exits: Vec<Cell>,
    /// None until it has been recorded.
    pub(super) reel: Option<Reel>,
    pub(super) look: Look,
    pub(super) highlight: Option<Highlight>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub numbers: bool,
    pub fog: bool,
    /// So far out that a tile is a few pixels at most.
    pub distant: bool,
    /// So far out that not every tile is drawn.
    pub sampled: bool,
}

pub struct Reel {
    source: Source,
    pub depths: Vec<u32>,
}

enum Source {
    Recorded(Timeline, Option<Vec<Cell>>),
    Walked(Walk),
}

impl Reel {
    pub fn recorded(timeline: Timeline, route: Option<Vec<Cell>>) -> Self {
        let depths = timeline.depths(CHART_SAMPLES);
        Self { source: Source::Recorded(timeline, route), depths }
    }

    pub fn walked(walk: Walk) -> Self {
        let depths = walk.timeline().depths(CHART_SAMPLES);
        Self { source: Source::Walked(walk), depths }
    }
}

impl Lane {
    pub(super) fn new(maze: Arc<Maze>, subject: Subject) -> Self {
        Self {
            target: Target::around(&maze.exits),
            exits: maze.exits.iter().copied().sorted().collect(),
            maze,
            subject,
            reel: None,
            look: default(),
            highlight: None,
        }
    }

    #[inline]
    pub fn timeline(&self) -> Option<&Timeline> {
        self.reel.as_ref().map(|reel| match &reel.source {
            Source::Recorded(timeline, _) => timeline,
            Source::Walked(walk) => walk.timeline(),
        })
    }

    pub fn walk(&self) -> Option<&Walk> {
        match &self.reel.as_ref()?.source {
            Source::Walked(walk) => Some(walk),
            Source::Recorded(..) => None,
        }
    }

    /// The route that the run ends with.
    pub fn route(&self) -> Option<&[Cell]> {
        match &self.reel.as_ref()?.source {
            Source::Recorded(_, route) => route.as_deref(),
            Source::Walked(walk) => walk.route(),
        }
    }

    /// Whether the run has ended and its last step is showing.
    pub fn is_over(&self) -> bool {
        let is_walking = self.walk().is_some_and(|walk| walk.route().is_none());
        self.timeline().is_some_and(Timeline::is_at_end) && !is_walking
    }

    pub fn has_arrived(&self) -> bool {
        self.is_over() && self.route().is_some()
    }

    /// Where the action is: the end of the path, or the cell being dealt with.
    pub fn focus(&self) -> Cell {
        let Some(timeline) = self.timeline() else { return self.maze.start };
        if let Some(&exit) = self.route().and_then(<[Cell]>::last).filter(|_| self.is_over()) {
            return exit;
        }
        let step = timeline.step();
        let is_walking = self.subject.walks() && step.is_some_and(|step| step.act != Act::Loop);
        let top = is_walking.then(|| timeline.held(0, 1).pop()).flatten();
        top.map(|top| top.cell).or(step.map(|step| step.cell)).unwrap_or(self.maze.start)
    }

    pub(super) fn seek(&mut self, position: usize) {
        match self.reel.as_mut().map(|reel| &mut reel.source) {
            Some(Source::Recorded(timeline, _)) => timeline.seek(position),
            Some(Source::Walked(walk)) => walk.seek(position),
            None => {}
        }
    }

    /// Moves the walker, if this is a walk and the way is open.
    pub(super) fn go(&mut self, direction: Direction) -> bool {
        let Some(Reel { source: Source::Walked(walk), depths, .. }) = &mut self.reel else {
            return false;
        };
        let moved = walk.go(&self.maze, direction);
        *depths = walk.timeline().depths(CHART_SAMPLES);
        moved
    }
}
