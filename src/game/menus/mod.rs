//! The title screen, the main menu, and the sheets that open over any screen.

mod controls;
mod credits;
mod main_menu;
mod settings;
mod show;
mod title;

use bevy::prelude::*;
pub use controls::open_controls;
pub use main_menu::MenuEntry;
pub use settings::open_settings;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((main_menu::plugin, show::plugin, title::plugin));
}
