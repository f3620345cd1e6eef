//! Finds a packing plan, by taking the solved level apart.
//!
//! Boxes are pulled off their goals, and one that reaches a *sink*, a spot where some box starts,
//! vanishes. That leaves only the logic of the goal area to solve. Read backwards, the way found
//! is a plan.

use super::{
    frontier::{Frontier, Haul, Waiting},
    trail::keeper_after,
};
use crate::{
    search::Node,
    sokoban::{
        bitboard::{Bits, Distances, Prices, Side::*, Spot, State, States, Terrain, Traveller},
        deadlock::jam_at,
    },
};

/// Ways to search, which give different plans. No one of them suits every level.
#[derive(Clone, Copy)]
struct Variant {
    /// Only the sinks further from the goals are open, as near ones can hide the need to park.
    far_sinks: bool,
    /// Getting boxes off the goals comes before keeping the floor in one piece.
    hasty: bool,
}

const VARIANTS: [Variant; 3] = [
    Variant { far_sinks: true, hasty: false },
    Variant { far_sinks: false, hasty: false },
    Variant { far_sinks: true, hasty: true },
];

#[derive(Clone, Copy)]
struct Stage<const N: usize> {
    parent: Option<Node>,
    /// The sinks that no box has vanished into yet.
    sinks: Bits<N>,
    /// The best score on the way here, and the cell that goes with it.
    best: u64,
    cell: usize,
}

pub struct Packing<const N: usize> {
    variant: Variant,
    to_sinks: Distances,
    to_goals: Distances,
    prices: Prices,
    traveller: Traveller,
    states: States<N>,
    stages: Vec<Stage<N>>,
    frontier: Frontier<(usize, usize, usize)>,
    best: Option<(u64, Node)>,
    whole: bool,
    pub work: u64,
}

impl<const N: usize> Packing<N> {
    /// Each `attempt` takes the next variant.
    pub fn new(terrain: &Terrain<N>, attempt: usize) -> Self {
        let layout = &terrain.layout;
        let mut packing = Self {
            variant: VARIANTS[attempt % VARIANTS.len()],
            to_sinks: Distances::new(layout, Backward, &layout.boxes),
            to_goals: Distances::to_nearest(layout, Forward, &layout.goals),
            prices: Prices::default(),
            traveller: Traveller::default(),
            states: States::default(),
            stages: Vec::new(),
            frontier: Frontier::new(),
            best: None,
            whole: false,
            work: 0,
        };
        for end in terrain.ends().take(16) {
            packing.visit(terrain, end, terrain.start(), None, 0);
        }
        packing
    }

    /// Tries one move. False once the plan is whole, or no move is left.
    pub fn step(&mut self, terrain: &Terrain<N>) -> bool {
        let next = self.frontier.turn().and_then(|cell| self.frontier.pop(cell));
        let Some(waiting) = next.filter(|_| !self.whole) else { return false };
        let (parent, haul, vanishes) = (waiting.parent(), waiting.haul(), waiting.marked());
        let (rest, sinks) = (
            self.states.get(parent).boxes.without(haul.from()),
            self.stages[parent as usize].sinks,
        );
        let (boxes, sinks) =
            if vanishes { (rest, sinks.without(haul.to())) } else { (rest.with(haul.to()), sinks) };
        let reach =
            terrain.reach(&boxes, keeper_after(terrain, Backward, haul.to(), haul.direction));
        self.work += 2;
        self.visit(terrain, State::new(boxes, &reach), sinks, Some(parent), waiting.weight());
        true
    }

    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// The stages of the best plan so far, the solved level last.
    pub fn stages(&self, terrain: &Terrain<N>) -> Vec<Bits<N>> {
        let Some((_, best)) = self.best else { return vec![*terrain.targets(Forward)] };
        let nodes = std::iter::successors(Some(best), |&node| self.stages[node as usize].parent);
        nodes.map(|node| self.states.get(node).boxes).collect()
    }

    pub fn memory(&self) -> usize {
        self.states.memory() + size_of_val(&self.stages[..]) + self.frontier.memory()
    }

    /// Leaves its lowest sixteen bits for breaking ties.
    fn score(&self, terrain: &Terrain<N>, boxes: &Bits<N>, sinks: &Bits<N>, regions: usize) -> u64 {
        let goals = terrain.targets(Forward);
        let (second, third) = if sinks.within(goals) {
            // The last boxes are those that start on goals, and all they need is to be back there.
            (0, (*boxes - *sinks).len())
        } else if self.variant.hasty {
            ((*boxes & *goals).len(), regions)
        } else {
            (regions, (*boxes & *goals).len())
        };
        let plugs = (terrain.euler_number(&(terrain.floor - *boxes)) + 128).max(0) as usize;
        let parts = [boxes.len(), second, third, plugs];
        parts.iter().fold(0, |score, &part| score << 8 | part.min(240) as u64) << 16
    }

    fn visit(
        &mut self,
        terrain: &Terrain<N>,
        state: State<N>,
        sinks: Bits<N>,
        parent: Option<Node>,
        weight: u32,
    ) {
        let (key, boxes, goals) = (state.key(), state.boxes, terrain.targets(Forward));
        if self.whole || self.states.find(&state, key).is_some() {
            return;
        }
        let node = self.states.add(state, key);
        let regions = terrain.regions(terrain.floor - boxes).count();
        let score = self.score(terrain, &boxes, &sinks, regions);
        let (best, cell) = match parent.map(|parent| &self.stages[parent as usize]) {
            Some(parent) if parent.best <= score => (parent.best, parent.cell),
            _ => (score, self.frontier.cell((boxes.len(), (boxes & *goals).len(), regions))),
        };
        self.stages.push(Stage { parent, sinks, best, cell });
        self.whole = boxes.is_empty() || boxes == sinks && sinks.within(goals);
        if self.whole || self.best.is_none_or(|(best, _)| score < best) {
            (self.best, self.frontier.favourite) = (Some((score, node)), cell);
        }
        let moves = self.moves(terrain, &state, &sinks, regions);
        let advised = moves.iter().min().copied().filter(|best| best.0 < score);
        for choice @ (score, haul, vanishes) in moves {
            let weight = weight + u32::from(Some(choice) != advised);
            self.frontier.push(cell, Waiting::new(weight, score, node, haul, vanishes));
        }
    }

    fn depth(&self, spot: Spot) -> u16 {
        self.to_goals.nearest(spot).unwrap_or(0)
    }

    fn open_sinks(&self, sinks: &Bits<N>) -> Bits<N> {
        let mut depths: Vec<u16> =
            sinks.iter().map(|spot| self.depth(spot)).filter(|&depth| depth > 0).collect();
        depths.sort_unstable();
        let least = depths.get(if self.variant.far_sinks { depths.len() / 2 } else { 0 });
        sinks.iter().filter(|&spot| least.is_some_and(|&least| self.depth(spot) >= least)).collect()
    }

    /// Each with its score, and whether its box vanishes. A box that can vanish has no other move.
    fn moves(
        &mut self,
        terrain: &Terrain<N>,
        state: &State<N>,
        sinks: &Bits<N>,
        regions: usize,
    ) -> Vec<(u64, Haul, bool)> {
        let (boxes, used, mut moves) = (state.boxes, terrain.start() - *sinks, Vec::new());
        let open_sinks = self.open_sinks(sinks);
        // The boxes that remain must still match the sinks that remain.
        self.work += 10 + (boxes.len().min(128).pow(2) / 8) as u64;
        let Some(assignment) = self.to_sinks.assign_beside(boxes.iter(), &used) else {
            return moves;
        };
        self.prices.study(&self.to_sinks, &assignment);
        let reach = terrain.reach(&boxes, state.keeper);
        let mut traveller = std::mem::take(&mut self.traveller);
        for from in terrain.movable(Backward, &boxes, &reach).iter().take(1024 / N) {
            let rest = boxes.without(from);
            let room = terrain.flood(reach, &(terrain.floor - rest));
            let others = regions - terrain.regions(room.without(from)).count();
            self.prices.lift(&self.to_sinks, from);
            let (mut stops, mut exit) = (Vec::new(), None);
            traveller.travel(terrain, Backward, from, &reach, &room, |stop| {
                let haul = Haul::new(from, stop.to, stop.direction);
                if open_sinks.has(stop.to) && self.prices.can_take(&self.to_sinks, stop.to) {
                    exit = exit.max(Some((self.depth(stop.to), haul)));
                }
                stops.push((haul, others + stop.pieces as usize));
                true
            });
            self.work += 4 + stops.len() as u64;
            if let Some((_, haul)) = exit {
                let score = self.score(terrain, &rest, &sinks.without(haul.to()), others + 1);
                moves.push((score + self.reluctance(from, sinks), haul, true));
                continue;
            }
            for (haul, regions) in stops {
                let moved = rest.with(haul.to());
                if jam_at(terrain, Backward, moved, haul.to()).is_none() {
                    let nearness = 1000_u64.saturating_sub(self.depth(haul.to()).into());
                    moves.push((
                        self.score(terrain, &moved, sinks, regions) + nearness,
                        haul,
                        false,
                    ));
                }
            }
        }
        self.traveller = traveller;
        moves
    }

    /// The box nearest a sink leaves first, so that the plan fills the far goals first.
    /// One that is where a box starts is best left alone.
    fn reluctance(&self, from: Spot, sinks: &Bits<N>) -> u64 {
        let in_place = u64::from(sinks.has(from)) << 32;
        u64::from(self.to_sinks.nearest(from).unwrap_or(0)) + in_place
    }
}
