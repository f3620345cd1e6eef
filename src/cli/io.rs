//! What every command shares: reading `FILE`, printing results and the exit code.

use std::{
    fmt,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use encoding_rs::Encoding;
use serde::Serialize;

use crate::{
    files::{self, Fault},
    sokoban::{Collection, Entry, formats},
};

/// Whether all went well (exit code 0 or 1), or why the command could not do its work (2).
pub type Outcome = Result<bool, Failure>;

#[derive(Debug)]
pub enum Failure {
    Message(String),
    /// Whoever read our output has gone, as in `pushpop check big.sok | head`.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl fmt::Display) -> Self {
        Self::Message(message.to_string())
    }

    pub fn in_file(path: &Path, fault: &Fault) -> Self {
        Self::Message(format!("{}: {fault}", path.display()))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(error),
        }
    }
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(true) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(Failure::Message(message)) => {
            warn(format_args!("error: {message}"));
            ExitCode::from(2)
        }
    }
}

#[derive(clap::Args)]
pub struct LevelChoice {
    /// A level file, or - for standard input
    pub file: PathBuf,
    /// The level's place in the file, from 1
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub level: usize,
}

#[derive(clap::Args)]
pub struct LevelAndSolution {
    #[command(flatten)]
    pub chosen: LevelChoice,
    /// The moves, as l, u, r and d in either case; run lengths and spaces are allowed
    #[arg(long, value_name = "LURD")]
    pub solution: String,
}

#[derive(clap::Args)]
pub struct EncodingOption {
    /// The file's text encoding, such as windows-1252 or gbk [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    pub encoding: Option<&'static Encoding>,
}

fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("no encoding has this name")
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes =
        if path == Path::new("-") { files::read_limited(io::stdin()) } else { files::read(path) };
    bytes.map_err(|fault| Failure::in_file(path, &fault))
}

/// The levels in a file of any format, or in standard input for `-`.
pub fn read_collection(path: &Path) -> Result<Collection, Failure> {
    formats::read(&read(path)?).map_err(|fault| Failure::in_file(path, &fault))
}

/// Level `number` of a file, counted from 1. The inner error is that of an invalid level.
pub fn read_level(path: &Path, number: usize) -> Result<Entry, Failure> {
    let mut collection = read_collection(path)?;
    match collection.level(number) {
        Err(fault) if !(1..=collection.entries.len()).contains(&number) => {
            Err(Failure::in_file(path, &fault))
        }
        _ => Ok(collection.entries.swap_remove(number - 1)),
    }
}

/// Prints one line of results. Unlike `println!`, it does not panic on a closed pipe.
pub fn print(line: impl fmt::Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string(value).map_err(Failure::new)?)
}

/// Prints to standard error, with colours only where they can be shown. If that fails too, there is
/// nobody left to tell.
pub fn warn(message: impl fmt::Display) {
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Reads a `--size`.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let parse = || {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    parse().ok_or("expected WIDTHxHEIGHT, such as 31x21")
}
