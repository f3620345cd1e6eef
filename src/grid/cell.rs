use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A place on a grid, counted from 0 at the top left. Stored in files as `(row, col)`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
pub struct Cell {
    pub row: u16,
    pub col: u16,
}

impl Cell {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row: row as u16, col: col as u16 }
    }

    /// Stepping over the top or left edge wraps to a cell that no grid contains.
    pub fn step(self, direction: Direction) -> Self {
        let (rows, cols) = direction.offset();
        Self { row: self.row.wrapping_add_signed(rows), col: self.col.wrapping_add_signed(cols) }
    }

    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The direction of `other`, if it is a neighbour.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }

    /// Steps between the two cells if nothing were in the way.
    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.col.abs_diff(other.col))
    }
}

impl From<(u16, u16)> for Cell {
    fn from((row, col): (u16, u16)) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for (u16, u16) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({},{})", self.row, self.col)
    }
}

impl FromStr for Cell {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (row, col) = text.trim().trim_matches(['(', ')']).split_once(',')?;
            Some(Self { row: row.trim().parse().ok()?, col: col.trim().parse().ok()? })
        };
        parse().ok_or("expected ROW,COL, counted from 0, such as 3,5")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise from up; a direction's place here is `direction as usize`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Rows down and columns right.
    pub const fn offset(self) -> (i16, i16) {
        match self {
            Self::Up => (-1, 0),
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
        }
    }

    pub const fn turned_clockwise(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub const fn opposite(self) -> Self {
        self.turned_clockwise(2)
    }

    pub const fn arrow(self) -> char {
        ['↑', '→', '↓', '←'][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }
}
