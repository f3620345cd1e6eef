//! Level files: one reader for every format, and a writer for each.

mod letters;
mod lurd;
mod outline;
mod pack;
mod reading;
mod rows;
mod run_length;
mod slc;
mod text;

use encoding_rs::{Encoding, UTF_8};

pub use lurd::{MAX_MOVES, read_moves};
pub use pack::write as write_drafts;
pub use reading::MAX_LEVELS;

use super::{Collection, Draft};
use crate::files::{self, Fault};
use reading::Reading;

/// The extensions under which level files are found. Their content decides the format.
pub const EXTENSIONS: [&str; 6] = ["ron", "xsb", "sok", "slc", "txt", "xml"];

/// The fault of a text that is not about levels at all.
pub const NO_LEVEL: &str = "no level found";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Boards, titles and comments as plain text
    Xsb,
    /// XSB with solutions and saved games
    Sok,
    /// XML: boards, titles and authors
    Slc,
    /// Pushpop's own pack, which holds everything
    Ron,
    /// Boards alone, in the letters WBSDIKO
    Letters,
}

impl Format {
    pub fn holds_finish(self) -> bool {
        !matches!(self, Self::Slc | Self::Letters)
    }

    /// XSB is a subset of SOK, so it is never the answer.
    pub fn of(text: &str) -> Self {
        let text = text.trim_ascii_start();
        if slc::recognises(text) {
            Self::Slc
        } else if pack::recognises(text) {
            Self::Ron
        } else if letters::recognises(text) {
            Self::Letters
        } else {
            Self::Sok
        }
    }
}

/// Reads levels in any format and encoding. A bad level is an entry like any other; the error is
/// for a file that holds no level or is past a limit.
pub fn read(bytes: &[u8]) -> Result<Collection, Fault> {
    read_in(bytes, None)
}

/// Like [`read`], for a file whose encoding the user may have named.
pub fn read_in(bytes: &[u8], named: Option<&'static Encoding>) -> Result<Collection, Fault> {
    files::check_size(bytes.len() as u64)?;
    let detected = files::detect_encoding(bytes);
    // A declaration stays behind when an editor saves the file again as UTF-8.
    let stated = named.or_else(|| slc::declared_encoding(bytes).filter(|_| detected != UTF_8));
    let (text, encoding, garbled) = stated.unwrap_or(detected).decode(bytes);
    let text = files::with_plain_line_ends(text);
    let text = files::unfenced(&text);

    let mut reading = Reading::new();
    reading.collection.garbled = garbled;
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let cause = format!("some text is damaged: it cannot be read as {}", encoding.name());
        reading.warn(Fault::at(line_of(text, at), cause));
    } else if stated.is_none() && encoding.output_encoding() != UTF_8 {
        let at = text.find(|letter: char| !letter.is_ascii()).unwrap_or(0);
        let cause = format!("the file names no encoding and was read as {}", encoding.name());
        reading.warn(Fault::at(line_of(text, at), cause));
    }
    match Format::of(text) {
        Format::Xsb | Format::Sok => text::read(text, &mut reading)?,
        Format::Slc => slc::read(text, &mut reading)?,
        Format::Ron => pack::read(text, &mut reading)?,
        Format::Letters => letters::read(text, &mut reading)?,
    }
    reading.finish().ok_or_else(|| match text.contains('\0') {
        true => Fault::new("no level found: this is binary, or UTF-16 with no byte-order mark"),
        false => Fault::new(NO_LEVEL),
    })
}

/// The valid levels of `collection`, with all that `format` can hold.
pub fn write(collection: &Collection, format: Format) -> String {
    match format {
        Format::Xsb | Format::Sok => text::write(collection, format),
        Format::Slc => slc::write(collection),
        Format::Ron => write_drafts(collection, collection.levels().cloned().map(Draft::from)),
        Format::Letters => letters::write(collection),
    }
}

fn line_of(text: &str, offset: usize) -> usize {
    LineCounter::new(text).line_at(offset)
}

/// Turns byte offsets that only grow into line numbers, in one pass over the text.
struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    fn line_at(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.offset, self.text.len());
        self.line += self.text[self.offset..offset].iter().filter(|&&byte| byte == b'\n').count();
        self.offset = offset;
        self.line
    }
}
