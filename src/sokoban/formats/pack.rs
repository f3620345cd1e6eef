//! Pushpop's own format: a pack of levels in RON.

use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};

use super::{
    LineCounter,
    lurd::{self, Replayer},
    outline::Outline,
    reading::Reading,
    rows::{Row, Written},
};
use crate::{
    files::{self, Fault},
    grid::Cell,
    sokoban::{Collection, Draft, Snapshot},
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
    let Some(Outline { frame, items }) = Outline::of(text)? else {
        files::from_versioned_ron::<Pack<Record>>(text, VERSION)?;
        return Err(Fault::new("the brackets do not match"));
    };
    let pack: Pack<Record> = files::from_versioned_ron(&frame, VERSION)?;
    let Pack { title, author, description, order, theme, .. } = pack;
    let so_far = std::mem::take(&mut reading.collection);
    reading.collection = Collection { title, author, description, order, theme, ..so_far };
    let mut lines = LineCounter::new(text);
    for item in items {
        let (line, source) = (lines.line_at(item.start), &text[item]);
        match files::from_ron::<Record>(source) {
            Ok(record) => read_level(record, source, line, reading)?,
            Err(Fault { line: within, cause }) => {
                let fault = Fault::at(line + within.unwrap_or(1) - 1, cause);
                reading.add(Err(fault), &[], Draft::default())?;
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
    let mut rows: Vec<Row> = rows.collect();
    if rows.is_empty() {
        rows.push(Row { line, text: "".into() });
    }
    let finish_line = record.finish.map_or(line, |_| line_of_field("finish:"));
    let board = reading.board(&rows, line)?.finishing_as_written(record.finish, finish_line);

    let mut snapshots = Vec::new();
    let mut replayer = board.as_ref().ok().map(Replayer::new);
    let mut play = |moves: String, is_solution, line| match &mut replayer {
        Some(replayer) => reading.snapshot(replayer.play(&moves), is_solution, line),
        None => Ok(Snapshot { verbatim: Some(moves), ..Snapshot::default() }),
    };
    if !record.solution.trim().is_empty() {
        snapshots.push(play(record.solution, true, line_of_field("solution:"))?);
    }
    for SnapshotRecord { title, notes, moves } in record.snapshots {
        snapshots.push(Snapshot { title, notes, ..play(moves, false, line)? });
    }
    let Record { title, author, text, notes, finish, par, .. } = record;
    let details = Draft { title, author, text, notes, finish, par, snapshots, ..Draft::default() };
    reading.add(board, &rows, details)
}

/// A pack of `drafts`, valid or not, under the title and other details of `collection`.
pub fn write(collection: &Collection, drafts: impl Iterator<Item = Draft>) -> String {
    let pack = Pack {
        version: VERSION,
        title: collection.title.clone(),
        author: collection.author.clone(),
        description: collection.description.clone(),
        order: collection.order,
        theme: collection.theme.clone(),
        levels: drafts.map(|draft| record_of(draft, &collection.author)).collect(),
    };
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let text = options.to_string_pretty(&pack, PrettyConfig::new().new_line("\n"));
    let text = text.expect("a pack is strings and numbers") + "\n";
    // RON escapes apostrophes, which nobody would type.
    if !text.contains("\\'") {
        return text;
    }
    text.split("\\\\").map(|part| part.replace("\\'", "'")).collect::<Vec<_>>().join("\\\\")
}

fn record_of(draft: Draft, pack_author: &str) -> Record {
    let Draft { squares, finish, title, author, text, notes, par, snapshots } = draft;
    let Written { rows: board, finish } = Written::new(&squares, finish);
    let mut snapshots = snapshots.into_iter().peekable();
    let solution = snapshots
        .next_if(|first| *first == Snapshot::solution(first.moves.clone()))
        .map(|first| first.moves.to_string())
        .unwrap_or_default();
    let record = |snapshot: Snapshot| SnapshotRecord {
        moves: lurd::written(&snapshot),
        title: snapshot.title,
        notes: snapshot.notes,
    };
    let snapshots = snapshots.map(record).collect();
    let author = if author == pack_author { String::new() } else { author };
    Record { title, author, text, notes, board, finish, par, solution, snapshots }
}
