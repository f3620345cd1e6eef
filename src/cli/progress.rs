//! `pushpop progress`: lists the solved levels.

use itertools::Itertools;
use serde::Serialize;

use super::io::{self, Outcome};
use crate::{
    files,
    profile::{Folders, Progress},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    title: &'a str,
    solution: String,
    moves: usize,
    pushes: usize,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (progress, problems) = Progress::load(&Folders::of_user());
    for record in progress.records().sorted_by_key(|record| &record.title) {
        let best = &record.by_pushes.0;
        let (title, solution) = (record.title.as_str(), best.to_string());
        let (moves, pushes) = (best.len(), best.pushes());
        if arguments.json {
            io::print_json(&Line { title, solution, moves, pushes })?;
        } else {
            let title = files::on_one_line(title);
            io::print(format_args!("{title}: {moves} moves, {pushes} pushes: {solution}"))?;
        }
    }
    if progress.records().next().is_none() && problems.is_empty() && !arguments.json {
        io::warn("No level is solved yet.");
    }
    problems.iter().for_each(|problem| io::warn(format_args!("error: {problem}")));
    Ok(problems.is_empty())
}
