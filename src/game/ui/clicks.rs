//! Spreads a burst of mouse input over frames, so that no click is lost.
//!
//! Bevy works out what is under the pointer once a frame, and gives a release to what was under it
//! the frame before. A move, a press and a release within one slow frame would miss their button.

use std::collections::VecDeque;

use bevy::{
    ecs::message::MessageCursor,
    picking::{
        PickingSystems,
        pointer::{PointerAction, PointerInput},
    },
    prelude::*,
};

use crate::game::motion::Motion;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, one_button_a_frame.before(PickingSystems::ProcessInput));
}

fn one_button_a_frame(
    mut inputs: ResMut<Messages<PointerInput>>,
    mut cursor: Local<MessageCursor<PointerInput>>,
    mut waiting: Local<VecDeque<PointerInput>>,
    mut motion: ResMut<Motion>,
) {
    // A finger's pointer is gone by the next frame, so its input cannot wait.
    let (mouse, fingers): (Vec<_>, Vec<_>) =
        cursor.read(&inputs).cloned().partition(|input| input.pointer_id.is_mouse());
    waiting.extend(mouse);
    if waiting.is_empty() {
        return;
    }
    let is_button = |input: &PointerInput| {
        matches!(input.action, PointerAction::Press(_) | PointerAction::Release(_))
    };
    let due = waiting.iter().position(is_button).map_or(waiting.len(), |first| first + 1);
    inputs.clear();
    inputs.write_batch(fingers.into_iter().chain(waiting.drain(..due)));
    cursor.clear(&inputs);
    motion.wake();
}
