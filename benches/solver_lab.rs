//! What watching a search costs: the search's speed, and the game's frames with no window.
//!
//! `cargo bench --bench solver_lab`. With `--no-default-features` it measures the search alone.

#[cfg(feature = "game")]
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/harness/mod.rs"]
mod harness;

use std::time::{Duration, Instant};

use pushpop::{
    search::Budget,
    sokoban::{
        Board, Position,
        solver::{Options, Solver, Strategy},
        study::{Experiment, Recording},
    },
};

const STRATEGIES: [Strategy; 4] =
    [Strategy::DepthFirst, Strategy::BreadthFirst, Strategy::FewestPushes, Strategy::Full];
const SEARCH_FOR: Duration = Duration::from_secs(2);

fn main() {
    let board: Board = include_str!("../tests/files/crowded.xsb").parse().unwrap();
    for strategy in STRATEGIES {
        slowdown(&board, strategy);
    }
    #[cfg(feature = "game")]
    frames::measure(board);
}

/// The two searches take turns, so that both meet the same noise, and reach the same positions.
fn slowdown(board: &Board, strategy: Strategy) {
    let (start, options) = (Position::start(board), Options::of(strategy));
    let mut solver = Solver::new(board, &start, options);
    let mut experiment = Experiment::new(board, &start, options);
    let mut recording = Recording::new(board, &start);
    let [mut alone, mut watched, mut longest] = [Duration::ZERO; 3];
    let budget = Budget::of(SEARCH_FOR);
    let (mut ending, mut opening) = (None, None);
    while ending.is_none() {
        for _ in 0..10 {
            let began = Instant::now();
            ending = experiment.advance(&budget);
            longest = longest.max(began.elapsed());
            experiment.take_batches().into_iter().for_each(|batch| recording.add(batch));
            watched += began.elapsed();
        }
        let (positions, began) = (experiment.figures().progress.positions, Instant::now());
        let is_solved = ending.as_ref().is_some_and(|ending| ending.moves().is_some());
        while (is_solved || solver.progress().positions < positions) && solver.advance().is_none() {
        }
        alone += began.elapsed();
        if recording.samples_after(0) > 0 {
            opening.get_or_insert((alone, watched));
        }
    }
    println!(
        "{}: {} positions alone in {alone:.2?}, watched in {watched:.2?} ({:+.1}%); \
         up to the first sample {opening:.1?}; longest slice {longest:.1?}; {} positions recorded",
        strategy.name(),
        solver.progress().positions,
        (watched.div_duration_f64(alone) - 1.0) * 100.0,
        recording.nodes().len(),
    );
}

#[cfg(feature = "game")]
mod frames {
    use bevy::{input::ButtonState, prelude::*};
    use pushpop::{
        game::{
            Phase,
            play::{Origin, Session},
            solver_lab::{Lab, Setup, Study},
            ui::Settle,
        },
        sokoban::Level,
    };

    use super::{
        harness::{Game, Stopwatch},
        *,
    };

    const FRAME: Duration = Duration::from_micros(16_667);
    const FRAMES: usize = 300;

    /// Runs through our phases of `Update`, and our interface's part of `PostUpdate`.
    #[derive(Resource, Default)]
    struct OwnTime(Option<Stopwatch>, Duration);

    fn start(mut watch: ResMut<OwnTime>) {
        watch.0 = Some(Stopwatch::start());
    }

    fn stop(mut watch: ResMut<OwnTime>) {
        let lap = watch.0.take().map_or(Duration::ZERO, |began| began.elapsed());
        watch.1 += lap;
    }

    fn percentiles(mut times: Vec<Duration>) -> String {
        times.sort();
        format!("median {:.2?}, p99 {:.2?}", times[times.len() / 2], times[times.len() * 99 / 100])
    }

    fn restart(game: &mut Game, session: &Session) {
        game.world().trigger(Study(session.clone()));
        game.frames(1);
    }

    pub fn measure(board: Board) {
        let origin = Origin::Loose { caption: String::new(), has_next: false };
        let session = Session::new(Level::untitled(board), origin);
        let first = session.clone();
        let mut game = Game::start(|world| world.trigger(Study(first)));
        game.app
            .init_resource::<OwnTime>()
            .add_systems(Update, (start.before(Phase::Devices), stop.after(Phase::Present)))
            .add_systems(PostUpdate, (start.before(Settle::Live), stop.after(Settle::Paint)));
        for strategy in STRATEGIES {
            game.world().resource_mut::<Setup>().options = Options::of(strategy);
            restart(&mut game, &session);
            let frame = |_| {
                if game.resource::<Lab>().run.ending.is_some() {
                    restart(&mut game, &session);
                }
                game.world().resource_mut::<OwnTime>().1 = Duration::ZERO;
                let began = Stopwatch::start();
                game.frames(1);
                let whole = began.elapsed();
                std::thread::sleep(FRAME.saturating_sub(whole));
                (game.resource::<OwnTime>().1, whole)
            };
            let (own, whole): (Vec<_>, Vec<_>) = (0..FRAMES).map(frame).unzip();
            restart(&mut game, &session);
            game.frames(10);
            assert!(game.resource::<Lab>().run.is_working());

            let began = Instant::now();
            game.key("X", ButtonState::Pressed);
            game.wait_for("Stopped after");
            let stopping = began.elapsed();
            game.key("X", ButtonState::Released);
            println!(
                "{}: our systems {}; with Bevy's {}; Stop shows after {stopping:.1?}",
                strategy.name(),
                percentiles(own),
                percentiles(whole),
            );
        }
    }
}
