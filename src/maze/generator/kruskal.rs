use rand::seq::SliceRandom;

use super::{
    Builder,
    site::{Held, Site},
};
use crate::{
    grid::Direction,
    maze::{Act, Tile},
};

/// Goes through the walls in random order, and opens each whose two rooms are not yet connected.
pub struct Kruskal {
    walls: std::vec::IntoIter<Held>,
    /// A union-find forest over the rooms.
    leaders: Vec<u32>,
}

impl Kruskal {
    pub fn new(site: &mut Site) -> Self {
        let mut walls = Vec::with_capacity(2 * site.room_count());
        for room in site.rooms() {
            let ways = [Direction::Right, Direction::Down].into_iter();
            walls.extend(ways.filter_map(|way| site.beyond(room, way).map(|_| room.step(way))));
        }
        walls.shuffle(&mut site.random);
        let walls: Vec<Held> = walls.into_iter().map(|it| site.hold(it, 0, Tile::WALL)).collect();
        Self { walls: walls.into_iter(), leaders: (0..site.room_count() as u32).collect() }
    }

    fn leader_of(&mut self, mut room: usize) -> usize {
        while self.leaders[room] as usize != room {
            self.leaders[room] = self.leaders[self.leaders[room] as usize];
            room = self.leaders[room] as usize;
        }
        room
    }
}

impl Builder for Kruskal {
    fn step(&mut self, site: &mut Site) -> bool {
        let Some(wall) = self.walls.next() else { return false };
        let way = if wall.cell.row % 2 == 1 { Direction::Right } else { Direction::Down };
        let rooms = [wall.cell.step(way), wall.cell.step(way.opposite())];
        let [one, other] = rooms.map(|room| self.leader_of(site.number_of(room)));
        if one == other {
            site.begin(Act::Pop);
            site.release(wall, Tile::WALL);
        } else {
            self.leaders[one.max(other)] = one.min(other) as u32;
            site.begin(Act::Join);
            site.release(wall, Tile::OPEN);
            rooms.into_iter().for_each(|room| site.paint(room, Tile::OPEN));
        }
        true
    }
}
