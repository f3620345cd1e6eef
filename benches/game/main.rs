//! The longest frame during each action, on usual and on large inputs: every system of the game
//! and of Bevy's interface, with no window and so no drawing.
//!
//! `cargo bench --bench game [-- PART]`

mod editor;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/harness/mod.rs"]
mod harness;
mod labs;
mod library;
mod play;

use std::time::{Duration, Instant};

use harness::Game;
use pushpop::{
    game::{
        library::Library,
        play::{Origin, Session},
    },
    sokoban::Level,
};

const PARTS: [(&str, fn()); 9] = [
    ("campaign", play::campaign),
    ("huge-level", play::huge_level),
    ("many-levels", library::many_levels),
    ("many-files", library::many_files),
    ("hot-reload", library::hot_reload),
    ("editor", editor::usual),
    ("huge-editor", editor::huge),
    ("maze-lab", labs::mazes),
    ("solver-lab", labs::solver),
];

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    for (name, run) in PARTS {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            println!("{name}");
            run();
        }
    }
}

fn measure(game: &mut Game, name: &str, action: impl FnOnce(&mut Game)) {
    game.frames(30);
    game.longest_frame = Duration::ZERO;
    action(game);
    game.frames(20);
    println!("  {name}: longest frame {:.1?}", game.longest_frame);
}

/// As [`measure`], for an action that ends with a wait for its result.
fn measure_wait(game: &mut Game, name: &str, action: impl FnOnce(&mut Game)) {
    measure(game, name, |game| {
        let began = Instant::now();
        action(game);
        println!("  {name}: after {:.0?}", began.elapsed());
    });
}

fn report_waits(name: &str, mut waits: Vec<Duration>) {
    waits.sort();
    let (median, longest) = (waits[waits.len() / 2], waits[waits.len() - 1]);
    println!("  {name}: median {median:.0?}, longest {longest:.0?}");
}

/// A room of `width` by `height` floor cells, with a box at its top left and a goal far from it.
fn hall(width: usize, height: usize) -> String {
    let row = |text: &str| format!("#{text:<width$}#\n");
    let wall = "#".repeat(width + 2) + "\n";
    format!("{wall}{}{}{}#{:>width$}#\n{wall}", row(""), row("@$"), row("").repeat(height - 3), ".")
}

fn loose(rows: &str) -> Session {
    let origin = Origin::Loose { caption: String::new(), has_next: false };
    Session::new(Level::untitled(rows.parse().unwrap()), origin)
}

fn campaign_levels(game: &Game) -> Vec<Session> {
    let shelves = game.resource::<Library>().shelves.iter();
    shelves.flat_map(|shelf| (0..).map_while(|index| Session::of_shelf(shelf, index))).collect()
}
