//! Draws the chosen box's routes, the hint and the deadlock warning on the board.

use bevy::prelude::*;

use super::{PlayView, Playing, hint::Hint, mouse::Pointing, warning::Warning};
use crate::{
    game::{
        Phase,
        board::{Mark, OnBoard, Overlay, Tiles, Viewport, centre_of},
        theme::{Art, Ink},
        ui::{self, Edge, Face, Fill, Icon, Tint},
    },
    grid::{Cell, Direction},
    sokoban::counted,
};

/// More boxes than this at fault are washed in red, but get no badge.
const MOST_BADGES: usize = 40;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Pointing>
        .or_eager(resource_changed::<Hint>)
        .or_eager(resource_changed::<Warning>);
    app.add_systems(Update, draw.in_set(Playing(Phase::Present)).run_if(is_stale));
}

/// Cleared whenever the overlay is drawn again.
#[derive(Component)]
struct Decor;

fn draw(
    mut commands: Commands,
    view: Single<(Entity, &mut Tiles, &Viewport), With<PlayView>>,
    old: Query<Entity, With<Decor>>,
    pointing: Res<Pointing>,
    hint: Res<Hint>,
    warning: Res<Warning>,
) {
    let (view, mut tiles, viewport) = view.into_inner();
    old.iter().for_each(|decor| commands.entity(decor).despawn());
    tiles.clear_overlays();
    let mut view = commands.entity(view);
    for (index, &cell) in warning.boxes().iter().enumerate() {
        tiles[cell].overlay = Overlay { mark: Mark::Hatch, ..Overlay::wash(Ink::Dead, 30) };
        if index < MOST_BADGES {
            view.with_child(outline(cell, Ink::Dead)).with_child(badge(cell));
        }
    }
    if let Some(cell) = pointing.destination.filter(|&cell| tiles.contains(cell)) {
        view.with_child(outline(cell, Ink::Accent));
    }
    if let Some(routes) = &pointing.selected {
        for cell in routes.destinations() {
            let mark =
                if tiles[cell].goal || pointing.preview.is_some() { Mark::None } else { Mark::Dot };
            tiles[cell].overlay = Overlay { mark, ..Overlay::wash(Ink::Accent, 13) };
        }
        view.with_child(outline(routes.origin(), Ink::Text));
        if let Some((_, pushes)) = &pointing.preview {
            draw_route(&mut view, &mut tiles, viewport, routes.origin(), pushes);
        } else if routes.destinations().next().is_none() {
            view.with_child((
                label(routes.origin(), Side::Above, "Cannot be pushed from here".into()),
                Decor,
            ));
        }
    } else if let Some(next) = hint.next_move() {
        if next.is_walk {
            tiles.dot_route(next.from, next.steps.iter().copied());
        } else {
            view.with_child(outline(next.from, Ink::Accent));
            draw_route(&mut view, &mut tiles, viewport, next.from, &next.steps);
        }
    }
}

fn draw_route(
    view: &mut EntityCommands,
    tiles: &mut Tiles,
    viewport: &Viewport,
    from: Cell,
    pushes: &[Direction],
) {
    tiles.dot_route(from, pushes.iter().copied());
    let to = pushes.iter().fold(from, |cell, &direction| cell.step(direction));
    view.with_child((
        Icon::Art(Art::Box).at(0.0),
        Tint(Ink::Text.alpha(0.3)),
        OnBoard::cell(to),
        Decor,
    ));
    let side = clear_side(viewport, from, pushes, to);
    view.with_child((label(to, side, counted(pushes.len(), "push", "pushes")), Decor));
}

/// The side of a route's end, as the board is turned, where a label hides the least of the route.
fn clear_side(viewport: &Viewport, from: Cell, pushes: &[Direction], to: Cell) -> Side {
    let cells =
        pushes.iter().scan(from, |cell, &way| Some(std::mem::replace(cell, cell.step(way))));
    let end = viewport.pixel_of(centre_of(to));
    let offsets =
        cells.map(|cell| ((viewport.pixel_of(centre_of(cell)) - end) / viewport.cell()).round());
    let near = offsets.filter(|offset| offset.x.abs() <= 1.0 && offset.y.abs() == 1.0);
    let downwards: f32 = near.map(|offset| offset.y * (2.0 - offset.x.abs())).sum();
    if downwards < 0.0 { Side::Below } else { Side::Above }
}

fn outline(cell: Cell, ink: Ink) -> impl Bundle {
    let node =
        Node { border: px(2.5).all(), border_radius: BorderRadius::all(percent(18)), ..default() };
    let pin = OnBoard { nudge: Vec2::NEG_Y * 0.03, ..OnBoard::cell(cell) };
    (node, Edge(ink.into()), pin, ZIndex(1), Decor)
}

fn badge(cell: Cell) -> impl Bundle {
    let pin = OnBoard { size: 0.38, nudge: Vec2::new(0.38, -0.42), ..OnBoard::cell(cell) };
    let cross = (
        ui::icon("x", 0.0, Ink::Panel),
        ui::tweak(|node| (node.width, node.height) = (percent(72), percent(72))),
    );
    (
        Node { border_radius: BorderRadius::MAX, ..default() },
        Fill(Ink::Dead.into()),
        pin,
        ZIndex(3),
        Decor,
        children![cross],
    )
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Above,
    Below,
}

/// A few words in a dark pill beside a cell.
fn label(cell: Cell, side: Side, words: String) -> impl Bundle {
    let words = (ui::text(words, Face::Strong, 13.0, Ink::Text), ui::one_line());
    bubble(cell, side, children![words])
}

pub(super) fn bubble<C: Bundle>(cell: Cell, side: Side, contents: C) -> impl Bundle + use<C> {
    let (top, bottom, nudge) = match side {
        Side::Above => (auto(), px(4), -0.6),
        Side::Below => (px(4), auto(), 0.5),
    };
    let pill = Node {
        position_type: PositionType::Absolute,
        top,
        bottom,
        padding: UiRect::axes(px(12), px(5)),
        border_radius: BorderRadius::all(px(9)),
        ..ui::row(5.0)
    };
    let pin = OnBoard { size: 0.0, nudge: Vec2::Y * nudge, ..OnBoard::cell(cell) };
    (
        pin,
        ZIndex(5),
        children![(pill, Fill(Ink::BackdropEdge.alpha(0.97)), Pickable::IGNORE, contents)],
    )
}
