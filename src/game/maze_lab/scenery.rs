//! How each tile of a lane is drawn.

use bevy::prelude::*;

use super::{Lane, Subject};
use crate::{
    game::{
        board::{self, Ground, Overlay, Scenery},
        theme::Ink,
    },
    grid::{Cell, Direction, Grid},
    maze::{Mark, Tile},
};

/// The stack, the queue or the route, thickened so that it shows when only some tiles are drawn.
pub struct Highlight {
    /// A block's side is two to this power.
    shift: u32,
    blocks: Grid<bool>,
    ink: Ink,
}

impl Highlight {
    fn new(size: UVec2, ink: Ink, cells: impl Iterator<Item = Cell>) -> Self {
        let shift = (size.max_element() / 256).max(2).next_power_of_two().ilog2();
        let size = (size >> shift) + 1;
        let blocks = Grid::filled(size.x as usize, size.y as usize, false);
        let mut highlight = Self { shift, blocks, ink };
        for cell in cells {
            let block = highlight.block_of(cell);
            highlight.blocks[block] = true;
        }
        highlight
    }

    pub fn of(lane: &Lane) -> Option<Self> {
        let is_needed = lane.look.sampled && !matches!(lane.subject, Subject::Generator(_));
        let timeline = lane.timeline().filter(|_| is_needed)?;
        let ink = if timeline.is_stack() { Ink::Keeper } else { Ink::Accent };
        Some(match lane.route().filter(|_| lane.is_over()) {
            Some(route) => Self::new(lane.size(), Ink::Accent, route.iter().copied()),
            None => Self::new(lane.size(), ink, timeline.held_sample()),
        })
    }

    #[inline]
    fn block_of(&self, cell: Cell) -> Cell {
        Cell { row: cell.row >> self.shift, col: cell.col >> self.shift }
    }
}

impl Scenery for Lane {
    fn size(&self) -> UVec2 {
        UVec2::new(self.maze.walls.width() as u32, self.maze.walls.height() as u32)
    }

    #[inline]
    fn tile(&self, cell: Cell) -> board::Tile {
        let tile = self.maze_tile(cell);
        if self.look.distant {
            return self.distant_tile(cell, tile);
        }
        let flag = self.exits.binary_search(&cell).is_ok()
            && (self.is_over() || !matches!(self.subject, Subject::Generator(_)));
        let floor = board::Tile { ground: Ground::Floor, flag, ..default() };
        match tile.mark() {
            _ if self.hides(cell) => board::Tile { flag, ..FOG },
            mark if self.look.numbers => {
                let overlay = match mark {
                    Mark::Wall => Overlay::wash(Ink::Shadow, 55),
                    Mark::Open => Overlay::wash(if flag { Ink::Home } else { Ink::Wall }, 25),
                    Mark::Held => Overlay::wash(Ink::Keeper, 45),
                    Mark::Done => Overlay::wash(Ink::Dead, 20),
                    Mark::Route => Overlay::wash(Ink::Home, 45),
                };
                board::Tile { overlay, flag: false, ..floor }
            }
            Mark::Wall => board::Tile { ground: Ground::Wall, ..default() },
            Mark::Open if flag => board::Tile { overlay: Overlay::wash(Ink::Home, 25), ..floor },
            _ => board::Tile { overlay: self.overlay(cell, tile), ..floor },
        }
    }
}

const FOG: board::Tile = board::Tile {
    ground: Ground::Outside,
    goal: false,
    flag: false,
    piece: board::Piece::None,
    overlay: Overlay {
        ink: Ink::Shadow,
        wash: 60,
        mark: board::Mark::None,
        links: 0,
        dotted: false,
        shade: 0,
    },
};

impl Lane {
    #[inline]
    pub(super) fn maze_tile(&self, cell: Cell) -> Tile {
        match self.timeline() {
            Some(timeline) => timeline.tiles()[cell],
            None => Tile::of_wall(self.maze.walls[cell]),
        }
    }

    #[inline]
    pub(super) fn hides(&self, cell: Cell) -> bool {
        self.look.fog && self.walk().is_some_and(|it| it.route().is_none() && !it.has_seen(cell))
    }

    fn overlay(&self, cell: Cell, tile: Tile) -> Overlay {
        let path = || Overlay { links: self.links(cell, tile), shade: tile.shade(), ..default() };
        match (tile.mark(), self.subject.walks()) {
            (Mark::Wall | Mark::Open, _) => Overlay::default(),
            (Mark::Route, _) => Overlay { ink: Ink::Home, wash: 22, ..path() },
            (Mark::Held, true) => path(),
            (Mark::Done, true) => {
                Overlay { mark: board::Mark::Cross, ..Overlay::wash(Ink::Dead, 18) }
            }
            (Mark::Held, false) => {
                Overlay { mark: board::Mark::Dot, ..Overlay::wash(Ink::Accent, 22) }
            }
            (Mark::Done, false) => wave(tile),
        }
    }

    /// The way back, and the way to each tile of the same path that leads back here.
    fn links(&self, cell: Cell, tile: Tile) -> u8 {
        let leads_here = |way: Direction| {
            let next = self.timeline().and_then(|timeline| timeline.tiles().get(cell.step(way)));
            next.is_some_and(|it| it.mark() == tile.mark() && it.link() == Some(way.opposite()))
        };
        let linked = |&way: &Direction| tile.link() == Some(way) || leads_here(way);
        Direction::ALL.into_iter().filter(linked).map(|way| 1 << way as u8).sum()
    }

    /// Flat colour only. Where tiles are skipped, walls are dimmed, since they would be noise.
    #[inline]
    fn distant_tile(&self, cell: Cell, tile: Tile) -> board::Tile {
        if self.hides(cell) {
            return FOG;
        }
        let ground =
            if tile == Tile::WALL && !self.look.sampled { Ground::Wall } else { Ground::Floor };
        let highlight = self.highlight.as_ref().filter(|it| it.blocks[it.block_of(cell)]);
        let overlay = match (tile.mark(), self.subject.walks()) {
            _ if let Some(highlight) = highlight => Overlay::wash(highlight.ink, 100),
            (Mark::Wall, _) if self.look.sampled => Overlay::wash(Ink::Wall, 12),
            (Mark::Wall | Mark::Open, _) => Overlay::default(),
            (Mark::Route, _) | (Mark::Held, false) => Overlay::wash(Ink::Accent, 100),
            (Mark::Held, true) => Overlay { links: 1, shade: tile.shade(), ..default() },
            (Mark::Done, true) => Overlay::wash(Ink::Dead, 28),
            (Mark::Done, false) => wave(tile),
        };
        board::Tile { ground, overlay, ..default() }
    }
}

/// A cell that a queue has finished with, in rings by its distance.
#[inline]
fn wave(tile: Tile) -> Overlay {
    Overlay::wash(if tile.is_from_exit() { Ink::Plan } else { Ink::Keeper }, 18 + tile.shade() / 9)
}
