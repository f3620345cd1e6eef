//! Turns the events of a search, or of a person's walk, into a [`Timeline`].

use super::{
    Act, Algorithm, Entry, Mark, Maze, MazeProblem, Order, Run, Target, Tile, Timeline,
    trail::Trail,
};
use crate::{
    grid::{Cell, Direction, Grid},
    search::{Event, Node},
};

/// How many tiles of a corridor a walker sees.
const SIGHT: usize = 3;

#[derive(Clone, Debug)]
struct Scribe {
    timeline: Timeline,
    /// For each tile, the number of its latest entry.
    latest: Vec<u32>,
}

impl Scribe {
    fn new(maze: &Maze, is_stack: bool) -> Self {
        let latest = vec![0; maze.walls.values().len()];
        Self { timeline: Timeline::new(&maze.walls, is_stack), latest }
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::Push { node, from } => self.note_push(node, from),
            Event::Pop { node } => {
                let tile = self.timeline.tiles().values()[node as usize];
                self.timeline.begin(Act::Pop);
                self.timeline.leave(self.latest[node as usize], tile.marked(Mark::Done));
            }
            Event::Seen { .. } => {}
        }
    }

    fn note_push(&mut self, node: Node, from: Option<Node>) {
        let timeline = &mut self.timeline;
        let cell = timeline.tiles().cell_at(node as usize);
        let before = timeline.tiles()[cell];
        let parent = from.map(|from| timeline.entry(self.latest[from as usize]));
        if before.mark() == Mark::Held {
            timeline.begin(Act::Improve);
            timeline.leave(self.latest[node as usize], before);
        } else if parent.is_some() {
            timeline.begin(Act::Push);
        } else if timeline.depth() == 0 {
            timeline.begin(Act::Start);
        }
        let (link, cost, from_exit) = match parent {
            Some(Entry { cell: parent, cost }) => {
                (cell.direction_to(parent), cost + 1, timeline.tiles()[parent].is_from_exit())
            }
            // Only a bidirectional search starts in more than one place.
            None => (None, 0, timeline.depth() > 0),
        };
        let tile = Tile::held(link, timeline.shade(cost), from_exit);
        self.latest[node as usize] = timeline.enter(Entry { cell, cost }, tile);
    }

    /// Lights the route as part of the last step.
    fn note_route(&mut self, route: &[Cell]) {
        for (place, &cell) in route.iter().enumerate() {
            let link = cell.direction_to(route[place.saturating_sub(1)]);
            let tile = Tile::held(link, self.timeline.shade(place as u32), false);
            self.timeline.paint(cell, tile.marked(Mark::Route));
        }
    }
}

/// A search being recorded, a slice at a time.
pub struct Recording {
    algorithm: Algorithm,
    problem: MazeProblem,
    target: Target,
    run: Run,
    scribe: Scribe,
}

impl Recording {
    pub fn new(maze: &Maze, algorithm: Algorithm, order: Order) -> Self {
        let problem = MazeProblem::new(maze, order);
        let run = Run::new(algorithm, &problem);
        let scribe = Scribe::new(maze, algorithm.uses_stack());
        Self { algorithm, problem, target: Target::around(&maze.exits), run, scribe }
    }

    /// Records up to `steps` steps of the search, and says whether more are to come.
    pub fn advance(&mut self, steps: usize) -> bool {
        self.run.advance(&mut self.problem, steps, &mut |event| self.scribe.note(event))
    }

    /// Records whatever is left. Gives the timeline, at its first step, and the route.
    pub fn finish(mut self) -> (Timeline, Option<Vec<Cell>>) {
        self.advance(usize::MAX);
        let route = self.run.route(&self.problem);
        self.scribe.note_route(route.as_deref().unwrap_or_default());
        let mut timeline = self.scribe.timeline;
        // Ranking needs about as much memory as these held.
        drop((self.run, self.problem, self.scribe.latest));
        timeline.seek(0);
        match self.algorithm {
            Algorithm::AStar => {
                timeline.rank_by(|entry| entry.cost + self.target.distance(entry.cell));
            }
            Algorithm::Greedy => timeline.rank_by(|entry| self.target.distance(entry.cell)),
            _ => {}
        }
        (timeline, route)
    }
}

/// A person's own way through a maze. Stepping onto the path pops back to that cell.
#[derive(Clone, Debug)]
pub struct Walk {
    trail: Trail,
    scribe: Scribe,
    here: Cell,
    moves: usize,
    seen: Grid<bool>,
    route: Option<Vec<Cell>>,
}

impl Walk {
    pub fn new(maze: &Maze) -> Self {
        let (trail, scribe) = (Trail::default(), Scribe::new(maze, true));
        let seen = maze.walls.map(|_| false);
        let mut walk = Self { trail, scribe, here: maze.start, moves: 0, seen, route: None };
        walk.arrive(maze, maze.start);
        walk
    }

    /// Takes a step, unless a wall is in the way or the walk is over.
    pub fn go(&mut self, maze: &Maze, direction: Direction) -> bool {
        let cell = self.here.step(direction);
        let possible = self.route.is_none() && maze.is_open(cell);
        if possible {
            self.moves += 1;
            self.arrive(maze, cell);
        }
        possible
    }

    fn arrive(&mut self, maze: &Maze, cell: Cell) {
        self.here = cell;
        self.look_around(maze);
        self.scribe.timeline.seek(usize::MAX);
        self.trail.go_to(maze.walls.index_of(cell) as Node, &mut |event| self.scribe.note(event));
        if maze.exits.contains(&cell) {
            let cells = self.trail.nodes().iter().map(|&node| maze.walls.cell_at(node as usize));
            self.scribe.note_route(self.route.insert(cells.collect()));
        }
    }

    /// Sees a few tiles down each corridor, and whatever borders on those.
    fn look_around(&mut self, maze: &Maze) {
        for way in Direction::ALL {
            let corridor = std::iter::successors(Some(self.here), |cell| Some(cell.step(way)));
            for cell in corridor.take(SIGHT).take_while(|&cell| maze.is_open(cell)) {
                let ahead = cell.step(way);
                let beside = |turns| [cell, ahead].map(|it| it.step(way.turned_clockwise(turns)));
                for tile in [[cell, ahead], beside(1), beside(3)].into_iter().flatten() {
                    if self.seen.contains(tile) {
                        self.seen[tile] = true;
                    }
                }
            }
        }
    }

    pub fn has_seen(&self, cell: Cell) -> bool {
        self.seen.has(cell)
    }

    pub fn here(&self) -> Cell {
        self.here
    }

    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The way taken, without its loops and dead ends, once an exit is reached.
    pub fn route(&self) -> Option<&[Cell]> {
        self.route.as_deref()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.scribe.timeline
    }

    pub fn seek(&mut self, position: usize) {
        self.scribe.timeline.seek(position);
    }
}
