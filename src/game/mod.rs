//! Everything Bevy, a folder a feature.

pub mod assets;
pub mod audio;
pub mod board;
pub mod browser;
pub mod campaign;
mod clipboard;
pub mod desktop;
pub mod editor;
mod endless;
pub mod import;
pub mod input;
pub mod job;
pub mod lab;
pub mod library;
pub mod maze_lab;
pub mod menus;
pub mod motion;
pub mod play;
pub mod saves;
mod screen;
pub mod solver_lab;
mod start;
pub mod theme;
pub mod ui;
mod watch;

use bevy::prelude::*;
pub use screen::{Navigate, Screen, Trail};
pub use start::{Launch, app, run};

/// The order of every frame's `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Keys, pads and pointers become strokes and board pointers.
    Devices,
    /// The interface takes the strokes meant for it.
    Route,
    /// A screen changes its model.
    Rules,
    /// What follows from the change, such as a win.
    Judge,
    /// The entities on a board catch up with the model.
    Stage,
    /// Overlays and the rest of the picture.
    Present,
}

fn plugin(app: &mut App) {
    use Phase::*;
    app.configure_sets(Update, (Devices, Route, Rules, Judge, Stage, Present).chain());
    app.add_plugins((screen::plugin, assets::plugin, theme::plugin, ui::plugin, saves::plugin));
    app.add_plugins((motion::plugin, input::plugin, audio::plugin, board::plugin, library::plugin));

    app.add_plugins(menus::plugin);
    app.add_plugins((campaign::plugin, endless::plugin));

    app.add_plugins(browser::plugin);
    app.add_plugins((editor::plugin, import::plugin));
    app.add_plugins((lab::plugin, maze_lab::plugin, solver_lab::plugin));

    app.add_plugins(play::plugin);
}
