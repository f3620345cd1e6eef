use super::{MazeProblem, wall_follower::WallFollower};
use crate::{
    grid::Cell,
    search::{BestFirst, Bidirectional, BreadthFirst, DepthFirst, Event, Problem, Search, Status},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Algorithm {
    /// Depth-first search, on a stack
    #[default]
    Dfs,
    /// Breadth-first search, on a queue; finds a shortest route
    Bfs,
    /// A*, on a priority queue; finds a shortest route
    #[value(name = "astar", alias = "a-star", alias = "a*")]
    AStar,
    /// Greedy best-first search: always the cell nearest the exit
    Greedy,
    /// Breadth-first search from both ends; finds a shortest route
    Bidirectional,
    /// Keeps its right hand on the wall; can miss a route
    #[value(alias = "wall")]
    WallFollower,
}

impl Algorithm {
    pub const ALL: [Self; 6] =
        [Self::Dfs, Self::Bfs, Self::AStar, Self::Greedy, Self::Bidirectional, Self::WallFollower];

    pub fn name(self) -> &'static str {
        ["Depth-first", "Breadth-first", "A*", "Greedy", "Bidirectional", "Wall follower"]
            [self as usize]
    }

    /// Whether what it holds is a stack, which is then the path from the start.
    pub fn uses_stack(self) -> bool {
        matches!(self, Self::Dfs | Self::WallFollower)
    }
}

/// One algorithm on its way through one maze.
#[derive(Clone, Debug)]
pub struct Run {
    strategy: Strategy,
    status: Status,
}

#[derive(Clone, Debug)]
enum Strategy {
    DepthFirst(DepthFirst),
    BreadthFirst(BreadthFirst),
    BestFirst(BestFirst),
    Bidirectional(Bidirectional),
    WallFollower(WallFollower),
}

impl Run {
    pub fn new(algorithm: Algorithm, problem: &MazeProblem) -> Self {
        let strategy = match algorithm {
            Algorithm::Dfs => Strategy::DepthFirst(DepthFirst::default()),
            Algorithm::Bfs => Strategy::BreadthFirst(BreadthFirst::default()),
            Algorithm::AStar => Strategy::BestFirst(BestFirst::default()),
            Algorithm::Greedy => Strategy::BestFirst(BestFirst::greedy()),
            Algorithm::Bidirectional => {
                Strategy::Bidirectional(Bidirectional::towards(problem.exits().to_vec()))
            }
            Algorithm::WallFollower => {
                Strategy::WallFollower(WallFollower::facing(problem.order()[0]))
            }
        };
        Self { strategy, status: Status::Searching }
    }

    /// Does up to `steps` steps, and says whether more are to come.
    pub fn advance(
        &mut self,
        problem: &mut MazeProblem,
        steps: usize,
        observe: &mut impl FnMut(Event),
    ) -> bool {
        if self.status == Status::Searching {
            self.status = match &mut self.strategy {
                Strategy::DepthFirst(search) => search.advance(problem, steps, observe),
                Strategy::BreadthFirst(search) => search.advance(problem, steps, observe),
                Strategy::BestFirst(search) => search.advance(problem, steps, observe),
                Strategy::Bidirectional(search) => search.advance(problem, steps, observe),
                Strategy::WallFollower(walker) => (0..steps)
                    .map(|_| walker.step(problem, observe))
                    .find(|&status| status != Status::Searching)
                    .unwrap_or(Status::Searching),
            };
        }
        self.status == Status::Searching
    }

    /// From the start to an exit, once one is found.
    pub fn route(&self, problem: &MazeProblem) -> Option<Vec<Cell>> {
        let Status::Found(goal) = self.status else { return None };
        let nodes = match &self.strategy {
            Strategy::DepthFirst(search) => search.path_to(goal),
            Strategy::BreadthFirst(search) => search.path_to(goal),
            Strategy::BestFirst(search) => search.path_to(goal),
            Strategy::Bidirectional(search) => search.path_to(goal),
            Strategy::WallFollower(walker) => walker.path(),
        };
        Some(nodes.into_iter().map(|node| problem.cell(node)).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub route: Option<Vec<Cell>>,
    /// How many different cells went on the stack or queue.
    pub visited: usize,
    /// The most cells that the stack or queue held at once.
    pub max_depth: usize,
}

/// Runs `algorithm` to its end.
pub fn solve(problem: &mut MazeProblem, algorithm: Algorithm) -> Solution {
    const VISITED: u8 = 1;
    const HELD: u8 = 2;
    let mut states = vec![0; problem.size_hint()];
    let (mut visited, mut depth, mut max_depth) = (0, 0, 0);
    let mut run = Run::new(algorithm, problem);
    run.advance(problem, usize::MAX, &mut |event| match event {
        Event::Push { node, .. } => {
            let before = std::mem::replace(&mut states[node as usize], VISITED | HELD);
            visited += usize::from(before & VISITED == 0);
            depth += usize::from(before & HELD == 0);
            max_depth = max_depth.max(depth);
        }
        Event::Pop { node } => {
            states[node as usize] = VISITED;
            depth -= 1;
        }
        Event::Seen { .. } => {}
    });
    Solution { route: run.route(problem), visited, max_depth }
}
