//! The shared solver: searches that advance one step at a time over any [`Problem`].
//!
//! A maze and a Sokoban level are two problems for the same [`DepthFirst`], [`BreadthFirst`] and
//! [`BestFirst`]. Whoever drives a search decides when it steps, so it can be paused, given a
//! [`Budget`] and watched through its [`Event`]s.

mod best_first;
mod bidirectional;
mod breadth_first;
mod buckets;
mod budget;
mod depth_first;
mod parents;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use best_first::BestFirst;
pub use bidirectional::Bidirectional;
pub use breadth_first::BreadthFirst;
pub use budget::{Budget, Limit};
pub use depth_first::DepthFirst;

/// For what a search shares between threads. One that panicked leaves its last state.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A state, numbered by its problem. Numbers are dense, so searches keep plain arrays.
pub type Node = u32;

/// One way on from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub to: Node,
    pub cost: u32,
}

pub trait Problem {
    fn start(&self) -> Node;

    fn is_goal(&self, node: Node) -> bool;

    /// Offers each way on from `node`, in the order to try them.
    fn expand(&mut self, node: Node, offer: impl FnMut(Edge));

    /// Like `expand`, but may leave out the way straight back to `parent`, which no search needs.
    #[inline]
    fn expand_onward(&mut self, node: Node, _parent: Node, offer: impl FnMut(Edge)) {
        self.expand(node, offer);
    }

    /// How many nodes there are, if that is known, so that searches size their tables once.
    fn size_hint(&self) -> usize {
        0
    }

    /// A lower bound on the cost from `node` to a goal.
    fn estimate(&self, node: Node) -> u32;

    /// Bytes held for the states numbered so far.
    fn memory(&self) -> usize;
}

/// What a search did to its stack or queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `node` went on, reached through `from`.
    Push { node: Node, from: Option<Node> },
    /// `node` came off: a dead end for depth-first search, the next to expand for the others.
    Pop { node: Node },
    /// `node` was offered through `from`, but had been reached before.
    Seen { node: Node, from: Node },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Searching,
    Found(Node),
    /// Every node that can be reached was tried, so there is no way.
    Exhausted,
}

/// A strategy in mid-search. Every call must be given the same problem.
pub trait Search {
    /// Does one step. An observer that does nothing compiles to nothing.
    fn step(&mut self, problem: &mut impl Problem, observe: &mut impl FnMut(Event)) -> Status;

    /// The nodes from the start to `goal`, both included.
    fn path_to(&self, goal: Node) -> Vec<Node>;

    /// Bytes held by the search itself.
    fn memory(&self) -> usize;

    /// Steps until the search ends or `steps` are done.
    fn advance(
        &mut self,
        problem: &mut impl Problem,
        steps: usize,
        observe: &mut impl FnMut(Event),
    ) -> Status {
        for _ in 0..steps {
            let status = self.step(problem, observe);
            if status != Status::Searching {
                return status;
            }
        }
        Status::Searching
    }
}
