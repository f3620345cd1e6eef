//! Finds a packing plan, by taking the solved level apart.
//!
//! Boxes are pulled off their goals, and one that reaches the spot where some box starts vanishes.
//! That leaves only the logic of the goal area to solve. Read backwards, the way found is a plan.

use super::{
    commons,
    frontier::{Frontier, Haul, Waiting},
    trail::keeper_after,
};
use crate::{
    search::Node,
    sokoban::{
        bitboard::{Bits, Distances, Prices, Side, Spot, State, States, Terrain, Traveller},
        deadlock::jam_at,
    },
};

struct Stage<const N: usize> {
    parent: Option<Node>,
    /// The starting spots that no box has vanished into yet.
    sinks: Bits<N>,
    weight: u32,
    /// The best score on the way here, and the cell that goes with it.
    best: u64,
    cell: usize,
}

pub struct Packing<const N: usize> {
    /// The side that this search runs on, which is opposite to the plan's.
    side: Side,
    /// Different variants break ties differently, and so give different plans.
    variant: u64,
    to_sinks: Distances,
    depths: Distances,
    prices: Prices,
    traveller: Traveller,
    states: States<N>,
    stages: Vec<Stage<N>>,
    frontier: Frontier<(usize, usize, usize)>,
    best: (u64, Node),
    done: bool,
    pub work: u64,
}

impl<const N: usize> Packing<N> {
    /// Begins a plan for a search on `side`.
    pub fn new(terrain: &Terrain<N>, side: Side, variant: u64) -> Self {
        let (layout, own) = (&terrain.layout, side.opposite());
        let mut packing = Self {
            side: own,
            variant,
            to_sinks: Distances::new(layout, own, layout.targets(own)),
            depths: Distances::to_nearest(layout, side, layout.targets(side)),
            prices: Prices::default(),
            traveller: Traveller::default(),
            states: States::default(),
            stages: Vec::new(),
            frontier: Frontier::new(),
            best: (u64::MAX, 0),
            done: false,
            work: 0,
        };
        for root in commons::roots(terrain, own).take(64) {
            packing.visit(terrain, root, *terrain.targets(own), None, 0);
        }
        packing
    }

    /// Tries one move. False once the plan is whole, or no move is left.
    pub fn step(&mut self, terrain: &Terrain<N>) -> bool {
        let next = self.frontier.turn().and_then(|cell| self.frontier.pop(cell));
        let Some(waiting) = next.filter(|_| !self.done) else { return false };
        let (parent, haul) = (waiting.parent(), waiting.haul());
        let (mut boxes, mut sinks) = (
            self.states.get(parent).boxes.without(haul.from()),
            self.stages[parent as usize].sinks,
        );
        // The mark on a move here means that its box vanishes.
        if waiting.on_trust() {
            sinks = sinks.without(haul.to());
        } else {
            boxes.insert(haul.to());
        }
        let reach =
            terrain.reach(&boxes, keeper_after(terrain, self.side, haul.to(), haul.direction));
        self.work += 2;
        self.visit(terrain, State::new(boxes, &reach), sinks, Some(parent), waiting.weight());
        true
    }

    /// The stages of the best plan so far, the solved level last.
    pub fn stages(&self, terrain: &Terrain<N>) -> Vec<Bits<N>> {
        if self.stages.is_empty() {
            return vec![*terrain.targets(self.side.opposite())];
        }
        let nodes =
            std::iter::successors(Some(self.best.1), |&node| self.stages[node as usize].parent);
        nodes.map(|node| self.states.get(node).boxes).collect()
    }

    fn score(&self, terrain: &Terrain<N>, boxes: &Bits<N>, sinks: &Bits<N>, regions: usize) -> u64 {
        let goals = terrain.targets(self.side.opposite());
        // The last boxes are those that start on goals, and all they need is to be back there.
        let (regions, home) = if sinks.within(goals) && !self.recycles() {
            (0, *boxes - *sinks)
        } else {
            (regions, *boxes & *goals)
        };
        let home = home.len();
        let plugs = (terrain.euler_number(&(terrain.floor - *boxes)) + 128).clamp(0, 255) as usize;
        [boxes.len(), regions, home, plugs]
            .iter()
            .fold(0, |score, &part| score << 8 | part.min(255) as u64)
            << 16
    }

    fn visit(
        &mut self,
        terrain: &Terrain<N>,
        state: State<N>,
        sinks: Bits<N>,
        parent: Option<Node>,
        weight: u32,
    ) {
        let (key, boxes) = (state.key(), state.boxes);
        if self.states.find(&state, key).is_some() {
            return;
        }
        let node = self.states.add(state, key);
        let regions = terrain.regions(terrain.floor - boxes).count();
        let score = self.score(terrain, &boxes, &sinks, regions);
        let (best, cell) = match parent.map(|parent| &self.stages[parent as usize]) {
            Some(parent) if parent.best <= score => (parent.best, parent.cell),
            _ => {
                let home = (boxes & *terrain.targets(self.side.opposite())).len();
                (score, self.frontier.cell((boxes.len(), home, regions)))
            }
        };
        self.stages.push(Stage { parent, sinks, weight, best, cell });
        self.done = boxes.within(&sinks)
            && (boxes.is_empty()
                || !self.recycles() && sinks.within(terrain.targets(self.side.opposite())));
        if score < self.best.0 || self.done {
            (self.best, self.frontier.favourite) = ((score, node), cell);
        }
        self.expand(terrain, node, regions, score);
    }

    /// Whether the boxes that start on goals are taken off too, into sinks already used.
    fn recycles(&self) -> bool {
        self.variant & 1 == 1
    }

    /// Only the sinks further from the goals may be used: near ones would hide the need to park.
    fn open_sinks(&self, sinks: &Bits<N>) -> Bits<N> {
        let depth = |spot| self.depths.nearest(spot).unwrap_or(0);
        let mut depths: Vec<u16> = sinks.iter().map(depth).filter(|&depth| depth > 0).collect();
        depths.sort_unstable();
        let rank = if self.variant & 2 == 0 { depths.len() / 2 } else { 0 };
        let least = depths.get(rank).copied().unwrap_or(u16::MAX);
        sinks.iter().filter(|&spot| depth(spot) >= least).collect()
    }

    fn expand(&mut self, terrain: &Terrain<N>, node: Node, regions: usize, score: u64) {
        let (State { boxes, keeper }, side) = (*self.states.get(node), self.side);
        let Stage { sinks, weight, cell, .. } = self.stages[node as usize];
        // A used sink counts as holding a box, so that the matching leaves it alone.
        let used = *terrain.targets(side) - sinks;
        let spare = self.recycles() && sinks.within(terrain.targets(side.opposite()));
        let Some(assignment) = (if spare {
            Some(Vec::new())
        } else {
            self.to_sinks.assign_beside(boxes.iter(), &used)
        }) else {
            return;
        };
        self.work += 10 + (boxes.len() * boxes.len() / 8) as u64;
        let (reach, open_sinks) =
            (terrain.reach(&boxes, keeper), self.open_sinks(if spare { &used } else { &sinks }));
        let mut moves: Vec<(u64, Haul, bool)> = Vec::new();
        for from in terrain.movable(side, &boxes, &reach).iter() {
            let rest = boxes.without(from);
            let room = terrain.flood(reach, &(terrain.floor - rest));
            let others = regions - terrain.regions(room.without(from)).count();
            if !spare {
                self.prices.lift(&self.to_sinks, &assignment, from);
            }
            let (mut traveller, mut stops) = (std::mem::take(&mut self.traveller), Vec::new());
            let mut exit: Option<(u16, Haul)> = None;
            traveller.travel(terrain, side, from, &reach, &room, |stop| {
                let (haul, moved) = (Haul::new(from, stop.to, stop.direction), rest.with(stop.to));
                let depth = self.depths.nearest(stop.to).unwrap_or(0);
                if open_sinks.has(stop.to)
                    && (spare || self.prices.can_take(&self.to_sinks, stop.to))
                {
                    exit = exit.max(Some((depth, haul)));
                } else if exit.is_none() && jam_at(terrain, side, moved, stop.to).is_none() {
                    let score = self.score(terrain, &moved, &sinks, others + stop.pieces as usize);
                    stops.push((score + u64::from(1000 - depth.min(1000)), haul, false));
                }
                true
            });
            self.work += 4 + stops.len() as u64 + room.len() as u64 / 4;
            self.traveller = traveller;
            match exit {
                Some((_, haul)) => {
                    let tie = self.tie_break(from)
                        + if sinks.has(from) && !self.recycles() { 1 << 32 } else { 0 };
                    moves.push((
                        self.score(terrain, &rest, &sinks.without(haul.to()), others + 1) + tie,
                        haul,
                        true,
                    ));
                }
                None => moves.append(&mut stops),
            }
        }
        let advised = moves.iter().min().copied().filter(|best| best.0 < score);
        for choice @ (score, haul, vanishes) in moves {
            let weight = weight + u32::from(Some(choice) != advised);
            self.frontier.push(cell, Waiting::new(weight, score, node, haul, vanishes));
        }
    }

    /// The box nearest the way out leaves first, so that the plan fills the far goals first.
    fn tie_break(&self, from: Spot) -> u64 {
        let noise = if self.variant < 4 {
            0
        } else {
            Bits::<1>::EMPTY.hash_with(self.variant << 16 | from as u64) % 8
        };
        u64::from(self.to_sinks.nearest(from).unwrap_or(0)) + noise
    }
}
