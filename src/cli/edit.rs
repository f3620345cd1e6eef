//! `pushpop edit`: opens the editor.

use std::path::{Path, PathBuf};

use super::{
    io::{self, Failure, Outcome},
    window::{self, Start},
};
use crate::sokoban::{Collection, Entry};

#[derive(clap::Args)]
pub struct Arguments {
    /// A pack to edit or create; a file in another format than RON is edited as a copy
    file: Option<PathBuf>,
    /// Which level of the file, from 1
    #[arg(long, default_value_t = 1, value_name = "N", requires = "file")]
    level: usize,
}

pub fn run(Arguments { file, level: number }: Arguments) -> Outcome {
    let Some(file) = file else { return window::open(Start::Editor) };
    let is_new = !file.exists() && file.extension().is_some_and(|ending| ending == "ron");
    let collection =
        if is_new && number == 1 { Collection::default() } else { io::read_collection(&file)? };
    // An invalid level is opened to be mended, if it has squares to show.
    let can_be_mended = |entry: &Entry| entry.as_ref().is_err_and(|bad| bad.draft.is_some());
    if let Err(fault) = collection.level(number)
        && !is_new
        && !collection.entries.get(number.wrapping_sub(1)).is_some_and(can_be_mended)
    {
        return Err(Failure::in_file(&file, &fault));
    }
    let path = (file != Path::new("-")).then(|| std::path::absolute(&file)).transpose()?;
    window::open(Start::Edit(path, Box::new(collection), number - 1))
}
