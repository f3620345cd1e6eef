//! A level's boxes as entities, and how they reach the screen.
//!
//! Whatever is at rest is stamped into the view's [`Tiles`], so a level of any size is one quad.
//! Only a box that is moving has a node of its own.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{OnBoard, Piece, Tiles, Warehouse, centre_of, keeper};
use crate::{
    game::{motion::Motion, theme::Art, ui::Icon},
    grid::Cell,
    sokoban::Position,
};

const PULSE_SECONDS: f32 = 0.28;
/// Any more boxes that move at once just appear where they are going.
const MOST_SPRITES: usize = 100;

#[derive(Component)]
#[relationship(relationship_target = Parts)]
pub struct PartOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = PartOf, linked_spawn)]
pub struct Parts(Vec<Entity>);

/// A box.
#[derive(Component)]
pub struct Crate {
    pub cell: Cell,
    /// The point it is drawn at.
    pub at: Vec2,
    /// Not `cell` while it glides.
    pub(super) from: Cell,
    /// Falls from 1 to 0 after it arrives home.
    pub(super) pulse: f32,
    sprite: Option<Entity>,
    stamped: Option<(Cell, Piece)>,
}

/// Returns the keeper, and the boxes by cell.
pub(super) fn spawn(
    commands: &mut Commands,
    view: Entity,
    position: &Position,
) -> (Entity, HashMap<Cell, Entity>) {
    let boxes = position.boxes().map(|cell| {
        let resting = Crate {
            cell,
            at: centre_of(cell),
            from: cell,
            pulse: 0.0,
            sprite: None,
            stamped: None,
        };
        (cell, commands.spawn((resting, PartOf(view))).id())
    });
    let boxes = boxes.collect();
    (commands.spawn((keeper(position.keeper()), ChildOf(view), PartOf(view))).id(), boxes)
}

pub(super) fn slide_boxes(
    mut commands: Commands,
    mut crates: Query<(&mut Crate, &PartOf)>,
    mut motion: ResMut<Motion>,
    views: Query<&Warehouse>,
) {
    let mut sprites = 0;
    for (mut moving, &PartOf(view)) in &mut crates {
        let Ok(warehouse) = views.get(view) else { continue };
        let is_active = moving.from != moving.cell || (moving.pulse > 0.0 && !motion.is_reduced());
        if !is_active || sprites == MOST_SPRITES {
            if moving.sprite.is_some() || moving.at != centre_of(moving.cell) {
                moving.at = centre_of(moving.cell);
                moving
                    .sprite
                    .take()
                    .into_iter()
                    .for_each(|sprite| commands.entity(sprite).despawn());
            }
            continue;
        }
        sprites += 1;
        moving.pulse -= motion.advance() / PULSE_SECONDS;
        moving.at = centre_of(moving.from).lerp(centre_of(moving.cell), warehouse.travelled());
        let art = match piece_of(&moving, warehouse) {
            Piece::BoxPlain => Art::BoxPlain,
            Piece::BoxHome
                if moving.from == moving.cell || warehouse.board.is_goal(moving.from) =>
            {
                Art::BoxHome
            }
            _ => Art::Box,
        };
        let swell = 1.0 + 0.16 * (moving.pulse.max(0.0) * std::f32::consts::PI).sin();
        let look = (
            Icon::Art(art),
            OnBoard { at: moving.at, size: 1.0, nudge: Vec2::ZERO },
            UiTransform::from_scale(Vec2::splat(swell)),
        );
        let spawn = || {
            commands.spawn((Icon::Art(art).at(0.0), ZIndex(1), ChildOf(view), PartOf(view))).id()
        };
        let sprite = *moving.sprite.get_or_insert_with(spawn);
        commands.entity(sprite).insert(look);
    }
}

fn piece_of(resting: &Crate, warehouse: &Warehouse) -> Piece {
    if warehouse.plain_boxes {
        Piece::BoxPlain
    } else {
        Piece::box_on(warehouse.board.is_goal(resting.cell))
    }
}

pub(super) fn stamp(
    mut crates: Query<(&mut Crate, &PartOf)>,
    mut views: Query<(&mut Tiles, &Warehouse)>,
) {
    // Old stamps go first, since one box may have taken another's cell.
    let mut fresh = Vec::new();
    for (mut resting, view) in &mut crates {
        let Ok((mut tiles, warehouse)) = views.get_mut(view.0) else { continue };
        let wanted =
            resting.sprite.is_none().then(|| (resting.cell, piece_of(&resting, warehouse)));
        if resting.stamped != wanted {
            if let Some((cell, _)) = std::mem::replace(&mut resting.stamped, wanted) {
                tiles[cell].piece = Piece::None;
            }
            fresh.extend(wanted.map(|stamp| (view.0, stamp)));
        }
    }
    for (view, (cell, piece)) in fresh {
        if let Ok((mut tiles, _)) = views.get_mut(view) {
            tiles[cell].piece = piece;
        }
    }
}
