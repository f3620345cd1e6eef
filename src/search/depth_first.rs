use super::{Event, Node, Problem, Search, Status, parents::slot};

/// Depth-first search on an explicit stack, which is always the current path.
/// A step is exactly one push or one pop.
#[derive(Clone, Debug, Default)]
pub struct DepthFirst {
    stack: Vec<Frame>,
    /// The ways on that each frame has yet to try, the next one last.
    untried: Vec<Node>,
    visited: Vec<bool>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    node: Node,
    /// Where this frame's part of `untried` begins.
    untried_from: u32,
}

impl DepthFirst {
    fn push(&mut self, problem: &mut impl Problem, node: Node) -> Status {
        *slot(&mut self.visited, node, false) = true;
        let untried_from = self.untried.len();
        self.stack.push(Frame { node, untried_from: untried_from as u32 });
        if problem.is_goal(node) {
            return Status::Found(node);
        }
        problem.expand(node, |edge| self.untried.push(edge.to));
        self.untried[untried_from..].reverse();
        Status::Searching
    }
}

impl Search for DepthFirst {
    fn step(&mut self, problem: &mut impl Problem, observe: &mut impl FnMut(Event)) -> Status {
        let Some(&top) = self.stack.last() else {
            if !self.visited.is_empty() {
                return Status::Exhausted;
            }
            let node = problem.start();
            observe(Event::Push { node, from: None });
            return self.push(problem, node);
        };
        while self.untried.len() > top.untried_from as usize
            && let Some(node) = self.untried.pop()
        {
            if self.visited.get(node as usize) != Some(&true) {
                observe(Event::Push { node, from: Some(top.node) });
                return self.push(problem, node);
            }
            observe(Event::Seen { node, from: top.node });
        }
        self.stack.pop();
        observe(Event::Pop { node: top.node });
        if self.stack.is_empty() { Status::Exhausted } else { Status::Searching }
    }

    fn path_to(&self, _goal: Node) -> Vec<Node> {
        self.stack.iter().map(|frame| frame.node).collect()
    }

    fn memory(&self) -> usize {
        self.stack.capacity() * size_of::<Frame>()
            + self.untried.capacity() * size_of::<Node>()
            + self.visited.capacity()
    }
}
