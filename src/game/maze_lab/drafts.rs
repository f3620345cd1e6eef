//! Keeps each drawing that is not saved in a maze file of its own, so that neither opening another
//! maze, nor quitting, nor a crash loses it.

use std::{fs, io, path::PathBuf, sync::Arc};

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Lab, saving};
use crate::{
    files,
    game::{
        saves::{Home, Scribe},
        ui::Toast,
    },
    maze::{Maze, formats},
};

const MARK: &str = "(unsaved)";

pub fn keep(
    mut commands: Commands,
    mut lab: ResMut<Lab>,
    mut scribe: Local<Scribe>,
    mut paths: Local<HashMap<usize, PathBuf>>,
    exits: MessageReader<AppExit>,
    home: Res<Home>,
) {
    let is_leaving = !exits.is_empty();
    // The last chance to make up for a write that failed.
    if is_leaving && lab.is_edited {
        lab.queue_draft();
    }
    let drafts = &mut lab.bypass_change_detection().drafts;
    loop {
        // One at a time, so that each sees which names the others took.
        let next = || {
            let (load, drawing) = drafts.pop_first()?;
            let path = match &drawing {
                Some(maze) => {
                    let new = || saving::path_for(&home, &marked(&maze.title), None);
                    paths.entry(load).or_insert_with(new).clone()
                }
                None => paths.remove(&load)?,
            };
            Some(move || write(path, drawing))
        };
        if let Some(Err(error)) = scribe.tend(is_leaving, next) {
            commands.trigger(Toast::error(format!("The drawing cannot be kept safe: {error}")));
        }
        if !is_leaving || drafts.is_empty() {
            return;
        }
    }
}

fn marked(title: &str) -> String {
    format!("{} {MARK}", title.trim_end_matches(MARK).trim_end()).trim_start().into()
}

fn write(path: PathBuf, drawing: Option<Arc<Maze>>) -> io::Result<()> {
    let Some(drawing) = drawing else {
        // A draft that stays behind harms nobody.
        let _ = fs::remove_file(path);
        return Ok(());
    };
    let maze = Maze { title: marked(&drawing.title), ..Arc::unwrap_or_clone(drawing) };
    files::write_atomically(&path, formats::to_ron(&maze).as_bytes())
}
