//! What moves over a lane's tiles: the keeper, the rings round cells, the view, and the sounds.

use bevy::prelude::*;

use super::{
    Lab, Lane, Main, Mode, Subject,
    drawing::Pen,
    lane::{Lanes, lane_in},
    stack,
};
use crate::{
    game::{
        audio::PlaySound,
        board::{Gait, Interactive, Keeper, OnBoard, Viewport, centre_of},
        lab::{Playback, StackPanel},
        motion::Motion,
        theme::{Art, Ink, Sound, Theme, Timing},
        ui::{Edge, Icon, live},
    },
    grid::{Cell, Direction},
    maze::Act,
};

/// Faster than this many steps a second, sounds would only rattle.
const AUDIBLE_SPEED: f64 = 8.0;

/// Pins a node to the cell that `source` gives, and hides it when there is none.
fn pinned<M>(source: impl IntoSystem<(), Option<Cell>, M>) -> live::Live<OnBoard> {
    live::apply(source, |mut marker, cell: Option<Cell>| {
        let visibility = if cell.is_some() { Visibility::Inherited } else { Visibility::Hidden };
        if let Some(mut shown) = marker.get_mut::<Visibility>() {
            shown.set_if_neq(visibility);
        }
        if let Some(pin) = cell.map(OnBoard::cell).filter(|pin| marker.get() != Some(pin)) {
            marker.insert(pin);
        }
    })
}

/// Round a cell, but never too small to find.
fn ring(ink: Ink) -> impl Bundle {
    let node = Node {
        width: percent(100),
        height: percent(100),
        min_width: px(13),
        min_height: px(13),
        flex_shrink: 0.0,
        border: px(2).all(),
        border_radius: BorderRadius::all(px(7)),
        ..default()
    };
    (OnBoard::cell(default()), ZIndex(3), children![(node, Edge(ink.into()), Pickable::IGNORE)])
}

/// The ring round the cell that the lane in `slot` is dealing with, where no keeper shows it.
pub fn focus_ring(slot: usize) -> impl Bundle {
    let cell = move |lanes: Lanes| {
        let lane = lane_in(&lanes, slot)?;
        let is_shown = lane.subject.walks() && !lane.look.numbers && !lane.look.distant;
        (lane.timeline().is_some() && !lane.is_over() && !is_shown).then(|| lane.focus())
    };
    (ring(Ink::Text), pinned(cell))
}

/// The ring round the hovered frame's cell, the hovered cell that has a frame, or the pen.
pub fn pointer_ring() -> impl Bundle {
    let cell = |lane: Single<(&Lane, &Interactive), With<Main>>,
                panel: Single<&StackPanel>,
                lab: Res<Lab>,
                pen: Res<Pen>| {
        let (lane, pointer) = *lane;
        let is_held = |&cell: &Cell| lane.timeline().is_some_and(|it| it.may_hold(cell));
        match lab.mode {
            Mode::Race => None,
            Mode::Draw => Some(pen.at(&lab.maze)),
            _ => panel.hovered.map(stack::cell_of).or(pointer.hovered.filter(is_held)),
        }
    };
    (ring(Ink::Accent), pinned(cell))
}

/// A flag that can be seen when the exit's own tile cannot.
pub fn distant_flag(slot: usize) -> impl Bundle {
    let cell = move |lanes: Lanes| {
        let lane = lane_in(&lanes, slot)?;
        lane.look.distant.then(|| lane.maze.exits[0])
    };
    (OnBoard::cell(default()), pinned(cell), children![Icon::Art(Art::Flag).at(30.0)])
}

pub fn move_keepers(
    mut keepers: Query<(&mut Keeper, &mut Visibility, &ChildOf)>,
    mut lanes: Query<(Ref<Lane>, &mut Viewport)>,
    mut motion: ResMut<Motion>,
    playback: Res<Playback>,
    theme: Res<Theme>,
) {
    for (mut keeper, mut visibility, view) in &mut keepers {
        let Ok((lane, mut viewport)) = lanes.get_mut(view.parent()) else { continue };
        let is_digging = matches!(lane.subject, Subject::Generator(_)) && !lane.is_over();
        let is_hidden = lane.look.numbers || (is_digging && !lane.subject.walks());
        visibility.set_if_neq(if is_hidden { Visibility::Hidden } else { Visibility::Inherited });

        let is_out = lane.has_arrived() || (lane.subject.walks() && !lane.is_over());
        let goal = centre_of(if is_out { lane.focus() } else { lane.maze.start });
        let way = goal - keeper.at;
        let mut next = *keeper;
        if way != Vec2::ZERO {
            let is_far = way.length() > 3.0 || motion.is_reduced();
            let haste = way.length().max(1.0) * motion.advance() / theme.seconds(Timing::Step);
            next.at = if is_far { goal } else { keeper.at.move_towards(goal, haste) };
            next.progress = 1.0 - next.at.distance(goal).min(1.0);
            next.facing = facing(way);
            next.gait = Gait::Walk;
        } else if keeper.progress < 1.0 {
            next.progress += motion.advance() / theme.seconds(Timing::Step);
        } else {
            next.gait = if lane.has_arrived() { Gait::Cheer } else { Gait::Walk };
        }
        keeper.set_if_neq(next);

        // Panning lets go of the action until the next step by hand.
        let follows = viewport.follow.is_some() || !playback.playing || viewport.start_playable;
        let point = Some(centre_of(lane.focus()));
        let has_moved = playback.is_changed() && lane.timeline().is_some();
        if has_moved && follows && viewport.follow != point {
            viewport.follow = point;
        }
    }
}

fn facing(way: Vec2) -> Direction {
    use Direction::{Down, Left, Right, Up};
    match way.x.abs() > way.y.abs() {
        true if way.x > 0.0 => Right,
        true => Left,
        false if way.y > 0.0 => Down,
        false => Up,
    }
}

pub fn sound(
    mut sounds: MessageWriter<PlaySound>,
    mut heard: Local<usize>,
    lane: Single<&Lane, With<Main>>,
    playback: Res<Playback>,
) {
    let Some(timeline) = lane.timeline() else { return };
    if std::mem::replace(&mut *heard, timeline.position()) >= timeline.position() {
        return;
    }
    let is_slow = !playback.playing || playback.steps_per_second() <= AUDIBLE_SPEED;
    sounds.write(match timeline.step().map(|step| step.act) {
        _ if lane.has_arrived() => PlaySound::note(Sound::Home, 0),
        Some(Act::Pop) if is_slow => PlaySound::varied(Sound::Pop),
        Some(_) if is_slow => PlaySound::varied(Sound::Step),
        _ => return,
    });
}
