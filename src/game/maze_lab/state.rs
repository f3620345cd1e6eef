//! What the lab has been asked to show.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{Subject, staging::in_slices};
use crate::{
    game::job::Job,
    grid::Direction,
    maze::{
        Algorithm, Maze, Order, Sketch, Timeline, Walk,
        generator::{Generation, Generator, Recipe},
    },
};

pub const MOST_RACERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Watch,
    Race,
    /// A generator is at work.
    Grow,
    Walk,
    Draw,
}

/// It outlives the screen, so a drawing survives a visit to the menu.
#[derive(Resource)]
pub struct Lab {
    pub maze: Arc<Maze>,
    /// The library file that the maze came from and follows.
    pub file: Option<PathBuf>,
    pub mode: Mode,
    pub algorithm: Algorithm,
    pub racers: Vec<Subject>,
    pub order: Order,
    pub numbers: bool,
    pub fog: bool,
    pub recipe: Recipe,
    /// The player's finished walk through this maze.
    pub(super) walked: Option<Walk>,
    pub(super) sketch: Sketch,
    pub(super) is_edited: bool,
    /// How many mazes have been loaded.
    pub(super) loads: usize,
    /// What the draft of each load is yet to hold. None takes the draft away.
    pub(super) drafts: BTreeMap<usize, Option<Arc<Maze>>>,
    pub(super) making: Option<Job<Option<(Maze, Option<Timeline>)>>>,
    pub(super) film: Option<Timeline>,
    /// Set when the lanes no longer show what is asked for.
    pub(super) is_stale: bool,
    /// Set when the speed and the zoom should be chosen afresh.
    pub(super) is_new: bool,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            maze: Arc::new(Maze::textbook()),
            file: Some("mazes/01-textbook.ron".into()),
            mode: Mode::Watch,
            algorithm: Algorithm::Dfs,
            racers: [Algorithm::Dfs, Algorithm::Bfs].map(Subject::Search).into(),
            order: Direction::ALL,
            numbers: false,
            fog: false,
            recipe: Recipe {
                generator: Generator::Backtracker,
                width: 21,
                height: 21,
                loops: 0,
                seed: 1,
            },
            walked: None,
            sketch: Sketch::default(),
            is_edited: false,
            loads: 0,
            drafts: BTreeMap::new(),
            making: None,
            film: None,
            is_stale: true,
            is_new: true,
        }
    }
}

impl Lab {
    pub fn title(&self) -> String {
        match self.file.as_ref().and_then(|file| file.file_stem()) {
            _ if !self.maze.title.is_empty() => self.maze.title.clone(),
            Some(name) => name.to_string_lossy().into(),
            None => "My maze".into(),
        }
    }

    pub fn load(&mut self, maze: Arc<Maze>, file: Option<PathBuf>) {
        (self.maze, self.is_edited) = (maze, false);
        (self.file, self.sketch, self.making, self.is_new) = (file, default(), None, true);
        self.loads += 1;
        self.forget_walk();
        self.enter(if self.mode == Mode::Grow { Mode::Watch } else { self.mode });
    }

    pub fn enter(&mut self, mode: Mode) {
        self.is_new |= self.mode == Mode::Grow;
        (self.mode, self.is_stale) = (mode, true);
    }

    /// Enters `mode`, or goes back to watching if it is the present one.
    pub fn toggle(&mut self, mode: Mode) {
        self.enter(if self.mode == mode { Mode::Watch } else { mode });
    }

    /// Watches `algorithm`. In a race it joins or leaves, and a fifth replaces the oldest.
    pub fn choose(&mut self, algorithm: Algorithm) {
        if self.mode != Mode::Race {
            self.algorithm = algorithm;
            return self.enter(Mode::Watch);
        }
        match self.racers.iter().position(|&racer| racer == Subject::Search(algorithm)) {
            Some(_) if self.racers.len() == 2 => return,
            Some(place) => drop(self.racers.remove(place)),
            None => self.racers.push(Subject::Search(algorithm)),
        }
        if self.racers.len() > MOST_RACERS {
            self.racers.remove(usize::from(self.racers[0] == Subject::You));
        }
        self.is_stale = true;
    }

    /// Races the player's walk against three searches.
    pub fn compare(&mut self) {
        let searches = [Algorithm::Dfs, Algorithm::Bfs, Algorithm::AStar].map(Subject::Search);
        self.racers = [Subject::You].into_iter().chain(searches).collect();
        self.enter(Mode::Race);
    }

    /// Starts on a maze from the recipe.
    pub fn generate(&mut self, filmed: bool) {
        let recipe = self.recipe;
        self.making = Some(in_slices(
            move || Generation::new(recipe, filmed).ok(),
            |work, steps| work.as_mut().is_some_and(|work| work.advance(steps)),
            |work| work.map(Generation::finish),
        ));
        self.is_stale = true;
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Sketch, &mut Maze)) {
        let maze = Arc::make_mut(&mut self.maze);
        change(&mut self.sketch, maze);
        // The note was about the maze as it was.
        maze.note.clear();
        (self.is_edited, self.is_stale) = (true, true);
        self.queue_draft();
        self.forget_walk();
    }

    pub(super) fn queue_draft(&mut self) {
        self.drafts.insert(self.loads, self.sketch.can_undo().then(|| self.maze.clone()));
    }

    pub(super) fn mark_saved(&mut self, file: PathBuf) {
        (self.file, self.is_edited) = (Some(file), false);
        self.drafts.insert(self.loads, None);
    }

    fn forget_walk(&mut self) {
        self.walked = None;
        self.racers.retain(|&racer| racer != Subject::You);
        if self.racers.len() < 2 {
            self.racers = [Algorithm::Dfs, Algorithm::Bfs].map(Subject::Search).into();
        }
    }

    /// What the lane in `slot` is to show, if that lane is in use.
    pub(super) fn subject(&self, slot: usize) -> Option<Subject> {
        let subject = match self.mode {
            Mode::Race => *self.racers.get(slot)?,
            _ if slot > 0 => return None,
            Mode::Watch => Subject::Search(self.algorithm),
            Mode::Grow => Subject::Generator(self.recipe.generator),
            Mode::Walk => Subject::You,
            Mode::Draw => Subject::Nothing,
        };
        Some(if self.making.is_some() { Subject::Nothing } else { subject })
    }
}
