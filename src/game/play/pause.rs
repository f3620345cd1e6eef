//! The pause menu: everything that has a key, for those who have not learnt it yet.

use bevy::prelude::*;

use super::{Origin, Replay, Session, controls::answering};
use crate::{
    files,
    game::{
        Navigate, editor, menus,
        saves::{self, Home, Solved},
        ui::{self, Activate},
    },
    profile::{Action, Record},
    sokoban::{
        Aid, Collection, Level, Moves, Snapshot, counted,
        formats::{self, Format},
    },
};

/// A file may hold many solutions; the menu has room for this many.
const MOST_FROM_FILE: usize = 2;

pub(super) fn open(
    _: On<Activate>,
    mut commands: Commands,
    session: Res<Session>,
    solved: Res<Solved>,
) {
    if session.origin == Origin::Trial {
        return commands.back();
    }
    let leave = |_: On<Activate>, mut commands: Commands| commands.back();
    let main = children![
        ui::caption("Game"),
        (
            ui::button("Resume"),
            ui::KeyHint(vec!["Esc".into(), "Pad B".into()]),
            ui::Selected,
            ui::AutoFocus,
            ui::observe(ui::close_modal)
        ),
        answering("Restart", Action::Restart),
        answering("Set a bookmark", Action::Bookmark),
        answering("Go to a bookmark", Action::NextBookmark),
        (item("Settings"), ui::runs(menus::open_settings)),
        (item("Controls"), ui::runs(menus::open_controls)),
        (item("Leave the level"), ui::observe(leave)),
    ];
    let view = children![
        ui::caption("View"),
        answering("Zoom in", Action::ZoomIn),
        answering("Zoom out", Action::ZoomOut),
        answering("Fit the board", Action::ZoomFit),
        answering("Rotate", Action::Rotate),
        answering("Mirror", Action::Mirror),
        answering("Full screen", Action::FullScreen),
    ];
    let share = children![
        ui::caption("Share"),
        answering("Copy the level", Action::CopyLevel),
        answering("Copy the position", Action::CopyPosition),
        answering("Copy the moves", Action::CopyMoves),
        answering("Paste", Action::Paste),
        (item("Send to the editor"), ui::runs(editor::edit_position)),
    ];
    let record = solved.get(session.id);
    let replays: Vec<_> = solutions(&session, record).into_iter().map(replay_button).collect();
    let export = record.map(|_| (item("Export mine as SOK"), ui::runs(export)));
    let nothing = replays.is_empty().then(|| ui::quiet("Your best solutions will be kept here."));
    let solutions = Children::spawn((
        Spawn(ui::caption("Replay")),
        SpawnIter(replays.into_iter()),
        SpawnIter(export.into_iter()),
        SpawnIter(nothing.into_iter()),
    ));
    let column = || (ui::column(8.0), ui::grow());
    let columns =
        children![(column(), main), (column(), view), (column(), share), (column(), solutions)];
    commands.spawn(ui::dialog(
        "Paused",
        920.0,
        (Node { column_gap: px(ui::GAP), ..default() }, columns),
    ));
}

/// A button with no key, lined up with those that have one.
fn item<S: Into<String>>(label: S) -> impl Bundle + use<S> {
    (ui::button(label), ui::tweak(|node| node.justify_content = JustifyContent::Start))
}

fn solutions(session: &Session, record: Option<&Record>) -> Vec<(String, Replay)> {
    let mut found = Vec::new();
    let mut add = |label: String, moves: &Moves, aid: Aid| {
        found.push((label, Replay { moves: moves.clone(), aid }))
    };
    if let Some(record) = record {
        let (by_pushes, by_moves) = (&record.by_pushes.0, &record.by_moves.0);
        let aid = |moves: &Moves| match record.unaided_pushes {
            Some(unaided) if unaided as usize <= moves.pushes() => Aid::None,
            _ => Aid::Hint,
        };
        add(
            format!("My best: {}", counted(by_pushes.pushes(), "push", "pushes")),
            by_pushes,
            aid(by_pushes),
        );
        add(
            format!("My best: {}", counted(by_moves.len(), "move", "moves")),
            by_moves,
            aid(by_moves),
        );
    }
    let mut given: Vec<&Moves> = session.level.solutions().collect();
    given.sort_by_key(|moves| (moves.pushes(), moves.len()));
    for moves in given.into_iter().take(MOST_FROM_FILE) {
        add(format!("Answer: {}", counted(moves.pushes(), "push", "pushes")), moves, Aid::Solver);
    }
    found
}

fn replay_button((label, Replay { moves, aid }): (String, Replay)) -> impl Bundle {
    let replay = move |_: On<Activate>, mut commands: Commands| {
        commands.trigger(Replay { moves: moves.clone(), aid })
    };
    (item(label), ui::observe(replay), ui::observe(ui::close_modal))
}

fn export(mut commands: Commands, session: Res<Session>, solved: Res<Solved>, home: Res<Home>) {
    let Some(record) = solved.get(session.id) else { return };
    let best = [("Best pushes", &record.by_pushes.0), ("Best moves", &record.by_moves.0)];
    let snapshots = best.map(|(title, moves)| Snapshot {
        title: title.into(),
        ..Snapshot::solution(moves.clone())
    });
    let level =
        Level { title: session.title(), snapshots: snapshots.into(), ..session.level.clone() };
    let name = files::name_from(&level.title).unwrap_or("level".into());
    let path = home.exports().join(format!("{name}-{}.sok", &session.id.to_string()[..6]));
    let text = formats::write(&Collection::of([level]), Format::Sok);
    commands.trigger(saves::export(&path, &text));
}
