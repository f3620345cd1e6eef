//! The rules: what a move does, and when a level is won.

use super::{Board, Move, Moves};
use crate::grid::{Cell, Direction, Grid};

/// Where the keeper and the boxes stand on some board, which every rule is given again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    keeper: Cell,
    boxes: Grid<bool>,
    boxes_astray: usize,
    pushes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({}) is blocked: {}", direction.name(), if *into_box { "the box cannot move that way" } else { "there is a wall" })]
pub struct BadMove {
    /// Counted from 1.
    pub number: usize,
    pub direction: Direction,
    pub into_box: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolutionError {
    #[error(transparent)]
    BadMove(#[from] BadMove),
    #[error("the moves are legal, but boxes left off their goals: {0}")]
    BoxesAstray(usize),
    #[error("every box is home, but the player must finish on {0}")]
    OffFinish(Cell),
    #[error("the level starts with every box home, so it needs at least one push")]
    NoPush,
}

impl Position {
    pub fn start(board: &Board) -> Self {
        Self::placed(board, board.keeper(), board.boxes())
    }

    /// The keeper and the boxes on these floor cells, with no push made yet.
    pub fn placed(board: &Board, keeper: Cell, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut boxes = board.floor().map(|_| false);
        cells.into_iter().for_each(|cell| boxes[cell] = true);
        let boxes_astray = boxes.set_cells().filter(|&cell| !board.is_goal(cell)).count();
        Self { keeper, boxes, boxes_astray, pushes: 0 }
    }

    pub fn keeper(&self) -> Cell {
        self.keeper
    }

    pub fn has_box(&self, cell: Cell) -> bool {
        self.boxes.has(cell)
    }

    pub fn boxes(&self) -> impl Iterator<Item = Cell> {
        self.boxes.set_cells()
    }

    /// How many boxes are off their goals.
    pub fn boxes_astray(&self) -> usize {
        self.boxes_astray
    }

    /// Pushes made since the start.
    pub fn pushes(&self) -> usize {
        self.pushes
    }

    pub fn is_free(&self, board: &Board, cell: Cell) -> bool {
        board.is_floor(cell) && !self.has_box(cell)
    }

    /// The cells the keeper can walk to without pushing.
    pub fn reach(&self, board: &Board) -> Grid<bool> {
        self.boxes.flood(self.keeper, |cell| self.is_free(board, cell))
    }

    /// Walks or pushes one step. None, and no change, if the way is blocked.
    pub fn step(&mut self, board: &Board, direction: Direction) -> Option<Move> {
        let ahead = self.keeper.step(direction);
        let push = self.has_box(ahead);
        let filled = if push { ahead.step(direction) } else { ahead };
        if !self.is_free(board, filled) {
            return None;
        }
        if push {
            self.move_box(board, ahead, filled);
            self.pushes += 1;
        }
        self.keeper = ahead;
        Some(Move { direction, push })
    }

    /// Takes back `last`, which must be the last move made.
    pub fn undo(&mut self, board: &Board, last: Move) {
        if last.push {
            self.move_box(board, self.keeper.step(last.direction), self.keeper);
            // A position that was placed has not counted the pushes that led to it.
            self.pushes = self.pushes.saturating_sub(1);
        }
        self.keeper = self.keeper.step(last.direction.opposite());
    }

    /// Makes each step in turn, stopping before the first that is blocked.
    pub fn replay(
        &mut self,
        board: &Board,
        directions: impl IntoIterator<Item = Direction>,
    ) -> Result<Moves, BadMove> {
        let steps = directions.into_iter().zip(1..).map(|(direction, number)| {
            self.step(board, direction).ok_or_else(|| BadMove {
                number,
                direction,
                into_box: self.has_box(self.keeper.step(direction)),
            })
        });
        steps.collect()
    }

    pub fn is_won(&self, board: &Board) -> bool {
        self.check_won(board).is_ok()
    }

    fn check_won(&self, board: &Board) -> Result<(), SolutionError> {
        match board.finish() {
            _ if self.boxes_astray > 0 => Err(SolutionError::BoxesAstray(self.boxes_astray)),
            Some(finish) if finish != self.keeper => Err(SolutionError::OffFinish(finish)),
            None if self.pushes == 0 => Err(SolutionError::NoPush),
            _ => Ok(()),
        }
    }

    /// The moves with their pushes marked, if they win the level from here.
    pub fn verify(
        &self,
        board: &Board,
        directions: impl IntoIterator<Item = Direction>,
    ) -> Result<Moves, SolutionError> {
        let mut position = self.clone();
        let moves = position.replay(board, directions)?;
        position.check_won(board)?;
        Ok(moves)
    }

    fn move_box(&mut self, board: &Board, from: Cell, to: Cell) {
        self.boxes[from] = false;
        self.boxes[to] = true;
        self.boxes_astray += usize::from(board.is_goal(from));
        self.boxes_astray -= usize::from(board.is_goal(to));
    }
}
