//! The system's file dialog, file manager and drag and drop.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

/// Present when the game has a real window. Without it nothing here reaches the system, so that a
/// test opens no dialog on the screen of whoever runs it.
#[derive(Resource)]
pub(super) struct Desktop;

/// The files that the user chooses. It takes the world because some systems open dialogs only from
/// the main thread, where exclusive systems and commands run.
pub fn choose_files(
    world: &World,
    dialog: rfd::AsyncFileDialog,
) -> impl Future<Output = Vec<PathBuf>> + use<> {
    let chosen = world.contains_resource::<Desktop>().then(|| dialog.pick_files());
    async move {
        let Some(chosen) = chosen else { return Vec::new() };
        chosen.await.into_iter().flatten().map(PathBuf::from).collect()
    }
}

/// Shows a folder in the file manager, making it first if need be. False if that failed.
pub fn show_folder(world: &World, folder: &Path) -> bool {
    std::fs::create_dir_all(folder).is_ok()
        && world.contains_resource::<Desktop>()
        && opener::open(folder).is_ok()
}

/// The files and folders dropped on the window since the last call.
pub fn dropped_files(drops: &mut MessageReader<FileDragAndDrop>) -> Vec<PathBuf> {
    let path = |drop: &FileDragAndDrop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    };
    drops.read().filter_map(path).collect()
}
