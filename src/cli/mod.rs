//! The command line, one file a command.

mod check;

mod convert;

mod excerpt;

mod generate;

mod io;

mod maze;
mod rate;

mod solve;

mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use io::{Failure, Outcome};

/// A box-pushing puzzle and a maze lab on one shared solver.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Read level files and report what is wrong with them
    Check(check::Arguments),
    /// Solve the levels of a file
    Solve(solve::Arguments),
    /// Replay a solution
    Verify(verify::Arguments),
    /// Write levels in another format
    Convert(convert::Arguments),
    /// Solve, make or watch mazes
    #[command(subcommand)]
    Maze(maze::Command),
    /// Make new levels
    Generate(generate::Arguments),
    /// Say how hard each level is
    Rate(rate::Arguments),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Check(arguments) => check::run(arguments),
            Self::Solve(arguments) => solve::run(arguments),
            Self::Verify(arguments) => verify::run(arguments),
            Self::Convert(arguments) => convert::run(arguments),
            Self::Maze(command) => command.run(),
            Self::Generate(arguments) => generate::run(arguments),
            Self::Rate(arguments) => rate::run(arguments),
        }
    }
}

pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Some(command) => command.run(),
        None => Err(Failure::new("this build has no window; see --help for its commands")),
    };
    io::exit_code(outcome)
}
