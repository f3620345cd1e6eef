//! `pushpop maze ...`

mod generate;
mod solve;

use std::path::{Path, PathBuf};

use super::{
    io::{self, Failure, Outcome},
    window::{self, Start},
};
use crate::{files::Fault, maze::formats};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open the maze lab
    Watch {
        /// A maze in any form, or - for standard input [default: the textbook maze]
        file: Option<PathBuf>,
    },
    /// Find a route through a maze
    Solve(solve::Arguments),
    /// Make a new maze
    Generate(generate::Arguments),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Watch { file: None } => window::open(Start::Maze(None)),
            Self::Watch { file: Some(file) } => watch(file),
            Self::Solve(arguments) => arguments.run(),
            Self::Generate(arguments) => arguments.run(),
        }
    }
}

fn watch(file: PathBuf) -> Outcome {
    match formats::read(&io::read(&file)?) {
        Ok(maze) => {
            window::open(Start::Maze(Some((maze, (file != Path::new("-")).then_some(file)))))
        }
        Err(fault) => refuse(&file, &fault),
    }
}

/// A fault on a line is an invalid maze; a file with no maze at all cannot be worked on.
fn refuse(path: &Path, fault: &Fault) -> Outcome {
    if fault.line.is_none() {
        return Err(Failure::in_file(path, fault));
    }
    io::warn(format_args!("error: {}: {fault}", path.display()));
    Ok(false)
}
