//! Splits a file into boards and the text between them.

use super::lines::{Key, Kind, Line, Rowness, rowness, without_remark};
use crate::{
    files::Fault,
    sokoban::formats::{
        MAX_MOVES,
        reading::{MAX_LINES, check_lines},
        rows::Row,
    },
};

#[derive(Clone)]
pub struct Scanner<'a> {
    lines: std::str::Lines<'a>,
    number: usize,
}

impl<'a> Iterator for Scanner<'a> {
    type Item = (usize, &'a str);

    /// The next line without its mail quoting. Hidden comments are passed over.
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            // Marks of joined files, and the end-of-file mark of DOS.
            let mut line = self.lines.next()?.trim_matches(['\u{feff}', '\u{1a}']);
            self.number += 1;
            while let Some(quoted) = line.trim_start().strip_prefix('>') {
                line = quoted;
            }
            if !line.trim_start().starts_with("::") {
                return Some((self.number, line));
            }
        }
    }
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines(), number: 0 }
    }

    /// Fills `gap` with the text up to the next board, and `rows` with that board if there is one.
    pub fn next_board(
        &mut self,
        gap: &mut Vec<Line<'a>>,
        rows: &mut Vec<Row<'a>>,
    ) -> Result<(), Fault> {
        gap.clear();
        rows.clear();
        while let Some((number, text)) = self.next() {
            if text.len() > MAX_MOVES {
                return Err(Fault::at(
                    number,
                    format!("the line is past the limit of {MAX_MOVES} characters"),
                ));
            }
            if rowness(text) == Rowness::Sure {
                let block = self.block((number, text))?;
                if is_level(&block) {
                    let row = |&(line, text)| Row { line, text: without_remark(text).into() };
                    rows.extend(block.iter().map(row));
                    return Ok(());
                }
                gap.extend(block.iter().map(|&(number, text)| Line::new(number, text)));
            } else {
                let line = Line::new(number, text);
                gap.push(line);
                if line.kind == Kind::Key(Key::Comment) && !line.after_semicolon {
                    self.comment(gap);
                }
            }
            check_lines(gap.len(), number)?;
        }
        Ok(())
    }

    /// The rows from `first` to the last sure row that follows without a break.
    fn block(&mut self, first: (usize, &'a str)) -> Result<Vec<(usize, &'a str)>, Fault> {
        let mut block = Vec::with_capacity(16);
        block.push(first);
        let mut sure = 1;
        let mut ahead = self.clone();
        while let Some((number, text)) = ahead.next() {
            let rowness = rowness(text);
            if rowness == Rowness::No {
                break;
            }
            block.push((number, text));
            check_lines(block.len(), number)?;
            if rowness == Rowness::Sure {
                (sure, *self) = (block.len(), ahead.clone());
            }
        }
        block.truncate(sure);
        Ok(block)
    }

    /// Takes the lines up to `Comment-End:`. If another `Comment:` comes first, this one was a
    /// single line.
    fn comment(&mut self, gap: &mut Vec<Line<'a>>) {
        let lines = self.clone().take(MAX_LINES).map(|(number, text)| Line::new(number, text));
        let mut marks = lines.enumerate().filter(|(_, line)| {
            matches!(line.kind, Kind::Key(Key::Comment | Key::CommentEnd)) && !line.after_semicolon
        });
        if let Some((length, Line { kind: Kind::Key(Key::CommentEnd), .. })) = marks.next() {
            let lines = self.by_ref().take(length).map(|(number, text)| Line::new(number, text));
            gap.extend(lines.map(|line| Line { kind: Kind::Comment, ..line }));
        }
    }
}

/// Walls alone are a scrap, and a line or two of stars is a ruler.
fn is_level(block: &[(usize, &str)]) -> bool {
    let has =
        |symbols: &[char]| block.iter().any(|(_, text)| without_remark(text).contains(symbols));
    has(&['$', '.', '@', '*', '+', '%', 'b', 'B', 'p', 'P'])
        && (has(&['#']) || block.len() > 2 && has(&['*']))
}
