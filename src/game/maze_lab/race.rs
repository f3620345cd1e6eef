//! The table that compares the lanes of a race.

use bevy::prelude::*;

use super::{
    Lab, Lane, Mode,
    controls::shown_in,
    lane::{Lanes, lane_in},
    narration::narrate,
    state::MOST_RACERS,
};
use crate::{
    game::{
        theme::Ink,
        ui::{self, Face, Tint, live},
    },
    maze::Mark,
};

pub const INKS: [Ink; MOST_RACERS] = [Ink::Keeper, Ink::Accent, Ink::Plan, Ink::Warning];

/// Less is better in each.
type Measure = fn(&Lane) -> Option<usize>;

const MEASURES: [(&str, Measure); 3] = [
    ("Visited", |lane| Some(lane.timeline()?.visited())),
    ("Route", |lane| Some(lane.route().filter(|_| lane.is_over())?.len() - 1)),
    ("Memory", |lane| Some(lane.timeline()?.peak())),
];

fn column_of(contents: impl Bundle) -> impl Bundle {
    (Node { width: px(72), justify_content: JustifyContent::End, ..default() }, children![contents])
}

pub fn table() -> impl Bundle {
    let headings = MEASURES.into_iter().map(|(name, _)| column_of(ui::caption(name)));
    let headings = Children::spawn((Spawn((ui::caption("Race"), ui::grow())), SpawnIter(headings)));
    let key = "Route is in steps. Memory is the most cells held at once.";
    let rows = (
        Spawn((ui::row(0.0), headings)),
        SpawnIter((0..MOST_RACERS).map(row)),
        Spawn(ui::spacer()),
        Spawn(ui::quiet(key)),
    );
    (ui::panel(), ui::grow(), shown_in(&[Mode::Race]), Children::spawn(rows))
}

fn row(slot: usize) -> impl Bundle {
    let figure = move |(_, measure): (&str, Measure)| {
        let words =
            move |lanes: Lanes| match lane_in(&lanes, slot).map(|it| (measure(it), it.is_over())) {
                Some((Some(value), _)) => ui::grouped(value),
                Some((None, true)) => "none".into(),
                _ => "…".into(),
            };
        // The best is known once all have finished, and only those that arrived can have it.
        let tint = move |lanes: Lanes| {
            let all_over =
                lanes.iter().all(|(_, lane)| lane.timeline().is_none() || lane.is_over());
            let score = |lane: &Lane| measure(lane).filter(|_| all_over && lane.has_arrived());
            let best = lanes.iter().filter_map(|(_, lane)| score(lane)).min();
            let is_best = best.is_some() && lane_in(&lanes, slot).and_then(score) == best;
            Tint(if is_best { Ink::Home } else { Ink::Text }.into())
        };
        let text = (ui::text("", Face::Strong, 13.0, Ink::Text), TextLayout::no_wrap());
        column_of((text, live::text(words), live::component(tint)))
    };
    let explored = move |lanes: Lanes| {
        let timeline = lane_in(&lanes, slot).and_then(Lane::timeline);
        timeline
            .map_or(0.0, |it| it.visited() as f32 / (it.visited() + it.count(Mark::Open)) as f32)
    };
    let figures = Children::spawn((
        Spawn((name(slot), ui::grow())),
        SpawnIter(MEASURES.into_iter().map(figure)),
    ));
    (
        Node { padding: px(3).vertical(), min_height: px(0), ..ui::column(6.0) },
        live::shown(move |lab: Res<Lab>| slot < lab.racers.len()),
        children![
            (ui::row(0.0), figures),
            ui::meter(INKS[slot], live::width(explored)),
            commentary(slot)
        ],
    )
}

/// What the racer has just done and why, where there is room for it.
fn commentary(slot: usize) -> impl Bundle {
    let words = move |lanes: Lanes| {
        lane_in(&lanes, slot).map_or(String::new(), |it| narrate(it).join("\n"))
    };
    let node =
        Node { height: px(40), min_height: px(0), overflow: Overflow::clip_y(), ..default() };
    (
        node,
        live::shown(|lab: Res<Lab>| lab.racers.len() == 2),
        children![(ui::quiet(""), live::text(words))],
    )
}

/// The racer's name, in its colour.
pub fn name(slot: usize) -> impl Bundle {
    let name =
        move |lab: Res<Lab>| lab.racers.get(slot).map_or("", |racer| racer.name()).to_owned();
    (ui::text("", Face::Strong, 14.0, INKS[slot]), TextLayout::no_wrap(), live::text(name))
}
