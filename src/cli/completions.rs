//! `pushpop completions`: prints a completion script.

use clap::CommandFactory;

use super::io::{self, Outcome};

#[derive(clap::Args)]
pub struct Arguments {
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments) -> Outcome {
    // Written straight to a closed pipe, the generator would panic.
    let mut script = Vec::new();
    clap_complete::generate(
        arguments.shell,
        &mut super::Arguments::command(),
        "pushpop",
        &mut script,
    );
    io::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(true)
}
