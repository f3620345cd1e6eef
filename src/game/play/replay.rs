//! Plays a known solution along the timeline, until the player does anything.

use bevy::prelude::*;

use super::{PlayView, Player, Playing};
use crate::{
    game::{
        Phase, Screen,
        board::{BoardPointer, Touch, Warehouse},
        input::Stroke,
        motion::Motion,
        ui::{Toast, ValueChange},
    },
    grid::Direction,
    sokoban::{Aid, History, Moves},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Replaying>()
        .add_observer(start)
        .add_observer(|_: On<ValueChange<f32>>, mut replaying: ResMut<Replaying>| {
            replaying.0 = false
        })
        .add_systems(OnExit(Screen::Play), |mut replaying: ResMut<Replaying>| replaying.0 = false)
        .add_systems(Update, advance.in_set(Playing(Phase::Rules)));
}

/// Restarts the level in play and shows these moves.
#[derive(Event)]
pub struct Replay {
    pub moves: Moves,
    pub aid: Aid,
}

#[derive(Resource, Default)]
struct Replaying(bool);

fn start(
    replay: On<Replay>,
    mut commands: Commands,
    mut player: Player,
    mut replaying: ResMut<Replaying>,
) {
    let directions: Vec<Direction> = replay.moves.directions().collect();
    match player.start_over(&directions, 0, replay.aid) {
        Ok(()) => replaying.0 = true,
        Err(bad) => commands.trigger(Toast::error(format!("That solution does not fit: {bad}"))),
    }
}

fn advance(
    mut replaying: ResMut<Replaying>,
    mut strokes: MessageReader<Stroke>,
    mut pointers: MessageReader<BoardPointer>,
    mut player: Player,
    mut motion: ResMut<Motion>,
    warehouse: Single<&Warehouse, With<PlayView>>,
) {
    let presses = pointers.read().filter(|pointer| matches!(pointer.touch, Touch::Press(_)));
    let is_interrupted = strokes.read().count() + presses.count() > 0;
    replaying.0 &= !is_interrupted && player.session.history.can_redo();
    if replaying.0 {
        motion.wake();
        if warehouse.is_still() {
            player.change(History::redo);
        }
    }
}
