//! What every reader fills in: rows of tiles that remember their lines.

use itertools::Itertools;

use crate::{
    files::Fault,
    grid::{Cell, Grid},
    maze::{MAX_SIDE, Maze},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Wall,
    Floor,
    Start,
    Exit,
}

impl Symbol {
    pub fn marker(character: char) -> Option<Self> {
        match character.to_ascii_uppercase() {
            'S' | 'P' | 'A' => Some(Self::Start),
            'E' | 'G' | 'B' => Some(Self::Exit),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub note: String,
    rows: Vec<Vec<bool>>,
    lines: Vec<usize>,
    start: Option<Cell>,
    exits: Vec<Cell>,
}

pub fn unknown(line: usize, column: usize, character: char, expected: &str) -> Fault {
    Fault::at(line, format!("unknown character {character:?} in column {column}; use {expected}"))
}

pub fn too_large(line: usize) -> Fault {
    Fault::at(line, format!("the maze is larger than the limit of {MAX_SIDE}x{MAX_SIDE} tiles"))
}

impl Sheet {
    pub fn add_row(&mut self, line: usize, symbols: &[Symbol]) -> Result<(), Fault> {
        if symbols.len() > MAX_SIDE || self.rows.len() == MAX_SIDE {
            return Err(too_large(line));
        }
        for (col, symbol) in symbols.iter().enumerate() {
            let cell = Cell::new(self.rows.len(), col);
            match (symbol, self.start) {
                (Symbol::Start, Some(first)) => {
                    let cause = format!("a second start at {cell}; the first is at {first}");
                    return Err(Fault::at(line, cause));
                }
                (Symbol::Start, None) => self.start = Some(cell),
                (Symbol::Exit, _) => self.exits.push(cell),
                (Symbol::Wall | Symbol::Floor, _) => {}
            }
        }
        self.rows.push(symbols.iter().map(|&symbol| symbol == Symbol::Wall).collect());
        self.lines.push(line);
        Ok(())
    }

    /// Replaces the marked start or exits.
    pub fn place(&mut self, start: Option<Cell>, exit: Option<Cell>) -> Result<(), Fault> {
        let width = self.width()?;
        for (name, cell) in [("start", start), ("exit", exit)] {
            let Some(cell) = cell else { continue };
            let row = usize::from(cell.row);
            match self.rows.get(row).and_then(|walls| walls.get(usize::from(cell.col))) {
                Some(false) => {}
                Some(true) => {
                    let cause = format!("the {name} {cell} is on a wall");
                    return Err(Fault::at(self.lines[row], cause));
                }
                None => {
                    let last = Cell::new(self.rows.len() - 1, width - 1);
                    let cause = format!("the {name} {cell} is off the map, which ends at {last}");
                    return Err(Fault::at(self.lines[row.min(last.row.into())], cause));
                }
            }
        }
        self.start = start.or(self.start);
        if let Some(exit) = exit {
            self.exits = vec![exit];
        }
        Ok(())
    }

    /// The length of every row. If they differ, the commonest length is taken to be the right one.
    fn width(&self) -> Result<usize, Fault> {
        let counts = self.rows.iter().map(Vec::len).counts();
        let lengths = self.rows.iter().rev().map(Vec::len).filter(|&length| length > 0);
        let width = lengths.max_by_key(|length| counts[length]);
        let width = width.ok_or_else(|| Fault::new("there is no maze in it"))?;
        match self.rows.iter().position(|row| row.len() != width) {
            Some(row) => {
                let length = self.rows[row].len();
                let cause =
                    format!("ragged grid: this row has {length} tiles, others have {width}");
                Err(Fault::at(self.lines[row], cause))
            }
            None => Ok(width),
        }
    }

    pub fn into_maze(mut self) -> Result<Maze, Fault> {
        let walls = Grid::from_rows(&self.rows, true);
        let [first, last] = unmarked_ends(&walls)
            .ok_or_else(|| Fault::at(self.lines[0], "the maze has no open tile"))?;
        let start = self.start.unwrap_or(if self.exits.contains(&first) { last } else { first });
        if self.exits.is_empty() {
            self.exits.push(if start == last { first } else { last });
        }
        Ok(Maze { title: self.title, note: self.note, walls, start, exits: self.exits })
    }
}

/// The two gaps in the border if there are exactly two, else the first and last open tile.
fn unmarked_ends(walls: &Grid<bool>) -> Option<[Cell; 2]> {
    let (width, height) = (walls.width(), walls.height());
    let border = (0..height).flat_map(|row| {
        let stride = if row == 0 || row == height - 1 { 1 } else { (width - 1).max(1) };
        (0..width).step_by(stride).map(move |col| Cell::new(row, col))
    });
    border.filter(|&cell| !walls[cell]).collect_array().or_else(|| {
        let first = walls.values().iter().position(|&wall| !wall)?;
        let last = walls.values().iter().rposition(|&wall| !wall)?;
        Some([walls.cell_at(first), walls.cell_at(last)])
    })
}
