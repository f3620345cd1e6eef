//! The break point: a doorway with every box on one side and every goal on the other.

use crate::{
    grid::Direction,
    sokoban::bitboard::{Bits, Side, Spot, Terrain},
};

pub struct BreakPoint<const N: usize> {
    pub spot: Spot,
    /// The floor on the goals' side.
    pub goal_room: Bits<N>,
}

impl<const N: usize> BreakPoint<N> {
    /// Along a corridor several spots qualify. This is the one nearest the goals.
    pub fn find(terrain: &Terrain<N>) -> Option<Self> {
        let (layout, boxes, goals) =
            (&terrain.layout, terrain.start(), *terrain.targets(Side::Forward));
        let walled = |spot, way: Direction| {
            !layout.is_floor(layout.step(spot, way))
                && !layout.is_floor(layout.step(spot, way.opposite()))
        };
        // Every break point lies on every way from a goal to a box, so one way is enough to look at.
        let mut walker = crate::sokoban::bitboard::Walker::default();
        let (mut spot, any_box) = (goals.first()?, boxes.first()?);
        walker.explore(layout, any_box, Some(spot), |spot| layout.is_floor(spot));
        for steps in (0..walker.steps_to(spot)?).rev().take(65_536 / N) {
            let behind = spot;
            let next = Direction::ALL.map(|way| layout.step(spot, way));
            spot = next.into_iter().find(|&next| walker.steps_to(next) == Some(steps))?;
            if (walled(spot, Direction::Up) || walled(spot, Direction::Left))
                && !(boxes | goals).has(spot)
            {
                let goal_room = terrain.reach(&Bits::only(spot), behind);
                if goals.within(&goal_room) && !goal_room.meets(&boxes) {
                    return Some(Self { spot, goal_room });
                }
            }
        }
        None
    }
}
