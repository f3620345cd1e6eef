//! Finds the levels of a pack by their brackets, without parsing what is in them.

use std::ops::Range;

use super::{line_of, reading};
use crate::files::Fault;

pub struct Outline {
    /// The pack with its list of levels emptied. Every line keeps its number.
    pub frame: String,
    /// Where each level stands in the text.
    pub items: Vec<Range<usize>>,
}

/// How many brackets are open between two levels: the pack's and the list's.
const IN_LIST: usize = 2;

const MAX_DEPTH: usize = 32;

impl Outline {
    /// None if brackets or quotes do not match.
    pub fn of(text: &str) -> Result<Option<Self>, Fault> {
        let (mut open, mut items) = (Vec::new(), Vec::new());
        let (mut list_start, mut item_start, mut commas) = (0, None, 0);
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            let between_levels = open == b"([";
            let Some(length) = token_length(&text.as_bytes()[at..]) else { break };
            match byte {
                b'/' | b' ' | b'\t' | b'\n' => {}
                b',' => commas += 1,
                b']' if between_levels => {
                    items.extend(item_start.map(|start| start..at));
                    let lines = "\n".repeat(text[list_start..at].matches('\n').count());
                    let frame = [&text[..list_start], &lines, &text[at..]].concat();
                    return Ok(Some(Self { frame, items }));
                }
                b')' | b']' => {
                    if open.pop() != Some(if byte == b')' { b'(' } else { b'[' }) {
                        break;
                    }
                    if open.len() == IN_LIST {
                        items.extend(item_start.take().map(|start| start..at + 1));
                        reading::check_levels(items.len())?;
                        commas = 0;
                    }
                }
                _ => {
                    item_start = item_start.or(between_levels.then_some(at));
                    if matches!(byte, b'(' | b'[') {
                        open.push(byte);
                    }
                    if open == b"([" && !between_levels {
                        list_start = at + 1;
                    }
                }
            }
            if commas > reading::MAX_LINES || open.len() > MAX_DEPTH {
                return Err(Fault::at(line_of(text, at), "this is too long or deep to be a level"));
            }
            at += length;
        }
        Ok(None)
    }
}

/// The length of the comment, string or single byte that `text` starts with, if it ends.
fn token_length(text: &[u8]) -> Option<usize> {
    let find = |from: usize, wanted: &[u8]| {
        Some(from + text[from..].windows(wanted.len()).position(|found| found == wanted)?)
    };
    let mut at = 1;
    match text {
        [b'/', b'/', ..] => find(2, b"\n"),
        [b'/', b'*', ..] => {
            let mut depth = 1;
            at = 2;
            while depth > 0 {
                (depth, at) = match text.get(at..at + 2)? {
                    b"/*" => (depth + 1, at + 2),
                    b"*/" => (depth - 1, at + 2),
                    _ => (depth, at + 1),
                };
            }
            Some(at)
        }
        [b'"', ..] => loop {
            match text.get(at)? {
                b'"' => return Some(at + 1),
                b'\\' => at += 2,
                _ => at += 1,
            }
        },
        [b'r', b'#' | b'"', ..] => {
            let hashes = text[1..].iter().take(MAX_DEPTH).take_while(|&&byte| byte == b'#').count();
            if text.get(1 + hashes) != Some(&b'"') {
                return Some(1);
            }
            let closing = [b"\"", &text[1..1 + hashes]].concat();
            Some(find(2 + hashes, &closing)? + closing.len())
        }
        [b' ', ..] => Some(text.iter().take_while(|&&byte| byte == b' ').count()),
        _ => Some(1),
    }
}
