//! What can be done with a solution: shorten it, copy it, or take it over.

use std::time::{Duration, Instant};

use bevy::{clipboard::Clipboard, prelude::*};

use super::{
    Lab,
    console::{Console, pressing},
    screen::sheet,
};
use crate::{
    game::{
        clipboard,
        job::{Job, Slice},
        play::Play,
        ui::{self, Toast, live, shortcut},
    },
    grid::Direction,
    sokoban::{
        Aid, Moves, counted,
        solver::{Measure, Optimizer},
        study::Stride,
    },
};

const SHORTEN_FOR: Duration = Duration::from_secs(5);

pub fn length(moves: &Moves) -> String {
    let pushes = counted(moves.pushes(), "push", "pushes");
    format!("{pushes}, {}", counted(moves.len(), "move", "moves"))
}

pub fn panel() -> impl Bundle {
    let size = |lab: Res<Lab>| lab.solution.as_ref().map_or(String::new(), |it| length(it.moves()));
    let caption = |lab: Res<Lab>| {
        if lab.shortening.is_some() { "LOOKING FOR A SHORTER ONE…" } else { "SOLUTION" }.to_owned()
    };
    let stride = |lab: Res<Lab>| {
        let by_move = lab.solution.as_ref().is_some_and(|it| it.stride() == Stride::Move);
        if by_move { "Push by push" } else { "Move by move" }.to_owned()
    };
    let button = |label, key| (ui::button(label), ui::grow(), shortcut(&[key]));
    let shorten = |label, key, measure| {
        let is_free = live::enabled(|lab: Res<Lab>| lab.shortening.is_none());
        (button(label, key), is_free, pressing(move |console| shorten(&mut console.lab, measure)))
    };
    let titles =
        children![(ui::caption(""), live::text(caption)), (ui::heading(""), live::text(size))];
    let shorter = children![
        shorten("Fewer pushes", "O", Measure::Pushes),
        shorten("Fewer moves", "P", Measure::Moves)
    ];
    let others = children![
        (button("", "M"), live::text(stride), pressing(change_stride)),
        (button("Copy", "C"), ui::runs(copy)),
    ];
    let buttons = children![(ui::row(6.0), shorter), (ui::row(6.0), others)];
    (sheet(6.0), children![(ui::column(2.0), titles), (ui::column(6.0), buttons)])
}

/// Keeps the place, as nearly as the new stride can.
fn change_stride(console: &mut Console) {
    let Some(old) = console.lab.solution.take() else { return };
    let (stride, was_playing) = (old.stride(), console.playback.playing);
    let stride = if stride == Stride::Push { Stride::Move } else { Stride::Push };
    console.walk_through(old.moves().clone(), stride);
    let stop = console.lab.solution.as_ref().map_or(0, |new| new.stop_within(old.done()));
    console.playback.seek(stop);
    console.playback.playing = was_playing;
}

fn shorten(lab: &mut Lab, measure: Measure) {
    let Some(solution) = &lab.solution else { return };
    let (board, start, moves) = (lab.board.clone(), lab.start().clone(), solution.moves().clone());
    let (began, mut optimizer) = (Instant::now(), None);
    lab.shortening = Some(Job::spawn(move || {
        let begin = || Optimizer::new(&board, &start, moves.directions(), measure);
        let Ok(optimizer) = optimizer.get_or_insert_with(begin) else {
            return Slice::Done(moves.clone());
        };
        match optimizer.advance() && began.elapsed() < SHORTEN_FOR {
            true => Slice::Working(()),
            false => Slice::Done(optimizer.best().clone()),
        }
    }));
}

pub fn receive_shorter(mut commands: Commands, mut console: Console) {
    let Some(moves) = console.lab.shortening.as_mut().and_then(Job::result) else { return };
    console.lab.shortening = None;
    match &console.lab.solution {
        Some(old) if *old.moves() != moves => {
            let (before, stride) = (length(old.moves()), old.stride());
            commands.trigger(Toast::info(format!("From {before} to {}", length(&moves))));
            console.walk_through(moves, stride);
        }
        _ => commands.trigger(Toast::info("No shorter solution was found")),
    }
}

/// From the level's start, so that it can be pasted or verified anywhere.
fn copy(mut commands: Commands, mut clipboard: ResMut<Clipboard>, lab: Res<Lab>) {
    let Some(solution) = &lab.solution else { return };
    let whole = Moves([lab.session.history.made(), solution.moves()].concat());
    let what = "the solution, from the level's start";
    commands.trigger(clipboard::put(&mut clipboard, whole.to_string(), what));
}

/// Goes to the game at the step on show. The rest of the solution is there to redo.
pub fn take_over(mut commands: Commands, lab: Res<Lab>) {
    let Some(solution) = lab.walkthrough() else { return };
    let mut session = lab.session.clone();
    let done = session.history.made().len() + solution.done();
    let directions: Vec<Direction> = solution.moves().directions().collect();
    if session.history.play(&directions).is_ok() {
        session.history.seek(done);
        session.history.accept(Aid::Solver);
        commands.trigger(Play(session));
    }
}
