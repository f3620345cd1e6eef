//! A grid of 0 and 1, bare or as pasted from a program.

use super::{
    Line, glance, is_caption,
    sheet::{Sheet, Symbol, too_large, unknown},
    without_ends,
};
use crate::{files::Fault, maze::MAX_SIDE};

pub fn recognises(lines: &[Line]) -> bool {
    let first = || lines.iter().take(64).map(|&(_, line)| glance(line));
    let rows = || first().map(code_of).filter(|line| !is_words(line));
    let digits: usize = rows().map(|line| line.matches(['0', '1']).count()).sum();
    let drawn = first().filter(|line| !is_caption(line));
    digits > drawn.map(|line| line.matches(['#', '%', '+', '|', '█']).count()).sum()
        && digits >= rows().map(|line| line.matches(['*', '.', '-']).count()).sum()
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
    let line = glance(line);
    is_caption(line) && line.matches(char::is_alphabetic).count() > line.matches(['0', '1']).count()
}

/// The length of what a program adds to a whole number that it holds as a float: `.`, `.0` or
/// `.000e+00`.
fn empty_fraction(text: &str) -> usize {
    let rest = text.strip_prefix('.').map_or(text, |zeros| zeros.trim_start_matches('0'));
    let rest = rest.strip_prefix("e+00").or(rest.strip_prefix("E+00")).unwrap_or(rest);
    if rest.starts_with(char::is_alphanumeric) { 0 } else { text.len() - rest.len() }
}

/// What a spreadsheet writes for a formula that failed. It would pass for a comment.
fn spreadsheet_error(line: &str) -> Option<&'static str> {
    let rest = &line[line.find('#')?..];
    let errors = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];
    errors.into_iter().find(|error| rest.starts_with(error))
}

pub fn read(lines: &[Line]) -> Result<Sheet, Fault> {
    for &(number, line) in lines {
        if let Some(error) = spreadsheet_error(line) {
            return Err(Fault::at(number, format!("{error} is a spreadsheet error, not a tile")));
        }
    }
    let code: Vec<Line> = lines.iter().map(|&(number, line)| (number, code_of(line))).collect();
    let is_filler = |line: &str| is_words(line) || !line.contains(char::is_alphanumeric);
    let mut sheet = Sheet::default();
    let mut row = Vec::new();
    for &(number, line) in without_ends(&code, is_filler) {
        let mut number_ends = 0;
        for (column, (at, character)) in (1..).zip(line.char_indices().chain([(line.len(), ']')])) {
            match character {
                _ if at < number_ends => {}
                '0' | '1' => {
                    row.push(if character == '1' { Symbol::Wall } else { Symbol::Floor });
                    number_ends = at + 1 + empty_fraction(&line[at + 1..]);
                }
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
