//! The command line, one file a command.

pub mod io;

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
enum Command {}

impl Command {
    fn run(self) -> Outcome {
        match self {}
    }
}

pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Some(command) => command.run(),
        None => Err(Failure::new("this build has no window; see --help for its commands")),
    };
    io::exit_code(outcome)
}
