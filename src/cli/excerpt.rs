//! Shows a fault with the lines of the file around it.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use encoding_rs::Encoding;

use crate::files::{self, Fault};

const LINES_AROUND: usize = 2;

/// In bytes. A fault among longer lines gets only its line number.
const LONGEST_EXCERPT: usize = 2000;

/// In a larger file, finding the lines would take longer than reading the levels.
const LARGEST_FILE: usize = 8 << 20;

pub struct Source {
    name: String,
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(path: &Path, bytes: &[u8], named: Option<&'static Encoding>) -> Self {
        let bytes = if bytes.len() > LARGEST_FILE { &[] } else { bytes };
        let text = named.unwrap_or_else(|| files::detect_encoding(bytes)).decode(bytes).0;
        let text = files::with_plain_line_ends(text).into_owned();
        let ends = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = [0].into_iter().chain(ends).chain([text.len()]).collect();
        Self { name: path.display().to_string(), text, line_starts }
    }

    pub fn error(&self, fault: &Fault) -> String {
        self.render(Level::ERROR, fault)
    }

    pub fn warning(&self, fault: &Fault) -> String {
        self.render(Level::WARNING, fault)
    }

    fn render(&self, level: Level, fault: &Fault) -> String {
        let start_of = |line: usize| self.line_starts[line.clamp(1, self.line_starts.len()) - 1];
        let group = Group::with_title(level.primary_title(&fault.cause));
        let origin = Origin::path(&self.name);
        let group = match fault.line {
            None => group.element(origin),
            Some(line) => {
                let first = line.saturating_sub(LINES_AROUND).max(1);
                let shown = &self.text[start_of(first)..start_of(line + LINES_AROUND + 1)];
                let length = self.text[start_of(line)..start_of(line + 1)].trim_end().len();
                let at = start_of(line) - start_of(first);
                if shown.is_empty() || shown.len() > LONGEST_EXCERPT {
                    group.element(origin.line(line))
                } else {
                    let snippet = Snippet::source(shown).path(&self.name).line_start(first);
                    let mark = AnnotationKind::Primary.span(at..at + length);
                    group.element(snippet.fold(false).annotation(mark))
                }
            }
        };
        Renderer::styled().render(&[group])
    }
}
