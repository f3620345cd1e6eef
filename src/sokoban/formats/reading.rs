//! The collection that a reader is filling, and the limits on the whole file.

use super::{
    lurd::Replay,
    rows::{self, Layout, MAX_ROW_TEXT, Row},
    run_length,
};
use crate::{
    files::Fault,
    grid::Cell,
    sokoban::{Board, BoardError, Collection, Draft, InvalidLevel, Snapshot, Square},
};

/// The most levels in one file.
pub const MAX_LEVELS: usize = 500_000;

/// Squares and moves that a file may unfold to, besides two for each character that spells them.
const FREE_UNFOLDING: usize = 16_000_000;

/// What a sequence costs to keep, in squares.
const SNAPSHOT_COST: usize = 32;

/// Every level gets a copy of its file's author, which is free up to this length.
const USUAL_AUTHOR: usize = 200;

/// The most lines in one level, with the text after it.
pub const MAX_LINES: usize = 200_000;

const MAX_WARNINGS: usize = 100;

pub struct Reading {
    pub collection: Collection,
    allowance: usize,
}

/// A board that was read, and where its top left square stood in the rows.
pub struct Parsed {
    pub board: Result<Board, Fault>,
    origin: Cell,
}

impl Parsed {
    /// Sets the finishing cell, counted on the rows as they were written.
    pub fn finishing_as_written(self, finish: Option<Cell>, line: usize) -> Result<Board, Fault> {
        let Some(written) = finish else { return self.board };
        let board = self.board?;
        rows::relative_to(self.origin, written)
            .and_then(|cell| board.with_finish(Some(cell)).ok())
            .ok_or_else(|| Fault::at(line, BoardError::BadFinish(written)))
    }
}

pub fn check_levels(count: usize) -> Result<(), Fault> {
    if count > MAX_LEVELS {
        return Err(Fault::new(format!("the file is past the limit of {MAX_LEVELS} levels")));
    }
    Ok(())
}

pub fn check_lines(count: usize, line: usize) -> Result<(), Fault> {
    if count > MAX_LINES {
        return Err(Fault::at(line, format!("one level is past the limit of {MAX_LINES} lines")));
    }
    Ok(())
}

impl Reading {
    pub fn new() -> Self {
        Self { collection: Collection::default(), allowance: FREE_UNFOLDING }
    }

    /// The number that the next level will take.
    pub fn next_number(&self) -> usize {
        self.collection.entries.len() + 1
    }

    pub fn warn(&mut self, warning: Fault) {
        if self.collection.warnings.len() < MAX_WARNINGS {
            self.collection.warnings.push(warning);
        }
    }

    /// Counts squares or moves against the file, so that a small one cannot fill the memory.
    pub fn charge(&mut self, amount: usize, line: usize) -> Result<(), Fault> {
        self.allowance = self.allowance.checked_sub(amount).ok_or_else(|| {
            let limit = format!("{FREE_UNFOLDING} squares and moves more than it spells out");
            Fault::at(line, format!("the file unfolds past the limit of {limit}"))
        })?;
        Ok(())
    }

    /// Reads rows in the usual characters. `line` is where the level starts.
    pub fn board(&mut self, rows: &[Row], line: usize) -> Result<Parsed, Fault> {
        let parsed = self.board_in(rows, line, rows::square_of)?;
        let has = |symbol| rows.iter().any(|row| row.text.contains(symbol));
        if parsed.board.is_err() && has('B') && !has('b') {
            let square_of = |symbol| rows::square_of(if symbol == 'B' { '$' } else { symbol });
            let second = self.board_in(rows, line, square_of)?;
            if second.board.is_ok() {
                let cause = "B was read as a plain box: as a box on a goal it leaves goals over";
                self.warn(Fault::at(line, format!("level {}: {cause}", self.next_number())));
                return Ok(second);
            }
        }
        Ok(parsed)
    }

    pub fn board_in(
        &mut self,
        rows: &[Row],
        line: usize,
        square_of: impl Fn(char) -> Option<Square>,
    ) -> Result<Parsed, Fault> {
        check_lines(rows.len(), line)?;
        let mut unfolded = 0;
        for Row { text, .. } in rows {
            self.allowance += 2 * text.len();
            unfolded += run_length::measure(text)
                .ok()
                .filter(|&length| length <= MAX_ROW_TEXT)
                .unwrap_or(0);
        }
        self.charge(unfolded, line)?;
        Ok(match Layout::parse(rows, square_of) {
            Ok(layout) => {
                self.charge(layout.squares.values().len().saturating_sub(unfolded), line)?;
                Parsed { origin: layout.origin, board: layout.into_board(line) }
            }
            Err(fault) => Parsed { origin: Cell::default(), board: Err(fault) },
        })
    }

    /// Takes a played sequence, with a warning if it is not what the file says it is.
    pub fn snapshot(
        &mut self,
        replay: Replay,
        claims_to_solve: bool,
        line: usize,
    ) -> Result<Snapshot, Fault> {
        self.allowance += 2 * replay.written;
        self.charge(replay.length + SNAPSHOT_COST, line)?;
        let reverse = replay.snapshot.verbatim.as_ref().is_some_and(|text| text.starts_with('['));
        let unfinished = claims_to_solve && !replay.snapshot.solves && !reverse;
        let problem = replay.problem.or(unfinished.then(|| "it does not win the level".into()));
        if let Some(problem) = problem {
            let kind = if claims_to_solve { "solution" } else { "saved game" };
            let number = self.next_number();
            self.warn(Fault::at(line, format!("level {number}: a {kind} is wrong: {problem}")));
        }
        Ok(replay.snapshot)
    }

    /// `details` is all that the file says about the level besides its rows.
    pub fn add(
        &mut self,
        board: Result<Board, Fault>,
        rows: &[Row],
        mut details: Draft,
    ) -> Result<(), Fault> {
        check_levels(self.next_number())?;
        if details.author.is_empty() {
            details.author.clone_from(&self.collection.author);
            self.charge(details.author.len().saturating_sub(USUAL_AUTHOR), 1)?;
        }
        let entry = match board {
            Ok(board) => Ok(details.into_level(board)),
            Err(fault) => {
                let (title, author) = (details.title.clone(), details.author.clone());
                let layout = Layout::parse(rows, rows::square_of).ok().filter(|_| !rows.is_empty());
                let draft = layout.map(|layout| {
                    let (squares, finish) = layout.reaching_to(details.finish);
                    Box::new(Draft { squares, finish, ..details })
                });
                if let Some(draft) = draft.as_ref().filter(|draft| draft.finish.is_some()) {
                    self.charge(draft.squares.values().len(), fault.line.unwrap_or(1))?;
                }
                Err(InvalidLevel { title, author, fault, draft })
            }
        };
        self.collection.entries.push(entry);
        Ok(())
    }

    /// None if there was no level.
    pub fn finish(self) -> Option<Collection> {
        Some(self.collection).filter(|collection| !collection.entries.is_empty())
    }
}
