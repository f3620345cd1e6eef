//! `pushpop solve`: solves the levels of a file, one after another.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{
    io::{self, Failure, Outcome},
    parallel::cores,
};
use crate::{
    files,
    grid::Cell,
    search::{Budget, Limit},
    sokoban::{
        Entry, Moves, Position, counted,
        solver::{self, Options, Solver, Strategy},
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    job: Job,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
}

/// What to solve and how, for this command and `bench`.
#[derive(clap::Args)]
pub struct Job {
    /// Which levels, such as 1-5,9 [default: all]
    #[arg(long, alias = "level", value_name = "LIST", value_delimiter = ',', value_parser = level_range)]
    levels: Vec<RangeInclusive<usize>>,
    /// The time for each level
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub time_limit: Duration,
    /// The memory for each level
    #[arg(long, value_name = "MIB", default_value_t = Budget::DEFAULT_MEBIBYTES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// With 1, results repeat exactly [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Prove that the solution has the fewest pushes or moves
    #[arg(long, value_name = "MEASURE")]
    optimal: Option<Measure>,
    /// The cell where the player must end, counted from 0
    #[arg(long, value_name = "ROW,COL")]
    player_target: Option<Cell>,
    /// Switch a technique off
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',')]
    without: Vec<Technique>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Measure {
    Pushes,
    Moves,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Technique {
    GoalMacro,
    Corrals,
    FrozenBoxes,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Solved,
    Unsolvable,
    Timeout,
    OutOfMemory,
    Invalid,
}

#[derive(Serialize)]
pub struct Report {
    pub level: usize,
    pub title: String,
    pub status: Status,
    pub solution: Option<String>,
    pub moves: Option<usize>,
    pub pushes: Option<usize>,
    pub seconds: f64,
    pub nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut all_solved = true;
    arguments.job.solve_file(&arguments.file, |report| {
        all_solved &= report.status == Status::Solved;
        report.print(arguments.json)
    })?;
    Ok(all_solved)
}

impl Job {
    pub fn solve_file(
        &self,
        file: &Path,
        mut take: impl FnMut(Report) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let collection = io::read_collection(file)?;
        let count = collection.entries.len();
        if let Some(missing) =
            self.levels.iter().map(|range| *range.start()).find(|&first| first > count)
        {
            let held = counted(count, "level", "levels");
            return Err(Failure::new(format_args!(
                "{} holds {held}, so there is no level {missing}",
                file.display()
            )));
        }
        let wanted = |number| {
            self.levels.is_empty() || self.levels.iter().any(|range| range.contains(&number))
        };
        let chosen: Vec<_> =
            (1..).zip(&collection.entries).filter(|&(number, _)| wanted(number)).collect();
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {msg}");
        let bar = ProgressBar::new(chosen.len() as u64).with_style(style.map_err(Failure::new)?);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(250));
        }
        let done = chosen.into_iter().try_for_each(|(number, entry)| {
            bar.set_message(format!("solving level {number}"));
            let report = self.solve(number, entry);
            bar.inc(1);
            bar.suspend(|| take(report))
        });
        bar.finish_and_clear();
        done
    }

    fn solve(&self, number: usize, entry: &Entry) -> Report {
        let level = match entry {
            Ok(level) => level,
            Err(invalid) => return Report::invalid(number, &invalid.title, &invalid.fault),
        };
        let board =
            match level.board.clone().with_finish(self.player_target.or(level.board.finish())) {
                Ok(board) => board,
                Err(error) => return Report::invalid(number, &level.title, error),
            };
        let budget = Budget {
            memory: (self.memory as usize).saturating_mul(1 << 20),
            ..Budget::of(self.time_limit)
        };
        let began = Instant::now();
        let mut solver = Solver::new(&board, &Position::start(&board), self.options());
        let report = |status| Report::new(number, &level.title, status);
        let report = match solver.run(&budget, self.threads.map_or_else(cores, usize::from)) {
            Ok(solver::Outcome::Solved(moves)) => report(Status::Solved).with_solution(&moves),
            Ok(solver::Outcome::Unsolvable) => report(Status::Unsolvable),
            Err(Limit::Memory) => report(Status::OutOfMemory),
            Err(Limit::Time | Limit::Cancelled) => report(Status::Timeout),
        };
        Report {
            seconds: began.elapsed().as_secs_f64(),
            nodes: solver.progress().positions,
            ..report
        }
    }

    fn options(&self) -> Options {
        let with = |technique| !self.without.contains(&technique);
        Options {
            strategy: match self.optimal {
                None => Strategy::Full,
                Some(Measure::Pushes) => Strategy::FewestPushes,
                Some(Measure::Moves) => Strategy::FewestMoves,
            },
            frozen_boxes: with(Technique::FrozenBoxes),
            corrals: with(Technique::Corrals),
            goal_macro: with(Technique::GoalMacro),
        }
    }
}

impl Report {
    pub fn new(level: usize, title: &str, status: Status) -> Self {
        let title = title.to_owned();
        Self {
            level,
            title,
            status,
            solution: None,
            moves: None,
            pushes: None,
            seconds: 0.0,
            nodes: 0,
            error: None,
        }
    }

    pub fn invalid(level: usize, title: &str, error: impl ToString) -> Self {
        Self { error: Some(error.to_string()), ..Self::new(level, title, Status::Invalid) }
    }

    pub fn with_solution(self, moves: &Moves) -> Self {
        Self {
            solution: Some(moves.to_string()),
            moves: Some(moves.len()),
            pushes: Some(moves.pushes()),
            ..self
        }
    }

    pub fn print(&self, json: bool) -> Result<(), Failure> {
        if json {
            return io::print_json(self);
        }
        let result = match self.status {
            Status::Solved => {
                let moves = counted(self.moves.unwrap_or(0), "move", "moves");
                format!(
                    "solved in {moves}, {}",
                    counted(self.pushes.unwrap_or(0), "push", "pushes")
                )
            }
            Status::Unsolvable => "proved unsolvable".to_owned(),
            Status::Timeout => "out of time".to_owned(),
            Status::OutOfMemory => "out of memory".to_owned(),
            Status::Invalid => "invalid".to_owned(),
        };
        let named = !self.title.is_empty() && self.title != self.level.to_string();
        let title =
            if named { format!(" ({})", files::on_one_line(&self.title)) } else { String::new() };
        let detail = self.error.clone().unwrap_or_else(|| {
            format!(
                "{:.3} s, {}",
                self.seconds,
                counted(self.nodes as usize, "position", "positions")
            )
        });
        io::print(format_args!("level {}{title}: {result}; {detail}", self.level))?;
        self.solution.iter().try_for_each(io::print)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    /// Longer than anybody waits, and short enough to add up.
    const YEARS: f64 = 1e9;
    let seconds = text.trim().parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .map(|seconds| Duration::from_secs_f64(seconds.min(YEARS)))
        .ok_or("expected a number above 0, such as 10 or 0.5")
}

fn level_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.trim().is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
    match (first.trim().parse(), last) {
        (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(first..=last),
        _ => Err("expected level numbers from 1 and rising ranges, such as 1-5,9"),
    }
}
