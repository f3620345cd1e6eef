//! Sokoban as a [`Problem`] for the shared depth-first, breadth-first and A* searches.
//!
//! An edge is one push. A node is the boxes and the keeper's region or, when moves are counted,
//! the keeper's very cell.

use std::sync::Arc;

use super::{Side, optimizer::Vicinity};
use crate::{
    grid::Direction,
    search::{Edge, Node, Problem},
    sokoban::{
        bitboard::{Bits, Distances, Prices, Push, Spot, State, States, Terrain, Walker},
        deadlock::{Fault, Judge, Reason, Rules},
    },
};

/// The bound of a start whose boxes cannot all be matched to goals.
const HOPELESS: u32 = u32::MAX;

/// What a search pays for one push, and for one step of walking.
#[derive(Clone, Copy, Debug)]
pub struct Tariff {
    pub push: u32,
    pub walk: u32,
}

pub struct Puzzle<const N: usize> {
    pub terrain: Arc<Terrain<N>>,
    tariff: Tariff,
    /// If set, only these arrangements of boxes are tried.
    pub vicinity: Option<Vicinity>,
    judge: Judge<N>,
    distances: Distances,
    prices: Prices,
    walker: Walker,
    states: States<N>,
    details: Vec<Details>,
    /// For each node, the assignment behind its bound.
    assignments: Vec<u16>,
    /// For the caller to drain after each step.
    pub cuts: Vec<Cut<N>>,
    work: u64,
}

#[derive(Clone, Copy)]
struct Details {
    /// The matching bound.
    bound: u32,
    /// Where the keeper stood when the node was first reached.
    keeper: u16,
    /// How many boxes had their turn at earlier nodes for the same position.
    done: u16,
}

pub struct Cut<const N: usize> {
    pub node: Option<Node>,
    pub parent: Option<Node>,
    pub boxes: Bits<N>,
    pub keeper: Spot,
    pub fault: Fault<N>,
}

impl<const N: usize> Puzzle<N> {
    pub fn new(terrain: Arc<Terrain<N>>, rules: Rules, tariff: Tariff) -> Self {
        let mut puzzle = Self {
            tariff,
            vicinity: None,
            judge: Judge::new(Side::Forward, rules),
            distances: Distances::new(&terrain.layout, Side::Forward, &terrain.layout.goals),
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
        puzzle
    }

    /// The boxes of `node`, and where the keeper stood when it was first reached.
    pub fn position(&self, node: Node) -> (&Bits<N>, Spot) {
        (&self.states.get(node).boxes, self.details[node as usize].keeper.into())
    }

    /// The effort spent since the last call.
    pub fn take_work(&mut self) -> u64 {
        self.judge.learned.clear();
        1 + (std::mem::take(&mut self.work) + self.judge.take_work()) * Terrain::<N>::COST
    }

    fn counts_moves(&self) -> bool {
        self.tariff.walk > 0
    }

    fn bound(&self, node: Node) -> u32 {
        self.details[node as usize].bound
    }

    fn state(&self, boxes: Bits<N>, keeper: Spot, reach: &Bits<N>) -> State<N> {
        if self.counts_moves() { State { boxes, keeper } } else { State::new(boxes, reach) }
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
            self.distances.assign(boxes.iter()).unwrap_or((Vec::new(), HOPELESS));
        self.assignments = assignment;
        self.details.push(Details { bound, keeper: keeper as u16, done: 0 });
    }

    /// The boxes worth pushing at `node`.
    fn study(&mut self, node: Node, boxes: &Bits<N>, reach: &Bits<N>) -> Result<Bits<N>, Fault<N>> {
        if node == self.start() {
            self.judge.examine(&self.terrain, boxes, reach)?;
            if self.bound(node) == HOPELESS {
                return Err(Fault { reason: Reason::NoMatching, boxes: *boxes });
            }
        }
        let urgent = self.judge.study(&self.terrain, boxes, reach)?;
        // Opening a corral first costs no pushes, but it may cost moves.
        Ok(if self.counts_moves() { *boxes } else { urgent })
    }

    /// A huge level may have thousands of pushes, too many for one step. This keeps a few `movers`,
    /// those astray first, and leaves the rest to a further node for the same position.
    fn ration(&mut self, node: Node, movers: &mut Bits<N>) -> Option<Node> {
        const FEW: u16 = 4;
        let (details, goals) = (self.details[node as usize], *self.terrain.targets(Side::Forward));
        let mut order =
            (*movers - goals).iter().chain((*movers & goals).iter()).skip(details.done.into());
        *movers = order.by_ref().take(FEW.into()).collect();
        order.next()?;
        let count = self.distances.assigned();
        self.assignments.extend_from_within(node as usize * count..(node as usize + 1) * count);
        self.details.push(Details { done: details.done + FEW, ..details });
        Some(self.states.add_unlisted(*self.states.get(node)))
    }

    fn lift(&mut self, node: Node, spot: Spot) {
        let count = self.distances.assigned();
        self.prices.study(&self.distances, &self.assignments[node as usize * count..][..count]);
        self.prices.lift(&self.distances, spot);
        self.work += 1 + (count * count / 200) as u64;
    }

    /// The node for a position in which the lifted box stands on `to`.
    fn child(
        &mut self,
        parent: Node,
        boxes: Bits<N>,
        to: Spot,
        keeper: Spot,
        before: &Bits<N>,
    ) -> Result<Node, Fault<N>> {
        let blame = |reason| Fault { reason, boxes: Bits::only(to) };
        if !self.terrain.live(Side::Forward).has(to) {
            return Err(blame(Reason::DeadSquare));
        }
        self.work += 2;
        // Where the keeper's very cell is kept, it stands for the region and saves a flood.
        let reach = if self.counts_moves() {
            Bits::only(keeper)
        } else {
            self.terrain.reach_after(&boxes, keeper, to, before)
        };
        let state = self.state(boxes, keeper, &reach);
        let key = state.key();
        if let Some(node) = self.states.find(&state, key) {
            return Ok(node);
        }
        self.judge.glance(&self.terrain, &boxes, to, &reach)?;
        let change =
            self.prices.change(&self.distances, to).ok_or_else(|| blame(Reason::NoMatching))?;
        self.prices.put(&self.distances, to, &mut self.assignments);
        let bound = self.bound(parent).saturating_add_signed(change);
        self.details.push(Details { bound, keeper: keeper as u16, done: 0 });
        Ok(self.states.add(state, key))
    }

    pub fn pushes_along(&self, path: &[Node]) -> Vec<Push> {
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
            && !(layout.needs_push && node == self.start() || self.details[node as usize].done > 0)
            && !(self.counts_moves() && layout.finish.is_some_and(|finish| finish != *keeper))
    }

    fn expand(&mut self, node: Node, mut offer: impl FnMut(Edge)) {
        let (boxes, keeper) =
            (self.states.get(node).boxes, self.details[node as usize].keeper.into());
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
        if self.counts_moves() {
            self.walker.explore(&self.terrain.layout, keeper, None, |spot| reach.has(spot));
        }
        let (free, tariff) = (self.terrain.floor - boxes, self.tariff);
        let walk = |walker: &Walker, to| Some(walker.steps_to(to)? * tariff.walk);
        let key = self.vicinity.as_ref().map_or(0, |_| Vicinity::key_of(boxes.iter()));
        let mut movers = worth_pushing & self.terrain.around(&reach);
        if Terrain::<N>::HUGE {
            movers &= self.terrain.movable(Side::Forward, &boxes, &reach);
            self.ration(node, &mut movers).into_iter().for_each(|to| offer(Edge { to, cost: 0 }));
        }
        for from in movers.iter() {
            let mut lifted = false;
            for direction in Direction::ALL {
                let push = Push { from, direction };
                let (stand, to) =
                    (self.terrain.layout.behind(push), self.terrain.layout.ahead(push));
                let allowed = |vicinity: &Vicinity| vicinity.allows(key, from, to);
                if !reach.has(stand) || !free.has(to) || !self.vicinity.as_ref().is_none_or(allowed)
                {
                    continue;
                }
                if !std::mem::replace(&mut lifted, true) {
                    self.lift(node, from);
                }
                let (boxes, keeper) = self.terrain.after(Side::Forward, &boxes, push);
                match self.child(node, boxes, to, keeper, &reach) {
                    Ok(to) => offer(Edge {
                        to,
                        cost: self.tariff.push + walk(&self.walker, stand).unwrap_or(0),
                    }),
                    Err(fault) => {
                        self.cuts.push(Cut { node: None, parent: Some(node), boxes, keeper, fault })
                    }
                }
            }
        }
        // When moves count, so does the last walk to the finish.
        if let Some(finish) = self.terrain.layout.finish
            && boxes == *self.terrain.targets(Side::Forward)
            && let (Some(cost), Some(any)) = (walk(&self.walker, finish), boxes.first())
        {
            self.lift(node, any);
            if let Ok(to) = self.child(node, boxes, any, finish, &reach) {
                offer(Edge { to, cost });
            }
        }
    }

    fn estimate(&self, node: Node) -> u32 {
        self.bound(node).saturating_mul(self.tariff.push).min(u32::MAX / 2)
    }

    fn memory(&self) -> usize {
        self.states.memory()
            + size_of_val(&self.details[..])
            + size_of_val(&self.assignments[..])
            + self.distances.memory()
            + self.judge.memory()
    }
}
