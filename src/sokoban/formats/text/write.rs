//! Writes XSB and SOK. Users' text goes where no reader can take it for a board or for moves.

use std::fmt::Display;

use super::lines::{Kind, Line, Rowness, rowness};
use crate::{
    files::on_one_line,
    sokoban::{
        Collection, Level, Snapshot,
        formats::{Format, lurd, rows::Written},
    },
};

const MOVES_PER_LINE: usize = 70;
const SOLUTION: &str = "Solution";
const SAVED_GAME: &str = "Saved game";

pub fn write(collection: &Collection, format: Format) -> String {
    let mut out = Output(String::new());
    out.key(if format == Format::Sok { "Collection" } else { "Title" }, &collection.title);
    out.key("Author", &collection.author);
    out.optional_key("Order", collection.order);
    out.optional_key("Theme", collection.theme.as_ref());
    out.comment(&collection.description);
    for (number, level) in (1..).zip(collection.levels()) {
        out.level(level, number, &collection.author, format);
    }
    out.0
}

/// A sequence's own title, without the label that the writer puts before it.
pub fn unlabelled(title: &str) -> &str {
    let rest = [SOLUTION, SAVED_GAME].iter().find_map(|label| title.strip_prefix(label));
    match rest {
        Some("" | ":") => "",
        Some(rest) => rest.strip_prefix(" - ").unwrap_or(title),
        None => title,
    }
}

/// Whether a line can stand by itself and be read as nothing but text.
fn is_plain(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && Line::new(0, text).kind == Kind::Text
        && rowness(text) == Rowness::No
}

struct Output(String);

impl Output {
    fn line(&mut self, text: &str) {
        self.0.extend([text.trim_end(), "\n"]);
    }

    fn paragraph(&mut self) {
        if !self.0.is_empty() {
            self.line("");
        }
    }

    fn key(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            self.line(&format!("{name}: {}", on_one_line(value)));
        }
    }

    fn optional_key(&mut self, name: &str, value: Option<impl Display>) {
        self.key(name, &value.map(|value| value.to_string()).unwrap_or_default());
    }

    fn comment(&mut self, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        self.line("Comment:");
        for line in text.lines().map(on_one_line) {
            let guard = if line.is_empty() || is_plain(&line) { "" } else { "; " };
            self.line(&format!("{guard}{line}"));
        }
        self.line("Comment-End:");
    }

    fn level(&mut self, level: &Level, number: usize, usual_author: &str, format: Format) {
        self.paragraph();
        let title = on_one_line(&level.title);
        if !title.is_empty() {
            let heading = if is_plain(&title) { title } else { format!("Level {number}") };
            self.line(&if format == Format::Sok { heading } else { format!("; {heading}") });
            self.line("");
        }
        let Written { rows, finish } = Written::of(&level.board);
        // A blank line would end the board.
        rows.iter().for_each(|row| self.line(if row.is_empty() { "-" } else { row }));
        self.key("Title", &level.title);
        if level.author != usual_author {
            self.key("Author", &level.author);
        }
        level.text.lines().for_each(|line| self.line(&format!("Text: {}", on_one_line(line))));
        self.optional_key("Par", level.par);
        self.optional_key("Finish", finish.map(|cell| format!("{},{}", cell.row, cell.col)));
        self.comment(&level.notes);
        if format == Format::Sok {
            level.snapshots.iter().for_each(|snapshot| self.snapshot(snapshot));
        }
    }

    fn snapshot(&mut self, snapshot: &Snapshot) {
        let moves = lurd::written(snapshot);
        if !lurd::looks_like_moves(&moves) {
            return;
        }
        self.paragraph();
        let label = if snapshot.solves { SOLUTION } else { SAVED_GAME };
        let title = on_one_line(&snapshot.title);
        let says_what_it_is = super::names_moves(&title) && unlabelled(&title) == title;
        match title.as_str() {
            "" => self.line(label),
            _ if says_what_it_is && is_plain(&title) => self.line(&title),
            _ => self.line(&format!("{label} - {title}")),
        }
        // Every line must hold a move, or it would not be read as part of the sequence.
        let mut rest = moves.as_str();
        while let Some((line, after)) = rest.split_at_checked(MOVES_PER_LINE)
            && lurd::looks_like_moves(line)
            && lurd::looks_like_moves(after.get(..MOVES_PER_LINE).unwrap_or(after))
        {
            self.line(line);
            rest = after;
        }
        self.line(rest);
        self.comment(&snapshot.notes);
    }
}
