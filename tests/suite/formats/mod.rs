//! Level files: what each form reads as, round trips, limits, and the commands on top.

mod commands;
mod documented;
mod limits;
mod round_trips;
mod structured;
mod text;

use pushpop::sokoban::{Collection, Level, formats};

const ROOM: &str = "#####\n#@$.#\n#####\n";
const HALL: &str = "######\n#@$ .#\n######\n";

fn read(text: impl AsRef<[u8]>) -> Collection {
    formats::read(text.as_ref()).unwrap()
}

fn only_level(text: impl AsRef<[u8]>) -> Level {
    let mut entries = read(text).entries;
    assert_eq!(entries.len(), 1);
    entries.remove(0).unwrap()
}

fn titles(text: impl AsRef<[u8]>) -> Vec<String> {
    read(text).entries.into_iter().map(|entry| entry.unwrap().title).collect()
}

/// "ok" or the fault, for each level.
fn verdicts(text: impl AsRef<[u8]>) -> Vec<String> {
    let entries = read(text).entries.into_iter();
    entries.map(|entry| entry.map_or_else(|bad| bad.fault.to_string(), |_| "ok".into())).collect()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    formats::read(text.as_ref()).unwrap_err().to_string()
}
