use std::{
    io::{BufWriter, IsTerminal, Write, stdin, stdout},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use serde::Serialize;

use super::refuse;
use crate::{
    cli::{
        io::{self, Outcome},
        parallel,
    },
    grid::{Cell, Direction},
    maze::{
        Algorithm, Mark, Maze, MazeProblem, Order, Run, Solution, Tile, formats, route_text, solve,
    },
    search::Event,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A maze in any form, or - for standard input
    file: PathBuf,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    algorithm: Algorithm,
    /// Start here instead of where the file says
    #[arg(long, value_name = "ROW,COL")]
    start: Option<Cell>,
    /// End here instead of where the file says
    #[arg(long, value_name = "ROW,COL")]
    exit: Option<Cell>,
    /// The order in which to try up, right, down and left
    #[arg(long, value_name = "LETTERS", default_value = "urdl", value_parser = order)]
    order: Order,
    /// First print every push and pop
    #[arg(long)]
    trace: bool,
    /// Print the grid after every step: 1 wall, 0 open, 2 on the stack, 8 dead end
    #[arg(long)]
    show: bool,
    /// Solve every problem of a Moving AI scenario file on this maze
    #[arg(long, value_name = "FILE.scen", conflicts_with_all = ["start", "exit", "trace", "show"])]
    scenarios: Option<PathBuf>,
    /// Print one JSON object a result
    #[arg(long)]
    json: bool,
}

fn order(letters: &str) -> Result<Order, &'static str> {
    let direction = |letter| Direction::ALL.into_iter().find(|it| it.name().starts_with(letter));
    let order: Option<Vec<_>> = letters.to_lowercase().chars().map(direction).collect();
    let order = order.filter(|order| order.iter().all_unique());
    order.and_then(|order| order.try_into().ok()).ok_or("expected u, r, d and l, once each")
}

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    steps: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a [Cell]>,
    visited: usize,
    max_depth: usize,
}

const GAVE_UP: &str = "gave-up";

impl Arguments {
    pub fn run(self) -> Outcome {
        let maze = match formats::read_between(&io::read(&self.file)?, self.start, self.exit) {
            Ok(maze) => maze,
            Err(fault) => return refuse(&self.file, &fault),
        };
        let mut problem = MazeProblem::new(&maze, self.order);
        if let Some(path) = &self.scenarios {
            return self.run_scenarios(path, &maze, &problem);
        }
        if self.trace || self.show {
            self.print_steps(&maze, &mut problem)?;
        }
        let solution = solve(&mut problem, self.algorithm);
        let report = self.report(&solution, &mut problem);
        if self.json {
            let path = Some(solution.route.as_deref().unwrap_or_default());
            io::print_json(&Report { path, ..report })?;
        } else if let Some(route) = &solution.route {
            io::print(route_text(route))?;
        } else if report.status == GAVE_UP {
            io::print("The wall follower came full circle, though there is a route.")?;
        } else {
            io::print(format!("No route from {} to the exit: unsolvable.", maze.start))?;
        }
        Ok(solution.route.is_some())
    }

    fn report(&self, solution: &Solution, problem: &mut MazeProblem) -> Report<'static> {
        let may_miss = self.algorithm == Algorithm::WallFollower;
        let status = match solution.route {
            Some(_) => "solved",
            None if may_miss && solve(problem, Algorithm::Bfs).route.is_some() => GAVE_UP,
            None => "unsolvable",
        };
        let steps = solution.route.as_ref().map(|route| route.len() - 1);
        let Solution { visited, max_depth, .. } = *solution;
        Report { status, steps, path: None, visited, max_depth }
    }

    fn run_scenarios(&self, path: &Path, maze: &Maze, problem: &MazeProblem) -> Outcome {
        let scenarios = match formats::read_scenarios(&io::read(path)?, maze) {
            Ok(scenarios) => scenarios,
            Err(fault) => return refuse(path, &fault),
        };
        let (scenarios, mut problem) = (&scenarios[..], problem.clone());
        let work = move |index: usize| {
            problem.aim(scenarios[index].start, &[scenarios[index].exit]);
            self.report(&solve(&mut problem, self.algorithm), &mut problem)
        };
        let mut all_solved = true;
        parallel::in_order(scenarios.len(), parallel::cores(), work, |index, report| {
            let formats::Scenario { start, exit, .. } = scenarios[index];
            all_solved &= report.steps.is_some();
            match report.steps {
                _ if self.json => io::print_json(&report),
                Some(steps) => io::print(format_args!("{start} to {exit}: {steps} steps")),
                None => io::print(format_args!("{start} to {exit}: {}", report.status)),
            }
        })?;
        Ok(all_solved)
    }

    fn print_steps(&self, maze: &Maze, problem: &mut MazeProblem) -> std::io::Result<()> {
        let waits = self.show && stdin().is_terminal() && stdout().is_terminal();
        let mut out = BufWriter::with_capacity(1 << 16, stdout().lock());
        let mut picture = self.show.then(|| picture_of(maze));
        let mut run = Run::new(self.algorithm, problem);
        let mut events = Vec::new();
        let mut searching = true;
        while searching {
            searching = run.advance(problem, 1, &mut |event| events.push(event));
            for event in events.drain(..) {
                let (verb, cell, mark) = match event {
                    Event::Push { node, .. } => ("push", problem.cell(node), Mark::Held),
                    Event::Pop { node } => ("pop", problem.cell(node), Mark::Done),
                    Event::Seen { .. } => continue,
                };
                if self.trace {
                    writeln!(out, "{verb} {cell}")?;
                }
                if let Some(picture) = &mut picture {
                    picture[2 * maze.walls.index_of(cell)] = Tile::OPEN.marked(mark).digit() as u8;
                    out.write_all(picture)?;
                }
                if waits {
                    out.flush()?;
                    io::warn("Press Enter for the next step.");
                    stdin().read_line(&mut String::new())?;
                }
            }
        }
        out.flush()
    }
}

/// The grid as `--show` prints it: two bytes a tile, and then an empty line.
fn picture_of(maze: &Maze) -> Vec<u8> {
    let row = |walls: &[bool]| walls.iter().map(|&wall| Tile::of_wall(wall).digit()).join(" ");
    (maze.walls.rows().map(row).join("\n") + "\n\n").into_bytes()
}
