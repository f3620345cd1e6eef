//! `pushpop bench`: times the solver on whole files, one line a file.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

use super::{
    io::{self, Failure, Outcome},
    solve::{Job, Report, Status},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    job: Job,
    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    /// None for the total of several files.
    file: Option<String>,
    levels: usize,
    solved: usize,
    within_a_second: usize,
    /// A level that ran out of time or memory counts as the time limit.
    seconds: f64,
    median_seconds: f64,
    moves: usize,
    pushes: usize,
    unsolved: Vec<usize>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut all = Vec::new();
    for file in &arguments.files {
        let first = all.len();
        arguments.job.solve_file(file, |mut report| {
            if matches!(report.status, Status::Timeout | Status::OutOfMemory) {
                report.seconds = arguments.job.time_limit.as_secs_f64();
            }
            all.push(report);
            Ok(())
        })?;
        Summary::of(Some(file.display().to_string()), &all[first..]).print(arguments.json)?;
    }
    if arguments.files.len() > 1 {
        Summary { unsolved: Vec::new(), ..Summary::of(None, &all) }.print(arguments.json)?;
    }
    Ok(all.iter().all(|report| report.status == Status::Solved))
}

impl Summary {
    fn of(file: Option<String>, reports: &[Report]) -> Self {
        let (solved, unsolved): (Vec<&Report>, Vec<&Report>) =
            reports.iter().partition(|report| report.status == Status::Solved);
        let times =
            reports.iter().map(|report| report.seconds).sorted_by(f64::total_cmp).collect_vec();
        Self {
            file,
            levels: reports.len(),
            solved: solved.len(),
            within_a_second: solved.iter().filter(|report| report.seconds <= 1.0).count(),
            seconds: times.iter().sum(),
            median_seconds: times.get(times.len() / 2).copied().unwrap_or(0.0),
            moves: solved.iter().filter_map(|report| report.moves).sum(),
            pushes: solved.iter().filter_map(|report| report.pushes).sum(),
            unsolved: unsolved.iter().map(|report| report.level).collect(),
        }
    }

    fn print(&self, json: bool) -> Result<(), Failure> {
        if json {
            return io::print_json(self);
        }
        let Self { levels, solved, within_a_second, seconds, moves, pushes, .. } = self;
        io::print(format_args!(
            "{}: {solved}/{levels} solved, {within_a_second} within 1 s, {seconds:.1} s, \
             median {:.1} ms, {moves} moves, {pushes} pushes",
            self.file.as_deref().unwrap_or("total"),
            self.median_seconds * 1000.0,
        ))?;
        if self.unsolved.is_empty() {
            return Ok(());
        }
        io::print(format_args!("  unsolved: {}", self.unsolved.iter().join(",")))
    }
}
