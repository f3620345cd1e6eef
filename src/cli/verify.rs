//! `pushpop verify`: replays a solution.

use serde::Serialize;

use super::io::{self, Outcome};
use crate::sokoban::{Board, Moves, Position, counted, formats};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    given: io::LevelAndSolution,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

/// `moves` and `pushes` count what could be played.
#[derive(Default, Serialize)]
struct Report {
    valid: bool,
    moves: usize,
    pushes: usize,
    error: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let io::LevelAndSolution { chosen, solution } = &arguments.given;
    let report = match io::read_level(&chosen.file, chosen.level)? {
        Ok(level) => replay(&level.board, solution),
        Err(invalid) => refused(format!("the level is invalid: {}", invalid.fault)),
    };
    if arguments.json {
        io::print_json(&report)?;
    } else if let Some(error) = &report.error {
        io::print(format_args!("not a solution: {error}"))?;
    } else {
        let moves = counted(report.moves, "move", "moves");
        io::print(format_args!("valid: {moves}, {}", counted(report.pushes, "push", "pushes")))?;
    }
    Ok(report.valid)
}

fn refused(error: String) -> Report {
    Report { error: Some(error), ..Report::default() }
}

fn replay(board: &Board, solution: &str) -> Report {
    let directions = match formats::read_moves(solution) {
        Ok(directions) => directions,
        Err(fault) => return refused(fault.cause),
    };
    let mut position = Position::start(board);
    let error = position.verify(board, directions.iter().copied()).err();
    let played: Moves = directions.iter().map_while(|&way| position.step(board, way)).collect();
    Report {
        valid: error.is_none(),
        moves: played.len(),
        pushes: played.pushes(),
        error: error.map(|error| error.to_string()),
    }
}
