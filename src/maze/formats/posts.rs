//! Posts and lines: `+--+` or `o---o` over `|`. Each post, wall and cell becomes one tile.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Line,
    sheet::{Sheet, Symbol, too_large, unknown},
};
use crate::{files::Fault, maze::MAX_SIDE};

const POSTS: [char; 3] = ['+', 'o', 'O'];

pub fn recognises(lines: &[Line]) -> bool {
    lines.first().is_some_and(|(_, line)| line.trim_start().starts_with(POSTS))
}

pub fn read(lines: &[Line]) -> Result<Sheet, Fault> {
    let (first_number, first) = lines[0];
    let posts: Vec<usize> = first.chars().positions(|it| POSTS.contains(&it)).collect();
    if posts.len() > MAX_SIDE {
        return Err(too_large(first_number));
    }
    let between = posts.iter().tuple_windows().map(|(&left, &right)| left + 1..right);
    let spans: Vec<_> = posts.iter().map(|&post| post..post + 1).interleave(between).collect();

    let mut sheet = Sheet::default();
    // A cell may be drawn several lines tall.
    let mut cells: Option<(usize, Vec<Symbol>)> = None;
    for &(number, line) in lines {
        let row = row_of((number, line), &spans)?;
        if line.trim_start().starts_with(POSTS) {
            if let Some((number, cells)) = cells.take() {
                sheet.add_row(number, &cells)?;
            }
            sheet.add_row(number, &row)?;
        } else if let Some((_, cells)) = &mut cells {
            cells.iter_mut().zip(row).for_each(|(cell, symbol)| merge(cell, symbol));
        } else {
            cells = Some((number, row));
        }
    }
    match cells {
        Some((number, _)) => Err(Fault::at(number, "no line of posts closes this row")),
        None => Ok(sheet),
    }
}

fn row_of((number, line): Line, spans: &[Range<usize>]) -> Result<Vec<Symbol>, Fault> {
    let misplaced = |column: usize| {
        let cause = format!("ragged grid: column {} is out of line with the posts", column + 1);
        Fault::at(number, cause)
    };
    let mut row = vec![Symbol::Floor; spans.len()];
    let mut tile = 0;
    for (column, character) in line.chars().enumerate().filter(|(_, it)| !it.is_whitespace()) {
        tile += spans[tile..].iter().take_while(|span| span.end <= column).count();
        if !spans.get(tile).is_some_and(|span| span.contains(&column)) {
            return Err(misplaced(column));
        }
        let upright = character == '|' || POSTS.contains(&character);
        let symbol = match character {
            _ if upright && tile % 2 == 1 => return Err(misplaced(column)),
            _ if upright => Symbol::Wall,
            '-' => Symbol::Wall,
            '.' => Symbol::Floor,
            _ => Symbol::marker(character).ok_or_else(|| {
                let expected = "+ for posts, - and | for walls, S start and E exit";
                unknown(number, column + 1, character, expected)
            })?,
        };
        merge(&mut row[tile], symbol);
    }
    if line.trim_start().starts_with(POSTS) && tile + 1 < spans.len() {
        return Err(Fault::at(number, "ragged grid: this line of posts is shorter than the first"));
    }
    Ok(row)
}

fn merge(tile: &mut Symbol, symbol: Symbol) {
    if symbol != Symbol::Floor {
        *tile = symbol;
    }
}
