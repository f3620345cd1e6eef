//! One feature-space search: pick a cell, try its lightest move, and file the moves that follow.

use super::{
    children::Children,
    commons::{self, Commons},
    features::{Feature, Features},
    frontier::{Frontier, Haul, Waiting},
    gauge::Gauge,
    novelty::Novelty,
    recipe::Style,
    trail::{self, Link, Trail, Way},
};
use crate::{
    search::Node,
    sokoban::{
        bitboard::{Bits, Side, Spot, State, States, Terrain},
        deadlock::Judge,
        solver::watch::{self, Lineage, Log, Placement, Subject},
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
    closed: Bits<N>,
    /// Nodes of this lane's earlier searches, which events number before these.
    first_node: Node,
    roots: Vec<Spot>,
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
        closed: Bits<N>,
        first_node: Node,
        noise: u32,
    ) -> Self {
        Self {
            roots: commons::roots(&commons.terrain, side).map(|root| root.keeper).collect(),
            side,
            style,
            noise,
            gauge,
            closed,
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

    pub fn best(&self) -> Option<Bits<N>> {
        self.best.map(|(_, node)| self.states.get(node).boxes)
    }

    pub fn lineage(&self, terrain: &Terrain<N>, node: Node, most: usize) -> Option<Lineage> {
        let last = (self.first_node..self.nodes()).contains(&node).then(|| node - self.first_node);
        let came_by = |node: Node| self.notes[node as usize].came_by;
        let mut path: Vec<Node> =
            std::iter::successors(Some(last?), |&node| Some(came_by(node)?.0)).collect();
        path.reverse();
        Some(watch::lineage(&path, most, |node| {
            let State { boxes, keeper } = self.states.get(node);
            let keeper = came_by(node).map_or(*keeper, |(_, haul)| {
                trail::keeper_after(terrain, self.side, haul.to(), haul.direction)
            });
            (self.first_node + node, Placement::new(&terrain.layout, boxes, keeper))
        }))
    }

    /// Visits one position, or finds that a move was not worth it. False if no move is left.
    pub fn step(&mut self, terrain: &Terrain<N>, judge: &mut Judge<N>, log: &mut Log) -> bool {
        if let Some(keeper) = self.roots.pop() {
            self.visit_root(terrain, judge, log, keeper);
            return true;
        }
        let Some(cell) = self.frontier.turn() else { return false };
        // Repeats and dead ends cost a cell no turn, within reason.
        for _ in 0..16 {
            let Some(waiting) = self.frontier.pop(cell) else { break };
            if self.try_move(terrain, judge, log, cell, waiting) {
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
    ) {
        let (side, layout) = (self.side, &terrain.layout);
        let boxes = *terrain.targets(side.opposite());
        let (reach, state) = (terrain.reach(&boxes, keeper), State { boxes, keeper });
        log.work += (10 + boxes.len() as u64) * Terrain::<N>::COST;
        if let Err(fault) = judge.examine(terrain, &boxes, &reach) {
            return log
                .cut(Subject { layout, node: None, parent: None, boxes: &boxes, keeper }, &fault);
        }
        let Some((mut assignment, distance)) = self.gauge.assign(&boxes) else { return };
        self.assignments.append(&mut assignment);
        let node = if self.starts_afresh(terrain) {
            self.states.add_unlisted(state)
        } else {
            self.states.add(state, state.key())
        };
        self.notes.push(Note { came_by: None, distance, best: u64::MAX, cell: 0 });
        self.expand(terrain, log, judge, node, (&reach, keeper), boxes);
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
    ) -> bool {
        let (parent, haul) = (waiting.parent(), waiting.haul());
        let boxes = self.states.get(parent).boxes.without(haul.from()).with(haul.to());
        log.work += 2 * Terrain::<N>::COST;
        let before = self.notes[parent as usize];
        // A move weighed by novelty may have grown familiar while it waited.
        if waiting.marked() {
            let weight = self.novelty.familiarity(cell, &boxes, haul);
            if weight > waiting.weight() {
                self.frontier.push(cell, Waiting::new(weight, waiting.score(), parent, haul, true));
                return false;
            }
        }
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
            return false;
        }
        log.work += 6 * Terrain::<N>::COST;
        // Patterns may have been learned since the move was filed.
        let verdict = judge.glance(terrain, &boxes, haul.to(), &reach);
        let worth_moving = match verdict.and_then(|()| judge.study(terrain, &boxes, &reach)) {
            Ok(boxes) => boxes,
            Err(fault) => {
                log.cut(subject, &fault);
                return false;
            }
        };
        let start = parent as usize * self.gauge.assigned();
        let change = self.gauge.reassign(&mut self.assignments, start, haul.from(), haul.to());
        let distance = before.distance.saturating_add_signed(change);
        let node = self.states.add(state, key);
        self.notes.push(Note { came_by: Some((parent, haul)), distance, ..before });
        self.expand(terrain, log, judge, node, (&reach, keeper), worth_moving);
        true
    }

    fn expand(
        &mut self,
        terrain: &Terrain<N>,
        log: &mut Log,
        judge: &Judge<N>,
        node: Node,
        (reach, keeper): (&Bits<N>, Spot),
        worth_moving: Bits<N>,
    ) {
        // The way back to a root that counts as new is no move of the parent's.
        let came_by = self.notes[node as usize].came_by.filter(|_| !self.starts_afresh(terrain));
        let last_moved = came_by.map(|(_, haul)| haul.to());
        let (style, boxes, note) =
            (&self.style, self.states.get(node).boxes, &mut self.notes[node as usize]);
        let parent = note.came_by.map(|(parent, _)| self.first_node + parent);
        let subject = Subject {
            layout: &terrain.layout,
            node: Some(self.first_node + node),
            parent,
            boxes: &boxes,
            keeper,
        };
        log.reached(subject, terrain.targets(self.side));

        let regions = self.children.survey(terrain, &boxes, reach);
        let count = self.gauge.assigned();
        let assignment = &self.assignments[node as usize * count..][..count];
        let features = self.gauge.measure(terrain, &boxes, regions, (assignment, note.distance));
        let score = style.weights.score(&features);
        if score < note.best {
            (note.best, note.cell) = (score, self.frontier.cell(features.only(style.cell)) as u32);
        }

        let cell = note.cell as usize;
        if self.best.is_none_or(|(best, _)| score < best) {
            (self.best, self.frontier.favourite) = (Some((score, node)), cell);
        }
        self.novelty.note(cell, &boxes, note.came_by.map(|(_, haul)| haul));

        self.children.generate(
            terrain,
            (self.side, style),
            &mut self.gauge,
            judge,
            &self.states,
            log,
            subject,
            (&worth_moving, last_moved),
        );
        let children = &mut self.children.list;
        if !self.closed.is_empty() {
            children.retain(|child| {
                let inside = self.closed.has(child.haul.from()) || self.closed.has(child.haul.to());
                !inside || child.features[Feature::Unpacked] < features[Feature::Unpacked]
            });
        }
        self.children.advise(style, &features, score);
        for child in &self.children.list {
            let moved = boxes.without(child.haul.from()).with(child.haul.to());
            let by_novelty = !child.advised;
            let weight =
                if by_novelty { self.novelty.familiarity(cell, &moved, child.haul) } else { 0 };
            let blur = if self.noise == 0 { 0 } else { child.key.rotate_left(2 * self.noise) % 4 };
            self.frontier
                .push(cell, Waiting::new(weight, child.score + blur, node, child.haul, by_novelty));
            self.unchecked.push((child.key, node, child.haul));
        }
    }

    /// Tells the trail of the new nodes, and looks there for them and their children.
    /// A meeting is given as this side's way and the other's.
    pub fn publish(&mut self, terrain: &Terrain<N>, trail: &mut Trail) -> Option<(Way, Way)> {
        let (side, mut meeting) = (self.side, None);
        for node in self.ways.len()..self.notes.len() {
            let state = self.states.get(node as Node);
            let (key, root) = (state.key(), Link::Root(state.keeper as u16));
            let way = match self.notes[node].came_by {
                None if self.starts_afresh(terrain) => {
                    self.ways.push(trail.add_unlisted(side, root));
                    continue;
                }
                None => trail.add(side, key, root),
                Some((parent, haul)) => {
                    trail.add(side, key, Link::After(self.ways[parent as usize], haul))
                }
            };
            self.ways.push(way);
            meeting = meeting.or_else(|| Some((way, trail.find(side.opposite(), key)?)));
        }
        let mut unchecked = self.unchecked.drain(..);
        meeting.or_else(|| {
            let (other, parent, haul) = unchecked.find_map(|(key, parent, haul)| {
                Some((trail.find(side.opposite(), key)?, parent, haul))
            })?;
            Some((trail.add_unlisted(side, Link::After(self.ways[parent as usize], haul)), other))
        })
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
