use crate::grid::Cell;

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

/// Rows down and columns right.
pub(super) type Shift = (i16, i16);

pub(super) fn shift_between(from: Cell, to: Cell) -> Shift {
    (to.row as i16 - from.row as i16, to.col as i16 - from.col as i16)
}

/// Past the top or left edge it wraps to a cell that no grid contains.
pub(super) fn shifted(cell: Cell, (rows, cols): Shift) -> Cell {
    Cell { row: cell.row.wrapping_add_signed(rows), col: cell.col.wrapping_add_signed(cols) }
}

impl Area {
    /// With any two opposite corners.
    pub fn between(one: Cell, other: Cell) -> Self {
        Self { first: one, last: one }.including(other)
    }

    pub fn around(mut cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let first = cells.next()?;
        Some(cells.fold(Self { first, last: first }, Self::including))
    }

    fn including(self, cell: Cell) -> Self {
        Self {
            first: Cell { row: self.first.row.min(cell.row), col: self.first.col.min(cell.col) },
            last: Cell { row: self.last.row.max(cell.row), col: self.last.col.max(cell.col) },
        }
    }

    pub fn width(self) -> usize {
        usize::from(self.last.col - self.first.col) + 1
    }

    pub fn height(self) -> usize {
        usize::from(self.last.row - self.first.row) + 1
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.including(cell) == self
    }

    pub fn has_on_rim(self, cell: Cell) -> bool {
        self.contains(cell) && cell.neighbours().iter().any(|&next| !self.contains(next))
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Cell { row, col }))
    }

    pub(super) fn shifted(self, shift: Shift) -> Self {
        Self { first: shifted(self.first, shift), last: shifted(self.last, shift) }
    }
}
