//! Adding levels: by a drop on the window, the file dialog, pasting, or the levels folder itself.

mod copying;

use std::path::PathBuf;

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use copying::Added;

use super::{
    Navigate, Phase, Screen,
    browser::Browser,
    clipboard, desktop, editor,
    input::Stroke,
    motion::Motion,
    saves::Home,
    ui::{Activate, Toast},
};
use crate::{
    profile::Folders,
    sokoban::{counted, formats},
};

pub(super) fn plugin(app: &mut App) {
    let takes_levels = |screen: Res<State<Screen>>| {
        matches!(screen.get(), Screen::Title | Screen::Menu | Screen::Levels | Screen::Editor)
    };
    // The maze lab opens what is dropped on it.
    let take_drops = take_drops.run_if(not(in_state(Screen::MazeLab)));
    app.init_resource::<Imports>().add_systems(
        Update,
        (take_drops, paste.run_if(takes_levels), finish).chain().in_set(Phase::Rules),
    );
}

/// Copying runs off the frame, since a folder may be large.
#[derive(Resource, Default)]
struct Imports(Vec<Task<Added>>);

impl Imports {
    fn start(&mut self, work: impl Future<Output = Added> + Send + 'static) {
        self.0.push(IoTaskPool::get().spawn(work));
    }
}

fn take_drops(
    mut drops: MessageReader<FileDragAndDrop>,
    mut imports: ResMut<Imports>,
    home: Res<Home>,
) {
    let (paths, folders) = (desktop::dropped_files(&mut drops), home.0.clone());
    if !paths.is_empty() {
        imports.start(async move { copying::add_paths(&paths, &folders) });
    }
}

fn paste(
    mut commands: Commands,
    mut strokes: MessageReader<Stroke>,
    mut clipboard: ResMut<Clipboard>,
    screen: Res<State<Screen>>,
) {
    if strokes.read().filter(|stroke| stroke.name == "Ctrl+V").count() > 0 {
        let text = clipboard::text(&mut clipboard);
        match screen.get() {
            Screen::Editor => commands.queue(editor::paste(text)),
            _ => commands.queue(add_text(text)),
        }
    }
}

/// Saves pasted levels as a file in the levels folder, and shows them.
pub fn add_text(text: String) -> impl FnOnce(&mut World) + Send {
    move |world| {
        let folders = world.resource::<Home>().0.clone();
        world.resource_mut::<Imports>().start(async move { copying::add_text(&text, &folders) });
    }
}

/// An observer for a button that asks for level files to add.
pub fn choose_files(_: On<Activate>, mut commands: Commands) {
    commands.queue(|world: &mut World| {
        let dialog = rfd::AsyncFileDialog::new().set_title("Add levels");
        let dialog =
            dialog.add_filter("Levels", &formats::EXTENSIONS).add_filter("All files", &["*"]);
        let chosen = desktop::choose_files(world, dialog);
        let folders = world.resource::<Home>().0.clone();
        world
            .resource_mut::<Imports>()
            .start(async move { copying::add_paths(&chosen.await, &folders) });
    });
}

/// An observer for a button that shows one of the user's folders in the file manager.
pub fn open_folder(which: fn(&Folders) -> PathBuf) -> impl Fn(On<Activate>, Commands) {
    move |_, mut commands| {
        commands.queue(move |world: &mut World| {
            let folder = which(world.resource::<Home>());
            world.trigger(match desktop::show_folder(world, &folder) {
                true => Toast::info(folder.display()),
                false => Toast::error(format!("Could not open {}", folder.display())),
            });
        });
    }
}

fn finish(
    mut commands: Commands,
    mut imports: ResMut<Imports>,
    mut motion: ResMut<Motion>,
    mut browser: ResMut<Browser>,
    screen: Res<State<Screen>>,
) {
    let mut done = Vec::new();
    imports.0.retain_mut(|task| check_ready(task).map(|added| done.push(added)).is_none());
    for Added { first, levels, mazes, problems } in done {
        motion.wake();
        let parts = [(levels, "level", "levels"), (mazes, "maze", "mazes")]
            .into_iter()
            .filter(|part| part.0 > 0);
        let parts: Vec<String> =
            parts.map(|(count, one, many)| counted(count, one, many)).collect();
        if parts.is_empty() && problems.is_empty() {
            // A system without a file dialog looks the same as a dialog that was cancelled.
            commands.trigger(Toast::info(
                "Nothing was chosen. Files can also be dropped on the window.",
            ));
        } else if !parts.is_empty() {
            commands.trigger(Toast::info(format!("Added {}.", parts.join(" and "))));
        }
        if let Some(toast) = Toast::first_of(problems) {
            commands.trigger(toast);
        }
        // A level in play or in the editor is not interrupted.
        if let Some(file) =
            first.filter(|_| matches!(screen.get(), Screen::Title | Screen::Menu | Screen::Levels))
        {
            browser.file = file;
            commands.go(Screen::Levels);
        }
    }
}
