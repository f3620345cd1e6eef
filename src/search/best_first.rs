use super::{
    Edge, Event, Node, Problem, Search, Status,
    buckets::Buckets,
    parents::{Parents, slot},
};

const UNREACHED: u32 = u32::MAX;

/// A*: always expands the node with the lowest cost so far plus estimate, so the path it finds
/// is the cheapest. Among equals it takes the newest.
/// A step takes one node off the queue and puts its improved neighbours on.
#[derive(Clone, Debug, Default)]
pub struct BestFirst {
    queue: Buckets<Waiting>,
    costs: Vec<u32>,
    parents: Parents,
    greedy: bool,
}

#[derive(Clone, Copy, Debug)]
struct Waiting {
    cost: u32,
    node: Node,
}

impl BestFirst {
    /// Goes by the estimate alone, as if every edge were free: quick, but not always cheapest.
    pub fn greedy() -> Self {
        Self { greedy: true, ..Self::default() }
    }

    fn begin(&mut self, problem: &impl Problem, observe: &mut impl FnMut(Event)) -> Status {
        let node = problem.start();
        self.costs = vec![UNREACHED; problem.size_hint()];
        self.parents = Parents::with_room_for(problem.size_hint());
        self.push(problem, node, node, 0);
        observe(Event::Push { node, from: None });
        Status::Searching
    }

    #[inline(always)]
    fn push(&mut self, problem: &impl Problem, node: Node, from: Node, cost: u32) {
        *slot(&mut self.costs, node, UNREACHED) = cost;
        self.parents.set(node, from);
        self.queue.push(cost + problem.estimate(node), Waiting { cost, node });
    }

    /// Skips entries whose node has since been queued at a lower cost.
    #[inline]
    fn pop(&mut self) -> Option<Waiting> {
        std::iter::from_fn(|| self.queue.pop())
            .find(|waiting| waiting.cost == self.costs[waiting.node as usize])
    }
}

impl Search for BestFirst {
    #[inline]
    fn step(&mut self, problem: &mut impl Problem, observe: &mut impl FnMut(Event)) -> Status {
        let Some(Waiting { node: from, cost }) = self.pop() else {
            let begun = !self.parents.is_empty();
            return if begun { Status::Exhausted } else { self.begin(problem, observe) };
        };
        observe(Event::Pop { node: from });
        if problem.is_goal(from) {
            return Status::Found(from);
        }
        let mut edges = smallvec::SmallVec::<[Edge; 8]>::new();
        problem.expand_onward(from, self.parents.of(from), |edge| edges.push(edge));
        for &Edge { to: node, cost: edge_cost } in &edges {
            let cost = if self.greedy { 0 } else { cost + edge_cost };
            if cost < *slot(&mut self.costs, node, UNREACHED) {
                self.push(problem, node, from, cost);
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
        self.queue.memory() + self.costs.capacity() * size_of::<u32>() + self.parents.memory()
    }
}
