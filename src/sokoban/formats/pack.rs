//! Pushpop's own format: a pack of levels in RON.

use ron::{extensions::Extensions, ser::PrettyConfig, value::RawValue};
use serde::{Deserialize, Serialize};

use super::{
    LineCounter,
    lurd::{self, Replayer},
    reading::{Details, Reading},
    rows::{Row, Written},
};
use crate::{
    files::{self, Fault},
    grid::Cell,
    sokoban::{Board, Collection, Level, Snapshot},
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pack<L> {
    version: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    description: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    order: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    theme: Option<String>,
    levels: Vec<L>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct Record {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    notes: String,
    board: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    finish: Option<Cell>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    par: Option<u32>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    solution: String,
    /// Further solutions, and saved games.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    snapshots: Vec<SnapshotRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Snapshot", deny_unknown_fields)]
struct SnapshotRecord {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    notes: String,
    moves: String,
}

/// True of a pack with slips in it too, so that the message is about the slip.
pub fn recognises(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let opens = lines.find(|line| !line.starts_with("//")).is_some_and(|line| {
        ["(", "Pack", "#![", "/*", "version"].iter().any(|start| line.starts_with(start))
    });
    let has = |field: &str, value: fn(char) -> bool| {
        text.split(field).skip(1).any(|after| {
            after
                .trim_start()
                .strip_prefix(':')
                .is_some_and(|rest| rest.trim_start().starts_with(value))
        })
    };
    opens && (has("levels", |first| first == '[') || has("board", |first| first == '['))
}

pub fn read(text: &str, reading: &mut Reading) -> Result<(), Fault> {
    // Each level is parsed by itself, so that a slip in one spares the others.
    let pack: Pack<&RawValue> = files::from_versioned_ron(text, VERSION)?;
    let Pack { title, author, description, order, theme, levels, .. } = pack;
    let so_far = std::mem::take(&mut reading.collection);
    reading.collection = Collection { title, author, description, order, theme, ..so_far };
    let mut lines = LineCounter::new(text);
    for source in levels {
        let source = source.trim().get_ron();
        let line = lines.line_at(source.as_ptr().addr() - text.as_ptr().addr());
        match files::from_ron::<Record>(source) {
            Ok(record) => read_level(record, source, line, reading)?,
            Err(Fault { line: within, cause }) => {
                let fault = Fault::at(line + within.unwrap_or(1) - 1, cause);
                reading.add(Err(fault), &[], Details::default())?;
            }
        }
    }
    Ok(())
}

/// `source` is the level's own text, which starts on `line`.
fn read_level(
    record: Record,
    source: &str,
    line: usize,
    reading: &mut Reading,
) -> Result<(), Fault> {
    let field_at = |name: &str| source.find(name).unwrap_or(0);
    let line_of_field = |name| line + super::line_of(source, field_at(name)) - 1;
    let mut lines = LineCounter::new(source);
    let board_at = field_at("board:");
    let mut openings = source[board_at..].match_indices('"').step_by(2);
    let rows = record.board.iter().flat_map(|text| {
        let at = board_at + openings.next().map_or(0, |(at, _)| at);
        let first = line + lines.line_at(at) - 1;
        (first..).zip(text.split('\n')).map(|(line, text)| Row { line, text: text.into() })
    });
    let rows: Vec<Row> = rows.collect();
    let finish_line = record.finish.map_or(line, |_| line_of_field("finish:"));
    let board = reading.board(&rows, line)?.finishing_as_written(record.finish, finish_line);

    let mut snapshots = Vec::new();
    if let Ok(board) = &board {
        let mut replayer = Replayer::new(board);
        if !record.solution.trim().is_empty() {
            let replay = replayer.play(&record.solution);
            snapshots.push(reading.snapshot(replay, true, line_of_field("solution:"))?);
        }
        for SnapshotRecord { title, notes, moves } in record.snapshots {
            let played = reading.snapshot(replayer.play(&moves), false, line)?;
            snapshots.push(Snapshot { title, notes, ..played });
        }
    }
    let Record { title, author, text, notes, par, .. } = record;
    reading.add(board, &rows, Details { title, author, text, notes, par, snapshots })
}

pub fn write(collection: &Collection) -> String {
    let pack = Pack {
        version: VERSION,
        title: collection.title.clone(),
        author: collection.author.clone(),
        description: collection.description.clone(),
        order: collection.order,
        theme: collection.theme.clone(),
        levels: collection.levels().map(|level| record_of(level, &collection.author)).collect(),
    };
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let text = options.to_string_pretty(&pack, PrettyConfig::new().new_line("\n"));
    // RON escapes apostrophes, which nobody would type.
    let text = text.expect("a pack is strings and numbers");
    text.split("\\\\").map(|part| part.replace("\\'", "'")).collect::<Vec<_>>().join("\\\\") + "\n"
}

fn record_of(level: &Level, pack_author: &str) -> Record {
    let board: &Board = &level.board;
    let Written { rows, finish } = Written::of(board);
    let is_bare = |first: &Snapshot| *first == Snapshot::solution(first.moves.clone());
    let (solution, others) = match level.snapshots.split_first() {
        Some((first, others)) if is_bare(first) => (first.moves.to_string(), others),
        _ => (String::new(), &level.snapshots[..]),
    };
    let snapshots = others.iter().map(|snapshot| SnapshotRecord {
        title: snapshot.title.clone(),
        notes: snapshot.notes.clone(),
        moves: lurd::written(snapshot),
    });
    Record {
        title: level.title.clone(),
        author: if level.author == pack_author { String::new() } else { level.author.clone() },
        text: level.text.clone(),
        notes: level.notes.clone(),
        board: rows,
        finish,
        par: level.par,
        solution,
        snapshots: snapshots.collect(),
    }
}
