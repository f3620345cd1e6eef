//! Saving the maze as a RON file in the user's mazes folder.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::{Lab, Mode};
use crate::{
    files,
    game::{
        job::Job,
        motion::Motion,
        saves::Home,
        ui::{self, Activate, Edited, Selected, Toast, live, observe, shortcut},
    },
    maze::{Maze, formats},
};

/// The maze being written, and then where it went.
#[derive(Resource)]
pub struct Saving(Arc<Maze>, Job<io::Result<PathBuf>>);

/// A field for the title, and the button.
pub fn row() -> impl Bundle {
    let retitle = |edit: On<Edited>, mut lab: ResMut<Lab>| {
        lab.edit(|_, maze| maze.title = edit.text.trim().into());
    };
    let build = move |row: In<Entity>, mut commands: Commands, lab: Res<Lab>| {
        commands.entity(*row).insert(children![
            (ui::field(&lab.title(), "Title"), ui::grow(), observe(retitle)),
            (ui::button("Save"), Selected, shortcut(&["Ctrl+S"]), observe(save)),
        ]);
    };
    (ui::row(6.0), live::children(|lab: Res<Lab>| (lab.mode == Mode::Draw, lab.loads), build))
}

fn save(_: On<Activate>, mut commands: Commands, mut lab: ResMut<Lab>, home: Res<Home>) {
    if lab.maze.title.is_empty() {
        Arc::make_mut(&mut lab.maze).title = lab.title();
    }
    let (maze, own, folder) = (lab.maze.clone(), lab.file.clone(), folder_in(&home));
    let job = Job::once(move || {
        let path = path_for(&folder, &maze.title, own.as_deref());
        files::write_atomically(&path, formats::to_ron(&maze).as_bytes()).map(|()| path)
    });
    commands.insert_resource(Saving(lab.maze.clone(), job));
}

fn folder_in(home: &Home) -> PathBuf {
    home.levels().join("mazes")
}

/// Named after the title. The only file that it may replace is the maze's `own`.
fn path_for(folder: &Path, title: &str, own: Option<&Path>) -> PathBuf {
    let name = files::name_from(title).unwrap_or("maze".into());
    files::first_free(&folder.join(name + ".ron"), |path| path.exists() && Some(path) != own)
}

/// On the way out, drawings that were never saved get files of their own.
pub fn rescue(mut lab: ResMut<Lab>, home: Res<Home>) {
    let edited = std::mem::take(&mut lab.is_edited).then(|| lab.maze.clone());
    for drawing in edited.into_iter().chain(lab.abandoned.take()) {
        let title = format!("{} (unsaved)", drawing.title).trim_start().to_owned();
        let path = path_for(&folder_in(&home), &title, None);
        let text = formats::to_ron(&Maze { title, ..Arc::unwrap_or_clone(drawing) });
        if let Err(error) = files::write_atomically(&path, text.as_bytes()) {
            error!("the unsaved maze could not be kept in {}: {error}", path.display());
        }
    }
}

pub fn report(
    mut commands: Commands,
    mut saving: If<ResMut<Saving>>,
    mut lab: ResMut<Lab>,
    mut motion: ResMut<Motion>,
) {
    motion.wake();
    let Saving(maze, job) = &mut **saving;
    match job.result() {
        None => return,
        Some(Err(error)) => {
            commands.trigger(Toast::error(format!("The maze could not be saved: {error}")))
        }
        Some(Ok(path)) => {
            commands.trigger(Toast::info(format!("Saved as {}", path.display())));
            if Arc::ptr_eq(maze, &lab.maze) {
                (lab.file, lab.is_edited) = (Some(path), false);
            }
        }
    }
    commands.remove_resource::<Saving>();
}
