//! A board's floor and goals as bit sets, and the way to and from a [`Board`].

use itertools::Itertools;

use crate::{
    grid::{Cell, Direction, Grid},
    sokoban::{Board, Square, bitboard::Bits},
};

/// The words that hold any generated room.
pub const SMALL: usize = 2;
pub type Cells = Bits<SMALL>;

/// Cells are numbered row by row. The last column is never floor, so no step wraps round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room<const WORDS: usize> {
    pub stride: usize,
    pub floor: Bits<WORDS>,
    pub goals: Bits<WORDS>,
    pub finish: Option<usize>,
}

/// A position: the boxes, and everywhere the keeper can walk among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spread<const WORDS: usize> {
    pub boxes: Bits<WORDS>,
    pub reach: Bits<WORDS>,
}

impl<const WORDS: usize> Room<WORDS> {
    /// The room of `board` and its start, if they fit in `WORDS`.
    pub fn of(board: &Board) -> Option<(Self, Spread<WORDS>)> {
        let (corner, width, height) = bounds(board.floor().set_cells())?;
        let stride = width + 1;
        if stride + 1 >= 64 || stride * height > 64 * WORDS {
            return None;
        }
        let index = |cell: Cell| {
            usize::from(cell.row - corner.row) * stride + usize::from(cell.col - corner.col)
        };
        let room = Self {
            stride,
            floor: board.floor().set_cells().map(index).collect(),
            goals: board.goals().map(index).collect(),
            finish: board.finish().map(index),
        };
        Some((room, room.spread(board.boxes().map(index).collect(), index(board.keeper()))))
    }

    /// The room walled in and cropped.
    pub fn board(&self, boxes: Bits<WORDS>, keeper: usize) -> Option<Board> {
        let place = self.placer()?;
        let (_, width, height) = bounds(self.floor.iter().map(&place))?;
        let mut squares = Grid::filled(width + 2, height + 2, Square::FLOOR);
        for cell in self.floor.iter().map(&place) {
            for side in Direction::ALL {
                squares[cell.step(side)] = Square::WALL;
                squares[cell.step(side).step(side.turned_clockwise(1))] = Square::WALL;
            }
        }
        self.floor.iter().for_each(|index| squares[place(index)] = Square::FLOOR);
        let keeper = Bits::only(keeper);
        for (cells, flag) in
            [(self.goals, Square::GOAL), (boxes, Square::BOX), (keeper, Square::KEEPER)]
        {
            cells.iter().map(&place).for_each(|cell| squares[cell] = squares[cell].with(flag));
        }
        Board::new(squares, self.finish.map(place)).ok()
    }

    /// Turns a cell's number into its place on [`Self::board`].
    pub fn placer(&self) -> Option<impl Fn(usize) -> Cell> {
        let (corner, ..) = bounds(self.floor.iter().map(|index| self.cell(index)))?;
        Some(move |index| {
            let cell = self.cell(index);
            Cell { row: cell.row - corner.row + 1, col: cell.col - corner.col + 1 }
        })
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.stride, index % self.stride)
    }

    #[inline]
    pub fn offset(&self, direction: Direction) -> isize {
        let (rows, cols) = direction.offset();
        isize::from(rows) * self.stride as isize + isize::from(cols)
    }

    /// Every cell next to one of `cells`.
    #[inline(always)]
    pub fn beside(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        let row = self.stride as isize;
        cells.shifted(1) | cells.shifted(-1) | cells.shifted(row) | cells.shifted(-row)
    }

    #[inline]
    pub fn flood(&self, from: Bits<WORDS>, open: Bits<WORDS>) -> Bits<WORDS> {
        (from & open).flood(&open, self.stride, |_| false).unwrap_or(from)
    }

    #[inline]
    pub fn spread(&self, boxes: Bits<WORDS>, keeper: usize) -> Spread<WORDS> {
        Spread { boxes, reach: self.flood(Bits::only(keeper), self.floor - boxes) }
    }

    /// The winning positions: one for each region in which the keeper may end.
    pub fn endings(&self) -> Vec<Spread<WORDS>> {
        let mut left = self.finish.map_or(self.floor, Bits::only) - self.goals;
        std::iter::from_fn(|| {
            let ending = self.spread(self.goals, left.first()?);
            left -= ending.reach;
            Some(ending)
        })
        .collect()
    }

    /// For each cell, the pushes that take a lone box to the nearest goal; `u8::MAX` if none do.
    pub fn goal_distances(&self) -> Vec<u8> {
        let mut distances = vec![u8::MAX; 64 * WORDS];
        let (mut edge, mut seen) = (self.goals, self.goals);
        for distance in 0..u8::MAX {
            if edge.is_empty() {
                break;
            }
            edge.iter().for_each(|index| distances[index] = distance);
            let pulled = Direction::ALL.map(|direction| {
                let offset = self.offset(direction);
                edge.shifted(offset) & self.floor & self.floor.shifted(-offset)
            });
            edge = pulled.into_iter().fold(Bits::EMPTY, |all, cells| all | cells) - seen;
            seen |= edge;
        }
        distances
    }

    /// Whether a box off its goal is in a 2x2 block of boxes and walls, which anyone can see.
    pub fn is_jammed(&self, boxes: Bits<WORDS>) -> bool {
        let (free, row) = (self.floor - boxes, self.stride as isize);
        [(1, row), (1, -row), (-1, row), (-1, -row)].into_iter().any(|(across, down)| {
            let loose = free.shifted(across) | free.shifted(down) | free.shifted(across + down);
            !(boxes - self.goals - loose).is_empty()
        })
    }
}

/// The top left corner, width and height of the rectangle round `cells`.
fn bounds(cells: impl Iterator<Item = Cell>) -> Option<(Cell, usize, usize)> {
    let (rows, cols): (Vec<u16>, Vec<u16>) = cells.map(<(u16, u16)>::from).unzip();
    let (top, bottom) = rows.into_iter().minmax().into_option()?;
    let (left, right) = cols.into_iter().minmax().into_option()?;
    Some(((top, left).into(), usize::from(right - left) + 1, usize::from(bottom - top) + 1))
}
