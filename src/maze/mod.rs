//! Mazes: their files, their generators, and searches through them that can be replayed.

mod algorithm;
pub mod formats;
pub mod generator;
mod problem;
mod recording;
mod sketch;
mod tile;
mod timeline;
mod trail;
mod wall_follower;

pub use algorithm::{Algorithm, Run, Solution, solve};
pub use problem::{MazeProblem, Order, Target};
pub use recording::{Recording, Walk};
pub use sketch::Sketch;
pub use tile::{Mark, Tile};
pub use timeline::{Act, Entry, Step, Timeline};

use itertools::Itertools;

use crate::grid::{Cell, Grid};

/// The most tiles a maze may have on a side.
pub const MAX_SIDE: usize = 4097;

/// The start and every exit are open tiles, and there is at least one exit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// Empty if the file gives none.
    pub title: String,
    /// A line on what to look for.
    pub note: String,
    pub walls: Grid<bool>,
    pub start: Cell,
    /// Reaching any of them counts.
    pub exits: Vec<Cell>,
}

impl Maze {
    pub fn untitled(walls: Grid<bool>, start: Cell, exits: Vec<Cell>) -> Self {
        Self { title: String::new(), note: String::new(), walls, start, exits }
    }

    /// The maze that the lab opens with.
    pub fn textbook() -> Self {
        formats::read(include_bytes!("../../levels/mazes/01-textbook.ron"))
            .expect("a test reads every shipped maze")
    }

    /// Off the map counts as wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.walls.get(cell) == Some(&false)
    }
}

/// A route as `(1,1)-->(1,2)-->(2,2)`.
pub fn route_text(route: &[Cell]) -> String {
    route.iter().join("-->")
}
