//! Maze searches beside the `pathfinding` crate, and the timeline and generators at scale.
//!
//! `cargo bench --no-default-features --bench maze [-- MAP SCEN [EVERY]]`
//!
//! With a Moving AI map and its scenarios it solves every `EVERY`th of them and checks each
//! length. Without, it uses a generated maze of the same kind and also times the rest.

use std::{
    hint::black_box,
    path::Path,
    time::{Duration, Instant},
};

use pushpop::{
    files,
    grid::{Cell, Direction},
    maze::{
        Algorithm, Maze, MazeProblem, Recording,
        formats::{self, Scenario},
        generator::{Generator, Recipe, generate},
        solve,
    },
};
use rand::{RngExt, SeedableRng};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    if let [map, scenarios, every @ ..] = &arguments[..] {
        let read = |path: &String| files::read(Path::new(path)).unwrap();
        let maze = formats::read(&read(map)).unwrap();
        let scenarios = formats::read_scenarios(&read(scenarios), &maze).unwrap();
        let every = every.first().map_or(1, |every| every.parse().unwrap());
        race(&maze, &scenarios.into_iter().step_by(every).collect::<Vec<_>>());
    } else {
        let maze = square_maze(Generator::Backtracker, 513);
        race(&maze, &random_scenarios(&maze));
        scale(2001);
        scale(4097);
    }
}

fn square_maze(generator: Generator, side: usize) -> Maze {
    generate(Recipe { generator, width: side, height: side, loops: 0, seed: 1 }).unwrap()
}

fn random_scenarios(maze: &Maze) -> Vec<Scenario> {
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let open: Vec<Cell> = maze.walls.cells_where(|wall| !wall).collect();
    let scenario = |_| {
        let [start, exit] = [(); 2].map(|()| open[random.random_range(0..open.len())]);
        Scenario { start, exit, length: theirs(maze, Algorithm::Bfs, start, exit) as f64 }
    };
    (0..100).map(scenario).collect()
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = black_box(work());
    *total += began.elapsed();
    result
}

/// The two take turns on each scenario, so that a busy machine slows both alike.
fn race(maze: &Maze, scenarios: &[Scenario]) {
    for algorithm in [Algorithm::Bfs, Algorithm::AStar] {
        let [mut our_time, mut their_time] = [Duration::ZERO; 2];
        let mut problem = timed(&mut our_time, || MazeProblem::new(maze, Direction::ALL));
        for &Scenario { start, exit, length } in scenarios {
            let ours = timed(&mut our_time, || {
                problem.aim(start, &[exit]);
                solve(&mut problem, algorithm).route.unwrap().len() - 1
            });
            let theirs = timed(&mut their_time, || theirs(maze, algorithm, start, exit));
            assert_eq!([ours, theirs], [length as usize; 2], "from {start} to {exit}");
        }
        println!(
            "{}, {} scenarios: pushpop {our_time:.2?}, pathfinding {their_time:.2?}, ratio {:.1}",
            algorithm.name(),
            scenarios.len(),
            their_time.div_duration_f64(our_time),
        );
    }
}

/// `pathfinding` with four-byte nodes and successors that allocate nothing.
fn theirs(maze: &Maze, algorithm: Algorithm, start: Cell, exit: Cell) -> usize {
    let onward = |cell: &Cell| cell.neighbours().into_iter().filter(|&next| maze.is_open(next));
    let route = if algorithm == Algorithm::Bfs {
        pathfinding::prelude::bfs(&start, onward, |&cell| cell == exit)
    } else {
        let onward = |cell: &Cell| onward(cell).map(|next| (next, 1));
        pathfinding::prelude::astar(&start, onward, |it| it.distance(exit), |&it| it == exit)
            .map(|(route, _)| route)
    };
    route.unwrap().len() - 1
}

fn scale(side: usize) {
    for generator in Generator::ALL {
        let mut time = Duration::ZERO;
        timed(&mut time, || square_maze(generator, side));
        println!("{side}x{side}: generate {} {time:.0?}", generator.name());
    }
    let maze = square_maze(Generator::Prim, side);
    for algorithm in Algorithm::ALL {
        let [mut solving, mut recording, mut jump] = [Duration::ZERO; 3];
        timed(&mut solving, || solve(&mut MazeProblem::new(&maze, Direction::ALL), algorithm));
        let (mut timeline, _) =
            timed(&mut recording, || Recording::new(&maze, algorithm, Direction::ALL).finish());
        timed(&mut jump, || timeline.seek(usize::MAX));
        println!(
            "{side}x{side}: {} solve {solving:.0?}, record {recording:.0?}, \
             jump over all {} steps {jump:.0?}",
            algorithm.name(),
            timeline.last_position(),
        );
    }
}
