//! Cells, directions and rectangular grids, shared by the puzzle and the maze.

mod cell;

use std::ops::{Index, IndexMut};

pub use cell::{Cell, Direction};

/// A rectangle of values, stored row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(width: usize, height: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, values: vec![value; width * height] }
    }

    pub fn from_fn(width: usize, height: usize, value_at: impl FnMut(Cell) -> T) -> Self {
        Self { width, height, values: cells_of(width, height).map(value_at).collect() }
    }

    /// Short rows are filled up with `padding`.
    pub fn from_rows(rows: &[Vec<T>], padding: T) -> Self
    where
        T: Clone,
    {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut values = Vec::with_capacity(width * rows.len());
        for row in rows {
            values.extend_from_slice(row);
            values.resize(values.len() + width - row.len(), padding.clone());
        }
        Self { width, height: rows.len(), values }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// Every value, in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.width.max(1))
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        cells_of(self.width, self.height)
    }

    pub fn cells_where(&self, wanted: impl Fn(&T) -> bool) -> impl Iterator<Item = Cell> {
        self.cells()
            .zip(&self.values)
            .filter_map(move |(cell, value)| wanted(value).then_some(cell))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        usize::from(cell.row) < self.height && usize::from(cell.col) < self.width
    }

    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.contains(cell).then(|| &self[cell])
    }

    /// The place of `cell` in reading order.
    pub fn index_of(&self, cell: Cell) -> usize {
        debug_assert!(self.contains(cell), "{cell} is off the grid");
        usize::from(cell.row) * self.width + usize::from(cell.col)
    }

    pub fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index / self.width, index % self.width)
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        let values = self.values.iter().map(convert).collect();
        Grid { width: self.width, height: self.height, values }
    }

    /// The cells joined to `start` through cells that are `open`, `start` included.
    pub fn flood(&self, start: Cell, open: impl Fn(Cell) -> bool) -> Grid<bool> {
        let mut reached = Grid::filled(self.width, self.height, false);
        reached[start] = true;
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            for next in cell.neighbours() {
                if reached.get(next) == Some(&false) && open(next) {
                    reached[next] = true;
                    pending.push(next);
                }
            }
        }
        reached
    }
}

impl Grid<bool> {
    /// False off the grid.
    pub fn has(&self, cell: Cell) -> bool {
        self.get(cell) == Some(&true)
    }

    pub fn set_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells_where(|&set| set)
    }
}

fn cells_of(width: usize, height: usize) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).map(move |col| Cell::new(row, col)))
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.index_of(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let index = self.index_of(cell);
        &mut self.values[index]
    }
}
