//! The letters format: a line with the rows and columns, then a grid of `WBSDIKO`.

use itertools::Itertools;

use super::{
    reading::{MAX_LINES, Reading, check_lines},
    rows::Row,
};
use crate::{
    files::Fault,
    sokoban::{Collection, Draft, Square, counted},
};

const LETTERS: [(char, Square); 7] = [
    ('W', Square::WALL),
    ('S', Square::FLOOR),
    ('B', Square::BOX),
    ('D', Square::GOAL),
    ('I', Square::BOX_ON_GOAL),
    ('K', Square::KEEPER),
    ('O', Square::KEEPER_ON_GOAL),
];

fn square_of(letter: char) -> Option<Square> {
    LETTERS.iter().find(|known| known.0 == letter).map(|known| known.1)
}

/// The rows and columns that a line announces.
fn size_in(line: &str) -> Option<(usize, usize)> {
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let (rows, columns) = words.collect_tuple()?;
    Some((rows.parse().ok()?, columns.parse().ok()?))
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

pub fn recognises(text: &str) -> bool {
    let (first, rest) = text.trim_start().split_once('\n').unwrap_or_default();
    let is_letter = |symbol: char| symbol.is_alphabetic() || symbol.is_whitespace();
    size_in(first.trim()).is_some()
        && rest.trim_start().lines().next().is_some_and(|second| second.chars().all(is_letter))
        && !text.contains('#')
}

pub fn read(text: &str, reading: &mut Reading) -> Result<(), Fault> {
    let mut lines = filled_lines(text).peekable();
    while let Some((line, size)) = lines.next().and_then(|(at, text)| Some((at, size_in(text)?))) {
        let rows: Vec<Row> = lines
            .peeking_take_while(|(_, text)| size_in(text).is_none())
            .take(MAX_LINES + 1)
            .map(|(line, text)| Row { line, text: text.split_whitespace().collect() })
            .collect();
        check_lines(rows.len(), line)?;
        let board = match check_grid(&rows, size, line) {
            Ok(()) => reading.board_in(&rows, line, square_of)?.board,
            Err(fault) => Err(fault),
        };
        let usual = |letter| square_of(letter).map_or(letter, Square::to_char);
        let in_usual = |row: &Row| Row { line, text: row.text.chars().map(usual).collect() };
        let rows = if board.is_err() { rows.iter().map(in_usual).collect() } else { Vec::new() };
        reading.add(board, &rows, Draft::default())?;
    }
    Ok(())
}

fn check_grid(rows: &[Row], (height, width): (usize, usize), line: usize) -> Result<(), Fault> {
    for row in rows {
        if let Some((index, letter)) = row.text.chars().find_position(|&c| square_of(c).is_none()) {
            let cause = format!("letter {} is {letter:?}, not one of W S B D I K O", index + 1);
            return Err(Fault::at(row.line, cause));
        }
        if row.text.len() != width {
            let found = counted(row.text.len(), "letter", "letters");
            return Err(Fault::at(row.line, format!("{found}, but line {line} says {width}")));
        }
    }
    if rows.len() != height {
        let found = counted(rows.len(), "row follows", "rows follow");
        return Err(Fault::at(line, format!("{height} rows are announced, but {found}")));
    }
    Ok(())
}

pub fn write(collection: &Collection) -> String {
    let mut grids = collection.levels().map(|level| {
        let board = &level.board;
        let mut text = format!("{} {}", board.height(), board.width());
        for cell in board.squares().cells() {
            if cell.col == 0 {
                text.push('\n');
            }
            let square = if board.is_floor(cell) { board.squares()[cell] } else { Square::WALL };
            text.extend(LETTERS.iter().find(|known| known.1 == square).map(|known| known.0));
        }
        text + "\n"
    });
    grids.join("\n")
}
