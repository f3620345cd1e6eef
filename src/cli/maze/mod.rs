//! `pushpop maze ...`

mod generate;
mod solve;

use super::io::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Finds a route through a maze
    Solve(solve::Arguments),
    /// Makes a new maze
    Generate(generate::Arguments),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve(arguments) => arguments.run(),
            Self::Generate(arguments) => arguments.run(),
        }
    }
}
