//! What one line of an XSB or SOK file looks like, seen by itself.

use crate::sokoban::{
    Square,
    formats::{
        lurd, rows,
        run_length::{self, RunLengthError},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Title,
    Author,
    Collection,
    Comment,
    CommentEnd,
    Text,
    Par,
    Finish,
    Order,
    Theme,
}

const KEYS: [(&str, Key); 11] = [
    ("title", Key::Title),
    ("author", Key::Author),
    ("collection", Key::Collection),
    ("comment", Key::Comment),
    ("comment-end", Key::CommentEnd),
    ("comment_end", Key::CommentEnd),
    ("text", Key::Text),
    ("par", Key::Par),
    ("finish", Key::Finish),
    ("order", Key::Order),
    ("theme", Key::Theme),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Text,
    Key(Key),
    Moves,
    /// Between `Comment:` and `Comment-End:`, where nothing has a meaning.
    Comment,
    /// Already used, as a title or as moves.
    Taken,
}

/// A line that is no part of a board.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    /// Without the `;` in front and the spaces around.
    pub text: &'a str,
    pub kind: Kind,
    pub after_semicolon: bool,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, whole: &'a str) -> Self {
        let whole = whole.trim();
        let text = whole.strip_prefix(';').unwrap_or(whole).trim_start();
        let after_semicolon = text.len() < whole.len();
        let (name, value) = text.split_once(':').unwrap_or_default();
        let named = |known: &str| name.trim_end().eq_ignore_ascii_case(known);
        let kind = match KEYS.iter().find(|(known, _)| named(known)) {
            Some(&(_, key)) => Kind::Key(key),
            None if text.is_empty() => Kind::Blank,
            None if named("solution") && lurd::looks_like_moves(value) => Kind::Moves,
            None if !after_semicolon && lurd::looks_like_moves(text) => Kind::Moves,
            None => Kind::Text,
        };
        Self { number, text, kind, after_semicolon }
    }

    /// What follows the colon, or all of a line that has none.
    pub fn value(&self) -> &'a str {
        self.text.split_once(':').map_or(self.text, |(_, value)| value.trim_start())
    }

    pub fn is_blank(&self) -> bool {
        self.kind == Kind::Blank
    }
}

/// How far a line can be trusted to be a row of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rowness {
    No,
    /// Only between two sure rows: floor alone, or a row with a slip in it.
    Between,
    Sure,
}

/// A row without the remark that some files put after it, as in `#####  ; by Ann`.
pub fn without_remark(line: &str) -> &str {
    let is_walled = |row: &&str| row.trim_start().starts_with('#') && row.trim_end().ends_with('#');
    line.split_once(';').map(|(row, _)| row).filter(is_walled).unwrap_or(line)
}

pub fn rowness(line: &str) -> Rowness {
    let line = line.trim();
    let (mut encoded, mut letters, mut wall) = (false, false, false);
    for symbol in line.chars() {
        match symbol {
            '#' => wall = true,
            'b' | 'B' | 'p' | 'P' => letters = true,
            _ if rows::square_of(symbol).is_some() || symbol == '|' => {}
            _ if run_length::is_syntax(symbol) => encoded = true,
            ';' if without_remark(line).len() < line.len() => return rowness(without_remark(line)),
            _ if line.len() > 2 && line.starts_with('#') && line.ends_with('#') => {
                return Rowness::Between;
            }
            _ => return Rowness::No,
        }
    }
    let is_floor = |symbol| rows::square_of(symbol) == Some(Square::FLOOR);
    let is_filler = |symbol| is_floor(symbol) || run_length::is_syntax(symbol) || symbol == '|';
    let drawn = line.trim_matches(is_filler);
    let walled = drawn.starts_with(['#', '*', 'B']) && drawn.ends_with(['#', '*', 'B']);
    if encoded {
        return match run_length::measure(line) {
            Err(RunLengthError::LooseCount | RunLengthError::Brackets)
                if !walled || drawn.len() < 3 =>
            {
                Rowness::No
            }
            _ if wall && (walled || drawn.contains('|')) || walled && !letters => Rowness::Sure,
            _ if wall || drawn.is_empty() => Rowness::Between,
            _ => Rowness::No,
        };
    }
    let is_decoration = || {
        !drawn.is_empty() && drawn.chars().all(|symbol| is_floor(symbol) || "*$.".contains(symbol))
    };
    match () {
        _ if line.is_empty() || letters && line.len() == 1 => Rowness::No,
        _ if wall || is_decoration() => Rowness::Sure,
        _ => Rowness::Between,
    }
}
