//! The level editor's screen. Its model is `sokoban::editor`.

mod canvas;
mod details;
mod levels;
mod packs;
mod palette;
mod review;
mod saving;
mod screen;

use bevy::prelude::*;
pub use levels::paste;
pub use packs::{edit_file, edit_position, edit_shelf};

use super::{
    Navigate, Phase, Screen,
    menus::MenuEntry,
    theme::{Ink, PackTheme},
    ui::{Activate, observe},
};
use crate::sokoban::{
    Draft,
    editor::{Document, Tools},
};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(MenuEntry {
        order: 50,
        title: "Editor",
        about: "Build levels, with the solver checking each edit",
        icon: "pencil-ruler",
        ink: Ink::Warning,
        open: |commands| commands.queue(edit_on),
    });
    app.add_systems(OnEnter(Screen::Editor), (packs::resume, screen::spawn).chain());
    app.add_systems(Update, ask_for_theme.in_set(Work::Review));
    app.add_plugins((canvas::plugin, review::plugin, saving::plugin));
    for phase in [Work::Edit, Work::Review, Work::Draw] {
        app.configure_sets(Update, phase.run_if(in_state(Screen::Editor)));
    }
    app.configure_sets(
        Update,
        (
            Work::Edit.in_set(Phase::Rules),
            Work::Review.in_set(Phase::Judge),
            Work::Draw.in_set(Phase::Present),
        ),
    );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Work {
    Edit,
    Review,
    Draw,
}

/// The open pack and the tools. It outlives the screen, so test play comes back to it as it was.
#[derive(Resource)]
pub struct Workbench {
    pub document: Document,
    pub tools: Tools,
    /// Rises when the text fields may no longer show what the document holds.
    refills: u64,
}

impl Workbench {
    /// For a change that the gesture, the selection and the text fields cannot follow.
    fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        self.tools.cancel();
        self.refills += 1;
        change(&mut self.document)
    }

    fn draft(&self) -> &Draft {
        self.document.draft()
    }
}

/// Opens the editor on the pack that was last worked on.
pub fn edit_on(world: &mut World) {
    world.commands().go(Screen::Editor);
}

/// Makes a button change the document.
fn changes(change: fn(&mut Document)) -> impl Bundle {
    observe(move |_: On<Activate>, mut bench: ResMut<Workbench>| bench.change(change))
}

fn ask_for_theme(mut theme: ResMut<PackTheme>, bench: Res<Workbench>) {
    theme.set_if_neq(PackTheme(bench.document.details().theme.clone()));
}
