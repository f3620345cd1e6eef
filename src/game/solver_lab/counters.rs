//! The search's counters as bars: what was ruled out, and how far each lane has come.

use bevy::prelude::*;

use super::{
    Lab, Moment,
    console::pressing,
    screen::{cell, count, digits, sheet},
    state::Pick,
};
use crate::{
    game::{
        theme::Ink,
        ui::{self, Face, Fill, Paint, Tint, live},
    },
    sokoban::{
        deadlock::Reason,
        solver::{LaneProgress, Progress, Side},
        study::Fate,
    },
};

/// The colour of a node in the tree, and of its bar.
pub fn paint_of(fate: Fate) -> Paint {
    match fate {
        Fate::Open => Ink::Quiet.into(),
        Fate::DeadEnd => Ink::Dead.mix(Ink::Panel, 0.55),
        Fate::Repeated => Ink::Wall.mix(Ink::Panel, 0.15),
        Fate::Cut(Reason::DeadSquare) => Ink::Dead.into(),
        Fate::Cut(Reason::Frozen) => Ink::Warning.into(),
        Fate::Cut(Reason::Corral) => Ink::Plan.into(),
        Fate::Cut(Reason::NoMatching) => Ink::Keeper.mix(Ink::Home, 0.45),
        Fate::Cut(Reason::ClosedDiagonal) => Ink::Dead.mix(Ink::Plan, 0.5),
        Fate::Cut(Reason::Pattern) => Ink::Accent.mix(Ink::Text, 0.3),
        Fate::Cut(Reason::Blocked) => Ink::Home.mix(Ink::Accent, 0.4),
    }
}

fn label(words: &'static str) -> impl Bundle {
    ui::text(words, Face::Regular, 13.0, Ink::Text)
}

/// `fill` gives the bar its colour and length.
fn bar(fill: impl Bundle) -> impl Bundle {
    let round = Node { height: px(8), border_radius: BorderRadius::MAX, ..default() };
    let track = (round.clone(), ui::grow(), Fill(Ink::Control.into()), Pickable::IGNORE);
    (track, children![(round, Pickable::IGNORE, fill)])
}

pub fn cuts() -> impl Bundle {
    let row = |(name, fate): (&'static str, Fate)| {
        let own = move |progress: &Progress| match fate {
            Fate::Cut(reason) => progress.cuts[reason as usize],
            _ => progress.repeats,
        };
        let share = move |moment: Res<Moment>| {
            let progress = &moment.figures.progress;
            let most = progress.cuts.iter().fold(progress.repeats.max(1), |most, &it| most.max(it));
            // Even a single cut shows its colour.
            (own(progress) as f32 / most as f32).max(own(progress).min(1) as f32 * 0.05)
        };
        let number = live::text(move |moment: Res<Moment>| count(own(&moment.figures.progress)));
        let fill = (Fill(paint_of(fate)), live::width(share));
        let parts = children![
            cell(108.0, false, label(name)),
            bar(fill),
            cell(80.0, true, (digits(), number))
        ];
        (ui::row(6.0), parts)
    };
    let reasons = Reason::ALL.into_iter().map(|reason| (reason.name(), Fate::Cut(reason)));
    let rows = std::iter::once(("Seen before", Fate::Repeated)).chain(reasons).map(row);
    let caption = ui::caption("Pushes ruled out, by reason");
    (sheet(0.0), Children::spawn((Spawn(caption), SpawnIter(rows))))
}

/// The lane that found the answer or, until then, the open one with the most boxes in place.
pub fn leader(progress: &Progress, side: Side) -> Option<(usize, &LaneProgress)> {
    let lanes = progress.lanes.iter().enumerate().filter(|(_, lane)| lane.side == side);
    let begun = lanes.filter(|(_, lane)| lane.positions > 0);
    begun.max_by_key(|&(index, lane)| (progress.winner == Some(index), lane.open, lane.best_home))
}

/// Forward lanes fill from the start on the left, backward ones from the goal on the right.
pub fn lanes() -> impl Bundle {
    let sides = |moment: Res<Moment>| -> Vec<(&'static str, Side)> {
        moment.figures.progress.lanes.iter().map(|lane| (lane.name, lane.side)).collect()
    };
    let build = |In((list, lanes)): In<(Entity, Vec<(&'static str, Side)>)>,
                 mut commands: Commands| {
        let mut lanes: Vec<_> = lanes.into_iter().enumerate().collect();
        lanes.sort_by_key(|&(_, (_, side))| side == Side::Backward);
        for (index, (name, side)) in lanes {
            commands.spawn((lane_row(index, name, side), ChildOf(list)));
        }
    };
    let heading = (
        ui::row(6.0),
        children![
            cell(118.0, false, ui::caption("Boxes in place")),
            ui::caption("Start"),
            ui::spacer(),
            ui::caption("Goal"),
            cell(70.0, true, ui::caption("Seen")),
        ],
    );
    let list = Node { justify_content: JustifyContent::SpaceEvenly, ..ui::column(0.0) };
    (sheet(2.0), children![heading, (list, ui::grow(), live::children_of(sides, build))])
}

fn lane_row(index: usize, name: &'static str, side: Side) -> impl Bundle {
    let read = move |moment: &Moment, read: fn(&LaneProgress) -> u64| {
        moment.figures.progress.lanes.get(index).map_or(0, read)
    };
    let share = move |moment: Res<Moment>| {
        read(&moment, |lane| lane.best_home as u64) as f32 / moment.boxes.len().max(1) as f32
    };
    let ink = if side == Side::Forward { Ink::Keeper } else { Ink::Plan };
    let leads = move |moment: &Moment| {
        leader(&moment.figures.progress, side).is_some_and(|(lane, _)| lane == index)
    };
    let colour = move |moment: Res<Moment>| {
        Fill(match moment.figures.progress.winner {
            Some(winner) if winner == index => Ink::Home.into(),
            _ if leads(&moment) => ink.into(),
            _ => ink.mix(Ink::Control, 0.55),
        })
    };
    let words = move |moment: Res<Moment>| {
        Tint(match moment.figures.progress.winner {
            Some(winner) if winner == index => Ink::Home.into(),
            _ if leads(&moment) => Ink::Text.into(),
            _ => Ink::Quiet
                .mix(Ink::Panel, 0.4 - 0.4 * read(&moment, |lane| lane.open.into()) as f32),
        })
    };
    let anchor = ui::tweak(move |node| {
        node.margin.left = if side == Side::Backward { auto() } else { px(0) }
    });
    let positions =
        live::text(move |moment: Res<Moment>| count(read(&moment, |lane| lane.positions)));
    let has_best = move |moment: Res<Moment>| read(&moment, |lane| lane.best.is_some().into()) > 0;
    let pick = Pick::BestOf { lane: index };
    let is_picked = move |lab: Res<Lab>| lab.picked.is_some_and(|picked| picked.0 == pick);
    let node = Node {
        min_height: px(0),
        margin: px(-6).horizontal(),
        padding: px(6).horizontal(),
        border_radius: BorderRadius::all(px(6)),
        ..ui::row(6.0)
    };
    (
        (ui::Control::Card, node, live::selected(is_picked), live::enabled(has_best)),
        pressing(move |console| console.pick(pick)),
        children![
            cell(118.0, false, (label(name), live::component(words))),
            bar((live::component(colour), live::width(share), anchor)),
            cell(70.0, true, (digits(), positions)),
        ],
    )
}
