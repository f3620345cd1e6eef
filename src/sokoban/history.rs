//! A level being played: the position, and every move and restart that can be undone or redone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BadMove, Board, Move, Moves, Position};
use crate::grid::Direction;

/// The most help that went into an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Aid {
    #[default]
    None,
    Hint,
    Solver,
}

/// The moves from one start of the level to the next restart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    pub moves: Moves,
    pub aid: Aid,
}

/// What an action did to the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Made(Move),
    Undone(Move),
    /// The position is not one move away from the last.
    Jumped,
}

#[derive(Clone, Debug)]
pub struct History {
    board: Arc<Board>,
    position: Position,
    attempts: Vec<Attempt>,
    current: usize,
    /// How many of the current attempt's moves are made. The rest can be redone.
    done: usize,
}

impl History {
    pub fn new(board: Arc<Board>) -> Self {
        let position = Position::start(&board);
        Self { board, position, attempts: vec![Attempt::default()], current: 0, done: 0 }
    }

    /// A history as [`Self::attempts`] and [`Self::place`] gave it, if all of it is legal.
    pub fn restore(
        board: Arc<Board>,
        mut attempts: Vec<Attempt>,
        (current, done): (usize, usize),
    ) -> Option<Self> {
        for attempt in &mut attempts {
            attempt.moves =
                Position::start(&board).replay(&board, attempt.moves.directions()).ok()?;
        }
        (done <= attempts.get(current)?.moves.len()).then(|| {
            let mut history = Self { attempts, current, ..Self::new(board) };
            history.seek(done);
            history
        })
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    /// The current attempt, and how many of its moves are made.
    pub fn place(&self) -> (usize, usize) {
        (self.current, self.done)
    }

    /// The current attempt's moves, those that can be redone included.
    pub fn timeline(&self) -> &[Move] {
        &self.attempts[self.current].moves
    }

    /// The moves that lead from the start to the position.
    pub fn made(&self) -> &[Move] {
        &self.timeline()[..self.done]
    }

    pub fn is_won(&self) -> bool {
        self.position.is_won(&self.board)
    }

    pub fn aid(&self) -> Aid {
        self.attempts[self.current].aid
    }

    /// Marks the attempt as helped. Only a restart clears that.
    pub fn accept(&mut self, aid: Aid) {
        self.attempts[self.current].aid = aid.max(self.aid());
    }

    pub fn can_undo(&self) -> bool {
        self.place() != (0, 0)
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.timeline().len() || self.current + 1 < self.attempts.len()
    }

    /// At the start, a restart still clears the help that was taken.
    pub fn can_restart(&self) -> bool {
        self.done > 0 || self.aid() != Aid::None
    }

    pub fn step(&mut self, direction: Direction) -> Option<Change> {
        let made = self.position.step(&self.board, direction)?;
        self.forget_redo();
        self.attempts[self.current].moves.0.push(made);
        self.done += 1;
        Some(Change::Made(made))
    }

    /// Makes all of the moves, or none if one is blocked.
    pub fn play(&mut self, directions: &[Direction]) -> Result<Vec<Change>, BadMove> {
        self.position.clone().replay(&self.board, directions.iter().copied())?;
        Ok(directions.iter().filter_map(|&direction| self.step(direction)).collect())
    }

    pub fn undo(&mut self) -> Option<Change> {
        if let Some(&last) = self.made().last() {
            self.position.undo(&self.board, last);
            self.done -= 1;
            return Some(Change::Undone(last));
        }
        self.current = self.current.checked_sub(1)?;
        self.seek(usize::MAX);
        Some(Change::Jumped)
    }

    pub fn redo(&mut self) -> Option<Change> {
        if let Some(&next) = self.timeline().get(self.done) {
            self.done += 1;
            return self.position.step(&self.board, next.direction).map(Change::Made);
        }
        self.can_redo().then(|| {
            self.seek(0);
            self.current += 1;
            Change::Jumped
        })
    }

    /// Undoes the last push, and the walk after it.
    pub fn undo_push(&mut self) -> Vec<Change> {
        let last_push = self.made().iter().rposition(|step| step.push).unwrap_or(0);
        (0..(self.done - last_push).max(1)).filter_map(|_| self.undo()).collect()
    }

    /// Redoes the walk to the next push, and that push.
    pub fn redo_push(&mut self) -> Vec<Change> {
        let ahead = &self.timeline()[self.done..];
        let count = ahead.iter().position(|step| step.push).map_or(ahead.len(), |walk| walk + 1);
        (0..count.max(1)).filter_map(|_| self.redo()).collect()
    }

    /// Goes back to the start, as one step that can be undone.
    pub fn restart(&mut self) -> Option<Change> {
        self.can_restart().then(|| {
            self.forget_redo();
            self.seek(0);
            self.attempts.push(Attempt::default());
            self.current += 1;
            Change::Jumped
        })
    }

    /// Moves along the timeline until `done` of its moves are made.
    pub fn seek(&mut self, done: usize) {
        let done = done.min(self.timeline().len());
        while self.done > done {
            self.undo();
        }
        while self.done < done {
            self.redo();
        }
    }

    fn forget_redo(&mut self) {
        self.attempts.truncate(self.current + 1);
        self.attempts[self.current].moves.0.truncate(self.done);
    }
}
