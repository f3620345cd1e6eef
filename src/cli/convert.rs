//! `pushpop convert`: writes levels in another format.

use std::{io::Write, path::PathBuf};

use super::io::{self, Failure, Outcome};
use crate::{
    files,
    sokoban::{
        Entry,
        formats::{self, Format},
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, or - for standard input
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    encoding: io::EncodingOption,
}

pub fn run(Arguments { file, to, output, encoding }: Arguments) -> Outcome {
    let collection = formats::read_in(&io::read(&file)?, encoding.encoding)
        .map_err(|fault| Failure::in_file(&file, &fault))?;
    let name = file.display();
    collection.warnings.iter().for_each(|fault| io::warn(format_args!("warning: {name}: {fault}")));
    for (number, entry) in (1..).zip(&collection.entries) {
        match entry {
            Err(invalid) => {
                io::warn(format_args!(
                    "error: {name}: level {number} is left out: {}",
                    invalid.fault
                ));
            }
            Ok(level) if level.board.finish().is_some() && !to.holds_finish() => {
                io::warn(format_args!("warning: {name}: level {number} loses its finishing cell"));
            }
            Ok(_) => {}
        }
    }
    let complete = collection.entries.iter().all(Entry::is_ok);
    let text = formats::write(&collection, to);
    if collection.garbled && text.contains(char::REPLACEMENT_CHARACTER) {
        let advice = "name its encoding with --encoding, or mend the text";
        return Err(Failure::new(format!("{name}: damaged text would be written; {advice}")));
    }
    match output.filter(|path| path.as_os_str() != "-") {
        _ if collection.levels().next().is_none() => {}
        Some(path) if !complete && is_same_file(&path, &file) => {
            return Err(Failure::new(format!(
                "{name} is unchanged: its invalid levels would be lost"
            )));
        }
        Some(path) => files::write_atomically(&path, text.as_bytes())
            .map_err(|error| Failure::in_file(&path, &error.into()))?,
        None => std::io::stdout().write_all(text.as_bytes())?,
    }
    Ok(complete)
}

fn is_same_file(one: &std::path::Path, other: &std::path::Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
