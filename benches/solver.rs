//! How quickly the solver answers the game: hints, deadlock checks, slices, watching and cancel.
//!
//! `cargo bench --no-default-features --bench solver [-- FILE]`
//!
//! With a level file it also shows what the goal macro gains on its levels with a break point.
//! `pushpop bench` times whole collections.

use std::{
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use pushpop::{
    files,
    search::Budget,
    sokoban::{
        Board, Position,
        deadlock::Detector,
        formats,
        solver::{Insight, Options, Outcome, Solver, Strategy},
    },
};

fn main() {
    let packs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
    let packs = packs.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let campaign: Vec<Board> = packs.flat_map(|path| boards(&path)).collect();
    hints(&campaign);
    block_of_boxes();
    watching(&campaign);
    cancel();
    if let Some(file) = std::env::args().skip(1).find(|argument| argument != "--bench") {
        goal_macro(&boards(&PathBuf::from(file)));
    }
}

fn boards(path: &Path) -> Vec<Board> {
    let collection = formats::read(&files::read(path).unwrap()).unwrap();
    collection.entries.into_iter().flatten().map(|level| level.board).collect()
}

fn solver(board: &Board, options: Options) -> Solver {
    Solver::new(board, &Position::start(board), options)
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    times.push(began.elapsed());
    result
}

fn show(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{what}: median {median:.2?}, slowest {slowest:.2?}, of {}", times.len());
}

fn hints(campaign: &[Board]) {
    let (mut solves, mut checks, mut pushes, mut fewest) = (Vec::new(), Vec::new(), 0, 0);
    for board in campaign {
        let solve = |options| match solver(board, options).run(&Budget::default(), 1) {
            Ok(Outcome::Solved(moves)) => moves,
            other => panic!("{other:?}\n{board}"),
        };
        let moves = timed(&mut solves, || solve(Options::default()));
        pushes += moves.pushes();
        fewest += solve(Options::of(Strategy::FewestPushes)).pushes();
        let (detector, mut position) = (Detector::new(board), Position::start(board));
        for direction in moves.directions() {
            if position.step(board, direction).unwrap().push {
                assert_eq!(timed(&mut checks, || detector.check(&position)), None);
            }
        }
    }
    show("solving a campaign level", solves);
    println!("  {pushes} pushes in all; the fewest possible is {fewest}");
    show("a deadlock check along those solutions", checks);
}

/// A square hall with the keeper in a corner, and `row` drawn at the given places.
fn hall(side: usize, row: &str, places: impl Iterator<Item = (usize, usize)>) -> Board {
    let mut rows = vec![format!("#{}#", " ".repeat(side - 2)); side];
    (rows[0], rows[side - 1]) = ("#".repeat(side), "#".repeat(side));
    rows[1].replace_range(1..2, "@");
    places.for_each(|(top, left)| rows[top].replace_range(left..left + row.len(), row));
    rows.join("\n").parse().unwrap()
}

fn block_of_boxes() {
    for side in [20, 200] {
        let board = hall(side, "$ .**********", (4..14).map(|row| (row, 3)));
        let (detector, position, mut times) =
            (Detector::new(&board), Position::start(&board), Vec::new());
        (0..100).for_each(|_| _ = timed(&mut times, || detector.check(&position)));
        show(&format!("a deadlock check beside a 10x10 block, {side}x{side}"), times);
    }
}

fn watching(campaign: &[Board]) {
    let seconds = [0, 200].map(|capacity| {
        let began = Instant::now();
        for board in campaign {
            let mut solver = solver(board, Options::default());
            solver.watch(capacity);
            // The lab takes events about once in sixteen slices.
            while (0..16).all(|_| solver.advance().is_none()) {
                solver.take_events();
            }
        }
        began.elapsed()
    });
    println!("the campaign unwatched: {:.2?}, watched: {:.2?}", seconds[0], seconds[1]);
}

fn cancel() {
    for side in [20, 48, 256] {
        let places = (2..side - 2)
            .step_by(2)
            .flat_map(|row| (2..side - 8).step_by(8).map(move |col| (row, col)));
        let board = hall(side, "$ $ ..", places);
        for strategy in [Strategy::Full, Strategy::FewestMoves] {
            let (budget, mut solver) = (Budget::default(), solver(&board, Options::of(strategy)));
            let cancel = budget.cancel.clone();
            let search = thread::spawn(move || solver.run(&budget, 2).is_ok());
            thread::sleep(Duration::from_millis(300));
            let began = Instant::now();
            cancel.store(true, std::sync::atomic::Ordering::Relaxed);
            if !search.join().unwrap() {
                println!("cancel, {side}x{side}, {}: {:.2?}", strategy.name(), began.elapsed());
            }
        }
    }
}

fn goal_macro(boards: &[Board]) {
    let split = |board: &&Board| Insight::new(board, &Position::start(board)).break_point.is_some();
    let boards: Vec<&Board> = boards.iter().filter(split).collect();
    for goal_macro in [true, false] {
        let (mut times, mut positions) = (Vec::new(), Vec::new());
        for board in &boards {
            let mut solver = solver(board, Options { goal_macro, ..Options::default() });
            _ = timed(&mut times, || solver.run(&Budget::of(Duration::from_secs(1)), 1));
            positions.push(solver.progress().positions);
        }
        println!("goal macro {goal_macro}: positions {positions:?}");
        if !times.is_empty() {
            show("  time", times);
        }
    }
}
