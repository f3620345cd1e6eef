//! Copying and pasting the level, the position and the moves.

use bevy::{clipboard::Clipboard, prelude::*};

use super::{Origin, Play, Player, Session};
use crate::{
    game::{clipboard, ui::Toast},
    profile::Action,
    sokoban::{
        Aid, Collection, Level, Moves, Position, counted,
        formats::{self, Format},
    },
};

pub(super) fn copy(
    In(action): In<Action>,
    mut commands: Commands,
    mut clipboard: ResMut<Clipboard>,
    session: Res<Session>,
) {
    let (level, history) = (&session.level, &session.history);
    let (what, text) = match action {
        Action::CopyMoves => ("moves", Moves(history.made().into()).to_string()),
        Action::CopyLevel => ("level", as_text(Level { snapshots: Vec::new(), ..level.clone() })),
        _ => ("position", as_text(Level::untitled(level.board.starting_from(history.position())))),
    };
    commands.trigger(clipboard::put(&mut clipboard, text, &format!("the {what}")));
}

/// XSB, which every program reads, unless that would lose the finishing cell.
fn as_text(level: Level) -> String {
    let format = if level.board.finish().is_some() { Format::Ron } else { Format::Xsb };
    formats::write(&Collection::of([level]), format)
}

pub(super) fn paste(mut commands: Commands, mut clipboard: ResMut<Clipboard>, mut player: Player) {
    let text = clipboard::text(&mut clipboard);
    let outcome = match formats::read(text.as_bytes()) {
        Ok(collection) => collection.level(1).map_err(|fault| fault.to_string()).map(|level| {
            let origin = Origin::Loose { caption: "Pasted level".into(), has_next: false };
            commands.trigger(Play(Session::new(level.clone(), origin)));
            "Pasted a level".into()
        }),
        Err(_) => paste_moves(&text, &mut player),
    };
    commands.trigger(match outcome {
        Ok(done) => Toast::info(done),
        Err(cause) => Toast::error(format!("Nothing was pasted: {cause}")),
    });
}

fn paste_moves(text: &str, player: &mut Player) -> Result<String, String> {
    let directions = formats::read_moves(text).map_err(|fault| fault.to_string())?;
    if directions.is_empty() {
        return Err("the clipboard holds no moves and no level".into());
    }
    let history = &player.session.history;
    let solves_from_start = Position::start(history.board())
        .verify(history.board(), directions.iter().copied())
        .is_ok();
    // Nobody knows where pasted moves came from, so they count as a hint.
    if solves_from_start && !history.made().is_empty() {
        player.start_over(&directions, usize::MAX, Aid::Hint)
    } else {
        player.play(&directions).map(|()| player.session.history.accept(Aid::Hint))
    }
    .map_err(|bad| bad.to_string())?;
    Ok(format!("Pasted {}", counted(directions.len(), "move", "moves")))
}
