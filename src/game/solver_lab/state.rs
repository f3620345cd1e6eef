use std::sync::Arc;

use bevy::prelude::*;

use super::{Run, compare::Summary};
use crate::{
    game::{job::Job, play::Session},
    grid::Cell,
    search::Budget,
    sokoban::{
        Board, Moves, Position,
        solver::{Insight, Options},
        study::Walkthrough,
    },
};

/// The choices that last from one level to the next.
#[derive(Resource)]
pub struct Setup {
    pub options: Options,
    /// For each search, and again each time it goes on.
    pub budget: Budget,
    pub(super) layers: Vec<Layer>,
}

impl Default for Setup {
    fn default() -> Self {
        let layers = vec![Layer::Reach, Layer::DeadSquares, Layer::Numbers, Layer::GoalMacro];
        Self { options: default(), budget: default(), layers }
    }
}

/// Something that can be drawn over the board.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Reach,
    DeadSquares,
    Numbers,
    GoalMacro,
    Distance,
    Matching,
}

/// What the playback runs through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Search,
    Solution,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Cuts,
    /// The full solver's searches, or a textbook search's pseudo-code.
    Method,
    Compare,
    Solution,
}

/// A position shown in place of the playback's, until that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Node(usize),
    BestOf { lane: usize },
}

#[derive(Resource)]
pub struct Lab {
    pub session: Session,
    /// The level's, with the finishing cell that the user chose.
    pub board: Arc<Board>,
    pub run: Run,
    pub view: View,
    pub solution: Option<Walkthrough>,
    pub(super) shortening: Option<Job<Moves>>,
    pub(super) previous: Option<Summary>,
    pub(super) tab: Tab,
    /// With the playback's position when it was picked.
    pub(super) picked: Option<(Pick, usize)>,
    /// Where the keys are choosing a finishing cell.
    pub(super) cursor: Option<Cell>,
    pub(super) insight: Option<Insight>,
    pub(super) learning: Job<Insight>,
    pub(super) was_playing: bool,
    /// Rises whenever another search or solution takes the stage.
    pub(super) edition: u32,
}

impl Lab {
    pub(super) fn new(session: Session, setup: &Setup) -> Self {
        let (board, start) = (session.history.board().clone(), session.history.position().clone());
        let run = Run::new(&board, &start, setup);
        let studied = board.clone();
        Self {
            session,
            board,
            run,
            view: View::Search,
            solution: None,
            shortening: None,
            previous: None,
            tab: Tab::Cuts,
            picked: None,
            cursor: None,
            insight: None,
            learning: Job::once(move || Insight::new(&studied, &start)),
            was_playing: false,
            edition: 0,
        }
    }

    pub fn start(&self) -> &Position {
        self.session.history.position()
    }

    /// The solution, while it is what the playback runs through.
    pub(super) fn walkthrough(&self) -> Option<&Walkthrough> {
        self.solution.as_ref().filter(|_| self.view == View::Solution)
    }

    pub(super) fn break_point(&self) -> Option<Cell> {
        self.insight.as_ref()?.break_point
    }
}
