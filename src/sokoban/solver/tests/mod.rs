//! The solver, each of its lanes and the deadlock rules against brute force on random levels.

mod brute_force;
mod shortcuts;

use std::{collections::HashSet, sync::Mutex};

use brute_force::{World, random_boards};

use super::{
    schedule::{Schedule, Verdict},
    *,
};
use crate::sokoban::deadlock::{Detector, Reason};

fn finish(board: &Board, options: Options) -> Option<Moves> {
    let mut solver = Solver::new(board, &Position::start(board), options);
    match std::iter::repeat_with(|| solver.advance()).flatten().next() {
        Some(Outcome::Solved(moves)) => Some(moves),
        _ => None,
    }
}

#[test]
fn every_strategy_agrees_with_brute_force() {
    let mut unsolvable = 0;
    for board in random_boards(1).take(250) {
        let world = World::of(&board);
        let (pushes, moves) = (world.fewest(Measure::Pushes), world.fewest(Measure::Moves));
        unsolvable += usize::from(pushes.is_none());
        let solve = |strategy| finish(&board, Options::of(strategy));
        let context = format!("finish {:?}\n{board}", board.finish());
        for strategy in [Strategy::Full, Strategy::DepthFirst] {
            assert_eq!(solve(strategy).is_some(), pushes.is_some(), "{strategy:?} {context}");
        }
        for strategy in [Strategy::BreadthFirst, Strategy::FewestPushes] {
            let found = solve(strategy).map(|moves| moves.pushes());
            assert_eq!(found, pushes.map(|best| best.0), "{strategy:?} {context}");
        }
        let found = solve(Strategy::FewestMoves).map(|moves| moves.len());
        assert_eq!(found, moves.map(|best| best.0), "{context}");
        let bare =
            Options { frozen_boxes: false, corrals: false, ..Options::of(Strategy::FewestPushes) };
        assert_eq!(finish(&board, bare).map(|moves| moves.pushes()), pushes.map(|best| best.0));
    }
    assert!((50..200).contains(&unsolvable), "{unsolvable} unsolvable");
}

/// Levels this small never get past the full solver's first lane, so each is run alone.
#[test]
fn every_lane_alone_gives_true_verdicts() {
    let (mut winners, mut names) = (HashSet::new(), HashSet::new());
    for board in random_boards(2).take(250) {
        let (start, solvable) =
            (Position::start(&board), World::of(&board).fewest(Measure::Pushes).is_some());
        let layout = Layout::new(&board, &start);
        let lanes = portfolio::lanes(&layout, Options::default());
        for entry in lanes.into_iter().filter(|entry| !entry.name.ends_with("to meet")) {
            let (name, schedule) = (entry.name, Mutex::<Schedule>::default());
            lock(&schedule).open(vec![entry]);
            for _ in 0..30 {
                Schedule::turn(&schedule, Schedule::SLICE);
            }
            names.insert(name);
            match lock(&schedule).verdict.take() {
                Some(Verdict::Found(pushes)) => {
                    let steps = Walker::spell_out(&layout, &pushes).unwrap();
                    assert!(start.verify(&board, steps).is_ok(), "{name}\n{board}");
                    winners.insert(name);
                }
                Some(Verdict::Unsolvable) => {
                    assert!(!solvable, "{name} {:?}\n{board}", board.finish())
                }
                _ => {}
            }
        }
    }
    assert_eq!(winners, names);
}

#[test]
fn each_tunnel_alone_meets_in_a_chequerboard_of_boxes() {
    let square = |row: usize, col: usize| match (row.abs_diff(7).max(col.abs_diff(7)), row + col) {
        (0, _) => '@',
        (7, _) => '#',
        (5 | 6, _) => ' ',
        (_, sum) => ['.', '$'][sum % 2],
    };
    let rows = (0..15).map(|row| (0..15).map(|col| square(row, col)).collect::<String>() + "\n");
    let board: Board = rows.collect::<String>().parse().unwrap();
    let start = Position::start(&board);
    let layout = Layout::new(&board, &start);
    for names in [["Push loose", "Pull to meet"], ["Pull loose", "Push to meet"]] {
        let (mut lanes, schedule) =
            (portfolio::lanes(&layout, Options::default()), Mutex::<Schedule>::default());
        lanes.retain(|entry| names.contains(&entry.name));
        lock(&schedule).open(lanes);
        (0..5000).all(|_| Schedule::turn(&schedule, Schedule::SLICE));
        let mut schedule = lock(&schedule);
        let Some(Verdict::Found(pushes)) = schedule.verdict.take() else { panic!("{names:?}") };
        assert!(start.verify(&board, Walker::spell_out(&layout, &pushes).unwrap()).is_ok());
        assert!(schedule.progress().lanes.iter().all(|lane| lane.positions > 0), "{names:?}");
    }
}

#[test]
fn no_deadlock_rule_rejects_a_position_that_can_be_won() {
    let mut reasons = HashSet::new();
    for board in random_boards(3).take(150) {
        let (world, detector) = (World::of(&board), Detector::new(&board));
        for (position, winnable) in world.positions_after_a_push().take(1500) {
            if let Some(deadlock) = detector.check(&position) {
                assert!(!winnable, "{deadlock:?}\n{}", board.starting_from(&position));
                assert!(!deadlock.boxes.is_empty());
                assert!(deadlock.boxes.iter().all(|&cell| position.has_box(cell)));
                reasons.insert(deadlock.reason);
            }
        }
    }
    for reason in
        [Reason::DeadSquare, Reason::Frozen, Reason::NoMatching, Reason::Corral, Reason::Blocked]
    {
        assert!(reasons.contains(&reason), "{reason:?} never came up");
    }
}

#[test]
fn the_optimizer_ends_on_the_optimum_of_a_small_level() {
    let mut shortened = 0;
    for board in random_boards(4).take(120) {
        let Some(wandering) = finish(&board, Options::of(Strategy::DepthFirst)) else { continue };
        let world = World::of(&board);
        for measure in [Measure::Pushes, Measure::Moves] {
            let start = Position::start(&board);
            let mut optimizer =
                Optimizer::new(&board, &start, wandering.directions(), measure).unwrap();
            while optimizer.advance() {}
            let best = optimizer.best();
            assert_eq!(
                Some(measure.rank(best.pushes(), best.len())),
                world.fewest(measure),
                "{board}"
            );
            shortened += usize::from(best.len() < wandering.len());
        }
    }
    assert!(shortened > 20);
}
