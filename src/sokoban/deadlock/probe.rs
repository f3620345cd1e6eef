//! A small search that tries to open a corral with only the boxes round it on the board.
//!
//! Taking boxes away only makes a level easier. So if this search runs out of positions, the real
//! one is dead. If it runs out of time, that proves nothing.

use std::{cmp::Reverse, collections::BinaryHeap};

use hashbrown::HashSet;

use super::{
    corral, frozen,
    patterns::{Pattern, Patterns},
};
use crate::{
    grid::Direction,
    sokoban::bitboard::{Bits, Push, Side, State, Terrain},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Dead,
    Opens,
    Unknown,
}

#[derive(Default)]
pub struct Probe<const N: usize> {
    seen: HashSet<State<N>>,
    positions: Vec<(Bits<N>, Bits<N>)>,
    /// Fewest boxes first, then least floor sealed off, then newest.
    queue: BinaryHeap<(Reverse<(usize, usize)>, usize)>,
    pub work: u64,
}

/// The boxes that fence `area` in, and those that touch them.
pub fn boxes_round<const N: usize>(
    terrain: &Terrain<N>,
    boxes: &Bits<N>,
    area: &Bits<N>,
) -> Bits<N> {
    terrain.around(&(terrain.around(area) & *boxes)) & *boxes
}

impl<const N: usize> Probe<N> {
    pub fn run(
        &mut self,
        terrain: &Terrain<N>,
        side: Side,
        patterns: &Patterns<N>,
        (boxes, reach): (Bits<N>, Bits<N>),
        limit: usize,
    ) -> Finding {
        self.seen.clear();
        self.positions.clear();
        self.queue.clear();
        if self.offer(terrain, side, boxes, reach) {
            return Finding::Opens;
        }
        while let Some((_, index)) = self.queue.pop() {
            let (boxes, reach) = self.positions[index];
            let fence = (side == Side::Forward)
                .then(|| corral::urgent_fence(terrain, &boxes, &reach, &Bits::EMPTY));
            let allowed = fence.flatten().unwrap_or(boxes);
            let each_way = terrain.movable_each_way(side, &boxes, &reach);
            self.work += 4;
            for (direction, movable) in Direction::ALL.into_iter().zip(each_way) {
                for from in (movable & allowed).iter() {
                    let push = Push { from, direction };
                    let (to, (boxes, keeper)) =
                        (terrain.layout.ahead(push), terrain.after(side, &boxes, push));
                    self.work += 3;
                    if self.positions.len() > limit {
                        return Finding::Unknown;
                    }
                    if frozen::jam_at(terrain, side, boxes, to).is_some() {
                        continue;
                    }
                    let reach = terrain.reach_after(&boxes, keeper, to, &reach);
                    if patterns.find(&boxes, to, &reach).is_none()
                        && self.offer(terrain, side, boxes, reach)
                    {
                        return Finding::Opens;
                    }
                }
            }
        }
        Finding::Dead
    }

    /// Queues a position without the boxes that have got clear. True if nothing is left to prove.
    fn offer(&mut self, terrain: &Terrain<N>, side: Side, all: Bits<N>, reach: Bits<N>) -> bool {
        let sealed = terrain.floor - all - reach;
        let boxes = boxes_round(terrain, &all, &sealed);
        if boxes.within(terrain.targets(side)) {
            return true;
        }
        let reach =
            if boxes == all { reach } else { terrain.flood(reach, &(terrain.floor - boxes)) };
        if self.seen.insert(State::new(boxes, &reach)) {
            self.queue.push((Reverse((boxes.len(), sealed.len())), self.positions.len()));
            self.positions.push((boxes, reach));
        }
        false
    }

    /// Leaves out of a dead position every box that the proof can do without.
    pub fn shrink(
        &mut self,
        terrain: &Terrain<N>,
        side: Side,
        patterns: &Patterns<N>,
        (mut boxes, mut keeper): (Bits<N>, Bits<N>),
        limit: usize,
    ) -> Pattern<N> {
        let limit = limit.min(2 * self.positions.len() + 20);
        let until = self.work + 100_000 / N as u64;
        for spot in boxes.iter() {
            if self.work > until {
                break;
            }
            let fewer = boxes.without(spot);
            let reach = terrain.flood(keeper, &(terrain.floor - fewer));
            self.work += 2;
            if self.run(terrain, side, patterns, (fewer, reach), limit) == Finding::Dead {
                (boxes, keeper) = (fewer, reach);
            }
        }
        Pattern { boxes, keeper }
    }
}
