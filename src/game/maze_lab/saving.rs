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
    profile::Folders,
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
    let (maze, own, home) = (lab.maze.clone(), lab.file.clone(), home.0.clone());
    let job = Job::once(move || {
        let path = path_for(&home, &maze.title, own.as_deref());
        files::write_atomically(&path, formats::to_ron(&maze).as_bytes()).map(|()| path)
    });
    commands.insert_resource(Saving(lab.maze.clone(), job));
}

/// Named after the title. The only file that it may replace is the maze's `own`.
pub fn path_for(home: &Folders, title: &str, own: Option<&Path>) -> PathBuf {
    let name = files::name_from(title).unwrap_or("maze".into());
    let wanted = home.levels().join("mazes").join(name + ".ron");
    files::first_free(&wanted, |path| path.exists() && Some(path) != own)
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
                lab.mark_saved(path);
            }
        }
    }
    commands.remove_resource::<Saving>();
}
