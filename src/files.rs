//! Reading and writing users' files: the size limit, text encodings, faults and atomic writes.

use std::{
    borrow::Cow,
    ffi::OsStr,
    fmt, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use itertools::Itertools;
use serde::Deserialize;

pub const MAX_FILE_BYTES: u64 = 64 << 20;

const ENCODING_SAMPLE: usize = 1 << 18;

/// What is wrong with some input, and where. Whoever shows it adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1. None when the fault is the whole file's.
    pub line: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.cause),
            None => formatter.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Fault {}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

impl From<ron::error::SpannedError> for Fault {
    fn from(error: ron::error::SpannedError) -> Self {
        Self::at(error.span.end.line, error.code)
    }
}

/// Everything in `source`, unless that is past the size limit.
pub fn read_limited(source: impl Read) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let file = fs::File::open(path)?;
    check_size(file.metadata()?.len())?;
    read_limited(file)
}

pub fn check_size(bytes: u64) -> Result<(), Fault> {
    if bytes > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Fault::new(format!("the file is larger than the limit of {limit} MiB")));
    }
    Ok(())
}

/// The encoding that `bytes` are most likely in. A byte-order mark overrules it when decoding.
pub fn detect_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Boards are most of a file, say nothing of its encoding, and are slow to weigh.
    let sample: Vec<u8> =
        lines_past_ascii(bytes).flatten().copied().take(ENCODING_SAMPLE).collect();
    detector.feed(&sample, sample.len() < ENCODING_SAMPLE);
    detector.guess(None, Utf8Detection::Allow)
}

fn lines_past_ascii(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let at = Some(Encoding::ascii_valid_up_to(rest)).filter(|&at| at < rest.len())?;
        let start = rest[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = rest[start..].split_inclusive(|&byte| byte == b'\n').next()?;
        rest = &rest[start + line.len()..];
        Some(line)
    })
}

/// Bytes as text, whatever encoding and line ends they were saved with.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    with_plain_line_ends(detect_encoding(bytes).decode(bytes).0)
}

/// Any run of CRs before an LF is one line end, as is any other CR.
pub fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text;
    }
    let (mut plain, mut returns) = (String::with_capacity(text.len()), 0);
    for symbol in text.chars() {
        match symbol {
            '\r' => returns += 1,
            '\n' => {
                returns = 0;
                plain.push('\n');
            }
            _ => {
                (0..std::mem::take(&mut returns)).for_each(|_| plain.push('\n'));
                plain.push(symbol);
            }
        }
    }
    plain.into()
}

/// What is inside a Markdown code fence that was copied along. Every line keeps its number.
pub fn unfenced(text: &str) -> &str {
    let inside = || {
        let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
        Some(&inside[inside.find('\n')?..])
    };
    inside().unwrap_or(text)
}

/// A user's text with nothing in it that would break a line or steer a terminal.
pub fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().into()
}

/// Parses RON as people type it: `Some(..)` may be left out.
pub fn from_ron<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Fault> {
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    Ok(options.from_str(text)?)
}

/// Parses a file that has a `version` field, and refuses one from a later release by name.
pub fn from_versioned_ron<'a, T: Deserialize<'a>>(text: &'a str, newest: u32) -> Result<T, Fault> {
    // Found in the text, since a later version may not parse at all.
    let version = (1..).zip(text.lines()).find_map(|(line, text)| {
        let (before, value) = text.split_once("version:")?;
        let digits = value.trim_start().split(|symbol: char| !symbol.is_ascii_digit()).next()?;
        Some((line, digits.parse::<u32>().ok()?)).filter(|_| !before.contains(['"', '/']))
    });
    match version {
        Some((line, version)) if version > newest => Err(Fault::at(
            line,
            format!("this file is version {version}, and this Pushpop reads up to {newest}"),
        )),
        _ => from_ron(text),
    }
}

/// Replaces `path` in one step, so a crash or a full disk leaves the old file whole.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, never replaced.
        return fs::write(path, contents);
    }
    // Replacing asks only the folder's permission, which is not what the user meant.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Through a link to the file that it names, as any other write would go.
    let path = &path.canonicalize().unwrap_or(path.into());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Such files are the system's, an editor's, or writes that were cut short.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// The RON files in `folder`, but for hidden ones.
pub fn ron_files_in(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    let is_shown = |entry: &fs::DirEntry| !is_hidden(&entry.file_name());
    let paths = fs::read_dir(folder)?.flatten().filter(is_shown).map(|entry| entry.path());
    Ok(paths.filter(|path| path.extension().is_some_and(|ending| ending == "ron")))
}

/// `path`, or else the first of `name-2.ext`, `name-3.ext` and so on that `is_taken` denies.
pub fn first_free(path: &Path, mut is_taken: impl FnMut(&Path) -> bool) -> PathBuf {
    let (mut free, mut number) = (path.to_owned(), 1);
    while is_taken(&free) {
        number += 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        free = path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
    }
    free
}

/// A title as part of a file name that is safe on every system.
pub fn name_from(title: &str) -> Option<String> {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.map(str::to_lowercase).join("-").chars().take(48).collect();
    // Windows keeps these names for devices, whatever the extension.
    match name.as_bytes() {
        [] => None,
        b"con" | b"prn" | b"aux" | b"nul" => Some(name + "-1"),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => Some(name + "-1"),
        _ => Some(name),
    }
}
