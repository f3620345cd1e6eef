//! The building site that all generators share: the walls, the dice, and the film if one is made.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Generator, Recipe};
use crate::{
    grid::{Cell, Direction, Grid},
    maze::{Act, Entry, Mark, Tile, Timeline},
};

pub struct Site {
    pub random: Pcg64Mcg,
    walls: Grid<bool>,
    /// How many rooms there are across and down.
    pub columns: usize,
    pub rows: usize,
    film: Option<Timeline>,
}

/// A cell on a generator's stack or list.
#[derive(Clone, Copy)]
pub struct Held {
    pub cell: Cell,
    /// Its entry in the film.
    number: u32,
}

impl Site {
    pub fn new(recipe: Recipe, filmed: bool) -> Self {
        let Recipe { generator, width, height, seed, .. } = recipe;
        let (columns, rows) = ((width - 1) / 2, (height - 1) / 2);
        let mut walls = Grid::filled(width, height, true);
        if generator == Generator::Division {
            for row in walls.values_mut().chunks_mut(width).take(2 * rows).skip(1) {
                row[1..2 * columns].fill(false);
            }
        }
        let is_stack = !matches!(generator, Generator::Prim | Generator::Kruskal);
        let film = filmed.then(|| Timeline::new(&walls, is_stack));
        Self { random: Pcg64Mcg::seed_from_u64(seed), walls, columns, rows, film }
    }

    pub fn finish(mut self) -> (Grid<bool>, Option<Timeline>) {
        if let Some(film) = &mut self.film {
            film.seek(0);
        }
        (self.walls, self.film)
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.walls[cell]
    }

    pub fn room_count(&self) -> usize {
        self.columns * self.rows
    }

    /// Rooms are numbered in reading order.
    pub fn room(&self, number: usize) -> Cell {
        Cell::new(number / self.columns * 2 + 1, number % self.columns * 2 + 1)
    }

    pub fn number_of(&self, room: Cell) -> usize {
        usize::from(room.row / 2) * self.columns + usize::from(room.col / 2)
    }

    pub fn rooms(&self) -> impl Iterator<Item = Cell> {
        (0..self.room_count()).map(|number| self.room(number))
    }

    pub fn last_room(&self) -> Cell {
        self.room(self.room_count() - 1)
    }

    /// The next room that way, if there is one.
    pub fn beyond(&self, room: Cell, way: Direction) -> Option<Cell> {
        let next = room.step(way).step(way);
        (usize::from(next.row) < 2 * self.rows && usize::from(next.col) < 2 * self.columns)
            .then_some(next)
    }

    /// A number under `limit`, drawn alike whatever the width of `usize`.
    pub fn below(&mut self, limit: usize) -> usize {
        self.random.random_range(0..limit as u32) as usize
    }

    /// One of the `wanted` rooms next to `room`, at random.
    pub fn pick_neighbour(
        &mut self,
        room: Cell,
        wanted: impl Fn(&Self, Direction, Cell) -> bool,
    ) -> Option<(Direction, Cell)> {
        let mut choices = [(Direction::Up, room); 4];
        let mut count = 0;
        for way in Direction::ALL {
            if let Some(next) = self.beyond(room, way) {
                choices[count] = (way, next);
                count += usize::from(wanted(self, way, next));
            }
        }
        (count > 0).then(|| choices[self.below(count)])
    }

    pub fn begin(&mut self, act: Act) {
        if let Some(film) = &mut self.film {
            film.begin(act);
        }
    }

    pub fn paint(&mut self, cell: Cell, tile: Tile) {
        self.walls[cell] = tile.mark() == Mark::Wall;
        if let Some(film) = &mut self.film {
            film.paint(cell, tile);
        }
    }

    pub fn hold(&mut self, cell: Cell, cost: usize, tile: Tile) -> Held {
        self.walls[cell] = tile.mark() == Mark::Wall;
        let entry = Entry { cell, cost: cost as u32 };
        Held { cell, number: self.film.as_mut().map_or(0, |film| film.enter(entry, tile)) }
    }

    pub fn release(&mut self, held: Held, tile: Tile) {
        self.walls[held.cell] = tile.mark() == Mark::Wall;
        if let Some(film) = &mut self.film {
            film.leave(held.number, tile);
        }
    }

    /// Puts `room` on a stack of rooms, and digs the passage to it from the one below.
    pub fn push_room(&mut self, stack: &mut Vec<Held>, room: Cell, way_in: Option<Direction>) {
        let shade = self.film.as_ref().map_or(0, |film| film.shade(2 * stack.len() as u32));
        let back = way_in.map(Direction::opposite);
        let tile = Tile::held(back, shade, false);
        stack.push(self.hold(room, stack.len(), tile));
        if let Some(back) = back {
            self.paint(room.step(back), tile);
        }
    }

    /// Takes the top room off, and leaves it and the passage to it as `tile`.
    pub fn pop_room(&mut self, stack: &mut Vec<Held>, tile: Tile) {
        let Some(top) = stack.pop() else { return };
        self.release(top, tile);
        if let Some(below) = stack.last() {
            let row = top.cell.row.midpoint(below.cell.row);
            self.paint(Cell { row, col: top.cell.col.midpoint(below.cell.col) }, tile);
        }
    }
}
