use super::{
    Builder,
    site::{Held, Site},
};
use crate::maze::{Act, Tile};

/// Digs into a random room that is still solid, and backs up where there is none.
pub struct Backtracker {
    stack: Vec<Held>,
}

impl Backtracker {
    pub fn new(site: &mut Site) -> Self {
        let mut stack = Vec::new();
        site.push_room(&mut stack, site.room(0), None);
        Self { stack }
    }
}

impl Builder for Backtracker {
    fn step(&mut self, site: &mut Site) -> bool {
        let Some(top) = self.stack.last() else { return false };
        if let Some((way, room)) = site.pick_neighbour(top.cell, |site, _, room| site.is_wall(room))
        {
            site.begin(Act::Push);
            site.push_room(&mut self.stack, room, Some(way));
        } else {
            site.begin(Act::Pop);
            site.pop_room(&mut self.stack, Tile::OPEN);
        }
        true
    }
}
