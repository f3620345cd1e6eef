//! The mouse and fingers on a board: cells pointed at, and zooming and panning.

use bevy::{
    input::mouse::MouseScrollUnit,
    picking::{
        hover::HoverMap,
        pointer::{PointerAction, PointerId, PointerInput},
    },
    prelude::*,
};

use super::Viewport;
use crate::{game::Phase, grid::Cell};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<BoardPointer>().add_systems(Update, (point, pinch).in_set(Phase::Devices));
}

/// Makes a board view send [`BoardPointer`]s, zoom with the wheel or two fingers, and pan with the
/// middle button.
#[derive(Component, Default)]
pub struct Interactive {
    /// The cell under the pointer.
    pub hovered: Option<Cell>,
    /// Buttons that went down on this view and are still down.
    held: Vec<(PointerId, PointerButton)>,
}

impl Interactive {
    pub fn is_held(&self, button: PointerButton) -> bool {
        self.held.iter().any(|&(_, held)| held == button)
    }
}

/// In the order they happened. A finger is the primary button.
#[derive(Message, Clone, Copy, Debug)]
pub struct BoardPointer {
    pub view: Entity,
    /// None off the board.
    pub cell: Option<Cell>,
    pub touch: Touch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Press(PointerButton),
    /// Follows every press, wherever the pointer is by then.
    Release(PointerButton),
    /// By so many of the view's pixels.
    Move(Vec2),
}

fn point(
    mut inputs: MessageReader<PointerInput>,
    mut pointed: MessageWriter<BoardPointer>,
    mut views: Query<(Entity, &mut Interactive, &mut Viewport, &UiGlobalTransform)>,
    window: Single<&Window>,
    hover: Res<HoverMap>,
) {
    for input in inputs.read() {
        for (view, mut state, mut viewport, place) in &mut views {
            let pointer = input.pointer_id;
            let is_over = hover.get(&pointer).is_some_and(|hits| hits.contains_key(&view));
            let is_holding = state.held.iter().any(|&(held, _)| held == pointer);
            let corner = place.translation - viewport.size() / 2.0;
            let pixel = input.location.position * window.scale_factor() - corner;
            let cell = viewport.cell_at(pixel).filter(|_| is_over);
            if state.hovered != cell {
                state.hovered = cell;
            }
            let touch = match input.action {
                PointerAction::Press(button) if is_over => {
                    state.held.push((pointer, button));
                    Touch::Press(button)
                }
                PointerAction::Release(button) if state.held.contains(&(pointer, button)) => {
                    state.held.retain(|&held| held != (pointer, button));
                    Touch::Release(button)
                }
                PointerAction::Cancel if is_holding => {
                    state.held.retain(|&(held, _)| held != pointer);
                    pointed.write(BoardPointer {
                        view,
                        cell: None,
                        touch: Touch::Release(PointerButton::Primary),
                    });
                    continue;
                }
                PointerAction::Move { delta } if state.is_held(PointerButton::Middle) => {
                    viewport.pan(delta * window.scale_factor());
                    continue;
                }
                PointerAction::Move { delta } if is_over || is_holding => {
                    Touch::Move(delta * window.scale_factor())
                }
                PointerAction::Scroll { unit, y, .. } if is_over => {
                    let notches = if unit == MouseScrollUnit::Line { y } else { y / 60.0 };
                    viewport.zoom_by(1.2_f32.powf(notches), Some(pixel));
                    viewport.follow = None;
                    continue;
                }
                _ => continue,
            };
            pointed.write(BoardPointer { view, cell, touch });
        }
    }
}

fn pinch(
    mut views: Query<(&Interactive, &mut Viewport)>,
    mut apart: Local<Option<f32>>,
    touches: Res<Touches>,
) {
    let fingers: Vec<Vec2> = touches.iter().map(|finger| finger.position()).collect();
    let now =
        if let [one, other] = fingers[..] { Some(one.distance(other).max(1.0)) } else { None };
    if let Some((now, before)) = now.zip(std::mem::replace(&mut *apart, now)) {
        for (_, mut viewport) in views.iter_mut().filter(|(state, _)| state.held.len() == 2) {
            viewport.zoom_by(now / before, None);
        }
    }
}
