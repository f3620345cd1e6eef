use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Edge, Event, Node, Problem, Search, Status,
    parents::{Parents, slot},
};

/// A*: always expands the node with the lowest cost so far plus estimate, so the path it finds
/// is the cheapest. A step takes one node off the queue and puts its improved neighbours on.
#[derive(Clone, Debug, Default)]
pub struct BestFirst {
    queue: BinaryHeap<Waiting>,
    costs: Vec<u32>,
    parents: Parents,
}

/// Ordered so that the lowest total comes first, and among equals the one furthest along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    total: Reverse<u32>,
    cost: u32,
    node: Node,
}

impl BestFirst {
    fn push(&mut self, problem: &impl Problem, node: Node, from: Node, cost: u32) {
        *slot(&mut self.costs, node, u32::MAX) = cost;
        self.parents.set(node, from);
        self.queue.push(Waiting { total: Reverse(cost + problem.estimate(node)), cost, node });
    }

    /// Skips entries whose node has since been queued at a lower cost.
    fn pop(&mut self) -> Option<Waiting> {
        std::iter::from_fn(|| self.queue.pop())
            .find(|waiting| waiting.cost == self.costs[waiting.node as usize])
    }
}

impl Search for BestFirst {
    fn step(&mut self, problem: &mut impl Problem, observe: &mut impl FnMut(Event)) -> Status {
        let Some(Waiting { node: from, cost, .. }) = self.pop() else {
            if !self.parents.is_empty() {
                return Status::Exhausted;
            }
            let node = problem.start();
            self.push(problem, node, node, 0);
            observe(Event::Push { node, from: None });
            return Status::Searching;
        };
        observe(Event::Pop { node: from });
        if problem.is_goal(from) {
            return Status::Found(from);
        }
        let mut edges = smallvec::SmallVec::<[Edge; 8]>::new();
        problem.expand(from, |edge| edges.push(edge));
        for Edge { to: node, cost: edge_cost } in edges {
            if cost + edge_cost < *slot(&mut self.costs, node, u32::MAX) {
                self.push(problem, node, from, cost + edge_cost);
                observe(Event::Push { node, from: Some(from) });
            } else {
                observe(Event::Seen { node, from });
            }
        }
        if self.queue.is_empty() { Status::Exhausted } else { Status::Searching }
    }

    fn path_to(&self, goal: Node) -> Vec<Node> {
        self.parents.path_to(goal)
    }

    fn memory(&self) -> usize {
        self.queue.capacity() * size_of::<Waiting>()
            + self.costs.capacity() * size_of::<u32>()
            + self.parents.memory()
    }
}
