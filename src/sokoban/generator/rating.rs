//! How hard a level is, from what an exhaustive search measures.

use super::{
    atlas::{Atlas, MAX_BOXES},
    room::{Room, SMALL},
};
use crate::sokoban::Board;

/// A level with more solvable positions than this is measured on the part nearest its end.
const POSITION_LIMIT: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Measures {
    /// The fewest pushes that solve the level.
    pub pushes: u32,
    /// The fewest straight runs of one box in a solution that short.
    pub lines: u32,
    /// The fewest pushes that take a box further from every goal, in a solution that short.
    pub detours: u32,
    /// The fewest times that any solution takes up a box. It exceeds the number of boxes when
    /// they get in each other's way.
    pub stints: u32,
    /// How many positions of this room can be solved.
    pub positions: u32,
}

impl Measures {
    /// None if the level is too large to search, cannot be solved, or starts at its end.
    pub fn of(board: &Board) -> Option<Self> {
        fn within<const WORDS: usize>(board: &Board) -> Option<Option<Measures>> {
            let (room, start) = Room::<WORDS>::of(board)?;
            let atlas = Atlas::of(room, POSITION_LIMIT);
            Some(atlas.find(start).map(|node| atlas.measures(node)))
        }
        if board.boxes().count() > MAX_BOXES {
            return None;
        }
        within::<SMALL>(board).or_else(|| within::<8>(board))?.filter(|found| found.pushes > 0)
    }

    /// Near 0 for a single push and near 100 for the hardest small levels. Doubling a measure
    /// adds its weight.
    pub fn rating(&self) -> u32 {
        let weighted = 8 * log2(self.stints)
            + 4 * log2(self.lines)
            + 3 * log2(self.detours + 1)
            + log2(self.positions);
        weighted / LOG_SCALE
    }
}

const LOG_SCALE: u32 = 256;

/// Exact at powers of two and straight between them. Whole numbers, because floating-point
/// logarithms differ between platforms and would change which level a seed gives.
fn log2(value: u32) -> u32 {
    let whole = value.max(1).ilog2();
    whole * LOG_SCALE + ((value.max(1) * LOG_SCALE) >> whole) - LOG_SCALE
}
