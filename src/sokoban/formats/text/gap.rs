//! Who owns the text between two boards.

use itertools::Itertools;

use super::lines::{Key, Kind, Line};

/// The text above a board that belongs to it.
#[derive(Default)]
pub struct Heading<'a> {
    pub title: String,
    /// Lines such as `Title: x`, where a file puts them on top of each board.
    pub lines: Vec<Line<'a>>,
}

impl<'a> Heading<'a> {
    pub fn take(gap: &mut Vec<Line<'a>>) -> Self {
        match keyed_paragraph(gap) {
            Some(start) if start > 0 => Self { title: String::new(), lines: gap.split_off(start) },
            _ => Self { title: take_title_line(gap), lines: Vec::new() },
        }
    }

    /// A `Title:` on top of the first board may mean the file or the board, so both get it.
    pub fn take_from_header(header: &mut [Line<'a>]) -> Self {
        let mut title = take_title_line(header);
        if let Some(start) = keyed_paragraph(header).filter(|_| title.is_empty()) {
            title.extend(header[start..].iter().rfind(|line| is_title_key(line)).map(Line::value));
        }
        Self { title, lines: Vec::new() }
    }
}

fn is_title_key(line: &Line) -> bool {
    line.kind == Kind::Key(Key::Title)
}

fn last_paragraph_start(lines: &[Line]) -> usize {
    lines.iter().rposition(Line::is_blank).map_or(0, |blank| blank + 1)
}

/// Where the paragraph that touches the next board starts, if it holds a `Title:`.
fn keyed_paragraph(gap: &[Line]) -> Option<usize> {
    let start = last_paragraph_start(gap);
    let paragraph = &gap[start..];
    let has_moves = paragraph.iter().any(|line| line.kind == Kind::Moves);
    (paragraph.iter().any(is_title_key) && !has_moves).then_some(start)
}

fn is_ruler(line: &Line) -> bool {
    line.text.len() > 2 && line.text.chars().all(|symbol| "-=_*~#+` \t".contains(symbol))
}

fn is_number(line: &Line) -> bool {
    line.kind == Kind::Text && line.after_semicolon && line.text.parse::<u32>().is_ok()
}

/// The last line, if a blank line is before it or it stands alone.
fn title_line(lines: &[Line]) -> Option<usize> {
    let is_space = |line: &Line| line.is_blank() || line.kind == Kind::Text && is_ruler(line);
    let last = lines.iter().rposition(|line| !is_space(line))?;
    let set_apart = last == 0 || is_space(&lines[last - 1]) || is_number(&lines[last]);
    (lines[last].kind == Kind::Text && set_apart).then_some(last)
}

fn take_title_line(gap: &mut [Line]) -> String {
    let end = gap.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    let start = last_paragraph_start(&gap[..end]);
    let lines = match (title_line(gap), &gap[start..end]) {
        (Some(at), _) => at..at + 1,
        // A number with a name under it.
        (None, [number, name]) if is_number(number) && name.kind == Kind::Text => start..end,
        // A `;` line that stands on the board, whatever is above it.
        (None, [.., last])
            if end == gap.len() && last.after_semicolon && last.kind == Kind::Text =>
        {
            end - 1..end
        }
        _ => return String::new(),
    };
    gap[lines].iter_mut().map(take).join(" ")
}

/// Some files put `; 12` straight under each board instead of above it.
pub fn take_title_under_board(gap: &mut [Line]) -> String {
    match gap {
        [line, rest @ ..]
            if line.kind == Kind::Text
                && line.after_semicolon
                && rest.iter().all(Line::is_blank) =>
        {
            take(line).into()
        }
        _ => String::new(),
    }
}

/// Which of the lines before a sequence is its title.
pub fn title_of_moves(before: &[Line]) -> Option<usize> {
    let says_solution = |line: &Line| {
        line.kind == Kind::Text
            && line.text.get(..8).is_some_and(|s| s.eq_ignore_ascii_case("solution"))
    };
    title_line(before)
        .or_else(|| before.last().filter(|l| says_solution(l)).map(|_| before.len() - 1))
}

fn take<'a>(line: &mut Line<'a>) -> &'a str {
    line.kind = Kind::Taken;
    line.text
}

/// Free text, gathered line by line.
#[derive(Default)]
pub struct Notes(String);

impl Notes {
    pub fn push(&mut self, line: &Line) {
        match line.kind {
            Kind::Taken | Kind::Key(Key::CommentEnd) => {}
            Kind::Blank if self.0.is_empty() || self.0.ends_with("\n\n") => {}
            Kind::Key(Key::Comment) if line.value().is_empty() => {}
            Kind::Key(Key::Comment) => self.0.extend([line.value(), "\n"]),
            _ => self.0.extend([line.text, "\n"]),
        }
    }

    pub fn finish(self) -> String {
        self.0.trim().into()
    }
}
