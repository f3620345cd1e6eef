//! The lab's layout.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Lab, Moment, View, compare,
    console::{is_full_speed, pressing},
    controls, counters, narration, shelves, solution, stage,
    state::Tab,
    textbook, tree,
};
use crate::{
    game::{
        Screen,
        lab::{self, Curve, Curves, Playback},
        theme::Ink,
        ui::{self, Face, live, shortcut},
    },
    sokoban::{solver::Strategy, study::Stride},
};

const CHART_POINTS: usize = 200;

pub fn spawn(mut commands: Commands, lab: Res<Lab>) {
    let boards = (ui::content(), children![stage::view(&lab), textbook::stack()]);
    let narrate = |lab: Res<Lab>, moment: Res<Moment>, playback: Res<Playback>| {
        narration::narrate(&lab, &moment, &playback)
    };
    let left = (
        ui::column(8.0),
        ui::grow(),
        children![controls::layers(), boards, lab::explanation(narrate)],
    );
    let side = Node { width: percent(33), min_width: px(380), flex_shrink: 0.0, ..ui::column(8.0) };
    let pages = Node { height: percent(38), min_height: px(198), max_height: px(240), ..default() };
    let pages = (pages, live::children_of(|lab: Res<Lab>| (lab.tab, is_full(&lab)), open_page));
    let side = (side, children![controls::strategies(), tree::panel(), tabs(), pages]);
    let content = commands.spawn(ui::content()).with_child(left).with_child(side).id();
    commands
        .spawn((ui::screen(Screen::SolverLab), ui::tweak(|node| node.row_gap = px(12))))
        .with_child(header())
        .add_child(content)
        .with_child(timeline_bar());
}

fn is_full(lab: &Lab) -> bool {
    lab.run.options.strategy == Strategy::Full
}

fn open_page(In((place, open)): In<(Entity, (Tab, bool))>, mut commands: Commands) {
    let mut place = commands.entity(place);
    match open {
        (Tab::Cuts, _) => place.with_child(counters::cuts()),
        (Tab::Method, true) => place.with_child(counters::lanes()),
        (Tab::Method, false) => place.with_child(textbook::code()),
        (Tab::Compare, _) => place.with_child(compare::panel()),
        (Tab::Solution, _) => place.with_child(solution::panel()),
    };
}

/// A card that fills the place under the tabs.
pub fn sheet(gap: f32) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(15), px(11)),
        justify_content: JustifyContent::SpaceBetween,
        overflow: Overflow::clip(),
        ..ui::column(gap)
    };
    (ui::card(node), ui::grow())
}

/// Text that keeps its width in a row. `words` is usually a [`live::text`].
pub fn cell(width: f32, to_right: bool, words: impl Bundle) -> impl Bundle {
    let justify_content = if to_right { JustifyContent::End } else { JustifyContent::Start };
    let overflow = Overflow::clip_x();
    let node = Node { width: px(width), flex_shrink: 0.0, justify_content, overflow, ..default() };
    let words = move |cell: &mut ChildSpawner| _ = cell.spawn(words).insert(ui::one_line());
    (node, Pickable::IGNORE, Children::spawn(SpawnWith(words)))
}

pub fn digits() -> impl Bundle {
    ui::text("", Face::Mono, 12.0, Ink::Quiet)
}

pub fn count(number: u64) -> String {
    ui::grouped(number as usize)
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 10.0.. => format!("{seconds:.1} s"),
        seconds @ 0.1.. => format!("{seconds:.2} s"),
        seconds => format!("{:.1} ms", seconds * 1e3),
    }
}

pub fn memory(bytes: usize) -> String {
    match bytes >> 20 {
        0 => format!("{} KiB", bytes.div_ceil(1024)),
        mebibytes => format!("{} MiB", ui::grouped(mebibytes)),
    }
}

fn tabs() -> impl Bundle {
    let tab = |tab: Tab, label: &'static str| {
        let is_open = live::selected(move |lab: Res<Lab>| lab.tab == tab);
        (ui::chip(label, Ink::Accent), is_open, pressing(move |console| console.lab.tab = tab))
    };
    let method = |lab: Res<Lab>| if is_full(&lab) { "Searches" } else { "Algorithm" }.to_owned();
    (
        Node { flex_shrink: 0.0, ..ui::row(4.0) },
        children![
            tab(Tab::Cuts, "Cuts"),
            (tab(Tab::Method, ""), live::text(method)),
            tab(Tab::Compare, "Compare"),
            (
                tab(Tab::Solution, "Solution"),
                live::enabled(|lab: Res<Lab>| lab.walkthrough().is_some())
            ),
        ],
    )
}

fn header() -> impl Bundle {
    let above = |lab: Res<Lab>, moment: Res<Moment>, playback: Res<Playback>| {
        let doing = match &lab.run.ending {
            Some(ending) if moment.is_latest => ending.name(),
            _ if !playback.playing => "Paused",
            _ if is_full_speed(&playback) => "Searching",
            _ => "Slowed down",
        };
        format!("Solver lab  ·  {doing}").to_uppercase()
    };
    let title = |lab: Res<Lab>| ui::shorten(&lab.session.title(), 30);
    let positions = |moment: Res<Moment>| count(moment.figures.progress.positions);
    // The search's own pace, however slowly it is shown.
    let rate = |lab: Res<Lab>| {
        let figures = &lab.run.figures;
        match figures.progress.positions as f64 / figures.elapsed.as_secs_f64().max(1e-6) {
            rate @ 1e6.. => format!("{:.1} M", rate / 1e6),
            rate @ 1e3.. => format!("{:.0} k", rate / 1e3),
            rate => format!("{rate:.0}"),
        }
    };
    let figure = |name, width: f32, value| {
        (ui::figure(name, value), ui::tweak(move |node| node.min_width = px(width)))
    };
    (
        ui::header(),
        children![
            (
                ui::icon_button("chevron-left"),
                shortcut(&["Esc", "Pad B"]),
                ui::runs(controls::go_back)
            ),
            ui::titles((ui::caption(""), live::text(above)), (ui::heading(""), live::text(title))),
            (ui::button("Levels"), shortcut(&["L", "Pad L3"]), ui::runs(shelves::browse)),
            figure("Positions", 112.0, live::text(positions)),
            figure("Per second", 84.0, live::text(rate)),
            figure(
                "Memory",
                100.0,
                live::text(|lab: Res<Lab>| memory(lab.run.figures.progress.memory))
            ),
            figure("Time", 84.0, live::text(|lab: Res<Lab>| duration(lab.run.figures.elapsed))),
        ],
    )
}

fn timeline_bar() -> impl Bundle {
    let caption = |lab: Res<Lab>| {
        match lab.walkthrough().map(|solution| solution.stride()) {
            Some(Stride::Push) => "BOXES HOME, PUSH BY PUSH",
            Some(Stride::Move) => "BOXES HOME, MOVE BY MOVE",
            None => "BOXES HOME, BEST SO FAR",
        }
        .to_owned()
    };
    let curves = |lab: Res<Lab>, moment: Res<Moment>, playback: Res<Playback>| {
        let home = |point: usize| {
            let at = point * playback.last / CHART_POINTS;
            match lab.view {
                View::Solution => Some(lab.solution.as_ref()?.home_at(at) as u32),
                View::Search => Some(lab.run.recording.steps().get(at)?.best_home as u32),
            }
        };
        let values = (0..=CHART_POINTS).filter_map(home).collect();
        let all_home =
            Curve { values: vec![moment.boxes.len() as u32; 2], extent: 1.0, ink: Ink::Line };
        Curves(vec![Curve { values, extent: 1.0, ink: Ink::Home }, all_home])
    };
    (
        lab::playback_bar(),
        children![
            lab::transport(),
            lab::chart(live::text(caption), live::component(curves)),
            lab::speed_control(),
            controls::next_steps(),
        ],
    )
}
