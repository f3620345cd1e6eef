//! Where the two sides meet: every position that any lane has expanded, and a way back from it.
//!
//! Positions are known here by their keys alone. A meeting is therefore only a claim until its
//! moves have been played out.

use super::frontier::Haul;
use crate::{
    grid::Direction,
    sokoban::bitboard::{Push, Shards, Side, Spot, Terrain, Traveller},
};

/// A way to a position: an index into one side's links.
pub type Way = u32;

#[derive(Clone, Copy)]
pub enum Link {
    /// The side's first boxes, with the keeper on this spot.
    Root(u16),
    After(Way, Haul),
}

#[derive(Default)]
struct Half {
    links: Vec<Link>,
    ways: Shards<([u32; 2], Way)>,
}

#[derive(Default)]
pub struct Trail([Half; 2]);

fn halves(key: u64) -> [u32; 2] {
    [key as u32, (key >> 32) as u32]
}

impl Trail {
    #[inline]
    pub fn find(&self, side: Side, key: u64) -> Option<Way> {
        let ways = self.0[side as usize].ways.of(key);
        ways.find(key, |entry| entry.0 == halves(key)).map(|entry| entry.1)
    }

    /// The first way found to a position is the one kept.
    pub fn add(&mut self, side: Side, key: u64, link: Link) -> Way {
        self.find(side, key).unwrap_or_else(|| {
            let way = self.add_unlisted(side, link);
            let whole =
                |&([low, high], _): &([u32; 2], Way)| u64::from(high) << 32 | u64::from(low);
            self.0[side as usize].ways.of_mut(key).insert_unique(key, (halves(key), way), whole);
            way
        })
    }

    pub fn add_unlisted(&mut self, side: Side, link: Link) -> Way {
        let links = &mut self.0[side as usize].links;
        links.push(link);
        links.len() as Way - 1
    }

    /// The pushes of a solution that goes out by one way and comes home by the other.
    pub fn solution<const N: usize>(
        &self,
        terrain: &Terrain<N>,
        out: Way,
        home: Way,
    ) -> Option<Vec<Push>> {
        let mut pushes = self.steps(terrain, Side::Forward, out)?;
        let undone = |pull: Push| Push {
            from: terrain.layout.ahead(pull),
            direction: pull.direction.opposite(),
        };
        pushes.extend(self.steps(terrain, Side::Backward, home)?.into_iter().rev().map(undone));
        let (mut boxes, mut keeper) = (terrain.start(), terrain.layout.keeper);
        for &push in &pushes {
            (boxes, keeper) = terrain.after(Side::Forward, &boxes, push);
        }
        terrain.is_solved(&boxes, keeper).then_some(pushes)
    }

    fn steps<const N: usize>(
        &self,
        terrain: &Terrain<N>,
        side: Side,
        mut way: Way,
    ) -> Option<Vec<Push>> {
        let mut hauls = Vec::new();
        let mut keeper: Spot = loop {
            match self.0[side as usize].links[way as usize] {
                Link::Root(keeper) => break keeper.into(),
                Link::After(before, haul) => {
                    hauls.push(haul);
                    way = before;
                }
            }
        };
        let (mut boxes, mut steps) = (*terrain.targets(side.opposite()), Vec::new());
        let mut traveller = Traveller::default();
        for haul in hauls.into_iter().rev() {
            let end = keeper_after(terrain, side, haul.to(), haul.direction);
            let reach = terrain.reach(&boxes, keeper);
            steps.extend(traveller.route(
                terrain,
                side,
                &boxes,
                &reach,
                (haul.from(), haul.to(), Some(end)),
            )?);
            (boxes, keeper) = (boxes.without(haul.from()).with(haul.to()), end);
        }
        Some(steps)
    }

    pub fn memory(&self) -> usize {
        self.0.iter().map(|half| size_of_val(&half.links[..]) + half.ways.memory()).sum()
    }
}

/// Where the keeper stands once a box has moved in `direction` onto `to`.
pub fn keeper_after<const N: usize>(
    terrain: &Terrain<N>,
    side: Side,
    to: Spot,
    direction: Direction,
) -> Spot {
    terrain.layout.step(to, if side == Side::Forward { direction.opposite() } else { direction })
}
