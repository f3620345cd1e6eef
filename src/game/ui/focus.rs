//! Which control the keyboard and the pad act on.
//!
//! A menu always has a focus. A screen that wants the arrows for itself has none until Tab.

use bevy::{
    ecs::system::SystemParam,
    input_focus::{
        FocusCause, InputFocus,
        directional_navigation::{AutoNavigationConfig, FocusableArea},
        navigator::find_best_candidate,
    },
    math::CompassOctant,
    prelude::*,
    text::EditableText,
    ui::InteractionDisabled,
};

use super::{Control, Modal, Selected, Settle};
use crate::{
    game::theme::{Ink, Theme},
    grid::Direction,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_observer(follow_pointer)
        .add_observer(follow_press)
        .add_systems(PostUpdate, (settle, show).chain().in_set(Settle::Focus));
}

#[derive(Resource, Default, PartialEq)]
pub struct Focus(pub Option<Entity>);

#[derive(Component, Default)]
pub struct Focusable;

/// Takes the focus when it is added, and whenever nothing else has it.
#[derive(Component)]
pub struct AutoFocus;

/// Marks a screen that keeps a focus without [`AutoFocus`], so that Esc leaves the screen.
#[derive(Component)]
pub struct Menu;

/// While focused, gets these directions as `FocusedStroke`s instead of losing the focus.
#[derive(Component)]
pub struct OwnsDirections(pub &'static [Direction]);

/// The controls that can be used now: on screen, enabled, and in the top modal if there is one.
#[derive(SystemParam)]
pub struct Usable<'w, 's> {
    controls: Query<
        'w,
        's,
        (Entity, &'static ComputedNode, &'static UiGlobalTransform),
        (With<Focusable>, Without<InteractionDisabled>),
    >,
    nodes: Query<'w, 's, &'static Node>,
    parents: Query<'w, 's, &'static ChildOf>,
    modals: Query<'w, 's, (Entity, &'static GlobalZIndex), With<Modal>>,
}

impl Usable<'_, '_> {
    pub fn top_modal(&self) -> Option<Entity> {
        self.modals.iter().max_by_key(|(_, z)| z.0).map(|(modal, _)| modal)
    }

    pub fn contains(&self, control: Entity) -> bool {
        let mut lineage = std::iter::once(control).chain(self.parents.iter_ancestors(control));
        self.controls.contains(control)
            && self.top_modal().is_none_or(|modal| self.parents.root_ancestor(control) == modal)
            && lineage
                .all(|node| self.nodes.get(node).is_ok_and(|node| node.display != Display::None))
    }

    /// In reading order.
    fn areas(&self) -> Vec<FocusableArea> {
        let usable = self.controls.iter().filter(|(entity, ..)| self.contains(*entity));
        let mut areas: Vec<FocusableArea> = usable
            .map(|(entity, node, place)| FocusableArea {
                entity,
                position: place.translation,
                size: node.size(),
            })
            .collect();
        areas.sort_by_key(|area| ((area.position.y / 8.0).round() as i32, area.position.x as i32));
        areas
    }

    pub fn towards(&self, from: Entity, direction: Direction) -> Option<Entity> {
        use CompassOctant::{East, North, South, West};
        let areas = self.areas();
        let origin = areas.iter().find(|area| area.entity == from)?;
        let heading = [North, East, South, West][direction as usize];
        // What is in line comes first, so that a wide control does not lose to a nearer small one.
        let in_line = AutoNavigationConfig { min_alignment_factor: 0.2, ..default() };
        let best =
            |config: AutoNavigationConfig| find_best_candidate(origin, heading, &areas, &config);
        best(in_line).or_else(|| best(default()))
    }

    /// The next control for Tab, or the one before.
    pub fn after(&self, from: Option<Entity>, backwards: bool) -> Option<Entity> {
        let mut order: Vec<Entity> = self.areas().iter().map(|area| area.entity).collect();
        if backwards {
            order.reverse();
        }
        let next = order.iter().position(|&control| Some(control) == from).map_or(0, |at| at + 1);
        order.get(next).or(order.first()).copied()
    }
}

fn settle(
    mut focus: ResMut<Focus>,
    // The focus that each open modal took away.
    mut interrupted: Local<Vec<(Entity, Option<Entity>)>>,
    usable: Usable,
    automatic: Query<(Entity, Ref<AutoFocus>)>,
    modals: Query<(), With<Modal>>,
    children: Query<&Children>,
) {
    let mut wanted = focus.0;
    while let Some((_, before)) = interrupted.pop_if(|(modal, _)| !modals.contains(*modal)) {
        wanted = before;
    }
    if let Some(modal) =
        usable.top_modal().filter(|&top| interrupted.last().is_none_or(|last| last.0 != top))
    {
        interrupted.push((modal, wanted));
    }
    let offers = || automatic.iter().filter(|(control, _)| usable.contains(*control));
    let fresh = offers().find(|(_, auto)| auto.is_added()).map(|(control, _)| control);
    let chosen = fresh
        .or(wanted.filter(|&control| usable.contains(control)))
        .or_else(|| offers().next().map(|(control, _)| control))
        .or_else(|| {
            // A dialog's first control closes it, so start on its second if it has one.
            let inside = children.iter_descendants_depth_first(usable.top_modal()?);
            inside.filter(|&control| usable.contains(control)).take(2).last()
        });
    focus.set_if_neq(Focus(chosen));
}

fn show(
    mut commands: Commands,
    mut ringed: Local<Option<Entity>>,
    mut typing: ResMut<InputFocus>,
    focus: Res<Focus>,
    theme: Res<Theme>,
    controls: Query<(Has<EditableText>, Has<Selected>, Option<&Control>)>,
) {
    let look = focus.0.and_then(|control| controls.get(control).ok());
    // Bevy's own focus is for text fields alone: buttons get their keys through our queue.
    match focus.0.filter(|_| look.is_some_and(|(is_field, ..)| is_field)) {
        Some(field) if typing.get() != Some(field) => typing.set(field, FocusCause::Navigated),
        None if typing.get().is_some() => typing.clear(),
        _ => {}
    }
    if let Some(old) = std::mem::replace(&mut *ringed, focus.0).filter(|&old| Some(old) != focus.0)
    {
        commands.entity(old).try_remove::<Outline>();
    }
    if let (Some(control), Some((_, selected, kind))) = (focus.0, look) {
        let is_main = selected && kind == Some(&Control::Button);
        let (ink, offset) = if is_main { (Ink::Text, 2) } else { (Ink::Accent, -2) };
        commands.entity(control).try_insert(Outline::new(px(2), px(offset), theme.colour(ink)));
    }
}

/// In a menu the focus goes with the pointer, so that only one thing is ever lit.
fn follow_pointer(
    moved: On<Pointer<Move>>,
    mut focus: ResMut<Focus>,
    usable: Usable,
    fields: Query<(), With<EditableText>>,
) {
    let from_control = focus.0.is_some_and(|control| !fields.contains(control));
    if from_control && !fields.contains(moved.entity) && usable.contains(moved.entity) {
        focus.set_if_neq(Focus(Some(moved.entity)));
    }
}

/// A press starts typing in a field, and a press anywhere else ends it.
fn follow_press(
    press: On<Pointer<Press>>,
    mut focus: ResMut<Focus>,
    fields: Query<(), With<EditableText>>,
) {
    let target = press.original_event_target();
    if fields.contains(target) {
        focus.0 = Some(target);
    } else if focus.0.is_some_and(|control| fields.contains(control)) {
        focus.0 = None;
    }
}
