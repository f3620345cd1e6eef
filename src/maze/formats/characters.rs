//! One character a tile.

use super::{
    Line,
    sheet::{Sheet, Symbol, unknown},
};
use crate::{files::Fault, maze::MAX_SIDE};

const WALLS: [char; 4] = ['#', '*', '%', '█'];

pub fn read(lines: &[Line]) -> Result<Sheet, Fault> {
    if !lines.iter().any(|(_, line)| line.contains(WALLS) || line.contains(['.', 'S', 's'])) {
        return Ok(Sheet::default());
    }
    read_exactly(&without_margins(lines))
}

/// Takes every space for floor, even at the edges.
pub fn read_exactly(lines: &[Line]) -> Result<Sheet, Fault> {
    let mut sheet = Sheet::default();
    let mut row = Vec::new();
    for &(number, line) in lines {
        row.clear();
        for (column, character) in (1..=MAX_SIDE + 1).zip(line.chars()) {
            row.push(match character {
                _ if WALLS.contains(&character) => Symbol::Wall,
                ' ' | '.' | '\u{a0}' => Symbol::Floor,
                _ => Symbol::marker(character).ok_or_else(|| {
                    let expected = "# for walls, a space or . for floor, S start and E exit";
                    unknown(number, column, character, expected)
                })?,
            });
        }
        sheet.add_row(number, &row)?;
    }
    Ok(sheet)
}

/// Drops indentation and trailing space that lie outside a border wall. Where a side has no such
/// wall, its spaces are floor.
fn without_margins<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let texts = || lines.iter().map(|&(_, line)| line);
    let most = |count: usize| 2 * count > lines.len();

    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let indent = texts().filter(|line| !line.trim().is_empty()).map(indent_of).min().unwrap_or(0);
    let walled = texts().filter(|line| line.get(indent..).is_some_and(|it| it.starts_with(WALLS)));
    let indent = if most(walled.count()) { indent } else { 0 };

    let length_of = |line: &str| line.trim_end().chars().count();
    let length = texts().map(length_of).max().unwrap_or(0);
    let walled = texts().filter(|line| line.trim_end().ends_with(WALLS));
    let length = most(walled.count()).then_some(length);

    let cut = |&(number, line): &Line<'a>| {
        let end = length.and_then(|length| line.char_indices().nth(length));
        (number, line.get(indent..end.map_or(line.len(), |(end, _)| end)).unwrap_or(""))
    };
    lines.iter().map(cut).collect()
}
