//! The benchmark maps and scenarios of the Moving AI Lab.

use itertools::Itertools;

use super::{
    Line,
    sheet::{Sheet, Symbol, too_large, unknown},
};
use crate::{
    files::{self, Fault},
    grid::Cell,
    maze::{MAX_SIDE, Maze},
};

pub fn recognises(lines: &[Line]) -> bool {
    lines.first().is_some_and(|(_, line)| line.trim_start().starts_with("type"))
        && lines.iter().take(8).any(|(_, line)| line.trim() == "map")
}

pub fn read(lines: &[Line]) -> Result<Sheet, Fault> {
    let header = lines.iter().take_while(|(_, line)| line.trim() != "map").count();
    let (header, rows) = lines.split_at(header + 1);
    let (height_line, height) = size(header, "height")?;
    let (_, width) = size(header, "width")?;
    let mut sheet = Sheet::default();
    let rows = rows.iter().filter(|(_, line)| !line.trim().is_empty()).collect_vec();
    for &&(number, line) in &rows {
        let symbols = (1..).zip(line.trim().chars()).map(|(column, character)| match character {
            '.' | 'G' | 'S' => Ok(Symbol::Floor),
            '@' | 'O' | 'T' | 'W' => Ok(Symbol::Wall),
            _ => Err(unknown(number, column, character, ". G S for open and @ O T W for blocked")),
        });
        let row: Vec<_> = symbols.try_collect()?;
        if row.len() != width {
            let cause = format!("ragged grid: this row has {} tiles, not {width}", row.len());
            return Err(Fault::at(number, cause));
        }
        sheet.add_row(number, &row)?;
    }
    if rows.len() != height {
        let cause = format!("the height is {height}, but {} rows follow", rows.len());
        return Err(Fault::at(height_line, cause));
    }
    Ok(sheet)
}

/// The line that gives the size called `name`, and the size.
fn size(header: &[Line], name: &str) -> Result<(usize, usize), Fault> {
    let (line, value) = header
        .iter()
        .find_map(|&(number, line)| Some((number, line.trim().strip_prefix(name)?)))
        .ok_or_else(|| Fault::at(header[0].0, format!("the header gives no {name}")))?;
    match value.trim().parse() {
        Ok(size) if size > MAX_SIDE => Err(too_large(line)),
        Ok(size) => Ok((line, size)),
        Err(_) => Err(Fault::at(line, format!("the {name} is not a whole number"))),
    }
}

/// One problem on a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    pub start: Cell,
    pub exit: Cell,
    /// With diagonal moves allowed, so it counts steps only where corridors are one tile wide.
    pub length: f64,
}

/// Reads a `.scen` file whose problems are set in `maze`.
pub fn read_scenarios(bytes: &[u8], maze: &Maze) -> Result<Vec<Scenario>, Fault> {
    let text = files::decode(bytes);
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    if !lines.next().is_some_and(|(_, line)| line.trim_start().starts_with("version")) {
        return Err(Fault::new("a scenario file starts with `version 1`"));
    }
    lines.map(|(number, line)| scenario(line, maze).map_err(|it| Fault::at(number, it))).collect()
}

fn scenario(line: &str, maze: &Maze) -> Result<Scenario, String> {
    let parse = || {
        // From the end, since the map's name may hold spaces.
        let mut fields = line.split_whitespace().rev();
        let length = fields.next()?.parse().ok()?;
        let mut pair = || Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?));
        let (exit, start, size): (_, _, (u16, u16)) = (pair()?, pair()?, pair()?);
        Some((size, Scenario { start: Cell::from(start), exit: Cell::from(exit), length }))
    };
    let ((height, width), scenario) =
        parse().ok_or("expected bucket, map, width, height, start x, y, goal x, y and length")?;
    if (usize::from(width), usize::from(height)) != (maze.walls.width(), maze.walls.height()) {
        return Err(format!("this problem is for another map, of {width}x{height} tiles"));
    }
    match [scenario.start, scenario.exit].into_iter().find(|&cell| !maze.is_open(cell)) {
        Some(cell) => Err(format!("{cell} is on a wall or off the map")),
        None => Ok(scenario),
    }
}
