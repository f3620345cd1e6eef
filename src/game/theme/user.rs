//! The themes in the user's folder, kept up to date as their files change.

use std::{collections::BTreeSet, path::PathBuf};

use bevy::{asset::AssetLoadFailedEvent, prelude::*};

use super::{PackTheme, ThemeFile, Themes, built_in, file::FILE_NAME};
use crate::{
    files::Fault,
    game::{
        Phase,
        assets::on_disk,
        motion::Motion,
        saves::{Home, Options},
        ui::{Outdated, Toast},
        watch::{Changes, Watch},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Untouched>()
        .add_systems(Update, (follow_files, report_faults).before(Phase::Devices));
}

/// The themes that are as they were at the start. Their faults wait until they are used.
#[derive(Resource, Default)]
struct Untouched(BTreeSet<String>);

/// A user's theme stands in for a built-in one of the same name.
fn follow_files(
    mut watch: Local<Watch>,
    mut themes: ResMut<Themes>,
    mut untouched: ResMut<Untouched>,
    mut motion: ResMut<Motion>,
    server: Res<AssetServer>,
    home: Res<Home>,
) {
    let root = home.themes();
    watch.set_roots(vec![root.clone()]);
    let Some(Changes { changed, removed, is_first }) = watch.poll() else { return };
    let folder_of =
        |path: &PathBuf| Some(path.strip_prefix(&root).ok()?.iter().next()?.to_str()?.to_owned());
    for name in changed.iter().chain(&removed).filter_map(folder_of).collect::<BTreeSet<_>>() {
        motion.wake();
        if is_first {
            untouched.0.insert(name.clone());
        } else {
            untouched.0.remove(&name);
        }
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
    mut untouched: ResMut<Untouched>,
    files: Res<Assets<ThemeFile>>,
    themes: Res<Themes>,
    options: Res<Options>,
    pack: Res<PackTheme>,
) {
    let mut report = |name: &str, faults: &[Fault]| {
        let file = format!("themes/{name}/{FILE_NAME}: ");
        let toast = Toast::first_of(faults.iter().map(|fault| format!("{file}{fault}")));
        commands.trigger(Outdated(file));
        toast.into_iter().for_each(|toast| commands.trigger(toast));
    };
    let name_of = |id| themes.iter().find(|(_, handle)| handle.id() == id).map(|(name, _)| name);
    for change in changes.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = *change
            && let Some((name, file)) = name_of(id).zip(files.get(id))
            && !untouched.0.contains(name)
        {
            report(name, &file.faults);
        }
    }
    for name in pack.0.iter().chain([&options.theme]) {
        if let Some(file) = themes.get(name).and_then(|handle| files.get(handle))
            && untouched.0.remove(name)
        {
            report(name, &file.faults);
        }
    }
    for failure in failures.read() {
        name_of(failure.id)
            .into_iter()
            .for_each(|name| report(name, &[Fault::new(&failure.error)]));
    }
}
