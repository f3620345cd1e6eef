//! `pushpop optimize`: shortens a solution.

use std::time::{Duration, Instant};

use signal_hook::{consts::SIGINT, flag, low_level};

use super::{
    io::{self, Outcome},
    solve::{self, Measure, Report, Status},
};
use crate::{
    search::Budget,
    sokoban::{
        Level, Position, formats,
        solver::{self, Optimizer},
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    given: io::LevelAndSolution,
    /// What to have fewest of; the other breaks ties
    #[arg(long = "for", value_name = "MEASURE", default_value = "pushes")]
    measure: Measure,
    /// The longest to search; the best solution by then, or by Ctrl-C, is printed
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = solve::seconds)]
    time_limit: Duration,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let number = arguments.given.chosen.level;
    let entry = io::read_level(&arguments.given.chosen.file, number)?;
    let budget = Budget::of(arguments.time_limit);
    flag::register(SIGINT, budget.cancel.clone())?;
    let report = match entry {
        Ok(level) => shorten(&level, &arguments, &budget).unwrap_or_else(|error| {
            Report::invalid(number, &level.title, format_args!("not a solution: {error}"))
        }),
        Err(invalid) => Report::invalid(number, &invalid.title, invalid.fault),
    };
    report.print(arguments.json)?;
    if budget.is_cancelled() {
        // Only a command that ends by the signal stops the script that runs it.
        low_level::emulate_default_handler(SIGINT)?;
    }
    Ok(report.status == Status::Solved)
}

fn shorten(level: &Level, arguments: &Arguments, budget: &Budget) -> Result<Report, String> {
    let began = Instant::now();
    let solution = formats::read_moves(&arguments.given.solution).map_err(|fault| fault.cause)?;
    let measure = match arguments.measure {
        Measure::Pushes => solver::Measure::Pushes,
        Measure::Moves => solver::Measure::Moves,
    };
    let mut optimizer =
        Optimizer::new(&level.board, &Position::start(&level.board), solution, measure)
            .map_err(|error| error.to_string())?;
    let report = Report::new(arguments.given.chosen.level, &level.title, Status::Solved)
        .with_solution(optimizer.run(budget));
    Ok(Report { seconds: began.elapsed().as_secs_f64(), nodes: optimizer.positions(), ..report })
}
