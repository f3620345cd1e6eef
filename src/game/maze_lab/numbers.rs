//! The grid as 1, 0, 2 and 8: a few blocks of spaced text over the tiles in sight.

use bevy::{
    prelude::*,
    text::{LetterSpacing, LineHeight},
};

use super::Lane;
use crate::{
    game::{
        board::Viewport,
        theme::Ink,
        ui::{self, Face},
    },
    grid::Cell,
};

/// In interface pixels.
const SMALLEST_CELL: f32 = 12.0;
/// The width of every glyph of the monospaced face, as a share of its size.
const ADVANCE: f32 = 0.6;

/// The digits that this block shows, since a block has one colour.
#[derive(Component)]
pub struct Digits(&'static str);

pub fn is_legible(viewport: &Viewport) -> bool {
    viewport.cell() >= SMALLEST_CELL * viewport.pixels_per_unit()
}

/// To be spawned as children of a lane.
pub fn blocks() -> impl Iterator<Item = impl Bundle> {
    [("01", Ink::Quiet), ("2", Ink::Text), ("8", Ink::Dead)].into_iter().map(|(digits, ink)| {
        let node = Node { position_type: PositionType::Absolute, ..default() };
        (Digits(digits), ui::text("", Face::Mono, 12.0, ink), TextLayout::no_wrap(), node)
    })
}

pub fn write(
    mut commands: Commands,
    mut blocks: Query<(Entity, &Digits, &ChildOf, &mut Text, &mut Node)>,
    lanes: Query<(&Lane, &Viewport), Or<(Changed<Lane>, Changed<Viewport>)>>,
) {
    for (block, Digits(digits), view, mut text, mut node) in &mut blocks {
        let Ok((lane, viewport)) = lanes.get(view.parent()) else { continue };
        if !lane.look.numbers || !is_legible(viewport) {
            text.set_if_neq(Text::default());
            continue;
        }
        let sight = viewport.visible();
        let mut rows = String::new();
        for row in sight.min.y..sight.max.y {
            rows.extend((sight.min.x..sight.max.x).map(|col| {
                let cell = Cell::new(row as usize, col as usize);
                let is_known = lane.maze.walls.contains(cell) && !lane.hides(cell);
                let digit = is_known.then(|| lane.maze_tile(cell).digit());
                digit.filter(|&digit| digits.contains(digit)).unwrap_or(' ')
            }));
            rows.truncate(rows.trim_end_matches(' ').len());
            rows.push('\n');
        }
        let unit = viewport.pixels_per_unit();
        let cell = viewport.cell() / unit;
        // Multiples of five pixels have a whole advance, and keep the glyph atlases few.
        let size = (viewport.cell() * 0.55 / 5.0).round().max(2.0) * 5.0 / unit;
        let gap = cell - size * ADVANCE;
        let corner = viewport.pixel_of(sight.min.as_vec2()) / unit;
        let place = (px(corner.x + gap / 2.0), px(corner.y));
        if text.set_if_neq(Text(rows)) || (node.left, node.top) != place {
            (node.left, node.top) = place;
            let style = (Face::Mono.at(size), LetterSpacing::Px(gap), LineHeight::Px(cell));
            commands.entity(block).try_insert(style);
        }
    }
}
