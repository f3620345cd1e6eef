//! Sokoban as a [`Problem`] for the shared depth-first, breadth-first and A* searches.
//!
//! An edge is one push. A node is the boxes and the keeper's region or, when moves are counted,
//! the keeper's very cell.

use std::sync::Arc;

use super::{
    Options, Side, Strategy,
    schedule::{Lane, Verdict},
    watch::{EventKind, Log, Subject},
};
use crate::{
    grid::Direction,
    search::{self, Edge, Node, Problem, Search, Status},
    sokoban::{
        bitboard::{Bits, Distances, Prices, Push, Spot, State, States, Terrain, Walker},
        deadlock::{Fault, Judge, Reason},
    },
};

pub struct Textbook<const N: usize, S> {
    search: S,
    puzzle: Puzzle<N>,
    events: Vec<search::Event>,
    /// The lane gives up after this much work.
    patience: u64,
}

struct Puzzle<const N: usize> {
    terrain: Arc<Terrain<N>>,
    counts_moves: bool,
    judge: Judge<N>,
    distances: Distances,
    prices: Prices,
    walker: Walker,
    states: States<N>,
    /// For each node, the matching bound and where the keeper stood when it was first reached.
    details: Vec<(u32, u16)>,
    /// For each node, the assignment behind its bound.
    assignments: Vec<u16>,
    cuts: Vec<Cut<N>>,
    work: u64,
}

struct Cut<const N: usize> {
    node: Option<Node>,
    parent: Option<Node>,
    boxes: Bits<N>,
    keeper: Spot,
    fault: Fault<N>,
}

impl<const N: usize, S: Search + Default> Textbook<N, S> {
    pub fn new(terrain: Arc<Terrain<N>>, options: Options, patience: u64) -> Self {
        let layout = &terrain.layout;
        let mut puzzle = Puzzle {
            counts_moves: options.strategy == Strategy::FewestMoves,
            judge: Judge::new(Side::Forward, options.rules()),
            distances: Distances::new(layout, Side::Forward, &layout.goals),
            prices: Prices::default(),
            walker: Walker::default(),
            states: States::default(),
            details: Vec::new(),
            assignments: Vec::new(),
            cuts: Vec::new(),
            work: 0,
            terrain,
        };
        puzzle.add_start();
        Self { search: S::default(), puzzle, events: Vec::new(), patience }
    }

    fn report(&mut self, log: &mut Log) {
        let puzzle = &mut self.puzzle;
        let layout = &puzzle.terrain.layout;
        // Depth-first search pops to back up, and pops nothing else in that step.
        let expanded = puzzle.work > 0
            || matches!(self.events[..], [search::Event::Pop { node }] if puzzle.is_goal(node));
        for event in self.events.drain(..) {
            let subject = |node: Node, parent| {
                let keeper = puzzle.details[node as usize].1.into();
                Subject {
                    layout,
                    node: Some(node),
                    parent,
                    boxes: &puzzle.states.get(node).boxes,
                    keeper,
                }
            };
            match event {
                search::Event::Push { node, from } => {
                    log.reached(subject(node, from), puzzle.terrain.targets(Side::Forward));
                }
                search::Event::Pop { node } if expanded => {
                    log.record(subject(node, None), || EventKind::Expanded)
                }
                search::Event::Pop { node } => {
                    log.record(subject(node, None), || EventKind::BackedUp)
                }
                search::Event::Seen { node, from } => {
                    log.record(subject(node, Some(from)), || EventKind::Repeated)
                }
            }
        }
        for Cut { node, parent, boxes, keeper, fault } in puzzle.cuts.drain(..) {
            log.cut(Subject { layout, node, parent, boxes: &boxes, keeper }, &fault);
        }
        log.work +=
            1 + (std::mem::take(&mut puzzle.work) + puzzle.judge.take_work()) * Terrain::<N>::COST;
        puzzle.judge.learned.clear();
    }
}

impl<const N: usize, S: Search + Default + Send> Lane for Textbook<N, S> {
    fn work(&mut self, until: u64, log: &mut Log) -> Option<Verdict> {
        loop {
            let status = self.search.step(&mut self.puzzle, &mut |event| self.events.push(event));
            self.report(log);
            match status {
                Status::Found(goal) => {
                    return Some(Verdict::Found(
                        self.puzzle.pushes_along(&self.search.path_to(goal)),
                    ));
                }
                Status::Exhausted => return Some(Verdict::Unsolvable),
                Status::Searching if log.work > self.patience => return Some(Verdict::GaveUp),
                Status::Searching if log.work >= until => return None,
                Status::Searching => {}
            }
        }
    }

    fn memory(&self) -> usize {
        self.search.memory() + self.puzzle.memory()
    }
}

impl<const N: usize> Puzzle<N> {
    fn state(&self, boxes: Bits<N>, keeper: Spot, reach: &Bits<N>) -> State<N> {
        if self.counts_moves { State { boxes, keeper } } else { State::new(boxes, reach) }
    }

    fn add_start(&mut self) {
        let (boxes, keeper) = (self.terrain.start(), self.terrain.layout.keeper);
        let state = self.state(boxes, keeper, &self.terrain.reach(&boxes, keeper));
        if self.terrain.layout.needs_push {
            // The way to win may lead back to the start, which must then be a new node.
            self.states.add_unlisted(state);
        } else {
            self.states.add(state, state.key());
        }
        let (assignment, bound) =
            self.distances.assign(boxes.iter()).unwrap_or((Vec::new(), u32::MAX / 2));
        self.assignments = assignment;
        self.details.push((bound, keeper as u16));
    }

    /// The boxes worth pushing at `node`.
    fn study(&mut self, node: Node, boxes: &Bits<N>, reach: &Bits<N>) -> Result<Bits<N>, Fault<N>> {
        if node == self.start() {
            self.judge.examine(&self.terrain, boxes, reach)?;
            if self.estimate(node) == u32::MAX / 2 {
                return Err(Fault { reason: Reason::NoMatching, boxes: *boxes });
            }
        }
        let urgent = self.judge.study(&self.terrain, boxes, reach)?;
        // Opening a corral first costs no pushes, but it may cost moves.
        Ok(if self.counts_moves { *boxes } else { urgent })
    }

    fn lift(&mut self, node: Node, spot: Spot) {
        let count = self.distances.assigned();
        self.prices.lift(
            &self.distances,
            &self.assignments[node as usize * count..][..count],
            spot,
        );
        self.work += 1 + (count * count / 200) as u64;
    }

    /// The node for a position in which the lifted box stands on `to`.
    fn child(
        &mut self,
        parent: Node,
        boxes: Bits<N>,
        to: Spot,
        keeper: Spot,
    ) -> Result<Node, Fault<N>> {
        let blame = |reason| Fault { reason, boxes: Bits::only(to) };
        if !self.terrain.live(Side::Forward).has(to) {
            return Err(blame(Reason::DeadSquare));
        }
        self.work += 2;
        let reach = self.terrain.reach(&boxes, keeper);
        let state = self.state(boxes, keeper, &reach);
        let key = state.key();
        if let Some(node) = self.states.find(&state, key) {
            return Ok(node);
        }
        self.judge.glance(&self.terrain, &boxes, to, &reach)?;
        let change =
            self.prices.change(&self.distances, to).ok_or_else(|| blame(Reason::NoMatching))?;
        self.prices.put(&self.distances, to, &mut self.assignments);
        self.details.push((self.estimate(parent).saturating_add_signed(change), keeper as u16));
        Ok(self.states.add(state, key))
    }

    fn pushes_along(&self, path: &[Node]) -> Vec<Push> {
        let layout = &self.terrain.layout;
        let push_between = |pair: &[Node]| {
            let (before, after) = (self.states.get(pair[0]).boxes, self.states.get(pair[1]).boxes);
            let (from, to) = ((before - after).first()?, (after - before).first()?);
            Some(Push { from, direction: layout.cell(from).direction_to(layout.cell(to))? })
        };
        path.windows(2).filter_map(push_between).collect()
    }
}

impl<const N: usize> Problem for Puzzle<N> {
    fn start(&self) -> Node {
        0
    }

    fn is_goal(&self, node: Node) -> bool {
        let (State { boxes, keeper }, layout) = (self.states.get(node), &self.terrain.layout);
        self.terrain.is_solved(boxes, *keeper)
            && !(layout.needs_push && node == self.start())
            && !(self.counts_moves && layout.finish.is_some_and(|finish| finish != *keeper))
    }

    fn expand(&mut self, node: Node, mut offer: impl FnMut(Edge)) {
        let (boxes, keeper) = (self.states.get(node).boxes, self.details[node as usize].1.into());
        let reach = self.terrain.reach(&boxes, keeper);
        self.work += 6;
        let worth_pushing = match self.study(node, &boxes, &reach) {
            Ok(boxes) => boxes,
            Err(fault) => {
                return self.cuts.push(Cut {
                    node: Some(node),
                    parent: None,
                    boxes,
                    keeper,
                    fault,
                });
            }
        };
        if self.counts_moves {
            self.walker.explore(&self.terrain.layout, keeper, None, |spot| reach.has(spot));
        }
        let free = self.terrain.floor - boxes;
        for from in (worth_pushing & self.terrain.around(&reach)).iter() {
            let mut lifted = false;
            for direction in Direction::ALL {
                let push = Push { from, direction };
                let (stand, to) =
                    (self.terrain.layout.behind(push), self.terrain.layout.ahead(push));
                if !reach.has(stand) || !free.has(to) {
                    continue;
                }
                if !std::mem::replace(&mut lifted, true) {
                    self.lift(node, from);
                }
                let (boxes, keeper) = self.terrain.after(Side::Forward, &boxes, push);
                match self.child(node, boxes, to, keeper) {
                    Ok(to) => {
                        offer(Edge { to, cost: 1 + self.walker.steps_to(stand).unwrap_or(0) })
                    }
                    Err(fault) => {
                        self.cuts.push(Cut { node: None, parent: Some(node), boxes, keeper, fault })
                    }
                }
            }
        }
        // When moves count, so does the last walk to the finish.
        if let Some(finish) = self.terrain.layout.finish
            && boxes == *self.terrain.targets(Side::Forward)
            && let (Some(cost), Some(any)) = (self.walker.steps_to(finish), boxes.first())
        {
            self.lift(node, any);
            if let Ok(to) = self.child(node, boxes, any, finish) {
                offer(Edge { to, cost });
            }
        }
    }

    fn estimate(&self, node: Node) -> u32 {
        self.details[node as usize].0
    }

    fn memory(&self) -> usize {
        self.states.memory()
            + size_of_val(&self.details[..])
            + size_of_val(&self.assignments[..])
            + self.distances.memory()
            + self.judge.memory()
    }
}
