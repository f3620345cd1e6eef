//! Rows of board characters to squares, and back.

use std::borrow::Cow;

use super::run_length;
use crate::{
    files::Fault,
    grid::{Cell, Grid},
    sokoban::{Board, BoardError, MAX_SIDE, Square},
};

/// A line of a file that holds one row, or several parted by `|`.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub line: usize,
    pub text: Cow<'a, str>,
}

/// Room for the largest board on one line, indented.
pub const MAX_ROW_TEXT: usize = 2 * MAX_SIDE * MAX_SIDE;

const TAB_STOP: usize = 8;

/// Like [`Square::from_char`], with the spaces that web pages and word processors put in.
pub fn square_of(symbol: char) -> Option<Square> {
    Square::from_char(symbol).or(symbol.is_whitespace().then_some(Square::FLOOR))
}

/// The squares of a board, without the empty rows and columns around it.
pub struct Layout {
    pub squares: Grid<Square>,
    /// Where the top left square stood in the rows as written.
    pub origin: Cell,
    /// The line of the file that each row came from.
    lines: Vec<usize>,
}

impl Layout {
    pub fn parse(rows: &[Row], square_of: impl Fn(char) -> Option<Square>) -> Result<Self, Fault> {
        let mut squares = Vec::with_capacity(256);
        // Of each row: its line, where it starts in `squares`, and its columns that are not floor.
        let mut spans = Vec::with_capacity(rows.len());
        for row in rows {
            let at_row = |cause: &dyn std::fmt::Display| Fault::at(row.line, cause);
            if let Some(stray) = stray_symbol(&row.text, &square_of) {
                return Err(at_row(&BoardError::BadCharacter(stray)));
            }
            let text = run_length::expand(&row.text, MAX_ROW_TEXT).map_err(|error| {
                at_row(&format_args!("{error}; a level is at most {MAX_SIDE}x{MAX_SIDE} cells"))
            })?;
            for part in text.strip_suffix('|').unwrap_or(&text).split('|') {
                let start = squares.len();
                for symbol in part.trim_end().chars() {
                    let run = match symbol {
                        '\t' => TAB_STOP - (squares.len() - start) % TAB_STOP,
                        _ => 1,
                    };
                    squares.extend(std::iter::repeat_n(square_of(symbol).unwrap_or_default(), run));
                }
                let drawn = |&square: &Square| square != Square::FLOOR;
                let first = squares[start..].iter().position(drawn);
                let last = squares[start..].iter().rposition(drawn);
                spans.push((row.line, start, first.zip(last)));
            }
            if squares.len().max(spans.len()) > 16 * MAX_ROW_TEXT {
                let cause = format!("the level is past the limit of {MAX_SIDE}x{MAX_SIDE} cells");
                return Err(Fault::at(rows[0].line, cause));
            }
        }

        let top = spans.iter().position(|span| span.2.is_some()).unwrap_or(0);
        let bottom = spans.iter().rposition(|span| span.2.is_some()).map_or(0, |last| last + 1);
        let spans = &spans[top..bottom];
        let columns = || spans.iter().filter_map(|span| span.2);
        let left = columns().map(|(first, _)| first).min().unwrap_or(0);
        let width = columns().map(|(_, last)| last + 1 - left).max().unwrap_or(0);
        let height = spans.len();
        if width.max(height) > MAX_SIDE {
            return Err(Fault::at(spans[0].0, BoardError::TooLarge { width, height }));
        }
        let mut grid = Grid::filled(width, height, Square::FLOOR);
        for (row, &(_, start, columns)) in spans.iter().enumerate() {
            for col in columns.into_iter().flat_map(|(first, last)| first..=last) {
                grid[Cell::new(row, col - left)] = squares[start + col];
            }
        }
        let lines = spans.iter().map(|span| span.0).collect();
        Ok(Self { squares: grid, origin: Cell::new(top, left), lines })
    }

    /// The squares, with enough floor around them to hold a finishing cell counted as written.
    pub fn reaching_to(self, finish: Option<Cell>) -> (Grid<Square>, Option<Cell>) {
        let is_near = |cell: &Cell| cell.distance(self.origin) as usize <= 2 * MAX_SIDE;
        let Some(finish) = finish.filter(is_near) else { return (self.squares, None) };
        let corner =
            Cell { row: self.origin.row.min(finish.row), col: self.origin.col.min(finish.col) };
        let at = |cell| relative_to(corner, cell).unwrap_or_default();
        let (origin, finish) = (at(self.origin), at(finish));
        let width =
            (usize::from(origin.col) + self.squares.width()).max(usize::from(finish.col) + 1);
        let height =
            (usize::from(origin.row) + self.squares.height()).max(usize::from(finish.row) + 1);
        let square_at = |cell| self.squares.get(relative_to(origin, cell)?).copied();
        (Grid::from_fn(width, height, |cell| square_at(cell).unwrap_or_default()), Some(finish))
    }

    /// `line` is blamed for a fault that no row can be blamed for.
    pub fn into_board(self, line: usize) -> Result<Board, Fault> {
        Board::new(self.squares, None).map_err(|error| {
            let row = error.cell().map_or(0, |cell| usize::from(cell.row));
            Fault::at(self.lines.get(row).copied().unwrap_or(line), error)
        })
    }
}

fn stray_symbol(text: &str, square_of: impl Fn(char) -> Option<Square>) -> Option<char> {
    text.chars().find(|&symbol| {
        square_of(symbol).is_none() && !run_length::is_syntax(symbol) && symbol != '|'
    })
}

/// A grid as it is written: rows in the usual characters, with no empty margin.
pub struct Written {
    pub rows: Vec<String>,
    pub finish: Option<Cell>,
}

impl Written {
    pub fn of(board: &Board) -> Self {
        Self::new(board.squares(), board.finish())
    }

    pub fn new(squares: &Grid<Square>, finish: Option<Cell>) -> Self {
        let drawn = || squares.cells_where(|&square| square != Square::FLOOR);
        // A draft's finishing cell may lie out in the open.
        let drawn = || drawn().chain(finish);
        let top = drawn().map(|cell| cell.row).min().unwrap_or(0);
        let left = drawn().map(|cell| cell.col).min().unwrap_or(0);
        let text = |row: &[Square]| {
            let text: String = row[left.into()..].iter().map(|square| square.to_char()).collect();
            text.trim_end().to_owned()
        };
        let mut rows: Vec<String> = squares.rows().skip(top.into()).map(text).collect();
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        let finish = finish.and_then(|cell| relative_to(Cell { row: top, col: left }, cell));
        Self { rows, finish }
    }
}

pub fn relative_to(origin: Cell, cell: Cell) -> Option<Cell> {
    Some(Cell { row: cell.row.checked_sub(origin.row)?, col: cell.col.checked_sub(origin.col)? })
}
