//! Every form of maze file. The form is told from the content, never from the file's name.

mod characters;
mod digits;
mod moving_ai;
mod posts;
mod ron_file;
mod sheet;

pub use moving_ai::{Scenario, read_scenarios};
pub use ron_file::to_ron;

use itertools::Itertools;

use super::{MAX_SIDE, Maze};
use crate::{
    files::{self, Fault},
    grid::Cell,
};
use sheet::Sheet;

/// A line of a file with its number, counted from 1.
type Line<'a> = (usize, &'a str);

/// Far more than the largest maze needs, even drawn with tall cells.
const MAX_LINES: usize = 100_000;

/// How much of a line is looked at to tell what kind it is, in bytes.
const GLANCE: usize = 1 << 16;

pub fn read(bytes: &[u8]) -> Result<Maze, Fault> {
    read_between(bytes, None, None)
}

/// Reads a maze, with a start or an exit that replaces the file's own.
/// A fault has a line if there is a maze and something is wrong with it.
pub fn read_between(bytes: &[u8], start: Option<Cell>, exit: Option<Cell>) -> Result<Maze, Fault> {
    let mut sheet = read_sheet(files::unfenced(&files::decode(bytes)))?;
    sheet.place(start, exit)?;
    sheet.into_maze()
}

fn read_sheet(text: &str) -> Result<Sheet, Fault> {
    if ron_file::recognises(text) {
        return ron_file::read(text);
    }
    let is_blank = |line: &str| line.trim().is_empty();
    let all: Vec<Line> = (1..).zip(text.lines()).take(MAX_LINES + 1).collect();
    check_lines(all.len())?;
    let lines = without_ends(&all, is_blank);
    if moving_ai::recognises(lines) {
        return moving_ai::read(lines);
    }
    if digits::recognises(lines) {
        return digits::read(lines);
    }
    let lines = without_ends(lines, |line| is_blank(line) || is_caption(line));
    if posts::recognises(lines) {
        return posts::read(lines);
    }
    // Spaces that fill a row of the rectangle exactly are floor along an open border.
    let spaced = without_ends(&all, |line| line.is_empty() || is_caption(line));
    let is_rectangle = spaced.iter().map(|(_, line)| line.len()).all_equal();
    characters::read(if is_rectangle { spaced } else { lines })
}

fn check_lines(count: usize) -> Result<(), Fault> {
    if count > MAX_LINES {
        let limit = format!("{MAX_LINES} lines; a maze is at most {MAX_SIDE}x{MAX_SIDE} tiles");
        return Err(Fault::new(format!("the file is past the limit of {limit}")));
    }
    Ok(())
}

fn glance(line: &str) -> &str {
    &line[..line.floor_char_boundary(GLANCE)]
}

fn without_ends<'a>(lines: &'a [Line<'a>], unwanted: impl Fn(&str) -> bool) -> &'a [Line<'a>] {
    let is_unwanted = |(_, line): &&Line| unwanted(line);
    let lines = &lines[lines.iter().take_while(is_unwanted).count()..];
    &lines[..lines.len() - lines.iter().rev().take_while(is_unwanted).count()]
}

/// Whether a line is words, such as a title, and not a row with a slip in it.
fn is_caption(line: &str) -> bool {
    let line = glance(line);
    let letters = line.chars().filter(|character| character.is_alphabetic()).count();
    let tiles = line.matches(['#', '*', '%', '.', '-', '|']).count();
    let is_word = |word: &str| word.chars().count() >= 3;
    letters > tiles && line.split(|character: char| !character.is_alphabetic()).any(is_word)
}

/// One character a tile: `#` wall, a space for floor, `S` start and `E` exit.
pub fn to_rows(maze: &Maze) -> Vec<String> {
    let mut tiles = maze.walls.map(|&wall| if wall { b'#' } else { b' ' });
    for &exit in &maze.exits {
        tiles[exit] = b'E';
    }
    if tiles[maze.start] != b'E' {
        tiles[maze.start] = b'S';
    }
    tiles.rows().map(|row| String::from_utf8_lossy(row).into_owned()).collect()
}
