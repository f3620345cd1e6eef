//! A lane that runs one of the shared searches on the [`Puzzle`], and tells a watcher of it.

use std::sync::Arc;

use super::{
    Options, Side, Strategy,
    puzzle::{Cut, Puzzle, Tariff},
    schedule::{Lane, Verdict},
    watch::{self, EventKind, Lineage, Log, Placement, Subject},
};
use crate::{
    search::{Event, Node, Problem, Search, Status},
    sokoban::bitboard::Terrain,
};

pub struct Textbook<const N: usize, S> {
    search: S,
    puzzle: Puzzle<N>,
    events: Vec<Event>,
    /// The highest node that the search has reached.
    newest: Option<Node>,
    /// What it means for this search to pop a node.
    pop: EventKind,
    /// The lane gives up after this much work.
    patience: u64,
}

impl<const N: usize, S: Search> Textbook<N, S> {
    pub fn new(terrain: Arc<Terrain<N>>, options: Options, search: S, patience: u64) -> Self {
        let tariff = Tariff { push: 1, walk: (options.strategy == Strategy::FewestMoves).into() };
        let backs_up = options.strategy == Strategy::DepthFirst;
        Self {
            search,
            puzzle: Puzzle::new(terrain, options.rules(), tariff),
            events: Vec::new(),
            newest: None,
            pop: if backs_up { EventKind::BackedUp } else { EventKind::Expanded },
            patience,
        }
    }

    fn report(&mut self, log: &mut Log) {
        let puzzle = &mut self.puzzle;
        let layout = &puzzle.terrain.layout;
        for event in self.events.drain(..) {
            let subject = |node, parent| {
                let (boxes, keeper) = puzzle.position(node);
                Subject { layout, node: Some(node), parent, boxes, keeper }
            };
            match event {
                Event::Push { node, from } => {
                    self.newest = self.newest.max(Some(node));
                    log.reached(subject(node, from), puzzle.terrain.targets(Side::Forward))
                }
                Event::Pop { node } => log.record(subject(node, None), || self.pop.clone()),
                Event::Seen { node, from } => log.repeated(subject(node, Some(from))),
            }
        }
        for Cut { node, parent, boxes, keeper, fault } in puzzle.cuts.drain(..) {
            log.cut(Subject { layout, node, parent, boxes: &boxes, keeper }, &fault);
        }
        log.work += puzzle.take_work();
    }
}

impl<const N: usize, S: Search + Send> Lane for Textbook<N, S> {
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

    fn lineage(&self, node: Node, most: usize) -> Option<Lineage> {
        let path = (node <= self.newest?).then(|| self.search.path_to(node))?;
        let path = &path[..=path.iter().rposition(|&other| other == node)?];
        Some(watch::lineage(path, most, |node| {
            let (boxes, keeper) = self.puzzle.position(node);
            (node, Placement::new(&self.puzzle.terrain.layout, boxes, keeper))
        }))
    }

    fn memory(&self) -> usize {
        self.search.memory() + self.puzzle.memory()
    }
}
