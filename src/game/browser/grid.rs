//! The scrolling grid of levels. Only the rows in sight, and one either side, have cards.

use std::collections::BTreeMap;

use bevy::{
    prelude::*,
    ui_widgets::{ControlOrientation, Scrollbar, ScrollbarThumb},
};

use super::{Browser, Listed, card};
use crate::game::{
    Phase, Screen,
    campaign::Campaign,
    input::Stroke,
    library::Library,
    motion::Motion,
    theme::Ink,
    ui::{self, Fill, Focus, live},
};

const GAP: f32 = 14.0;
const NARROWEST_CARD: f32 = 212.0;
const ROW: f32 = 192.0 + GAP;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (page, fill).chain().in_set(Phase::Present).run_if(in_state(Screen::Levels)),
    );
}

#[derive(Component, Default)]
struct LevelGrid {
    /// By place in the list.
    cards: BTreeMap<usize, Entity>,
    width: f32,
    /// The place to scroll to and focus, once the grid has a size.
    wanted: Option<usize>,
}

/// As tall as all the rows, so that there is something to scroll.
#[derive(Component)]
struct Sheet;

pub(super) fn spawn(commands: &mut Commands, parent: Entity) {
    let frame = commands.spawn((Node::default(), ui::grow(), ChildOf(parent))).id();
    let sheet = (Sheet, Node { flex_shrink: 0.0, ..default() });
    let grid = commands
        .spawn((
            LevelGrid::default(),
            ui::scrolling(0.0),
            ui::grow(),
            ChildOf(frame),
            children![sheet],
        ))
        .id();
    let track = Node {
        position_type: PositionType::Absolute,
        right: px(-17),
        width: px(10),
        height: percent(100),
        ..default()
    };
    let thumb = ScrollbarThumb { border_radius: BorderRadius::MAX, ..default() };
    let overflows = move |nodes: Query<&ComputedNode>| {
        nodes.get(grid).is_ok_and(|node| node.content_size().y > node.size().y + 1.0)
    };
    commands.spawn((
        (
            track,
            Scrollbar::new(grid, ControlOrientation::Vertical, 36.0),
            live::shown(overflows),
            ChildOf(frame),
        ),
        children![(thumb, BackgroundColor::DEFAULT, Fill(Ink::Line.mix(Ink::Quiet, 0.3)))],
    ));
    let state = |listed: Res<Listed>, library: Res<Library>| {
        (listed.levels.is_empty(), listed.shelf, library.version)
    };
    commands.spawn((
        ui::centred(ui::cover()),
        Pickable::IGNORE,
        live::children(state, explain_emptiness),
        ChildOf(frame),
    ));
}

fn explain_emptiness(
    In(parent): In<Entity>,
    mut commands: Commands,
    listed: Res<Listed>,
    library: Res<Library>,
) {
    let shelf = listed.shelf.and_then(|at| library.shelves.get(at));
    if let Some((shelf, Err(fault))) = shelf.map(|shelf| (shelf, &shelf.content)) {
        let node =
            Node { width: px(520), height: px(200), padding: px(ui::MARGIN).all(), ..default() };
        commands.spawn((ui::card(node), ChildOf(parent))).with_child(card::fault(
            &shelf.file_name(),
            fault,
            400,
        ));
    } else if listed.levels.is_empty() && listed.shelf.is_none() {
        commands.spawn((ui::quiet("No level has that title, author or number."), ChildOf(parent)));
    }
}

fn columns(width: f32) -> usize {
    (((width + GAP) / (NARROWEST_CARD + GAP)) as usize).max(1)
}

fn page(
    mut strokes: MessageReader<Stroke>,
    grid: Single<(&mut LevelGrid, &ComputedNode)>,
    listed: Res<Listed>,
    focus: Res<Focus>,
) {
    let (mut grid, node) = grid.into_inner();
    let rows = (node.size().y * node.inverse_scale_factor() / ROW).round().max(1.0) as usize;
    for stroke in strokes.read() {
        let focused = grid
            .cards
            .iter()
            .find(|&(_, &card)| Some(card) == focus.0)
            .or(grid.cards.first_key_value());
        let (here, page) = (focused.map_or(0, |(&place, _)| place), rows * columns(grid.width));
        let place = match stroke.name.as_str() {
            "PageDown" | "Pad RB" => here + page,
            "PageUp" | "Pad LB" => here.saturating_sub(page),
            "Home" => 0,
            "End" => usize::MAX,
            _ => continue,
        };
        grid.wanted = Some(place.min(listed.levels.len().saturating_sub(1)));
    }
}

fn fill(
    mut commands: Commands,
    mut motion: ResMut<Motion>,
    grid: Single<(&mut LevelGrid, &ComputedNode, &mut ScrollPosition)>,
    sheet: Single<(Entity, &mut Node), With<Sheet>>,
    listed: Res<Listed>,
    browser: Res<Browser>,
    campaign: Campaign,
    mut focus: ResMut<Focus>,
) {
    let (mut grid, node, mut scroll) = grid.into_inner();
    let (sheet, sheet_node) = sheet.into_inner();
    let size = node.size() * node.inverse_scale_factor();
    let focused =
        grid.cards.iter().find(|&(_, &card)| Some(card) == focus.0).map(|(&place, _)| place);
    if listed.is_changed() || grid.width != size.x {
        std::mem::take(&mut grid.cards)
            .into_values()
            .for_each(|card| commands.entity(card).despawn());
        // A file that changes, or a window that is resized, must not move the list.
        grid.wanted =
            if browser.is_changed() { Some(listed.start) } else { grid.wanted.or(focused) };
        grid.width = size.x;
    }
    if size.x == 0.0 {
        return motion.wake();
    }
    let (columns, count) = (columns(size.x), listed.levels.len());
    let height = (count.div_ceil(columns) as f32 * ROW - GAP).max(0.0);
    sheet_node.map_unchanged(|node| &mut node.height).set_if_neq(px(height));
    let wanted = grid.wanted.take();
    let top = wanted.map_or(scroll.y, |place| {
        let row_top = (place / columns) as f32 * ROW;
        scroll.y.max(row_top + ROW - GAP - size.y).min(row_top)
    });
    scroll.y = top.min(height - size.y).max(0.0);
    let first = ((scroll.y / ROW) as usize).saturating_sub(1) * columns;
    let shown = first..((((scroll.y + size.y) / ROW) as usize + 2) * columns).min(count);
    for (_, card) in grid.cards.extract_if(.., |place, _| !shown.contains(place)) {
        commands.entity(card).despawn();
    }
    let width = (size.x + GAP) / columns as f32 - GAP;
    for place in shown {
        let (at, index) = listed.levels[place];
        let node = Node {
            position_type: PositionType::Absolute,
            left: px((place % columns) as f32 * (width + GAP)),
            top: px((place / columns) as f32 * ROW),
            width: px(width),
            height: px(ROW - GAP),
            ..default()
        };
        if !grid.cards.contains_key(&place)
            && let Some(shelf) = campaign.library.shelves.get(at)
            && let Some(card) = card::spawn(&mut commands, node, width, shelf, index, &campaign)
        {
            commands.entity(sheet).add_child(card);
            grid.cards.insert(place, card);
        }
    }
    // While a search is being typed, the focus stays in its field.
    let place = wanted.filter(|_| listed.shelf.is_some() || focused.is_some());
    let in_sight = (scroll.y / ROW).round() as usize * columns;
    let place = place.or(focus.0.is_none().then_some(in_sight));
    if let Some(&card) = place.and_then(|place| grid.cards.get(&place)) {
        focus.0 = Some(card);
    }
}
