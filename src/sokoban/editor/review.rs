//! What the solver can tell a designer about a level, worked out in short slices.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::area::{shift_between, shifted};
use crate::{
    grid::Cell,
    search::Budget,
    sokoban::{
        Board, BoardError, Draft, Moves, Position,
        deadlock::Detector,
        solver::{Options, Outcome, Solver, Strategy},
    },
};

/// For finding a solution, and again for proving the fewest pushes.
const TIME: Duration = Duration::from_secs(30);
const MEMORY: usize = 512 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Invalid(BoardError),
    Searching,
    /// With the reason, where one can be pointed at.
    Unsolvable(Option<&'static str>),
    Solved {
        moves: Moves,
        effort: Effort,
    },
    /// Time or memory ran out, which says nothing either way.
    Unknown,
}

/// How far the search for the fewest pushes has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Improving,
    Fewest,
    GaveUp,
}

impl Effort {
    pub fn is_proved(self) -> bool {
        self == Self::Fewest
    }
}

/// Its cells are those of the draft.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub verdict: Verdict,
    /// What makes the level invalid or unsolvable.
    pub at_fault: Vec<Cell>,
    pub dead_squares: Vec<Cell>,
    /// Boxes that the solution never moves.
    pub idle_boxes: Vec<Cell>,
    /// Floor that neither the keeper nor a box touches in the solution.
    pub idle_floor: Vec<Cell>,
    /// Where each push of the solution takes a box from and to.
    pub pushes: Vec<(Cell, Cell)>,
}

pub struct Review {
    report: Arc<Report>,
    /// Where the board's top left cell is on the draft.
    corner: Cell,
    board: Option<Board>,
    search: Option<Search>,
}

struct Search {
    solver: Solver,
    spent: Duration,
}

impl Review {
    /// Already knows whether the level is valid.
    pub fn new(draft: &Draft) -> Self {
        let corner = draft.drawn_area().map_or(Cell::default(), |area| area.first);
        let board = draft.board();
        let error = board.as_ref().err().cloned();
        let cell = match &error {
            Some(BoardError::BadFinish(cell)) => Some(*cell),
            other => other.as_ref().and_then(BoardError::cell),
        };
        let report = Report {
            verdict: error.map_or(Verdict::Searching, Verdict::Invalid),
            at_fault: on_draft(corner, cell),
            dead_squares: Vec::new(),
            idle_boxes: Vec::new(),
            idle_floor: Vec::new(),
            pushes: Vec::new(),
        };
        Self { report: Arc::new(report), corner, board: board.ok(), search: None }
    }

    /// Another one whenever something new is known.
    pub fn report(&self) -> &Arc<Report> {
        &self.report
    }

    pub fn is_done(&self) -> bool {
        !matches!(
            self.report.verdict,
            Verdict::Searching | Verdict::Solved { effort: Effort::Improving, .. }
        )
    }

    /// Works for about a millisecond.
    pub fn advance(&mut self) {
        let Some(board) = self.board.as_ref().filter(|_| !self.is_done()) else { return };
        let Some(search) = &mut self.search else {
            let (detector, start) = (Detector::new(board), Position::start(board));
            let report = Arc::make_mut(&mut self.report);
            report.dead_squares = on_draft(self.corner, detector.dead_squares().set_cells());
            if let Some(deadlock) = detector.check(&start) {
                report.verdict = Verdict::Unsolvable(Some(deadlock.explanation()));
                report.at_fault = on_draft(self.corner, deadlock.boxes);
            }
            self.search = Some(Search::new(board, Strategy::Full));
            return;
        };
        let began = Instant::now();
        let outcome = search.solver.advance();
        search.spent += began.elapsed();
        let budget = Budget { memory: MEMORY, ..Budget::of(TIME) };
        if outcome.is_none()
            && budget.exceeded(search.spent, search.solver.progress().memory).is_none()
        {
            return;
        }
        let report = Arc::make_mut(&mut self.report);
        match (outcome, &mut report.verdict) {
            (Some(Outcome::Solved(moves)), Verdict::Searching) => {
                report.describe(board, self.corner, moves, Effort::Improving);
                *search = Search::new(board, Strategy::FewestPushes);
            }
            (Some(Outcome::Solved(moves)), _) => {
                report.describe(board, self.corner, moves, Effort::Fewest)
            }
            (_, Verdict::Solved { effort, .. }) => *effort = Effort::GaveUp,
            (Some(Outcome::Unsolvable), verdict) => *verdict = Verdict::Unsolvable(None),
            (None, verdict) => *verdict = Verdict::Unknown,
        }
    }
}

impl Search {
    fn new(board: &Board, strategy: Strategy) -> Self {
        let solver = Solver::new(board, &Position::start(board), Options::of(strategy));
        Self { solver, spent: Duration::ZERO }
    }
}

impl Report {
    fn describe(&mut self, board: &Board, corner: Cell, moves: Moves, effort: Effort) {
        let mut untouched = board.floor().clone();
        let mut keeper = board.keeper();
        untouched[keeper] = false;
        self.pushes.clear();
        for step in moves.iter() {
            keeper = keeper.step(step.direction);
            untouched[keeper] = false;
            if step.push {
                let ahead = keeper.step(step.direction);
                untouched[ahead] = false;
                self.pushes.push((moved_to(corner, keeper), moved_to(corner, ahead)));
            }
        }
        let start = Position::start(board);
        let (boxes, floor): (Vec<_>, Vec<_>) =
            untouched.set_cells().partition(|&cell| start.has_box(cell));
        (self.idle_boxes, self.idle_floor) = (on_draft(corner, boxes), on_draft(corner, floor));
        self.verdict = Verdict::Solved { moves, effort };
    }
}

fn moved_to(corner: Cell, cell: Cell) -> Cell {
    shifted(cell, shift_between(Cell::default(), corner))
}

fn on_draft(corner: Cell, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    cells.into_iter().map(|cell| moved_to(corner, cell)).collect()
}
