//! The themes in the user's folder, kept up to date as their files change.

use std::{collections::BTreeSet, path::PathBuf};

use bevy::{asset::AssetLoadFailedEvent, prelude::*};

use super::{ThemeFile, Themes, built_in, file::FILE_NAME};
use crate::files::Fault;
use crate::game::{
    Phase,
    assets::on_disk,
    motion::Motion,
    saves::Home,
    ui::Toast,
    watch::{Changes, Watch},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (follow_files, report_faults).before(Phase::Devices));
}

/// A user's theme stands in for a built-in one of the same name.
fn follow_files(
    mut watch: Local<Watch>,
    mut themes: ResMut<Themes>,
    mut motion: ResMut<Motion>,
    server: Res<AssetServer>,
    home: Res<Home>,
) {
    let root = home.themes();
    watch.set_roots(vec![root.clone()]);
    let Some(Changes { changed, removed, .. }) = watch.poll() else { return };
    let folder_of =
        |path: &PathBuf| Some(path.strip_prefix(&root).ok()?.iter().next()?.to_str()?.to_owned());
    for name in changed.iter().chain(&removed).filter_map(folder_of).collect::<BTreeSet<_>>() {
        motion.wake();
        let file = root.join(&name).join(FILE_NAME);
        let path = on_disk(&file);
        if !file.is_file() {
            themes.remove(&name);
            themes.extend(built_in(&server).filter(|(other, _)| *other == name));
        } else if themes.get(&name).and_then(Handle::path) == Some(&path) {
            server.reload(path);
        } else {
            themes.insert(name, server.load(path));
        }
    }
}

fn report_faults(
    mut commands: Commands,
    mut changes: MessageReader<AssetEvent<ThemeFile>>,
    mut failures: MessageReader<AssetLoadFailedEvent<ThemeFile>>,
    files: Res<Assets<ThemeFile>>,
    themes: Res<Themes>,
) {
    let mut report = |id: AssetId<ThemeFile>, faults: &[Fault]| {
        let Some((name, _)) = themes.iter().find(|(_, handle)| handle.id() == id) else { return };
        let named = faults.iter().map(|fault| format!("themes/{name}/{FILE_NAME}: {fault}"));
        Toast::first_of(named).into_iter().for_each(|toast| commands.trigger(toast));
    };
    for change in changes.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = *change
            && let Some(file) = files.get(id)
        {
            report(id, &file.faults);
        }
    }
    failures.read().for_each(|failure| report(failure.id, &[Fault::new(&failure.error)]));
}
