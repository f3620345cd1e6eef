//! Numbers the cells of a level row by row, with one shared column of wall between rows.

use super::bits::SMALL;
use crate::{
    grid::{Cell, Direction},
    sokoban::{Board, Position},
};

/// A cell's number. Every spot on a board fits a `u16`.
pub type Spot = usize;

/// Which way in time a search runs: pushing from the start, or pulling from the solved level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Forward,
    Backward,
}

impl Side {
    pub fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

/// One push of the box on `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub from: Spot,
    pub direction: Direction,
}

/// A board and the position to solve it from.
#[derive(Clone, Debug)]
pub struct Layout {
    origin: Cell,
    pub stride: usize,
    pub floor: Vec<bool>,
    pub goals: Vec<Spot>,
    pub boxes: Vec<Spot>,
    pub keeper: Spot,
    pub finish: Option<Spot>,
    /// Every box is home, but that does not count until one has been pushed.
    pub needs_push: bool,
}

impl Layout {
    pub fn new(board: &Board, position: &Position) -> Self {
        let (mut origin, mut end) = (board.keeper(), board.keeper());
        for cell in board.floor().set_cells() {
            origin = Cell { row: origin.row.min(cell.row), col: origin.col.min(cell.col) };
            end = Cell { row: end.row.max(cell.row), col: end.col.max(cell.col) };
        }
        let stride = usize::from(end.col - origin.col) + 2;
        let spot = |cell| spot_of(origin, stride, cell);
        let mut floor = vec![false; spot(end) + 1];
        board.floor().set_cells().for_each(|cell| floor[spot(cell)] = true);
        Self {
            origin,
            stride,
            floor,
            goals: board.goals().map(spot).collect(),
            boxes: position.boxes().map(spot).collect(),
            keeper: spot(position.keeper()),
            finish: board.finish().map(spot),
            needs_push: position.boxes_astray() == 0
                && position.pushes() == 0
                && board.finish().is_none(),
        }
    }

    /// One more than the highest spot.
    pub fn size(&self) -> usize {
        self.floor.len()
    }

    /// The fewest words that a set of its spots can have.
    pub fn words(&self) -> usize {
        self.size().div_ceil(64).max(if self.stride < 64 { 0 } else { SMALL + 1 })
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        spot_of(self.origin, self.stride, cell)
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let (row, col) = (usize::from(self.origin.row), usize::from(self.origin.col));
        Cell::new(row + spot / self.stride, col + spot % self.stride)
    }

    pub fn cells(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<Cell> {
        spots.into_iter().map(|spot| self.cell(spot)).collect()
    }

    pub fn is_floor(&self, spot: Spot) -> bool {
        self.floor.get(spot) == Some(&true)
    }

    /// Stepping over the top edge wraps to a spot that no board has.
    #[inline(always)]
    pub fn step(&self, spot: Spot, direction: Direction) -> Spot {
        spot.wrapping_add(
            [self.stride.wrapping_neg(), 1, self.stride, usize::MAX][direction as usize],
        )
    }

    /// The eight spots round `spot`, clockwise from the one above.
    #[inline(always)]
    pub fn ring(&self, spot: Spot) -> [Spot; 8] {
        let (above, below) = (spot.wrapping_sub(self.stride), spot + self.stride);
        let (left, right) = (|spot: Spot| spot.wrapping_sub(1), |spot: Spot| spot.wrapping_add(1));
        [
            above,
            right(above),
            right(spot),
            right(below),
            below,
            left(below),
            left(spot),
            left(above),
        ]
    }

    /// Where the keeper stands to make `push`.
    pub fn behind(&self, push: Push) -> Spot {
        self.step(push.from, push.direction.opposite())
    }

    pub fn ahead(&self, push: Push) -> Spot {
        self.step(push.from, push.direction)
    }

    /// Where a search on `side` must bring the boxes.
    pub fn targets(&self, side: Side) -> &[Spot] {
        match side {
            Side::Forward => &self.goals,
            Side::Backward => &self.boxes,
        }
    }
}

fn spot_of(origin: Cell, stride: usize, cell: Cell) -> Spot {
    usize::from(cell.row - origin.row) * stride + usize::from(cell.col - origin.col)
}
