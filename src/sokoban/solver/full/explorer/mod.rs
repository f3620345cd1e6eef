//! One feature-space search: pick a cell, try its lightest move, and file the moves that follow.

mod expansion;
mod routes;

pub use routes::Route;

use super::{
    children::Children,
    commons::{self, Commons},
    features::Features,
    frontier::{Frontier, Haul, Waiting},
    gauge::Gauge,
    novelty::Novelty,
    recipe::Style,
    trail::{self, Way},
};
use crate::{
    search::Node,
    sokoban::{
        bitboard::{Bits, Side, Spot, State, States, Terrain},
        deadlock::Judge,
        solver::watch::{Log, Subject},
    },
};

#[derive(Clone, Copy)]
struct Note {
    /// None for a root.
    came_by: Option<(Node, Haul)>,
    distance: u32,
    /// The best score on the way here, and the cell that its moves are filed in.
    best: u64,
    cell: u32,
}

pub struct Explorer<const N: usize> {
    side: Side,
    style: Style,
    /// Unless zero, it blurs the scores a little, so that a repeated search takes another course.
    noise: u32,
    gauge: Gauge<N>,
    /// Boxes may stop in here only to take a step of the plan.
    pub closed: Bits<N>,
    /// Nodes of this lane's earlier searches, which events number before these.
    first_node: Node,
    roots: Vec<Spot>,
    /// What is left of a route to follow from the last root, the last move first.
    ahead: Vec<Haul>,
    states: States<N>,
    notes: Vec<Note>,
    assignments: Vec<u16>,
    frontier: Frontier<Features>,
    novelty: Novelty<N>,
    children: Children<N>,
    /// For each node that the trail has been told of, the way there.
    ways: Vec<Way>,
    /// Children not yet looked for on the other side of the trail.
    unchecked: Vec<(u64, Node, Haul)>,
    best: Option<(u64, Node)>,
}

impl<const N: usize> Explorer<N> {
    pub fn new(
        commons: &Commons<N>,
        side: Side,
        style: Style,
        gauge: Gauge<N>,
        first_node: Node,
        noise: u32,
    ) -> Self {
        Self {
            roots: commons::roots(&commons.terrain, side).map(|root| root.keeper).collect(),
            ahead: Vec::new(),
            side,
            style,
            noise,
            gauge,
            closed: Bits::EMPTY,
            first_node,
            states: States::default(),
            notes: Vec::new(),
            assignments: Vec::new(),
            frontier: Frontier::new(),
            novelty: Novelty::new(commons.corners()),
            children: Children::default(),
            ways: Vec::new(),
            unchecked: Vec::new(),
            best: None,
        }
    }

    pub fn nodes(&self) -> Node {
        self.first_node + self.notes.len() as Node
    }

    /// Whether every move it has generated is tried or still waiting.
    pub fn is_thorough(&self) -> bool {
        !self.frontier.trimmed && !self.children.cut_short
    }

    pub fn best_score(&self) -> Option<u64> {
        self.best.map(|(score, _)| score)
    }

    /// Visits one position, or finds that a move was not worth it. False if no move is left.
    pub fn step(&mut self, terrain: &Terrain<N>, judge: &mut Judge<N>, log: &mut Log) -> bool {
        if let Some(keeper) = self.roots.pop() {
            if self.visit_root(terrain, judge, log, keeper).is_none() && self.roots.is_empty() {
                self.ahead.clear();
            }
            return true;
        }
        if let Some(haul) = self.ahead.pop() {
            if self.visit(terrain, judge, log, self.notes.len() as Node - 1, haul).is_none() {
                self.ahead.clear();
            }
            return true;
        }
        let Some(cell) = self.frontier.turn() else { return false };
        // Repeats and dead ends cost a cell no turn, within reason.
        for _ in 0..16 {
            let Some(waiting) = self.frontier.pop(cell) else { break };
            if self.try_move(terrain, judge, log, cell, waiting).is_some() {
                break;
            }
        }
        true
    }

    fn visit_root(
        &mut self,
        terrain: &Terrain<N>,
        judge: &mut Judge<N>,
        log: &mut Log,
        keeper: Spot,
    ) -> Option<()> {
        let (side, layout) = (self.side, &terrain.layout);
        let boxes = *terrain.targets(side.opposite());
        let (reach, state) = (terrain.reach(&boxes, keeper), State { boxes, keeper });
        log.work += (10 + boxes.len() as u64) * Terrain::<N>::COST;
        if let Err(fault) = judge.examine(terrain, &boxes, &reach) {
            log.cut(Subject { layout, node: None, parent: None, boxes: &boxes, keeper }, &fault);
            return None;
        }
        let (mut assignment, distance) = self.gauge.assign(&boxes)?;
        self.assignments.append(&mut assignment);
        let node = if self.starts_afresh(terrain) {
            self.states.add_unlisted(state)
        } else {
            self.states.add(state, state.key())
        };
        self.notes.push(Note { came_by: None, distance, best: u64::MAX, cell: 0 });
        self.enter(terrain, log, judge, node, (&reach, keeper), boxes);
        Some(())
    }

    /// Whether the way to win may lead back to the root, which must then count as new.
    fn starts_afresh(&self, terrain: &Terrain<N>) -> bool {
        terrain.layout.needs_push && self.side == Side::Forward
    }

    fn try_move(
        &mut self,
        terrain: &Terrain<N>,
        judge: &mut Judge<N>,
        log: &mut Log,
        cell: usize,
        waiting: Waiting,
    ) -> Option<()> {
        let (parent, haul) = (waiting.parent(), waiting.haul());
        let State { boxes, keeper } = *self.states.get(parent);
        log.work += 2 * Terrain::<N>::COST;
        if haul == Haul::UNLISTED {
            let reach = terrain.reach(&boxes, keeper);
            let worth_moving = judge.study(terrain, &boxes, &reach).ok()?;
            let movers = terrain.movable(self.side, &boxes, &reach) & worth_moving;
            let features = self.measure(terrain, parent, &reach);
            self.file_moves(terrain, log, judge, (parent, keeper), &features, &movers);
            return Some(());
        }
        // A move weighed by novelty may have grown familiar while it waited.
        if waiting.marked() {
            let moved = boxes.without(haul.from()).with(haul.to());
            let weight = self.novelty.familiarity(cell, &moved, haul);
            if weight > waiting.weight() {
                self.frontier.push(cell, Waiting::new(weight, waiting.score(), parent, haul, true));
                return None;
            }
        }
        self.visit(terrain, judge, log, parent, haul)
    }

    /// None if the move leads to a position that is dead or known.
    fn visit(
        &mut self,
        terrain: &Terrain<N>,
        judge: &mut Judge<N>,
        log: &mut Log,
        parent: Node,
        haul: Haul,
    ) -> Option<()> {
        let boxes = self.states.get(parent).boxes.without(haul.from()).with(haul.to());
        let keeper = trail::keeper_after(terrain, self.side, haul.to(), haul.direction);
        let reach = terrain.reach(&boxes, keeper);
        let state = State::new(boxes, &reach);
        let key = state.key();
        let subject = Subject {
            layout: &terrain.layout,
            node: None,
            parent: Some(self.first_node + parent),
            boxes: &boxes,
            keeper,
        };
        if let Some(node) = self.states.find(&state, key) {
            log.repeated(Subject { node: Some(self.first_node + node), ..subject });
            return None;
        }
        log.work += 6 * Terrain::<N>::COST;
        // Patterns may have been learned since the move was filed.
        let verdict = judge.glance(terrain, &boxes, haul.to(), &reach);
        let worth_moving = match verdict.and_then(|()| judge.study(terrain, &boxes, &reach)) {
            Ok(boxes) => boxes,
            Err(fault) => {
                log.cut(subject, &fault);
                return None;
            }
        };
        let start = parent as usize * self.gauge.assigned();
        let change = self.gauge.reassign(&mut self.assignments, start, haul.from(), haul.to())?;
        let before = self.notes[parent as usize];
        let distance = before.distance.saturating_add_signed(change);
        let node = self.states.add(state, key);
        self.notes.push(Note { came_by: Some((parent, haul)), distance, ..before });
        self.enter(terrain, log, judge, node, (&reach, keeper), worth_moving);
        Some(())
    }

    pub fn memory(&self) -> usize {
        self.states.memory()
            + self.notes.len() * (size_of::<Note>() + size_of::<Way>())
            + size_of_val(&self.assignments[..])
            + self.frontier.memory()
            + self.novelty.memory
            + self.gauge.guide.memory()
    }
}
