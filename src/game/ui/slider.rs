use bevy::{
    prelude::*,
    ui_widgets::{
        SetSliderValue, Slider, SliderRange, SliderStep, SliderThumb, SliderValue,
        SliderValueChange, TrackClick,
    },
};

use super::*;
use crate::{game::theme::Ink, grid::Direction};

const THUMB: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(step_by_key).add_systems(PostUpdate, show_value.in_set(Settle::Style));
}

#[derive(Component)]
struct Filled;

/// A slider from 0 to 1 that shows `value` and triggers `ValueChange<f32>` when it is moved.
/// `marks` lies over the track, and may be `()`.
pub fn slider<M, V: IntoSystem<(), f32, M>, B: Bundle>(
    value: V,
    marks: B,
) -> impl Bundle + use<M, V, B> {
    let round = Node { border_radius: BorderRadius::MAX, ..default() };
    let track = Node {
        height: px(6),
        flex_grow: 1.0,
        margin: px(THUMB / 2.0).horizontal(),
        ..round.clone()
    };
    let thumb = Node {
        position_type: PositionType::Absolute,
        width: px(THUMB),
        height: px(THUMB),
        margin: UiRect { left: px(-THUMB / 2.0), top: px(3.0 - THUMB / 2.0), ..default() },
        ..round.clone()
    };
    let parts = children![
        (round, Fill(Ink::Keeper.into()), Filled, Pickable::IGNORE),
        (cover(), Pickable::IGNORE, marks),
        (thumb, Fill(Ink::Text.into()), SliderThumb, Pickable::IGNORE),
    ];
    let show = |mut slider: EntityWorldMut, value: f32| {
        slider.insert(SliderValue(value.clamp(0.0, 1.0)));
    };
    (
        Node { height: px(CONTROL_HEIGHT), border_radius: BorderRadius::all(px(10)), ..row(0.0) },
        (
            Slider { track_click: TrackClick::Snap, ..default() },
            SliderRange::new(0.0, 1.0),
            SliderStep(0.05),
        ),
        (Focusable, OwnsDirections(&[Direction::Left, Direction::Right])),
        live::apply::<SliderValue, _, _>(value, show),
        children![(track, Fill(Ink::Line.into()), Pickable::IGNORE, parts)],
    )
}

fn step_by_key(key: On<FocusedStroke>, mut commands: Commands, sliders: Query<(), With<Slider>>) {
    if sliders.contains(key.entity) {
        let steps = if key.stroke.direction() == Some(Direction::Left) { -1.0 } else { 1.0 };
        commands.trigger(SetSliderValue {
            entity: key.entity,
            change: SliderValueChange::RelativeStep(steps),
        });
    }
}

fn show_value(
    mut parts: Query<(Entity, &mut Node, Has<Filled>), Or<(With<Filled>, With<SliderThumb>)>>,
    parents: Query<&ChildOf>,
    sliders: Query<&SliderValue>,
) {
    for (part, node, is_fill) in &mut parts {
        if let Some(value) =
            parents.iter_ancestors(part).find_map(|slider| sliders.get(slider).ok())
        {
            let mut length =
                node.map_unchanged(|node| if is_fill { &mut node.width } else { &mut node.left });
            length.set_if_neq(percent(value.0 * 100.0));
        }
    }
}
