//! One set of widgets for every screen. Each is a function that returns a bundle.
//!
//! Sizes are in interface pixels. Every screen fits [`SMALLEST`] and is designed for 1280x720.

mod button;
mod clicks;
mod field;
mod focus;
mod icon;
mod layout;
pub mod live;
mod long_list;
mod modal;
mod paint;
mod route;
mod slider;
mod stepper;
mod text;
mod toast;
mod window;

use bevy::prelude::*;
pub use bevy::ui_widgets::{Activate, ValueChange, observe};
pub use button::*;
pub use field::{Edited, field};
pub use focus::{AutoFocus, Focus, Focusable, Menu, OwnsDirections};
pub use icon::{Icon, award, icon, stars};
pub use layout::*;
pub use long_list::long_list;
pub use modal::{Modal, close_modal, dialog, modal};
pub use paint::{Edge, Fill, Paint, Tint};
pub use route::{Captures, FocusedStroke};
pub use slider::slider;
pub use stepper::{Stepped, stepper};
pub use text::*;
pub use toast::{Outdated, Toast};
pub use window::SMALLEST;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        button::plugin,
        clicks::plugin,
        field::plugin,
        focus::plugin,
        icon::plugin,
        layout::plugin,
        live::plugin,
        modal::plugin,
        paint::plugin,
        route::plugin,
        slider::plugin,
        text::plugin,
        toast::plugin,
        window::plugin,
    ));
}

/// What is drawn over what, lowest first.
#[derive(Clone, Copy)]
pub enum Layer {
    Backdrop = -1,
    Curtain = 10,
    /// Each further modal is one higher.
    Modal = 20,
    Toast = 100,
}

impl Layer {
    pub fn z(self) -> GlobalZIndex {
        GlobalZIndex(self as i32)
    }
}

/// Where the interface settles in `PostUpdate`, before Bevy lays it out.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Settle {
    Live,
    Focus,
    Style,
    Paint,
}
