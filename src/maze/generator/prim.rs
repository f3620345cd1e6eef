use fixedbitset::FixedBitSet;

use super::{
    Builder,
    site::{Held, Site},
};
use crate::{
    grid::{Cell, Direction},
    maze::{Act, Tile},
};

/// Joins a random room of the frontier to the maze, and adds its neighbours to the frontier.
pub struct Prim {
    frontier: Vec<Held>,
    joined: FixedBitSet,
}

impl Prim {
    pub fn new(site: &mut Site) -> Self {
        let joined = FixedBitSet::with_capacity(site.room_count());
        let mut prim = Self { frontier: Vec::new(), joined };
        let first = site.below(site.room_count());
        site.paint(site.room(first), Tile::OPEN);
        prim.spread_from(site, site.room(first));
        prim
    }

    fn spread_from(&mut self, site: &mut Site, room: Cell) {
        self.joined.insert(site.number_of(room));
        for way in Direction::ALL {
            if let Some(next) = site.beyond(room, way).filter(|&next| site.is_wall(next)) {
                self.frontier.push(site.hold(next, 0, Tile::held(None, 0, false)));
            }
        }
    }
}

impl Builder for Prim {
    fn step(&mut self, site: &mut Site) -> bool {
        if self.frontier.is_empty() {
            return false;
        }
        let room = self.frontier.swap_remove(site.below(self.frontier.len()));
        site.begin(Act::Join);
        site.release(room, Tile::OPEN);
        let is_joined = |site: &Site, _, next| self.joined.contains(site.number_of(next));
        if let Some((way, _)) = site.pick_neighbour(room.cell, is_joined) {
            site.paint(room.cell.step(way), Tile::OPEN);
        }
        self.spread_from(site, room.cell);
        true
    }
}
