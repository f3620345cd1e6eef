use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{grid::Cell, sokoban::Board};

/// Names a puzzle by what is inside its walls and where the keeper must finish. Titles, files,
/// indentation and decoration play no part. Saves depend on this never changing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct LevelId(u128);

impl LevelId {
    pub fn of(board: &Board) -> Self {
        let floor: Vec<Cell> = board.floor().set_cells().collect();
        let top = floor.first().map_or(0, |cell| cell.row);
        let left = floor.iter().map(|cell| cell.col).min().unwrap_or(0);
        let describe = |&cell: &Cell| {
            let (row, col) = ((cell.row - top) as u8, (cell.col - left) as u8);
            [row, col, board.squares()[cell].to_char() as u8, (board.finish() == Some(cell)).into()]
        };
        let bytes: Vec<u8> = floor.iter().flat_map(describe).collect();
        let hash = blake3::hash(&bytes);
        Self(u128::from_be_bytes(std::array::from_fn(|index| hash.as_bytes()[index])))
    }
}

impl fmt::Display for LevelId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

impl From<LevelId> for String {
    fn from(id: LevelId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for LevelId {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&text, 16).map(Self)
    }
}
