//! Changes to a draft's squares. In the editor a draft has empty room around it to draw in.

use super::area::{Area, Shift, shift_between, shifted};
use crate::{
    grid::{Cell, Grid},
    sokoban::{Board, BoardError, Draft, MAX_SIDE, Square},
};

/// Empty rows and columns kept around a level.
const MARGIN: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    #[default]
    Wall,
    /// Rubs out whatever is there.
    Floor,
    Box,
    Goal,
    Keeper,
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Width,
    Height,
}

impl Draft {
    /// A small room that can already be solved.
    pub fn starter() -> Self {
        let mut draft = Self { squares: Grid::filled(9, 7, Square::FLOOR), ..Self::default() };
        draft.draw_frame(Area::between(Cell::new(0, 0), Cell::new(6, 8)), Brush::Wall);
        for (col, brush) in [(2, Brush::Keeper), (4, Brush::Box), (6, Brush::Goal)] {
            draft.paint(Cell::new(3, col), brush);
        }
        draft
    }

    /// The smallest rectangle that holds everything but floor.
    pub fn drawn_area(&self) -> Option<Area> {
        Area::around(self.squares.cells_where(|&square| square != Square::FLOOR).chain(self.finish))
    }

    /// Columns and rows of what is drawn.
    pub fn size(&self) -> (usize, usize) {
        self.drawn_area().map_or((0, 0), |area| (area.width(), area.height()))
    }

    /// The board that is drawn. Its cells count from the corner of [`Self::drawn_area`].
    pub fn board(&self) -> Result<Board, BoardError> {
        let area = self.drawn_area().ok_or(BoardError::NoKeeper)?;
        let mut cropped =
            Self { squares: self.squares.clone(), finish: self.finish, ..Self::default() };
        cropped.reframe(area.width(), area.height(), shift_between(area.first, Cell::default()));
        Board::new(cropped.squares, cropped.finish)
    }

    pub fn paint(&mut self, cell: Cell, brush: Brush) {
        let Some(&old) = self.squares.get(cell) else { return };
        let goal = if old.has(Square::GOAL) { Square::GOAL } else { Square::FLOOR };
        if brush == Brush::Keeper {
            self.squares = self.squares.map(|square| square.without(Square::KEEPER));
        }
        self.squares[cell] = match brush {
            Brush::Wall => Square::WALL,
            Brush::Floor => Square::FLOOR,
            Brush::Box => goal.with(Square::BOX),
            Brush::Keeper => goal.with(Square::KEEPER),
            Brush::Goal => old.without(Square::WALL).with(Square::GOAL),
            Brush::Finish => old.without(Square::WALL),
        };
        match brush {
            Brush::Finish => self.finish = Some(cell),
            Brush::Wall | Brush::Floor => self.finish = self.finish.filter(|&at| at != cell),
            _ => {}
        }
    }

    /// What a hand would pick up from a cell.
    pub fn piece_at(&self, cell: Cell) -> Option<Brush> {
        let square = self.squares.get(cell)?;
        let pieces = [
            (square.has(Square::KEEPER), Brush::Keeper),
            (square.has(Square::BOX), Brush::Box),
            (self.finish == Some(cell), Brush::Finish),
            (square.has(Square::GOAL), Brush::Goal),
        ];
        pieces.into_iter().find_map(|(present, piece)| present.then_some(piece))
    }

    /// Moves the top piece of `from`, unless that would destroy something on `to`.
    pub(super) fn carry(&mut self, from: Cell, to: Cell) {
        let Some(piece) = self.piece_at(from) else { return };
        let (lifted, blocked_by) = match piece {
            Brush::Goal => (Square::GOAL, Square::GOAL),
            Brush::Finish => (Square::FLOOR, Square::FLOOR),
            _ => (Square::BOX.with(Square::KEEPER), Square::BOX.with(Square::KEEPER)),
        };
        if self.squares.get(to).is_some_and(|square| !square.has(blocked_by.with(Square::WALL))) {
            self.squares[from] = self.squares[from].without(lifted);
            self.paint(to, piece);
        }
    }

    /// Paints every cell that is joined to `start` and holds the same.
    pub(super) fn fill(&mut self, start: Cell, brush: Brush) {
        if matches!(brush, Brush::Keeper | Brush::Finish) {
            return self.paint(start, brush);
        }
        let region = self.squares.flood(start, |cell| self.squares[cell] == self.squares[start]);
        region.set_cells().for_each(|cell| self.paint(cell, brush));
    }

    /// Walls go round the rim of `area`. Any other brush covers it.
    pub(super) fn draw_frame(&mut self, area: Area, brush: Brush) {
        match brush {
            Brush::Keeper | Brush::Finish => self.paint(area.last, brush),
            _ => area
                .cells()
                .filter(|&cell| brush != Brush::Wall || area.has_on_rim(cell))
                .for_each(|cell| self.paint(cell, brush)),
        }
    }

    /// Lifts all that is in `area`, and puts each cell down where `place` says.
    pub(super) fn rearrange(&mut self, area: Area, place: impl Fn(Cell) -> Cell) {
        let lifted: Vec<_> = area.cells().map(|cell| (place(cell), self.squares[cell])).collect();
        area.cells().for_each(|cell| self.squares[cell] = Square::FLOOR);
        lifted.into_iter().for_each(|(cell, square)| self.squares[cell] = square);
        self.finish = self.finish.map(|cell| if area.contains(cell) { place(cell) } else { cell });
    }

    /// A quarter turn clockwise.
    pub fn rotate(&mut self) {
        let (width, height) = (self.squares.width(), self.squares.height());
        let last_row = height as u16 - 1;
        self.squares = Grid::from_fn(height, width, |cell| {
            self.squares[Cell { row: last_row - cell.col, col: cell.row }]
        });
        self.finish = self.finish.map(|cell| Cell { row: cell.col, col: last_row - cell.row });
    }

    /// Swaps left and right within `area`.
    pub(super) fn mirror(&mut self, area: Area) {
        self.rearrange(area, |cell| Cell {
            col: area.first.col + area.last.col - cell.col,
            ..cell
        });
    }

    /// Adds or takes away the column or row just inside the right or bottom wall.
    pub fn resize(&mut self, axis: Axis, larger: bool) {
        if axis == Axis::Height {
            (0..3).for_each(|_| self.rotate());
            self.resize(Axis::Width, larger);
            return self.rotate();
        }
        let Some(area) = self.drawn_area() else { return };
        if area.width() < if larger { 2 } else { 4 } || larger && self.squares.width() >= MAX_SIDE {
            return;
        }
        let (edge, squares) = (area.last.col, &self.squares);
        let change = if larger { 1 } else { -1 };
        let width = squares.width().saturating_add_signed(change.into());
        self.squares = Grid::from_fn(width, squares.height(), |cell| match cell.col {
            col if larger && col == edge => {
                let walled =
                    [edge - 1, edge].map(|col| squares[Cell { col, ..cell }] == Square::WALL);
                if walled == [true; 2] { Square::WALL } else { Square::FLOOR }
            }
            col if col + u16::from(!larger) >= edge => squares[shifted(cell, (0, -change))],
            _ => squares[cell],
        });
        self.finish = self
            .finish
            .filter(|cell| larger || cell.col != edge - 1)
            .map(|cell| if cell.col >= edge { shifted(cell, (0, change)) } else { cell });
    }

    /// Makes sure of empty room on every side, and says how far that moved the drawing.
    pub(super) fn keep_margin(&mut self) -> Shift {
        let (width, height) = (self.squares.width(), self.squares.height());
        let Some(area) = self.drawn_area() else {
            self.reframe(width.max(9), height.max(7), (0, 0));
            return (0, 0);
        };
        // The room to add before, and the new length. The limit on levels holds for the grid too,
        // so that nothing can be drawn that could not be read back.
        let extend = |first: u16, last: u16, length: usize| {
            let before = MARGIN.saturating_sub(first.into()).min(MAX_SIDE.saturating_sub(length));
            let wanted = before + length.max(usize::from(last) + 1 + MARGIN);
            (before as i16, wanted.min(MAX_SIDE.max(length)))
        };
        let (top, height) = extend(area.first.row, area.last.row, height);
        let (left, width) = extend(area.first.col, area.last.col, width);
        self.reframe(width, height, (top, left));
        (top, left)
    }

    fn reframe(&mut self, width: usize, height: usize, shift: Shift) {
        let square_at = |cell| self.squares.get(shifted(cell, (-shift.0, -shift.1))).copied();
        self.squares = Grid::from_fn(width, height, |cell| square_at(cell).unwrap_or_default());
        self.finish = self.finish.map(|cell| shifted(cell, shift));
        self.finish = self.finish.filter(|&cell| self.squares.contains(cell));
    }

    pub fn has_same_board(&self, other: &Self) -> bool {
        self.squares == other.squares && self.finish == other.finish
    }
}
