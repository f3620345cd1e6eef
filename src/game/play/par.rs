//! Finds a par for a level whose file gives none, where a short search can prove one.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{Playing, Session};
use crate::{
    game::{
        Phase, Screen,
        job::{Job, Slice},
        saves::Solved,
    },
    profile::Record,
    sokoban::{
        Position,
        solver::{Options, Outcome, Solver, Strategy},
    },
};

const LONGEST_SEARCH: Duration = Duration::from_secs(4);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ParSearch>()
        .add_systems(OnEnter(Screen::Play), start)
        .add_systems(OnExit(Screen::Play), |mut search: ResMut<ParSearch>| search.0 = None)
        .add_systems(Update, finish.in_set(Playing(Phase::Rules)));
}

#[derive(Resource, Default)]
struct ParSearch(Option<Job<Option<u32>>>);

fn start(mut search: ResMut<ParSearch>, mut session: ResMut<Session>, solved: Res<Solved>) {
    session.level.par = session.level.par.or(solved.get(session.id).and_then(|record| record.par));
    if session.level.par.is_some() {
        return;
    }
    let board = &session.level.board;
    let mut solver =
        Solver::new(board, &Position::start(board), Options::of(Strategy::FewestPushes));
    let began = Instant::now();
    search.0 = Some(Job::spawn(move || match solver.advance() {
        Some(Outcome::Solved(moves)) => Slice::Done(Some(moves.pushes() as u32)),
        None if began.elapsed() < LONGEST_SEARCH => Slice::Working(()),
        _ => Slice::Done(None),
    }));
}

fn finish(mut search: ResMut<ParSearch>, mut session: ResMut<Session>, mut solved: ResMut<Solved>) {
    let Some(par) = search.0.as_mut().and_then(Job::result).flatten() else { return };
    session.level.par = Some(par);
    if let Some(record) = solved.get(session.id).cloned() {
        // If it cannot be saved now, it is tried again with the wins.
        let _ = solved.add(Record { par: Some(par), ..record });
    }
}
