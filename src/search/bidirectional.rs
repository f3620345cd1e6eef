use std::collections::VecDeque;

use super::{
    Event, Node, Problem, Search, Status,
    parents::{Parents, slot},
};

/// Breadth-first search from the start and from the goals at once, for problems whose every edge
/// can be walked both ways. One queue holds both waves, so they take turns a ring at a time, and
/// the first place where they touch lies on a path with the fewest edges.
#[derive(Clone, Debug)]
pub struct Bidirectional {
    goals: Vec<Node>,
    queue: VecDeque<Node>,
    parents: Parents,
    from_goal: Vec<bool>,
    /// How many nodes each wave has in the queue: the start's, then the goals'.
    waiting: [usize; 2],
    /// The edge on which the waves met, the start's side first.
    meeting: Option<(Node, Node)>,
}

impl Bidirectional {
    pub fn towards(goals: Vec<Node>) -> Self {
        let (queue, parents, from_goal) = Default::default();
        Self { goals, queue, parents, from_goal, waiting: [0; 2], meeting: None }
    }

    fn begin(&mut self, problem: &impl Problem, observe: &mut impl FnMut(Event)) -> Status {
        let start = problem.start();
        self.parents = Parents::with_room_for(problem.size_hint());
        self.push(start, start, false);
        observe(Event::Push { node: start, from: None });
        if problem.is_goal(start) {
            return Status::Found(start);
        }
        for node in std::mem::take(&mut self.goals) {
            self.push(node, node, true);
            observe(Event::Push { node, from: None });
        }
        Status::Searching
    }

    fn push(&mut self, node: Node, from: Node, from_goal: bool) {
        self.parents.set(node, from);
        *slot(&mut self.from_goal, node, false) = from_goal;
        self.waiting[usize::from(from_goal)] += 1;
        self.queue.push_back(node);
    }
}

impl Search for Bidirectional {
    fn step(&mut self, problem: &mut impl Problem, observe: &mut impl FnMut(Event)) -> Status {
        let Some(from) = self.queue.pop_front() else {
            let begun = !self.parents.is_empty();
            return if begun { Status::Exhausted } else { self.begin(problem, observe) };
        };
        observe(Event::Pop { node: from });
        let from_goal = self.from_goal[from as usize];
        self.waiting[usize::from(from_goal)] -= 1;
        problem.expand_onward(from, self.parents.of(from), |edge| {
            let node = edge.to;
            if self.meeting.is_some() {
                return;
            }
            if !self.parents.contains(node) {
                self.push(node, from, from_goal);
                return observe(Event::Push { node, from: Some(from) });
            }
            observe(Event::Seen { node, from });
            if self.from_goal[node as usize] != from_goal {
                self.meeting = Some(if from_goal { (node, from) } else { (from, node) });
            }
        });
        match self.meeting {
            Some((_, far)) => Status::Found(self.parents.path_to(far)[0]),
            None if self.waiting.contains(&0) => Status::Exhausted,
            None => Status::Searching,
        }
    }

    fn path_to(&self, goal: Node) -> Vec<Node> {
        let Some((near, far)) = self.meeting else { return vec![goal] };
        let mut path = self.parents.path_to(near);
        path.extend(self.parents.path_to(far).into_iter().rev());
        path
    }

    fn memory(&self) -> usize {
        self.queue.capacity() * size_of::<Node>()
            + self.parents.memory()
            + self.from_goal.capacity()
    }
}
