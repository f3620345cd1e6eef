//! What the maze lab and the solver lab share: the playback clock and its buttons, the chart that
//! scrubs it, the stack panel and the pseudo-code panel. None of it knows what is being searched.

mod chart;
mod code;
mod explanation;
mod frames;
mod playback;
mod stack;

use bevy::prelude::*;
pub use chart::{Curve, Curves, chart};
pub use code::{Listing, code_panel};
pub use explanation::explanation;
pub use frames::{Frame, Frames, Way};
pub use playback::{Playback, playback_bar, speed_control, transport};
pub use stack::{StackPanel, stack_panel};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((chart::plugin, code::plugin, playback::plugin, stack::plugin));
}
