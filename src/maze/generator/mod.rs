//! Seeded maze generators. Rooms lie on odd rows and columns, with a wall tile between each two.

mod backtracker;
mod division;
mod kruskal;
mod prim;
mod site;
mod wilson;

use rand::seq::SliceRandom;

use super::{Act, MAX_SIDE, Maze, Tile, Timeline};
use crate::grid::{Cell, Direction};
use site::Site;

/// The fewest tiles a generated maze may have on a side.
pub const MIN_SIDE: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Generator {
    /// A random depth-first search: long, winding corridors
    #[default]
    #[value(alias = "dfs", alias = "recursive-backtracker")]
    Backtracker,
    /// Grows from one room: many short dead ends
    Prim,
    /// Joins random patches until one is left
    Kruskal,
    /// Random walks with their loops erased: every maze is equally likely
    Wilson,
    /// Splits chambers with long straight walls
    #[value(alias = "recursive-division")]
    Division,
}

impl Generator {
    pub const ALL: [Self; 5] =
        [Self::Backtracker, Self::Prim, Self::Kruskal, Self::Wilson, Self::Division];

    pub fn name(self) -> &'static str {
        ["Backtracker", "Prim", "Kruskal", "Wilson", "Division"][self as usize]
    }
}

/// The same recipe makes the same maze on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub generator: Generator,
    /// In tiles, walls included. An even size thickens the right or bottom wall.
    pub width: usize,
    pub height: usize,
    /// The percentage of dead ends that are opened into loops.
    pub loops: u8,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSize {
    #[error("a maze needs at least {MIN_SIDE}x{MIN_SIDE} tiles")]
    TooSmall,
    #[error("that is larger than the limit of {MAX_SIDE}x{MAX_SIDE} tiles")]
    TooLarge,
}

trait Builder: Send {
    /// Does one step, or says that none is left.
    fn step(&mut self, site: &mut Site) -> bool;
}

/// A maze being made, a slice at a time.
pub struct Generation {
    recipe: Recipe,
    site: Site,
    builder: Option<Box<dyn Builder>>,
}

impl Generation {
    /// If `filmed`, every step is kept in a timeline.
    pub fn new(recipe: Recipe, filmed: bool) -> Result<Self, BadSize> {
        if recipe.width.max(recipe.height) > MAX_SIDE {
            return Err(BadSize::TooLarge);
        }
        if recipe.width.min(recipe.height) < MIN_SIDE {
            return Err(BadSize::TooSmall);
        }
        let mut site = Site::new(recipe, filmed);
        site.begin(Act::Start);
        let builder: Box<dyn Builder> = match recipe.generator {
            Generator::Backtracker => Box::new(backtracker::Backtracker::new(&mut site)),
            Generator::Prim => Box::new(prim::Prim::new(&mut site)),
            Generator::Kruskal => Box::new(kruskal::Kruskal::new(&mut site)),
            Generator::Wilson => Box::new(wilson::Wilson::new(&mut site)),
            Generator::Division => Box::new(division::Division::new(&mut site)),
        };
        Ok(Self { recipe, site, builder: Some(builder) })
    }

    /// Does up to `steps` steps, and says whether more are to come.
    pub fn advance(&mut self, steps: usize) -> bool {
        self.builder.take_if(|builder| !(0..steps).all(|_| builder.step(&mut self.site)));
        self.builder.is_some()
    }

    /// Does whatever is left. The timeline, if filmed, is at its first step.
    pub fn finish(mut self) -> (Maze, Option<Timeline>) {
        self.advance(usize::MAX);
        open_loops(&mut self.site, self.recipe.loops);
        let exit = self.site.last_room();
        let (walls, film) = self.site.finish();
        let title = format!("{} maze {}", self.recipe.generator.name(), self.recipe.seed);
        (Maze { title, ..Maze::untitled(walls, Cell::new(1, 1), vec![exit]) }, film)
    }
}

pub fn generate(recipe: Recipe) -> Result<Maze, BadSize> {
    Ok(Generation::new(recipe, false)?.finish().0)
}

fn open_loops(site: &mut Site, percent: u8) {
    if percent == 0 {
        return;
    }
    let is_dead_end = |site: &Site, room: Cell| {
        room.neighbours().into_iter().filter(|&tile| !site.is_wall(tile)).count() == 1
    };
    let mut dead_ends: Vec<Cell> = site.rooms().filter(|&room| is_dead_end(site, room)).collect();
    dead_ends.shuffle(&mut site.random);
    dead_ends.truncate((dead_ends.len() * usize::from(percent)).div_ceil(100));
    for room in dead_ends {
        let walled = |site: &Site, way: Direction, _| site.is_wall(room.step(way));
        if is_dead_end(site, room)
            && let Some((way, _)) = site.pick_neighbour(room, walled)
        {
            site.begin(Act::Loop);
            site.paint(room.step(way), Tile::OPEN);
        }
    }
}
