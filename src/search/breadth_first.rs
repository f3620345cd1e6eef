use std::collections::VecDeque;

use super::{Event, Node, Problem, Search, Status, parents::Parents};

/// Breadth-first search: the path it finds has the fewest edges.
/// A step takes one node off the queue and puts its new neighbours on.
#[derive(Clone, Debug, Default)]
pub struct BreadthFirst {
    queue: VecDeque<Node>,
    parents: Parents,
}

impl Search for BreadthFirst {
    #[inline]
    fn step(&mut self, problem: &mut impl Problem, observe: &mut impl FnMut(Event)) -> Status {
        let Some(from) = self.queue.pop_front() else {
            if !self.parents.is_empty() {
                return Status::Exhausted;
            }
            let node = problem.start();
            self.parents = Parents::with_room_for(problem.size_hint());
            self.parents.set(node, node);
            self.queue.push_back(node);
            observe(Event::Push { node, from: None });
            return Status::Searching;
        };
        observe(Event::Pop { node: from });
        if problem.is_goal(from) {
            return Status::Found(from);
        }
        problem.expand_onward(from, self.parents.of(from), |edge| {
            let node = edge.to;
            if self.parents.contains(node) {
                observe(Event::Seen { node, from });
            } else {
                self.parents.set(node, from);
                self.queue.push_back(node);
                observe(Event::Push { node, from: Some(from) });
            }
        });
        if self.queue.is_empty() { Status::Exhausted } else { Status::Searching }
    }

    fn path_to(&self, goal: Node) -> Vec<Node> {
        self.parents.path_to(goal)
    }

    fn memory(&self) -> usize {
        self.queue.capacity() * size_of::<Node>() + self.parents.memory()
    }
}
