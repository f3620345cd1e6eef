//! The screen where a level is played.

mod clipboard;
mod controls;
mod hint;
mod hud;
mod mouse;
mod notice;
mod overlay;
mod par;
mod pause;
mod replay;
mod resume;
mod session;
mod tips;
mod warning;
mod win;

use bevy::prelude::*;
pub use hint::{Hint, HintState, Patience};
pub use hud::PlayView;
pub use replay::Replay;
pub use resume::Continue;
pub use session::{NextLevel, Origin, Play, Player, Session, numbered, title_of};
pub use warning::Warning;
pub use win::Won;

use super::{Phase, Screen};

pub(super) fn plugin(app: &mut App) {
    let phases = [Phase::Rules, Phase::Judge, Phase::Present];
    for phase in phases {
        app.configure_sets(Update, Playing(phase).in_set(phase).run_if(in_state(Screen::Play)));
    }
    app.add_plugins((
        controls::plugin,
        hint::plugin,
        hud::plugin,
        mouse::plugin,
        overlay::plugin,
        par::plugin,
        replay::plugin,
        resume::plugin,
        session::plugin,
        tips::plugin,
        warning::plugin,
        win::plugin,
    ));
}

/// A phase, while this screen is open.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Playing(Phase);
