//! A grid of 0 and 1, bare or as pasted from a program.

use super::{
    Line, is_caption,
    sheet::{Sheet, Symbol, too_large, unknown},
    without_ends,
};
use crate::{files::Fault, maze::MAX_SIDE};

pub fn recognises(lines: &[Line]) -> bool {
    let rows = || lines.iter().take(64).map(|&(_, line)| code_of(line)).filter(|it| !is_words(it));
    let digits: usize = rows().map(|line| line.matches(['0', '1']).count()).sum();
    let drawn = lines.iter().take(64).map(|&(_, line)| line).filter(|line| !is_caption(line));
    digits > drawn.map(|line| line.matches(['#', '%', '+', '|', '█']).count()).sum()
        && digits > rows().map(|line| line.matches(['*', '.', '-']).count()).sum()
}

/// A line without its comment, and without a declaration such as `int a[][10] =`.
fn code_of(line: &str) -> &str {
    let comment = ["//", "/*", "#"].iter().filter_map(|opening| line.find(opening)).min();
    let code = &line[..comment.unwrap_or(line.len())];
    match code.split_once('=') {
        Some((name, value)) if name.contains(char::is_alphabetic) => {
            value.find(['{', '[', '(']).map_or("", |array| value[array..].trim_start_matches('('))
        }
        _ => code,
    }
}

fn is_words(line: &str) -> bool {
    is_caption(line) && line.matches(char::is_alphabetic).count() > line.matches(['0', '1']).count()
}

pub fn read(lines: &[Line]) -> Result<Sheet, Fault> {
    let code: Vec<Line> = lines.iter().map(|&(number, line)| (number, code_of(line))).collect();
    let is_filler = |line: &str| is_words(line) || !line.contains(char::is_alphanumeric);
    let mut sheet = Sheet::default();
    let mut row = Vec::new();
    for &(number, line) in without_ends(&code, is_filler) {
        for (column, character) in (1..).zip(line.chars().chain([']'])) {
            match character {
                '0' => row.push(Symbol::Floor),
                '1' => row.push(Symbol::Wall),
                ']' | '}' | ')' if !row.is_empty() => {
                    sheet.add_row(number, &row)?;
                    row.clear();
                }
                ',' | ';' | '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'' => {}
                _ if character.is_whitespace() => {}
                _ => row.push(Symbol::marker(character).ok_or_else(|| {
                    unknown(number, column, character, "1 for walls and 0 for floor")
                })?),
            }
            if row.len() > MAX_SIDE {
                return Err(too_large(number));
            }
        }
    }
    Ok(sheet)
}
