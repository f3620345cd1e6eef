//! Pushpop's own maze files.

use serde::{Deserialize, Serialize};

use super::{characters, check_lines, sheet::Sheet, to_rows};
use crate::{
    files::{self, Fault},
    grid::Cell,
    maze::Maze,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Maze", deny_unknown_fields)]
struct MazeFile {
    version: u32,
    #[serde(default)]
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    note: String,
    /// These two win over `S` and `E`, and can put both on one tile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Cell>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exit: Option<Cell>,
    rows: Vec<String>,
}

pub fn recognises(text: &str) -> bool {
    let is_preamble = |line: &&str| line.is_empty() || line.starts_with("//");
    let first = text
        .trim_ascii_start()
        .lines()
        .map(str::trim)
        .find(|line| !is_preamble(line))
        .unwrap_or("");
    first.strip_prefix("Maze").is_some_and(|rest| rest.trim_start().starts_with('('))
        || first.starts_with("#![")
        || ((first.starts_with('(') || first.starts_with("/*")) && field(text, "version").is_some())
}

/// Where a field's name stands.
fn field(text: &str, name: &str) -> Option<usize> {
    let mut places = text.match_indices(name).map(|(place, _)| place);
    places.find(|place| text[place + name.len()..].trim_start().starts_with(':'))
}

pub fn read(text: &str) -> Result<Sheet, Fault> {
    check_lines(text.bytes().filter(|&byte| byte == b'"').count() / 2)?;
    let file: MazeFile = files::from_versioned_ron(text, VERSION)?;
    let mut place = field(text, "rows").unwrap_or(0);
    let mut line = 1 + text[..place].matches('\n').count();
    let mut literal_is_found = true;
    let mut lines = Vec::new();
    for row in &file.rows {
        let literal = format!("\"{row}\"");
        // A row written with escapes is not found; it and the rest get the last line known.
        match literal_is_found.then(|| text[place..].find(&literal)).flatten() {
            Some(gap) => {
                line += text[place..place + gap].matches('\n').count();
                place += gap + literal.len();
            }
            None => literal_is_found = false,
        }
        lines.push((line, row.as_str()));
    }
    let mut sheet = characters::read_exactly(&lines)?;
    sheet.place(file.start, file.exit)?;
    (sheet.title, sheet.note) = (file.title, file.note);
    Ok(sheet)
}

pub fn to_ron(maze: &Maze) -> String {
    let file = MazeFile {
        version: VERSION,
        title: maze.title.clone(),
        note: maze.note.clone(),
        start: maze.exits.contains(&maze.start).then_some(maze.start),
        exit: None,
        rows: to_rows(maze),
    };
    let style = ron::ser::PrettyConfig::new().struct_names(true).new_line("\n");
    ron::ser::to_string_pretty(&file, style).expect("strings and numbers always serialise") + "\n"
}
