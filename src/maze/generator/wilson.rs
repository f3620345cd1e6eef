use fixedbitset::FixedBitSet;

use super::{
    Builder,
    site::{Held, Site},
};
use crate::maze::{Act, Tile};

/// Walks at random from a room outside the maze, erasing each loop, until it meets the maze.
pub struct Wilson {
    walk: Vec<Held>,
    joined: FixedBitSet,
    /// Every room before this one is part of the maze.
    next_start: usize,
}

impl Wilson {
    pub fn new(site: &mut Site) -> Self {
        // Any first room gives the same odds, and the middle one is the quickest to find.
        let middle = site.rows / 2 * site.columns + site.columns / 2;
        let mut joined = FixedBitSet::with_capacity(site.room_count());
        joined.insert(middle);
        site.paint(site.room(middle), Tile::OPEN);
        Self { walk: Vec::new(), joined, next_start: 0 }
    }

    fn start_walk(&mut self, site: &mut Site) -> bool {
        let outside = (self.next_start..site.room_count()).find(|&it| !self.joined.contains(it));
        let Some(number) = outside else { return false };
        self.next_start = number;
        site.begin(Act::Start);
        site.push_room(&mut self.walk, site.room(number), None);
        true
    }
}

impl Builder for Wilson {
    fn step(&mut self, site: &mut Site) -> bool {
        let Some(&top) = self.walk.last() else { return self.start_walk(site) };
        let Some((way, room)) = site.pick_neighbour(top.cell, |_, _, _| true) else { return false };
        if self.joined.contains(site.number_of(room)) {
            site.begin(Act::Join);
            while let Some(last) = self.walk.last() {
                self.joined.insert(site.number_of(last.cell));
                site.pop_room(&mut self.walk, Tile::OPEN);
            }
            site.paint(top.cell.step(way), Tile::OPEN);
        } else if site.is_wall(room) {
            site.begin(Act::Push);
            site.push_room(&mut self.walk, room, Some(way));
        } else {
            site.begin(Act::Pop);
            while self.walk.last().is_some_and(|last| last.cell != room) {
                site.pop_room(&mut self.walk, Tile::WALL);
            }
        }
        true
    }
}
