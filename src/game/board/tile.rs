//! What the board shader is told about each cell.

use bevy::prelude::*;

use crate::{
    game::theme::Ink,
    grid::{Cell, Direction, Grid},
    sokoban::{Board, Square},
};

/// A component that a board view can draw. Only the cells in sight are asked for, and only after
/// the component or the view has changed. Register each kind with `add_scenery`.
pub trait Scenery: Component {
    /// Columns and rows.
    fn size(&self) -> UVec2;

    fn tile(&self, cell: Cell) -> Tile;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub ground: Ground,
    pub goal: bool,
    pub flag: bool,
    pub piece: Piece,
    pub overlay: Overlay,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    #[default]
    Outside,
    Floor,
    Wall,
}

/// A piece at rest, in the order of the shader's layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Piece {
    #[default]
    None,
    Box,
    BoxHome,
    BoxPlain,
    Keeper,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    None,
    /// Always in the dead colour, so that it can lie over a wash of another.
    Hatch,
    Cross,
    Dot,
}

/// What a screen draws on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlay {
    /// The colour of the wash, and of a cross or a dot.
    pub ink: Ink,
    /// How strongly the cell is washed, in percent.
    pub wash: u8,
    pub mark: Mark,
    /// A path leaves the middle of the cell in each direction whose bit is set.
    pub links: u8,
    /// A dotted path is a preview; a solid one has a knot on each cell.
    pub dotted: bool,
    /// A solid path's colour, from the keeper's at 0 to the plan's at 255.
    pub shade: u8,
}

impl Overlay {
    pub fn wash(ink: Ink, percent: u8) -> Self {
        Self { ink, wash: percent, ..default() }
    }

    pub fn link(&mut self, direction: Direction) {
        self.links |= 1 << direction as u8;
    }
}

impl Tile {
    /// A square as its file has it. `inside` tells floor from the space round the walls.
    pub fn of(square: Square, inside: bool) -> Self {
        let goal = square.has(Square::GOAL);
        let ground = match square.has(Square::WALL) {
            true => Ground::Wall,
            false if inside => Ground::Floor,
            false => Ground::Outside,
        };
        let piece = match square.has(Square::BOX) {
            true => Piece::box_on(goal),
            false if square.has(Square::KEEPER) => Piece::Keeper,
            false => Piece::None,
        };
        Self { ground, goal, piece, ..default() }
    }
}

impl Piece {
    pub fn box_on(goal: bool) -> Self {
        if goal { Self::BoxHome } else { Self::Box }
    }
}

/// A board as a plain grid of tiles.
#[derive(Component, Clone, Default, Deref, DerefMut)]
pub struct Tiles(pub Grid<Tile>);

impl Tiles {
    /// A still picture of a level's start.
    pub fn of(board: &Board) -> Self {
        Self(Grid::from_fn(board.width(), board.height(), |cell| Tile {
            flag: board.finish() == Some(cell),
            ..Tile::of(board.squares()[cell], board.is_floor(cell))
        }))
    }

    pub fn clear_overlays(&mut self) {
        self.0 = self.map(|&tile| Tile { overlay: default(), ..tile });
    }

    /// Draws a dotted line that starts on `from` and takes `steps`.
    pub fn dot_route(&mut self, from: Cell, steps: impl IntoIterator<Item = Direction>) {
        let mut cell = from;
        for direction in steps {
            let next = cell.step(direction);
            for (end, way) in [(cell, direction), (next, direction.opposite())] {
                self[end].overlay.link(way);
                self[end].overlay.dotted = true;
            }
            cell = next;
        }
    }
}

impl Scenery for Tiles {
    fn size(&self) -> UVec2 {
        UVec2::new(self.width() as u32, self.height() as u32)
    }

    fn tile(&self, cell: Cell) -> Tile {
        self[cell]
    }
}
