//! `pushpop check`: reads and validates every level.

use std::{
    cell::LazyCell,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    excerpt::Source,
    io::{self, Failure, Outcome},
};
use crate::{
    files::Fault,
    sokoban::{Collection, Entry, counted, formats},
};

/// Faults past this many in one file are listed without an excerpt.
const MAX_EXCERPTS: usize = 50;

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: io::EncodingOption,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    level: usize,
    title: &'a str,
    author: &'a str,
    status: &'static str,
    boxes: Option<usize>,
    /// Sequences in the file that win the level, and those that do not.
    solutions: usize,
    saved_games: usize,
    error: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (mut all_valid, mut unreadable) = (true, 0);
    for path in &arguments.files {
        match check_file(path, &arguments) {
            Ok(valid) => all_valid &= valid,
            Err(Failure::Message(message)) if arguments.files.len() > 1 => {
                io::warn(format_args!("error: {message}"));
                unreadable += 1;
            }
            Err(failure) => return Err(failure),
        }
    }
    match unreadable {
        0 => Ok(all_valid),
        _ => Err(Failure::new(format!(
            "{} not be read",
            counted(unreadable, "file could", "files could")
        ))),
    }
}

fn check_file(path: &Path, arguments: &Arguments) -> Outcome {
    let bytes = io::read(path)?;
    let source = LazyCell::new(|| Source::new(path, &bytes, arguments.encoding.encoding));
    let collection = formats::read_in(&bytes, arguments.encoding.encoding).map_err(|fault| {
        match fault.line {
            Some(_) => Failure::new(source.error(&fault).split_once(": ").unwrap_or_default().1),
            None => Failure::in_file(path, &fault),
        }
    })?;
    collection.warnings.iter().for_each(|warning| io::warn(source.warning(warning)));
    let faults = (1..).zip(&collection.entries).filter_map(|(number, entry)| {
        let fault = &entry.as_ref().err()?.fault;
        Some(Fault { line: fault.line, cause: format!("level {number}: {}", fault.cause) })
    });
    if arguments.json {
        print_reports(path, &collection)?;
    } else {
        for (index, fault) in faults.enumerate() {
            match index < MAX_EXCERPTS {
                true => io::warn(source.error(&fault)),
                false => io::warn(format_args!("error: {}: {fault}", path.display())),
            }
        }
        io::print(format_args!("{}: {}", path.display(), summary(&collection)))?;
    }
    Ok(collection.entries.iter().all(Entry::is_ok))
}

fn summary(collection: &Collection) -> String {
    let valid = collection.levels().count();
    let mut text = format!("{} ok", counted(valid, "level", "levels"));
    if valid < collection.entries.len() {
        text += &format!(", {} invalid", collection.entries.len() - valid);
    }
    let solutions: usize = collection.levels().map(|level| level.solutions().count()).sum();
    if solutions > 0 {
        text += &format!(", {} verified", counted(solutions, "solution", "solutions"));
    }
    text
}

fn print_reports(path: &Path, collection: &Collection) -> Result<(), Failure> {
    let file = &path.to_string_lossy();
    // Every report is ready by now, so one write can carry many.
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    for (number, entry) in (1..).zip(&collection.entries) {
        let (title, author, status) = match entry {
            Ok(level) => (&level.title, &level.author, "ok"),
            Err(invalid) => (&invalid.title, &invalid.author, "invalid"),
        };
        let level = entry.as_ref().ok();
        let solutions = level.map_or(0, |level| level.solutions().count());
        let report = Report {
            file,
            level: number,
            title,
            author,
            status,
            boxes: level.map(|level| level.board.boxes().count()),
            solutions,
            saved_games: level.map_or(0, |level| level.snapshots.len()) - solutions,
            error: entry.as_ref().err().map(|invalid| invalid.fault.to_string()),
        };
        serde_json::to_writer(&mut out, &report).map_err(std::io::Error::from)?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
