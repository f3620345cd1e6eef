//! The board being drawn on: pointer and keys in, tiles out.

use bevy::prelude::*;

use super::{
    Work, Workbench,
    palette::{BRUSHES, choose_brush},
    review::{Latest, Overlays},
};
use crate::{
    game::{
        audio::PlaySound,
        board::{
            self, BoardPointer, Ground, Interactive, Mark, OnBoard, Overlay, Tile, Tiles, Touch,
            Viewport,
        },
        input::Stroke,
        theme::{Ink, Sound},
        ui::{Edge, Focus, live},
    },
    grid::Grid,
    sokoban::{
        Draft, Square,
        editor::{Report, Tool},
        outside_of,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (follow_pointer, follow_keys).chain().in_set(Work::Edit))
        .add_systems(Update, draw.in_set(Work::Draw));
}

#[derive(Component)]
pub struct Canvas;

pub fn view() -> impl Bundle {
    let ring =
        Node { border: px(2).all(), border_radius: BorderRadius::all(percent(18)), ..default() };
    let at = |bench: Res<Workbench>| OnBoard::cell(bench.tools.cursor.unwrap_or_default());
    let is_shown = |bench: Res<Workbench>| {
        bench.tools.cursor.is_some_and(|cell| bench.draft().squares.contains(cell))
    };
    let cursor = (ring, Edge(Ink::Text.into()), live::component(at), live::shown(is_shown));
    (Canvas, board::view(), Tiles::default(), Interactive::default(), children![cursor])
}

fn follow_pointer(
    mut pointers: MessageReader<BoardPointer>,
    mut sounds: MessageWriter<PlaySound>,
    mut bench: ResMut<Workbench>,
    mut focus: ResMut<Focus>,
) {
    for pointer in pointers.read() {
        // Most moves stay within one cell, and must not redraw the board.
        let is_news = match pointer.touch {
            Touch::Move(_) => pointer.cell != bench.tools.cursor,
            Touch::Press(button) | Touch::Release(button) => button != PointerButton::Middle,
        };
        if !is_news {
            continue;
        }
        let Workbench { document, tools, .. } = &mut *bench;
        match (pointer.touch, pointer.cell) {
            (Touch::Press(button), Some(cell)) => {
                focus.0 = None;
                tools.release(document);
                tools.press(document, cell, button == PointerButton::Secondary);
                sounds.write(PlaySound::varied(Sound::Step));
            }
            (Touch::Press(_), None) => tools.cancel(),
            (Touch::Move(_), Some(cell)) => tools.drag(document, cell),
            (Touch::Move(_), None) => tools.cursor = None,
            (Touch::Release(_), _) => tools.release(document),
        }
    }
}

fn follow_keys(
    mut strokes: MessageReader<Stroke>,
    mut bench: ResMut<Workbench>,
    mut viewport: Single<&mut Viewport, With<Canvas>>,
) {
    for stroke in strokes.read() {
        let Workbench { document, tools, .. } = &mut *bench;
        match (stroke.name.as_str(), stroke.direction()) {
            (_, Some(direction)) => {
                tools.step(document, direction);
                viewport.follow = tools.cursor.map(board::centre_of);
            }
            _ if stroke.confirms() => tools.tap(document),
            _ if let Some(action) = stroke.action
                && action.zooms() =>
            {
                viewport.zoom_as(action)
            }
            ("Delete" | "Backspace", _) => tools.erase(document),
            ("Ctrl+A", _) => {
                tools.cancel();
                (tools.tool, tools.selection) = (Tool::Move, document.draft().drawn_area());
            }
            (shoulder @ ("Pad LB" | "Pad RB"), _) => {
                let place = BRUSHES.iter().position(|choice| choice.0 == tools.brush).unwrap_or(0);
                let step = if shoulder == "Pad RB" { 1 } else { BRUSHES.len() - 1 };
                choose_brush(&mut bench, BRUSHES[(place + step) % BRUSHES.len()].0);
            }
            _ => {}
        }
    }
}

/// A draft's tiles. Floor is whatever the walls close in.
pub fn tiles_of(draft: &Draft) -> Tiles {
    let squares = &draft.squares;
    let outside = outside_of(squares);
    Tiles(Grid::from_fn(squares.width(), squares.height(), |cell| Tile {
        flag: draft.finish == Some(cell),
        ..Tile::of(squares[cell], !outside[cell] || squares[cell] != Square::FLOOR)
    }))
}

fn draw(
    canvas: Single<(&mut Tiles, Ref<Canvas>)>,
    bench: Res<Workbench>,
    latest: Res<Latest>,
    overlays: Res<Overlays>,
) {
    let (mut tiles, canvas) = canvas.into_inner();
    if !(canvas.is_added() || bench.is_changed() || latest.is_changed() || overlays.is_changed()) {
        return;
    }
    let shown = bench.tools.shown(&bench.document);
    *tiles = tiles_of(shown);
    for tile in tiles.values_mut().iter_mut().filter(|tile| tile.ground == Ground::Outside) {
        // Dim floor shows where there is room to draw.
        (tile.ground, tile.overlay) = (Ground::Floor, Overlay::wash(Ink::Backdrop, 72));
    }
    if shown.has_same_board(&latest.of) {
        mark_report(&mut tiles, &latest.report, &overlays);
    }
    for cell in bench.tools.selection.into_iter().flat_map(|area| area.cells()) {
        tiles[cell].overlay = Overlay::wash(Ink::Keeper, 40);
    }
}

fn mark_report(tiles: &mut Tiles, report: &Report, overlays: &Overlays) {
    for &cell in report.dead_squares.iter().filter(|_| overlays.dead_squares) {
        tiles[cell].overlay.mark = Mark::Hatch;
    }
    // A box covers most of its cell, so the wash round it is strong.
    for (cells, wash) in [(&report.idle_floor, 22), (&report.idle_boxes, 100)] {
        for &cell in cells.iter().filter(|_| overlays.unused) {
            let overlay = &mut tiles[cell].overlay;
            (overlay.ink, overlay.wash) = (Ink::Plan, wash);
        }
    }
    for &(from, to) in report.pushes.iter().filter(|_| overlays.pushes) {
        tiles.dot_route(from, from.direction_to(to));
    }
    for &cell in &report.at_fault {
        tiles[cell].overlay = Overlay { mark: Mark::Cross, ..Overlay::wash(Ink::Dead, 55) };
    }
}
