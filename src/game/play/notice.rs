//! The line under the board: the hint's answer, else a warning, else the level's own text.

use bevy::prelude::*;

use super::{
    Session,
    controls::action_button,
    hint::{Hint, HintState},
    warning::Warning,
};
use crate::{
    game::{
        theme::Ink,
        ui::{self, Face, live},
    },
    profile::Action,
    sokoban::{advice::Advice, counted},
};

/// An icon with its colour, and a button.
type Dress = (Option<(&'static str, Ink)>, Option<(&'static str, Action)>);

pub(super) fn line() -> impl Bundle {
    let dress = |hint: Res<Hint>, warning: Res<Warning>, session: Res<Session>| {
        notice(&hint, &warning, &session).1
    };
    (
        Node { height: px(44), flex_shrink: 0.0, ..ui::centred(ui::row(10.0)) },
        live::children_of(dress, show),
    )
}

fn show(In((line, (icon, button))): In<(Entity, Dress)>, mut commands: Commands) {
    let words = |hint: Res<Hint>, warning: Res<Warning>, session: Res<Session>| {
        notice(&hint, &warning, &session).0
    };
    let mut line = commands.entity(line);
    if let Some((name, ink)) = icon {
        line.with_child(ui::icon(name, 18.0, ink));
    }
    let ink = if icon.is_some() { Ink::Text } else { Ink::Quiet };
    line.with_child((
        ui::text("", Face::Regular, 15.0, ink),
        TextLayout::justify(Justify::Center),
        live::text(words),
    ));
    if let Some((label, action)) = button {
        line.with_child((action_button(label, action), ui::tweak(|node| node.height = px(32))));
    }
}

fn notice(hint: &Hint, warning: &Warning, session: &Session) -> (String, Dress) {
    let (idea, alarm) = (Some(("lightbulb", Ink::Accent)), Some(("triangle-alert", Ink::Dead)));
    let lost = "This position can no longer be won.";
    let history = &session.history;
    match &hint.state {
        HintState::Thinking { positions, is_lost, .. } => {
            let task = if *is_lost {
                format!("{lost} Looking for the last one that can")
            } else {
                "Looking for a way".into()
            };
            (
                format!("{task}… {} positions", ui::grouped(*positions as usize)),
                (idea, Some(("Cancel", Action::Hint))),
            )
        }
        HintState::Showing(next) if next.is_walk => {
            ("Every box is home. Walk to the flag.".into(), (idea, None))
        }
        HintState::Showing(_) => ("Push the marked box along the dots.".into(), (idea, None)),
        HintState::Told(Advice::Rewind { moves, .. }) => {
            let pushes = history.made().iter().skip(*moves).filter(|step| step.push).count();
            (
                format!("{lost} It still could {} ago.", counted(pushes, "push", "pushes")),
                (alarm, Some(("Rewind", Action::Hint))),
            )
        }
        HintState::Told(Advice::NeverWinnable) => {
            ("This level cannot be won, even from its start.".into(), (alarm, None))
        }
        HintState::Told(Advice::Lost) => (
            format!("{lost} No earlier one could be decided in time."),
            (alarm, Some(("Restart", Action::Restart))),
        ),
        HintState::Told(_) => (
            "The search could not decide in time whether this position can be won.".into(),
            (idea, Some(("Watch solver", Action::WatchSolver))),
        ),
        HintState::Unasked => match &warning.deadlock {
            Some(deadlock) => {
                let undo = (history.position().pushes() > 0)
                    .then_some(("Undo the push", Action::UndoPush));
                (deadlock.explanation().into(), (alarm, undo))
            }
            None if history.position().boxes_astray() == 0 && !history.is_won() => {
                let task = match history.board().finish() {
                    Some(flag) if history.position().reach(history.board()).has(flag) => {
                        "Now walk to the flag."
                    }
                    Some(_) => "Find a way to the flag that leaves them home.",
                    None => "Push some, then bring them all back.",
                };
                (format!("Every box is home. {task}"), (Some(("check", Ink::Home)), None))
            }
            None => (ui::shorten(&session.level.text, 220).replace('\n', " "), (None, None)),
        },
    }
}
