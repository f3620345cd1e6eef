//! Draws any board inside an interface node: a level, a maze, a thumbnail.
//!
//! Spawn [`view`] with a [`Scenery`]: [`Tiles`] for a still picture, or a [`Warehouse`] for a
//! level whose pieces move. Nodes with [`OnBoard`] follow the board as it zooms and turns.

mod ground;
mod keeper;
mod material;
mod on_board;
mod particles;
mod pieces;
mod pointer;
mod tile;
mod viewport;
mod warehouse;

use bevy::{asset::AssetEventSystems, prelude::*, ui::UiSystems};
pub use ground::FixedTile;
pub use keeper::{Gait, Keeper, keeper};
pub use material::add_scenery;
pub use on_board::{OnBoard, centre_of};
pub use particles::Burst;
pub use pieces::Crate;
pub use pointer::{BoardPointer, Interactive, Touch};
pub use tile::{Ground, Mark, Overlay, Piece, Scenery, Tile, Tiles};
pub use viewport::Viewport;
pub use warehouse::Warehouse;

use super::ui::Settle;

pub(super) fn plugin(app: &mut App) {
    let stages = (Drawing::Measure, Drawing::Frame, Drawing::Pack).chain();
    app.configure_sets(
        PostUpdate,
        stages.after(Settle::Live).before(UiSystems::Prepare).before(AssetEventSystems),
    )
    .add_plugins((
        keeper::plugin,
        material::plugin,
        on_board::plugin,
        particles::plugin,
        pointer::plugin,
        viewport::plugin,
        warehouse::plugin,
    ));
    add_scenery::<Tiles>(app);
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Drawing {
    Measure,
    Frame,
    Pack,
}

/// A node that takes the room left in its parent and fits a board into it.
pub fn view() -> impl Bundle {
    let node = Node { flex_grow: 1.0, flex_basis: px(0), overflow: Overflow::clip(), ..default() };
    (node, Viewport::default())
}
