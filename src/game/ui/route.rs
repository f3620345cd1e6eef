//! Gives each stroke, in order, to the focused control, a shortcut or the screen.

use bevy::{prelude::*, text::EditableText, ui::InteractionDisabled, ui_widgets::ScrollIntoView};

use super::{
    Activate, Answers, AutoFocus, Focus, Menu, Modal, OwnsDirections, Shortcut, focus::Usable,
};
use crate::{
    game::{
        Phase, Screen,
        input::{Stroke, Strokes},
        motion::Motion,
    },
    grid::Direction,
    profile::Action,
};

/// One to lay a new screen out, and one to fill what depends on the layout.
const BUILDING_FRAMES: u8 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, route.in_set(Phase::Route));
}

/// A stroke for the focused control alone: see [`OwnsDirections`] and [`Captures`].
#[derive(EntityEvent)]
pub struct FocusedStroke {
    pub entity: Entity,
    pub stroke: Stroke,
}

/// While focused, gets every stroke as a [`FocusedStroke`].
#[derive(Component)]
pub struct Captures;

fn route(
    mut commands: Commands,
    mut strokes: ResMut<Strokes>,
    mut focus: ResMut<Focus>,
    mut to_screen: ResMut<Messages<Stroke>>,
    mut motion: ResMut<Motion>,
    mut building: Local<u8>,
    screen: Res<State<Screen>>,
    next_screen: Res<NextState<Screen>>,
    usable: Usable,
    controls: Query<(Has<EditableText>, Has<Captures>, Option<&OwnsDirections>)>,
    shortcuts: Query<(Entity, &Shortcut, Option<&Answers>), Without<InteractionDisabled>>,
    automatic: Query<Entity, With<AutoFocus>>,
    menus: Query<(), With<Menu>>,
    new_modals: Query<(), Added<Modal>>,
) {
    if screen.is_changed() || !new_modals.is_empty() {
        strokes.release_all();
    }
    // The last keys on one screen must not act on the next.
    if screen.is_changed() {
        to_screen.clear();
    }
    // Strokes wait for a screen that is still being built.
    let is_starting = matches!(screen.get(), Screen::Loading | Screen::Starting);
    *building = if screen.is_changed() { BUILDING_FRAMES } else { building.saturating_sub(1) };
    if is_starting || *building > 0 || !matches!(*next_screen, NextState::Unchanged) {
        motion.wake();
        return;
    }
    while let Some(stroke) = strokes.queue.pop_front() {
        motion.wake();
        let name = stroke.name.as_str();
        let (typing, captures, owned) =
            focus.0.and_then(|control| controls.get(control).ok()).unwrap_or_default();
        let is_typed = typing && !stroke.is_from_pad();
        let direction = stroke.direction().filter(|&way| {
            !is_typed
                || (name.starts_with("Arrow") && matches!(way, Direction::Up | Direction::Down))
        });
        let in_menu = usable.top_modal().is_some()
            || !menus.is_empty()
            || automatic.iter().any(|auto| usable.contains(auto));
        let is_back = matches!(name, "Esc" | "Pad B");
        match (focus.0, direction) {
            (Some(entity), _) if captures => commands.trigger(FocusedStroke { entity, stroke }),
            (Some(entity), Some(way)) if owned.is_some_and(|owned| owned.0.contains(&way)) => {
                commands.trigger(FocusedStroke { entity, stroke });
            }
            (Some(control), Some(way)) => {
                move_focus(&mut commands, &mut focus, usable.towards(control, way))
            }
            _ if matches!(name, "Tab" | "Shift+Tab" | "Pad Select") => {
                let next = usable.after(focus.0, name == "Shift+Tab");
                move_focus(&mut commands, &mut focus, next);
            }
            (Some(_), _) if (is_back && !in_menu) || (typing && (is_back || name == "Enter")) => {
                focus.0 = None;
            }
            _ if is_typed && name != "Ctrl+S" => continue,
            (Some(entity), _) if stroke.confirms() => {
                commands.trigger(Activate { entity });
            }
            _ => {
                // Movement wins over a shortcut that a layout puts on the same key.
                let claims = |(button, keys, answers): &(Entity, &Shortcut, Option<&Answers>)| {
                    let collides = direction.is_some() && name.len() == 1;
                    let is_bound = answers.is_some_and(|answers| stroke.action == Some(answers.0));
                    (is_bound || (!collides && keys.0.contains(&stroke.name)))
                        && usable.contains(*button)
                };
                let flows = stroke.action.is_some_and(Action::repeats);
                if let Some((entity, ..)) = shortcuts.iter().find(claims) {
                    if !stroke.repeat || !is_back {
                        commands.trigger(Activate { entity });
                    }
                } else if usable.top_modal().is_none() || stroke.action == Some(Action::FullScreen)
                {
                    to_screen.write(stroke);
                    if flows {
                        continue;
                    }
                }
            }
        }
        // That may have opened or closed something, which the next stroke must see.
        return;
    }
}

fn move_focus(commands: &mut Commands, focus: &mut Focus, to: Option<Entity>) {
    if let Some(entity) = to {
        focus.0 = Some(entity);
        commands.trigger(ScrollIntoView { entity });
    }
}
