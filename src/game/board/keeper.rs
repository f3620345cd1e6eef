//! The robot: where it looks, how it bobs, leans and bumps, and its blinking.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{OnBoard, Viewport, centre_of};
use crate::{
    game::{Phase, motion::Motion, theme::Art, ui::Icon},
    grid::{Cell, Direction},
};

/// After standing this long, the keeper looks at the player again.
const TURNS_ROUND_AFTER: f32 = 1.2;
const BLINK_EVERY: f32 = 3.7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, pose.after(Phase::Present));
}

/// Whoever moves the keeper sets these; the pose follows from them.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Stillness)]
pub struct Keeper {
    /// A point on the board.
    pub at: Vec2,
    pub facing: Direction,
    pub gait: Gait,
    /// How far through the step it is, from 0 to 1.
    pub progress: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Walk,
    Push,
    Bump,
    Cheer,
}

#[derive(Component, Default)]
struct Stillness(f32);

/// To be spawned as a child of a board view.
pub fn keeper(cell: Cell) -> impl Bundle {
    let keeper =
        Keeper { at: centre_of(cell), facing: Direction::Down, gait: Gait::Walk, progress: 1.0 };
    (keeper, Icon::Art(Art::Keeper).at(0.0), OnBoard::cell(cell), ZIndex(2))
}

fn pose(
    mut keepers: Query<(
        Ref<Keeper>,
        &ChildOf,
        &mut Stillness,
        &mut OnBoard,
        &mut UiTransform,
        &mut Icon,
        &mut ImageNode,
    )>,
    views: Query<&Viewport>,
    mut motion: ResMut<Motion>,
    time: Res<Time>,
) {
    for (keeper, parent, mut still, mut pin, mut transform, mut icon, mut image) in &mut keepers {
        let Ok(viewport) = views.get(parent.parent()) else { continue };
        still.0 = if keeper.is_changed() { 0.0 } else { still.0 + time.delta_secs() };
        let is_resting = still.0 > TURNS_ROUND_AFTER || keeper.gait == Gait::Cheer;
        let facing =
            if is_resting { Direction::Down } else { viewport.shown_direction(keeper.facing) };
        let is_blink_due = still.0 % BLINK_EVERY > BLINK_EVERY - 0.16 && !motion.is_asleep();
        let blinks = keeper.gait == Gait::Cheer || is_blink_due;
        icon.set_if_neq(Icon::Art(match facing {
            Direction::Up => Art::KeeperBack,
            Direction::Down if blinks => Art::KeeperBlink,
            Direction::Down => Art::Keeper,
            Direction::Left | Direction::Right => Art::KeeperSide,
        }));
        image
            .reborrow()
            .map_unchanged(|image| &mut image.flip_x)
            .set_if_neq(facing == Direction::Left);

        let (down, right) = facing.offset();
        let ahead = Vec2::new(f32::from(right), f32::from(down));
        let swing = match keeper.gait {
            _ if motion.is_reduced() => 0.0,
            Gait::Cheer if still.0 < 1.5 => {
                motion.wake();
                (still.0 * 2.0 * PI).sin().abs()
            }
            _ => (keeper.progress.min(1.0) * PI).sin().max(0.0),
        };
        let (nudge, tilt, stretch) = match keeper.gait {
            Gait::Walk => (Vec2::NEG_Y * 0.07, 0.07, 0.05),
            Gait::Push => (ahead * 0.16, 0.24, -0.06),
            Gait::Bump => (ahead * 0.17, -0.12, -0.1),
            Gait::Cheer => (Vec2::NEG_Y * 0.3, 0.0, 0.08),
        };
        pin.set_if_neq(OnBoard {
            at: keeper.at,
            size: 1.0,
            nudge: nudge * swing + Vec2::NEG_Y * 0.07,
        });
        transform.set_if_neq(UiTransform {
            rotation: Rot2::radians(tilt * swing * ahead.x),
            scale: Vec2::ONE + Vec2::new(-stretch, stretch) * swing,
            ..default()
        });
    }
}
