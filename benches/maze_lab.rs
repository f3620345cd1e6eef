//! The maze lab's frames on a 2001x2001 maze: every system of the game and of Bevy's interface,
//! with no window and so no drawing.
//!
//! `cargo bench --bench maze_lab`

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/harness/mod.rs"]
mod harness;

use std::time::{Duration, Instant};

use bevy::prelude::App;
use harness::Game;
use pushpop::{
    game::{
        lab::Playback,
        maze_lab::{self, Lab, Mode, Subject},
    },
    maze::{
        Algorithm::{AStar, Bfs, Bidirectional, Dfs},
        generator::{Generator, Recipe, generate},
    },
};

fn main() {
    let recipe =
        Recipe { generator: Generator::Kruskal, width: 2001, height: 2001, loops: 0, seed: 1 };
    let maze = generate(recipe).unwrap();
    let Game { mut app, home: _home, .. } =
        Game::start(|world| maze_lab::open(world, Some((maze, None))));

    for algorithm in [Dfs, Bfs, AStar] {
        app.world_mut().resource_mut::<Lab>().choose(algorithm);
        measure(&mut app, algorithm.name());
    }
    let mut lab = app.world_mut().resource_mut::<Lab>();
    lab.racers = [Dfs, Bfs, AStar, Bidirectional].map(Subject::Search).into();
    lab.enter(Mode::Race);
    measure(&mut app, "Race of four");
}

fn frame(app: &mut App) -> Duration {
    let began = Instant::now();
    app.update();
    began.elapsed()
}

fn median_frame(app: &mut App) -> Duration {
    let mut frames: Vec<Duration> = (0..150).map(|_| frame(app)).collect();
    frames.sort();
    frames[frames.len() / 2]
}

fn measure(app: &mut App, name: &str) {
    app.update();
    while app.world().resource::<Playback>().growing {
        app.update();
        std::thread::sleep(Duration::from_millis(5));
    }
    let jump = |position| {
        app.world_mut().resource_mut::<Playback>().seek(position);
        frame(app)
    };
    let longest_jump = [usize::MAX, 0, usize::MAX, 0].map(jump).into_iter().max().unwrap();
    let paused = median_frame(app);
    app.world_mut().resource_mut::<Playback>().toggle();
    let playing = median_frame(app);
    let playback = app.world().resource::<Playback>();
    println!(
        "{name}: {} steps; a frame paused {paused:.1?}, at {} steps/s {playing:.1?}, \
         with a jump from end to end {longest_jump:.0?}; {}",
        playback.last,
        playback.steps_per_second(),
        peak_memory().unwrap_or_default(),
    );
}

/// Linux only.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split("VmHWM:").nth(1)?.split_whitespace().next()?;
    Some(format!("peak memory so far {} MiB", kibibytes.parse::<usize>().ok()? / 1024))
}
