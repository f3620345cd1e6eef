//! Saving, keeping unsaved work, and noticing that the file has changed outside.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{Work, Workbench, packs};
use crate::{
    files::{self, Fault},
    game::{
        saves::{Home, Saving, Scribe},
        ui::{self, Activate, Toast, observe},
        watch::Watch,
    },
    sokoban::editor::{Document, SaveError},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Backup>()
        .add_systems(Update, follow_file.in_set(Work::Edit))
        .add_systems(Last, back_up.in_set(Saving).run_if(resource_exists::<Workbench>));
}

/// Keeps the copy of unsaved work up to date, off the frame.
#[derive(Resource, Default)]
pub struct Backup {
    /// The path, the revision and whether it was saved, as last kept.
    kept: Option<(PathBuf, u64, bool)>,
    scribe: Scribe,
}

impl Backup {
    /// Writes the copy and waits for it.
    pub fn finish(&mut self, document: &Document, home: &Home) -> io::Result<()> {
        self.kept = None;
        self.scribe.outcome(true);
        document.keep_unsaved(&home.unsaved())()
    }
}

pub fn backup_failed(error: &io::Error) -> Toast {
    Toast::error(format!("Unsaved work cannot be kept safe: {error}"))
}

fn back_up(
    mut commands: Commands,
    mut backup: ResMut<Backup>,
    exits: MessageReader<AppExit>,
    bench: Res<Workbench>,
    home: Res<Home>,
) {
    let document = &bench.document;
    let now = (document.path().to_owned(), document.revision(), document.is_saved());
    let Backup { kept, scribe } = &mut *backup;
    let write = || {
        let is_news = kept.replace(now.clone()) != Some(now);
        // The last chance to make up for a write that failed.
        (is_news || !exits.is_empty()).then(|| document.keep_unsaved(&home.unsaved()))
    };
    if let Some(Err(error)) = scribe.tend(!exits.is_empty(), write) {
        commands.trigger(backup_failed(&error));
    }
}

/// A pack with no unsaved work follows its file. One with some asks when it is saved.
fn follow_file(mut commands: Commands, mut watch: Local<Watch>, mut bench: ResMut<Workbench>) {
    watch.set_roots(vec![bench.document.path().into()]);
    let document = &bench.document;
    if watch.poll().is_some_and(|changes| !changes.changed.is_empty())
        && document.is_saved()
        && document.has_file()
        && document.is_changed_outside()
    {
        let reloaded = bench.change(Document::reload);
        commands.trigger(outcome(
            reloaded,
            "Loaded the new",
            "Could not load the new",
            bench.document.path(),
        ));
    }
}

fn outcome(result: Result<(), Fault>, done: &str, failed: &str, path: &Path) -> Toast {
    match result {
        Ok(()) => Toast::info(format!("{done} {}", path.display())),
        Err(fault) => Toast::error(format!("{failed} {}: {fault}", path.display())),
    }
}

fn saved(result: Result<(), Fault>, path: &Path) -> Toast {
    outcome(result, "Saved", "Could not save", path)
}

pub fn save(_: On<Activate>, mut commands: Commands, mut bench: ResMut<Workbench>) {
    let result = match bench.document.save() {
        Ok(()) => Ok(()),
        Err(SaveError::Failed(fault)) => Err(fault),
        Err(SaveError::ChangedOutside) => {
            commands.spawn(conflict(&bench.document));
            return;
        }
    };
    commands.trigger(saved(result, bench.document.path()));
}

fn conflict(document: &Document) -> impl Bundle + use<> {
    let name = document.path().file_name().unwrap_or_default().display();
    let words = format!(
        "{name} was changed outside the editor. If you replace it, the other version is kept as a .bak file. If you \
         load it, Undo brings yours back."
    );
    let replace = |_: On<Activate>, mut commands: Commands, mut bench: ResMut<Workbench>| {
        let path = bench.document.path().to_owned();
        commands.trigger(saved(bench.document.save_at(path.clone()), &path));
    };
    let choices = children![
        (
            ui::button("Save as a copy"),
            ui::Selected,
            ui::AutoFocus,
            observe(save_copy),
            observe(ui::close_modal)
        ),
        (ui::button("Replace it"), observe(replace), observe(ui::close_modal)),
        (ui::button("Load it"), observe(revert), observe(ui::close_modal)),
    ];
    let contents = children![ui::body(words), (ui::row(8.0), choices)];
    ui::dialog("The file has changed", 480.0, (ui::column(ui::GAP), contents))
}

fn save_copy(
    _: On<Activate>,
    mut commands: Commands,
    mut bench: ResMut<Workbench>,
    mut backup: ResMut<Backup>,
    home: Res<Home>,
) {
    let old = bench.document.path().to_owned();
    let path = files::first_free(&old, |path| packs::is_taken(path, &home));
    let result = bench.document.save_at(path.clone());
    if result.is_ok() {
        // The work is no longer unsaved under its old name.
        let _ = backup.finish(&Document::blank(old, ""), &home);
    }
    commands.trigger(saved(result, &path));
}

/// Goes back to what the file holds.
pub fn revert(_: On<Activate>, mut commands: Commands, mut bench: ResMut<Workbench>) {
    commands.trigger(match bench.change(Document::reload) {
        Ok(()) => Toast::info("Your changes are gone. Undo brings them back."),
        Err(fault) => Toast::error(format!("{}: {fault}", bench.document.path().display())),
    });
}
