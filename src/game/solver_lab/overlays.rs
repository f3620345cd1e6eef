//! What is drawn over the board: reach, dead squares, distances, the matching and the goal macro.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    Lab, Moment, Setup,
    stage::{MOST_NUMBERED, Stage, lettering, shows_numbers},
    state::Layer,
};
use crate::{
    game::{
        board::{Mark, OnBoard, Overlay, Tiles, centre_of},
        theme::Ink,
        ui::{self, Edge, Face, Fill, Icon, Tint},
    },
    grid::{Cell, Direction, Grid},
};

/// On a larger floor, distance shows by colour alone.
const MOST_DISTANCES: usize = 400;

pub fn wash(
    view: Single<(Ref<Stage>, &mut Tiles)>,
    mut drawn_with: Local<Vec<Layer>>,
    mut had_insight: Local<bool>,
    moment: Res<Moment>,
    lab: Res<Lab>,
    setup: Res<Setup>,
) {
    let (stage, mut tiles) = view.into_inner();
    let is_stale = *drawn_with != setup.layers || *had_insight != lab.insight.is_some();
    if !is_stale && !stage.is_changed() && !moment.is_changed() {
        return;
    }
    (*drawn_with, *had_insight) = (setup.layers.clone(), lab.insight.is_some());
    let has = |layer| setup.layers.contains(&layer);
    let reach = stage.position.reach(&lab.board);
    let distances = lab.insight.as_ref().map(|insight| &insight.distances);
    let farthest =
        distances.and_then(|all| all.values().iter().flatten().max()).map_or(1, |&it| it);
    for cell in lab.board.floor().set_cells() {
        let distance = distances.map(|all| all[cell]);
        let mut overlay = match distance.flatten() {
            Some(pushes) if has(Layer::Distance) => {
                let nearness = 1.0 - f32::from(pushes) / f32::from(farthest.max(1));
                Overlay::wash(Ink::Keeper, 6 + (nearness * 40.0) as u8)
            }
            _ if has(Layer::Reach) && reach[cell] => Overlay::wash(Ink::Home, 26),
            _ => Overlay::default(),
        };
        if has(Layer::DeadSquares) && distance == Some(None) {
            overlay.mark = Mark::Hatch;
        }
        tiles[cell].overlay = overlay;
    }
}

/// A node on the board. Those that are no longer wanted go, and the others stay as they are.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pin {
    Ring(Cell, Ink),
    /// The box on this cell can be pushed that way.
    Side(Cell, Direction),
    Distance(Cell, u16),
    Match(Cell, Cell),
    Order(Cell, usize),
    BreakPoint(Cell),
    /// Under the break point, with how many goals are put in order.
    Sign(Cell, usize),
}

pub fn pin(
    mut commands: Commands,
    mut shown_for: Local<(Vec<Layer>, bool, Option<Cell>)>,
    view: Single<(Entity, Ref<Stage>)>,
    pins: Query<(Entity, &Pin)>,
    moment: Res<Moment>,
    lab: Res<Lab>,
    setup: Res<Setup>,
) {
    let (view, stage) = &*view;
    let choices = (setup.layers.clone(), lab.insight.is_some(), lab.cursor);
    if *shown_for == choices && !stage.is_changed() && !moment.is_changed() {
        return;
    }
    *shown_for = choices;
    let mut wanted: hashbrown::HashSet<Pin> = wanted(stage, &moment, &lab, &setup).collect();
    for (entity, _) in pins.iter().filter(|(_, pin)| !wanted.remove(*pin)) {
        commands.entity(entity).despawn();
    }
    for pin in wanted {
        draw(pin, commands.spawn((pin, ChildOf(*view))), lab.board.height());
    }
}

fn wanted(stage: &Stage, moment: &Moment, lab: &Lab, setup: &Setup) -> impl Iterator<Item = Pin> {
    let (has, position) = (|layer| setup.layers.contains(&layer), &stage.position);
    let faults = moment.at_fault.iter().take(MOST_NUMBERED).map(|&cell| Pin::Ring(cell, Ink::Dead));
    let mut pins: Vec<Pin> = faults.collect();
    pins.extend(lab.cursor.map(|cell| Pin::Ring(cell, Ink::Accent)));
    let is_searching = lab.walkthrough().is_none() || lab.picked.is_some();
    if shows_numbers(setup, moment) && is_searching && !moment.is_backward && pins.is_empty() {
        let reach = position.reach(&lab.board);
        let can_push = |&(cell, way): &(Cell, Direction)| {
            reach.has(cell.step(way.opposite())) && position.is_free(&lab.board, cell.step(way))
        };
        let sides = moment.boxes.iter().copied().cartesian_product(Direction::ALL).filter(can_push);
        pins.extend(sides.map(|(cell, way)| Pin::Side(cell, way)));
    }
    let Some(insight) = &lab.insight else { return pins.into_iter() };
    if has(Layer::Distance) {
        pins.extend(distances(&insight.distances).filter(|pin| match *pin {
            Pin::Distance(cell, _) => !position.has_box(cell) && cell != position.keeper(),
            _ => true,
        }));
    }
    if has(Layer::Matching) && moment.boxes.len() <= MOST_NUMBERED {
        let pairs = insight.matching(position).into_iter().filter(|(cell, goal)| cell != goal);
        pins.extend(pairs.map(|(cell, goal)| Pin::Match(cell, goal)));
    }
    if let Some(cell) = insight.break_point.filter(|_| has(Layer::GoalMacro)) {
        let order = insight.goal_order.iter().zip(1..=MOST_NUMBERED);
        pins.extend(order.map(|(&goal, place)| Pin::Order(goal, place)));
        pins.push(Pin::Sign(cell, insight.goal_order.len()));
        if !position.has_box(cell) {
            pins.push(Pin::BreakPoint(cell));
        }
    }
    pins.into_iter()
}

fn distances(all: &Grid<Option<u16>>) -> impl Iterator<Item = Pin> {
    let is_legible = all.values().iter().flatten().count() <= MOST_DISTANCES;
    let away = all.cells().filter_map(|cell| Some((cell, all[cell].filter(|&pushes| pushes > 0)?)));
    away.take_while(move |_| is_legible).map(|(cell, pushes)| Pin::Distance(cell, pushes))
}

fn draw(pin: Pin, mut node: EntityCommands, rows: usize) {
    let at = |cell, size, nudge| OnBoard { at: centre_of(cell), size, nudge };
    let turned = |radians| UiTransform::from_rotation(Rot2::radians(radians));
    let round = |radius| Node { border_radius: BorderRadius::all(radius), ..default() };
    let plan = Fill(Ink::Plan.into());
    match pin {
        Pin::Ring(cell, ink) => {
            let ring = Node { border: px(3).all(), ..round(percent(18)) };
            node.insert((ring, Edge(ink.into()), at(cell, 1.04, Vec2::NEG_Y * 0.03), ZIndex(3)))
        }
        Pin::Side(cell, way) => {
            let ahead = centre_of(cell.step(way)) - centre_of(cell);
            let place = at(cell, 0.24, ahead * 0.6 + Vec2::NEG_Y * 0.04);
            let arrow = (Icon::Solid("play").at(0.0), Tint(Ink::Accent.into()));
            node.insert(arrow).insert((place, turned((way as u8 as f32 - 1.0) * FRAC_PI_2)))
        }
        Pin::Distance(cell, pushes) => {
            let words = lettering(pushes.to_string(), 0.3, Ink::Text.mix(Ink::Keeper, 0.3));
            node.insert((OnBoard::cell(cell), children![words]))
        }
        Pin::Match(cell, goal) => {
            let (from, to) = (centre_of(cell), centre_of(goal));
            let span =
                OnBoard { at: from.midpoint(to), size: from.distance(to), nudge: Vec2::ZERO };
            let thread =
                Node { width: percent(100), height: px(5), border: px(1).all(), ..round(px(3)) };
            let thread = (thread, Fill(Ink::Warning.alpha(0.8)), Pickable::IGNORE);
            node.insert((span, turned((to - from).to_angle()), children![thread]))
        }
        Pin::Order(goal, place) => {
            let words = lettering(place.to_string(), 0.23, Ink::BackdropEdge.into());
            let corner = at(goal, 0.36, Vec2::new(0.31, -0.31));
            node.insert((round(percent(50)), plan, corner, ZIndex(3), children![words]))
        }
        Pin::BreakPoint(cell) => {
            node.insert((round(percent(10)), plan, at(cell, 0.34, Vec2::ZERO), turned(FRAC_PI_4)))
        }
        Pin::Sign(cell, goals) => {
            let drop = rows as f32 - 0.3 - centre_of(cell).y;
            let leader = Node { width: px(1.5), height: percent(100), ..default() };
            let leader = (leader, Fill(Ink::Plan.alpha(0.6)), Pickable::IGNORE);
            let span = at(cell, drop - 0.3, Vec2::Y * (drop + 0.3) / 2.0);
            node.insert((span, children![leader, sign(goals)]))
        }
    };
}

fn sign(goals: usize) -> impl Bundle {
    let words = match goals {
        0 | 1 => "Break point".into(),
        _ => format!("Break point: the goal macro fills 1–{goals} in order"),
    };
    let pill = Node {
        position_type: PositionType::Absolute,
        bottom: px(-12),
        padding: UiRect::axes(px(10), px(4)),
        border: px(1).all(),
        border_radius: BorderRadius::all(px(9)),
        ..default()
    };
    let words = (ui::text(words, Face::Regular, 12.0, Ink::Text), ui::one_line());
    (
        pill,
        Fill(Ink::BackdropEdge.into()),
        Edge(Ink::Plan.into()),
        Pickable::IGNORE,
        children![words],
    )
}
