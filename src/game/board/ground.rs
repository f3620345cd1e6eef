//! A level's walls and floor as entities. The largest level has 65,000, so they come and go a few
//! thousand a frame, while the board assembles.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};

use super::{Ground, Piece, Tile, Tiles};
use crate::{game::motion::Motion, grid::Cell, sokoban::Board};

const TILES_A_FRAME: usize = 8000;

/// A wall, a floor cell with or without a goal, or decoration outside the walls.
#[derive(Component)]
pub struct FixedTile {
    pub cell: Cell,
    pub tile: Tile,
    view: Entity,
}

/// A view's tiles. They go when this does.
#[derive(Component)]
#[component(on_discard = retire)]
pub struct Groundwork {
    waiting: std::vec::IntoIter<FixedTile>,
    laid: Vec<Entity>,
}

#[derive(Resource, Default)]
pub struct Retired(Vec<Entity>);

impl Groundwork {
    pub fn of(board: &Board, view: Entity) -> Self {
        let still = Tiles::of(board);
        let fixed = still.cells().filter(|&cell| still[cell] != Tile::default()).map(|cell| {
            let tile = still[cell];
            let piece = if tile.ground == Ground::Floor { Piece::None } else { tile.piece };
            FixedTile { cell, tile: Tile { piece, ..tile }, view }
        });
        Self { waiting: Vec::from_iter(fixed).into_iter(), laid: Vec::new() }
    }
}

fn retire(mut world: DeferredWorld, context: HookContext) {
    let laid =
        world.get_mut::<Groundwork>(context.entity).map(|mut it| std::mem::take(&mut it.laid));
    world.resource_mut::<Retired>().0.extend(laid.into_iter().flatten());
}

pub fn lay(world: &mut World, views: &mut QueryState<(Entity, &mut Groundwork)>) {
    let Retired(retired) = &mut *world.resource_mut::<Retired>();
    for tile in retired.split_off(retired.len().saturating_sub(TILES_A_FRAME)) {
        world.despawn(tile);
    }
    let due: Vec<(Entity, Vec<FixedTile>)> = views
        .iter_mut(world)
        .filter(|(_, ground)| ground.waiting.len() > 0)
        .map(|(view, mut ground)| (view, ground.waiting.by_ref().take(TILES_A_FRAME).collect()))
        .collect();
    for (view, tiles) in due {
        world.resource_mut::<Motion>().wake();
        let laid: Vec<Entity> = world.spawn_batch(tiles).collect();
        if let Some(mut ground) = world.get_mut::<Groundwork>(view) {
            ground.laid.extend(laid);
        }
    }
}

/// Leaves alone what is drawn on a tile: a box at rest, and the screen's overlay.
pub fn stamp(fixed: Query<&FixedTile, Changed<FixedTile>>, mut views: Query<&mut Tiles>) {
    for &FixedTile { cell, tile, view } in &fixed {
        if let Ok(mut tiles) = views.get_mut(view) {
            let Tile { piece, overlay, .. } = tiles[cell];
            let piece = if tile.piece == Piece::None { piece } else { tile.piece };
            tiles[cell] = Tile { piece, overlay, ..tile };
        }
    }
}
