//! The keys, the pointer on the board, and the rows of switches.

use bevy::prelude::*;

use super::{
    Lab, Setup, View,
    console::{Console, is_full_speed, pressing},
    solution,
    stage::Stage,
    state::Layer,
};
use crate::{
    game::{
        Navigate,
        board::{BoardPointer, Touch, Viewport, centre_of},
        input::Stroke,
        lab::Playback,
        theme::Ink,
        ui::{self, Activate, Focus, Selected, live, observe, shortcut},
    },
    profile::Action,
    sokoban::{solver::Strategy, study::Ending},
};

const STRATEGIES: [(Strategy, &str, &str); 4] = [
    (Strategy::DepthFirst, "DFS", "1"),
    (Strategy::BreadthFirst, "BFS", "2"),
    (Strategy::FewestPushes, "A*", "3"),
    (Strategy::Full, "Full", "4"),
];

const LAYERS: [(Layer, &str, Ink); 6] = [
    (Layer::Reach, "Reach", Ink::Home),
    (Layer::DeadSquares, "Dead squares", Ink::Dead),
    (Layer::Numbers, "Box numbers", Ink::Accent),
    (Layer::GoalMacro, "Break point", Ink::Plan),
    (Layer::Distance, "Distance", Ink::Keeper),
    (Layer::Matching, "Matching", Ink::Warning),
];

pub fn obey_keys(
    mut console: Console,
    mut strokes: MessageReader<Stroke>,
    mut viewport: Single<&mut Viewport, With<Stage>>,
) {
    for stroke in strokes.read() {
        match (console.lab.cursor, stroke.action) {
            (Some(cell), _) if stroke.confirms() => console.toggle_finish(cell),
            (Some(cell), Some(Action::Move(way))) => {
                let next = Some(cell.step(way)).filter(|&next| console.lab.board.is_floor(next));
                console.lab.cursor = next.or(Some(cell));
                viewport.follow = console.lab.cursor.map(centre_of);
            }
            (_, Some(action)) if action.zooms() => viewport.zoom_as(action),
            _ if matches!(stroke.name.as_str(), "Pad LB" | "Pad RB") => {
                let now = STRATEGIES.iter().position(|row| row.0 == console.setup.options.strategy);
                let by = if stroke.name == "Pad RB" { 1 } else { STRATEGIES.len() - 1 };
                console.choose(STRATEGIES[(now.unwrap_or(0) + by) % STRATEGIES.len()].0);
            }
            _ => console.playback.obey(stroke),
        }
    }
}

pub fn obey_pointer(mut console: Console, mut pointers: MessageReader<BoardPointer>) {
    let presses = pointers.read().filter(|it| it.touch == Touch::Press(PointerButton::Primary));
    presses.filter_map(|press| press.cell).for_each(|cell| console.toggle_finish(cell));
}

/// Out of choosing a finishing cell, or else out of the lab.
pub fn go_back(mut commands: Commands, mut lab: ResMut<Lab>) {
    if lab.cursor.take().is_none() {
        commands.back();
    }
}

pub fn strategies() -> impl Bundle {
    let button = |(strategy, label, key): (Strategy, &'static str, &'static str)| {
        let is_chosen = move |setup: Res<Setup>| setup.options.strategy == strategy;
        let choose = pressing(move |console| console.choose(strategy));
        (ui::button(label), ui::grow(), shortcut(&[key]), live::selected(is_chosen), choose)
    };
    (Node { flex_shrink: 0.0, ..ui::row(6.0) }, ui::children_from(STRATEGIES.map(button)))
}

pub fn layers() -> impl Bundle {
    let chip = |(layer, label, ink): (Layer, &'static str, Ink)| {
        let applies = move |lab: &Lab| layer != Layer::GoalMacro || lab.break_point().is_some();
        let is_on =
            move |setup: Res<Setup>, lab: Res<Lab>| setup.layers.contains(&layer) && applies(&lab);
        let toggle = move |_: On<Activate>, mut setup: ResMut<Setup>| match setup
            .layers
            .iter()
            .position(|&shown| shown == layer)
        {
            Some(place) => _ = setup.layers.remove(place),
            None => setup.layers.push(layer),
        };
        let is_usable = live::enabled(move |lab: Res<Lab>| applies(&lab));
        (ui::chip(label, ink), live::selected(is_on), is_usable, observe(toggle))
    };
    let aim = |_: On<Activate>, mut lab: ResMut<Lab>, mut focus: ResMut<Focus>| {
        let first = lab.board.finish().unwrap_or(lab.start().keeper());
        lab.cursor = lab.cursor.xor(Some(first));
        // The arrows must reach the board.
        focus.0 = None;
    };
    let is_aimed = |lab: Res<Lab>| lab.cursor.or(lab.board.finish()).is_some();
    let finish =
        (ui::chip("Finish", Ink::Text), shortcut(&["E"]), live::selected(is_aimed), observe(aim));
    (
        Node { flex_wrap: FlexWrap::Wrap, flex_shrink: 0.0, ..ui::row(6.0) },
        Children::spawn((SpawnIter(LAYERS.into_iter().map(chip)), Spawn(finish))),
    )
}

fn can_hurry(lab: &Lab, playback: &Playback) -> bool {
    let is_over = !playback.growing && playback.position() == playback.last;
    lab.view == View::Search && !is_full_speed(playback) && !is_over
}

/// What can be done next with the search or its solution.
pub fn next_steps() -> impl Bundle {
    let pace = |lab: Res<Lab>, playback: Res<Playback>| match lab.view {
        View::Solution => "Watch the search".to_owned(),
        View::Search if can_hurry(&lab, &playback) => "Full speed".into(),
        View::Search => "Watch slowly".into(),
    };
    let change_pace = |console: &mut Console| {
        if can_hurry(&console.lab, &console.playback) {
            console.full_speed();
        } else {
            console.watch_slowly();
        }
    };
    let button = |label, key, applies: fn(&Lab) -> bool| {
        let shown = live::shown(move |lab: Res<Lab>| applies(&lab));
        (ui::button(label), shortcut(&[key, "Pad Y"]), shown)
    };
    let has_solution =
        |lab: &Lab| lab.view == View::Search && matches!(lab.run.ending, Some(Ending::Solved(_)));
    (
        Node { flex_shrink: 0.0, ..ui::row(8.0) },
        children![
            (ui::button(""), live::text(pace), shortcut(&["F", "Pad X"]), pressing(change_pace)),
            (button("Stop", "X", |lab| lab.run.ending.is_none()), pressing(|it| it.stop())),
            (button("Go on", "G", |lab| lab.run.can_go_on()), Selected, pressing(|it| it.go_on())),
            (button("Solution", "R", has_solution), pressing(|it| it.show_solution())),
            (
                button("Take over", "T", |lab| lab.view == View::Solution),
                ui::runs(solution::take_over)
            ),
        ],
    )
}
