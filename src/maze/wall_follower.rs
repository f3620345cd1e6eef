use super::{MazeProblem, trail::Trail};
use crate::{
    grid::Direction,
    search::{Event, Node, Problem, Status},
};

/// Walks straight to a wall, then keeps its right hand on it. It never leaves that wall, so
/// coming full circle does not prove that there is no route.
#[derive(Clone, Debug)]
pub struct WallFollower {
    trail: Trail,
    heading: Direction,
    /// The first move made with a hand on the wall. Making it again closes the circle.
    first_move: Option<(Node, Direction)>,
}

impl WallFollower {
    pub fn facing(heading: Direction) -> Self {
        Self { trail: Trail::default(), heading, first_move: None }
    }

    pub fn step(&mut self, problem: &MazeProblem, observe: &mut impl FnMut(Event)) -> Status {
        let next = match self.trail.end() {
            Some(node) => self.next_from(node, problem),
            None => Some(problem.start()),
        };
        let Some(node) = next else { return Status::Exhausted };
        self.trail.go_to(node, observe);
        if problem.is_goal(node) { Status::Found(node) } else { Status::Searching }
    }

    fn next_from(&mut self, node: Node, problem: &MazeProblem) -> Option<Node> {
        if self.first_move.is_none() {
            if let Some(ahead) = problem.neighbour(node, self.heading) {
                return Some(ahead);
            }
            self.heading = self.heading.turned_clockwise(3);
        }
        let right_ahead_left_back = [1, 0, 3, 2].map(|turns| self.heading.turned_clockwise(turns));
        let (heading, next) = right_ahead_left_back
            .into_iter()
            .find_map(|heading| Some((heading, problem.neighbour(node, heading)?)))?;
        if self.first_move == Some((node, heading)) {
            return None;
        }
        self.first_move.get_or_insert((node, heading));
        self.heading = heading;
        Some(next)
    }

    pub fn path(&self) -> Vec<Node> {
        self.trail.nodes().to_vec()
    }
}
