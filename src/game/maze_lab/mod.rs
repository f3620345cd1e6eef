//! The maze lab: watch a search or a generator, race several, walk the maze or draw on it.
//!
//! [`Lab`] says what is to be shown. Each board is a [`Lane`] with a timeline of its own, which
//! follows the shared `Playback`. Every panel is a function of the first lane's timeline.

mod controls;
mod drafts;
mod drawing;
mod lane;
mod listings;
mod markers;
mod narration;
mod new_maze;
mod numbers;
mod order;
mod race;
mod saving;
mod scenery;
mod screen;
mod shelf;
mod stack;
mod staging;
mod state;

use bevy::prelude::*;
pub use lane::{Lane, Main, Subject};
pub use shelf::open;
pub use state::{Lab, Mode};

use super::{
    Navigate, Phase, Screen, board::add_scenery, menus::MenuEntry, saves::Saving, theme::Ink,
};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(MenuEntry {
        order: 30,
        title: "Maze lab",
        about: "Watch a stack at work, and race searches",
        icon: "route",
        ink: Ink::Keeper,
        open: |commands| commands.go(Screen::MazeLab),
    });
    add_scenery::<Lane>(app);
    let rules = (shelf::follow_file, shelf::receive, controls::obey_keys, controls::obey_pointer);
    let drawing =
        (drawing::draw_by_keys, drawing::draw_by_pointer, drawing::check_route, saving::report);
    let stage = (staging::receive_maze, staging::restage, staging::receive_reels, staging::seek);
    let present = (markers::move_keepers, stack::reveal_hovered, markers::sound);
    app.init_resource::<Lab>()
        .init_resource::<drawing::Pen>()
        .add_systems(Last, drafts::keep.in_set(Saving))
        .add_systems(OnEnter(Screen::MazeLab), screen::spawn)
        .add_systems(OnExit(Screen::MazeLab), screen::leave)
        .add_systems(
            Update,
            (
                (rules.chain(), drawing.chain()).chain().in_set(Phase::Rules),
                stage.chain().in_set(Phase::Stage),
                (present, numbers::write).in_set(Phase::Present),
            )
                .run_if(in_state(Screen::MazeLab)),
        );
}
