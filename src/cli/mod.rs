//! The command line, one file a command.

mod bench;
mod check;
mod completions;
mod convert;
mod edit;
mod excerpt;
mod generate;
mod io;
mod maze;
mod optimize;
mod parallel;
mod progress;
mod rate;
mod solve;
mod verify;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use io::Outcome;

const EXAMPLES: &str = "\
Examples:
  pushpop                                   Start the game
  pushpop play levels.sok --level 3         Play one level of a file
  pushpop solve levels.sok --levels 1-5     Solve five of them
  pushpop generate --difficulty hard        Make a new level
  pushpop maze generate --size 21x21 | pushpop maze solve - --trace";

/// A box-pushing puzzle and a maze lab on one shared solver.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a level in the game
    Play(io::LevelChoice),
    /// Watch the solver search a level
    Watch(io::LevelChoice),
    /// Open the level editor
    Edit(edit::Arguments),
    /// Read level files and report what is wrong with them
    Check(check::Arguments),
    /// Solve the levels of a file
    Solve(solve::Arguments),
    /// Shorten a solution
    Optimize(optimize::Arguments),
    /// Time the solver on whole files
    Bench(bench::Arguments),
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
    /// List your solved levels and best solutions
    Progress(progress::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Play(arguments) => window::play(arguments),
            Self::Watch(arguments) => window::watch(arguments),
            Self::Edit(arguments) => edit::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Solve(arguments) => solve::run(arguments),
            Self::Optimize(arguments) => optimize::run(arguments),
            Self::Bench(arguments) => bench::run(arguments),
            Self::Verify(arguments) => verify::run(arguments),
            Self::Convert(arguments) => convert::run(arguments),
            Self::Maze(command) => command.run(),
            Self::Generate(arguments) => generate::run(arguments),
            Self::Rate(arguments) => rate::run(arguments),
            Self::Progress(arguments) => progress::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}

pub fn run() -> ExitCode {
    // On Windows it is the program, not the shell, that expands `*.sok`.
    let outcome = match Arguments::parse_from(wild::args_os()).command {
        Some(command) => command.run(),
        None => window::open(window::Start::Title),
    };
    io::exit_code(outcome)
}
