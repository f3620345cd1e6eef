//! What a stack panel is told to show.

use bevy::prelude::*;

use crate::{
    game::{theme::Ink, ui::Paint},
    grid::Direction,
};

/// The part of a stack or queue that its panel has room for.
#[derive(Component, Clone, Default, PartialEq)]
pub struct Frames {
    pub title: &'static str,
    /// What just happened, such as `pop`.
    pub verb: Option<(&'static str, Ink)>,
    /// A stack stands on the panel's floor. A queue hangs from its top.
    pub is_stack: bool,
    /// How many it holds in all.
    pub total: usize,
    /// Those that the panel's `skip` and `take` ask for, the next to leave first.
    pub rows: Vec<Frame>,
    /// The one that just came off.
    pub gone: Option<Frame>,
}

#[derive(Clone, PartialEq)]
pub struct Frame {
    /// Stays the same while the frame is held, so that it can be animated.
    pub id: u64,
    /// Shown small, before the label.
    pub number: Option<usize>,
    pub label: String,
    /// Shown at the right, in place of `ways`.
    pub detail: String,
    pub ways: Option<[(Direction, Way); 4]>,
    pub paint: Paint,
    /// Drawn as if the pointer were on it.
    pub lit: bool,
}

/// How far a frame has got with one direction.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Tried,
    /// It leads to the frame above.
    Taken,
    Untried,
}
