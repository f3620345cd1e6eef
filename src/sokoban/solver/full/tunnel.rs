//! Two lanes that dig toward each other, from both ends of a level, in turn.
//!
//! The hard parts of a level are mostly at its two ends. The leading lane begins by undoing the
//! knots at its own. From then on each lane follows its own route again, and searches on from there
//! for the far end of the other's. When the gap stops closing, both begin afresh with more patience.

use std::sync::{Arc, Mutex};

use super::{
    commons::Commons,
    explorer::{Explorer, Route},
    guide::Guide,
    recipe::TunnelRecipe,
    series::{Ending, Series, with_slack},
    unpacking::Unpacking,
};
use crate::{
    search::{Node, lock},
    sokoban::{
        bitboard::{Side, Terrain},
        solver::{
            schedule::{Lane, Verdict},
            watch::{Lineage, Log},
        },
    },
};

/// In the first attempt, a turn ends after this much work with no gain.
const PATIENCE: u64 = 25_000;
/// An attempt ends after this many turns that bring the ends no closer.
const IDLE_TURNS: u32 = 2;
/// The least work that a lane counts for waiting, so that it lets the others go first.
const WAITING: u64 = 500;

/// One attempt to meet.
#[derive(Clone)]
struct Tunnel<const N: usize> {
    attempt: usize,
    turn: Side,
    routes: [Option<Route<N>>; 2],
    /// The fewest boxes by which the ends have differed, and the turns since.
    gap: usize,
    idle_turns: u32,
}

impl<const N: usize> Tunnel<N> {
    fn new(attempt: usize, leader: Side) -> Self {
        Self { attempt, turn: leader, routes: [None, None], gap: usize::MAX, idle_turns: 0 }
    }

    /// Ends a turn. It has no route if the other's end is out of its boxes' reach.
    fn hand_over(&mut self, route: Option<Route<N>>, leader: Side) {
        let is_hopeless = route.is_none();
        self.routes[self.turn as usize] = route;
        self.turn = self.turn.opposite();
        if let [Some(one), Some(other)] = &self.routes {
            let gap = (one.end - other.end).len();
            self.idle_turns = if gap < self.gap { 0 } else { self.idle_turns + 1 };
            self.gap = self.gap.min(gap);
        }
        if is_hopeless || self.idle_turns == IDLE_TURNS {
            *self = Self::new(self.attempt + 1, leader);
        }
    }
}

pub struct Digger<const N: usize> {
    recipe: &'static TunnelRecipe,
    tunnel: Arc<Mutex<Tunnel<N>>>,
    series: Series<N>,
    patience: u64,
    /// The work at which its turn ends, unless it gains something first.
    turn_ends: u64,
}

impl<const N: usize> Digger<N> {
    /// The leader, and the lane that comes to meet it.
    pub fn pair(commons: &Arc<Commons<N>>, recipe: &'static TunnelRecipe) -> [Self; 2] {
        let tunnel = Arc::new(Mutex::new(Tunnel::new(0, recipe.leader)));
        [recipe.leader, recipe.leader.opposite()].map(|side| Self {
            recipe,
            tunnel: tunnel.clone(),
            series: Series::new(commons.clone(), side),
            patience: 0,
            turn_ends: 0,
        })
    }

    pub fn side(&self) -> Side {
        self.series.side
    }

    /// False if it is the other's turn.
    fn begin_turn(&mut self, log: &mut Log) -> bool {
        let side = self.side();
        if lock(&self.tunnel).turn != side {
            return false;
        }
        // A copy, so that the waiting lane is not locked out during the set-up.
        let tunnel = lock(&self.tunnel).clone();
        let (terrain, loosening) = (&*self.series.commons.terrain, self.recipe.loosening);
        let (style, guide, targets) = match &tunnel.routes[side.opposite() as usize] {
            Some(Route { end, .. }) => {
                (self.recipe.meeting, Guide::Fill(Unpacking::new(terrain, side, *end)), *end)
            }
            None => {
                let guide = Guide::Leave(*terrain.targets(side.opposite()));
                (loosening[tunnel.attempt % loosening.len()], guide, *terrain.targets(side))
            }
        };
        let explorer = self.series.begin(style, guide, &targets, log);
        tunnel.routes[side as usize].iter().for_each(|route| explorer.follow(route));
        self.patience = PATIENCE * Terrain::<N>::COST * (2 + tunnel.attempt as u64) / 2;
        self.turn_ends = log.work + self.patience;
        true
    }

    fn end_turn(&mut self) -> Option<Explorer<N>> {
        let explorer = self.series.end()?;
        lock(&self.tunnel).hand_over(explorer.best_route(), self.recipe.leader);
        Some(explorer)
    }

    fn best_score(&self) -> Option<u64> {
        self.series.explorer.as_ref()?.best_score()
    }
}

impl<const N: usize> Lane for Digger<N> {
    fn work(&mut self, until: u64, log: &mut Log) -> Option<Verdict> {
        if self.series.explorer.is_none() && !self.begin_turn(log) {
            log.work = until.max(log.work + WAITING);
            return None;
        }
        let before = self.best_score();
        let ending = self.series.explore(until, log);
        if self.best_score() != before {
            self.turn_ends = log.work + self.patience;
        }
        match ending {
            Some(Ending::Solved(pushes)) => return Some(Verdict::Found(pushes)),
            None if log.work < self.turn_ends => {}
            _ => drop(self.end_turn()),
        }
        None
    }

    fn lineage(&self, node: Node, most: usize) -> Option<Lineage> {
        self.series.lineage(node, most)
    }

    fn memory(&self) -> usize {
        with_slack(self.series.memory())
    }

    fn forget(&mut self) -> Option<Box<dyn Send>> {
        Some(Box::new(self.end_turn()))
    }

    fn shared_memory(&self) -> usize {
        with_slack(self.series.commons.memory())
    }
}
