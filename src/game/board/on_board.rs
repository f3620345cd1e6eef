use bevy::prelude::*;

use super::{Drawing, Viewport};
use crate::grid::Cell;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, place.in_set(Drawing::Pack));
}

/// Pins a node, which must be a child of a board view, to a point on the board.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Node, Pickable::IGNORE)]
pub struct OnBoard {
    /// In cells from the board's top left corner; see [`centre_of`].
    pub at: Vec2,
    /// The node's side, in cells. Its children are centred on it, and may be larger.
    pub size: f32,
    /// A shift in cells that does not turn with the board, such as "above".
    pub nudge: Vec2,
}

impl OnBoard {
    /// Covers the cell exactly.
    pub fn cell(cell: Cell) -> Self {
        Self { at: centre_of(cell), size: 1.0, nudge: Vec2::ZERO }
    }
}

pub fn centre_of(cell: Cell) -> Vec2 {
    Vec2::new(f32::from(cell.col), f32::from(cell.row)) + 0.5
}

fn place(mut pinned: Query<(Ref<OnBoard>, &ChildOf, &mut Node)>, views: Query<Ref<Viewport>>) {
    for (pin, parent, mut node) in &mut pinned {
        let Ok(viewport) = views.get(parent.parent()) else { continue };
        if pin.is_changed() || viewport.is_changed() {
            let side = pin.size * viewport.cell() * viewport.reveal.powi(3);
            let corner = viewport.pixel_of(pin.at) + pin.nudge * viewport.cell() - side / 2.0;
            let unit = |pixels: f32| px(pixels / viewport.pixels_per_unit());
            (node.left, node.top) = (unit(corner.x), unit(corner.y));
            (node.width, node.height) = (unit(side), unit(side));
            node.position_type = PositionType::Absolute;
            (node.align_items, node.justify_content) = (AlignItems::Center, JustifyContent::Center);
        }
    }
}
