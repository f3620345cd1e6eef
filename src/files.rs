//! Reading and writing users' files: the size limit, text encodings, faults and atomic writes.

use std::{
    borrow::Cow,
    fmt, fs,
    io::{self, Read, Write},
    path::Path,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub const MAX_FILE_BYTES: u64 = 64 << 20;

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

fn check_size(bytes: u64) -> Result<(), Fault> {
    if bytes > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Fault::new(format!("the file is larger than the limit of {limit} MiB")));
    }
    Ok(())
}

/// Bytes as text, whatever encoding they were saved in.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// Parses RON as people type it: `Some(..)` may be left out.
pub fn from_ron<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    Ok(options.from_str(text)?)
}

/// Replaces `path` in one step, so a crash or a full disk leaves the old file whole.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
