//! The longest frame during each everyday action, on large inputs: every system of the game and of
//! Bevy's interface, with no window and so no drawing.
//!
//! `cargo bench --bench game`

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/harness/mod.rs"]
mod harness;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use harness::Game;
use pushpop::{
    game::{
        Screen,
        browser::Browser,
        library::Library,
        play::{Hint, Origin, Play, Session},
        saves::Solved,
    },
    grid::Direction,
    profile::{Folders, LevelId, Progress, Record},
    sokoban::{Level, Moves},
};

fn main() {
    let began = Instant::now();
    let mut game = Game::on(Screen::Levels);
    println!("start-up to the level browser: {:.0?}", began.elapsed());
    campaign(&mut game);
    huge_level(&mut game);
    many_levels();
}

fn measure(game: &mut Game, name: &str, action: impl FnOnce(&mut Game)) {
    game.frames(20);
    game.longest_frame = Duration::ZERO;
    action(game);
    game.frames(20);
    println!("{name}: longest frame {:.1?}", game.longest_frame);
}

fn campaign(game: &mut Game) {
    measure(game, "opening a campaign level", |game| game.press("Enter"));
    measure(game, "walking", |game| game.press("Up Down"));
    let shelves = &game.resource::<Library>().shelves;
    let sessions: Vec<Session> = shelves
        .iter()
        .flat_map(|shelf| (0..).map_while(|index| Session::of_shelf(shelf, index)))
        .collect();
    let mut waits: Vec<Duration> = Vec::new();
    for session in sessions {
        game.world().trigger(Play(session));
        game.frames(5);
        let asked = Instant::now();
        game.tap("H");
        game.until("a hint", |game| game.resource::<Hint>().next_move().is_some());
        waits.push(asked.elapsed());
    }
    waits.sort();
    println!(
        "a hint at the start of each campaign level: median {:.0?}, longest {:.0?}",
        waits[waits.len() / 2],
        waits[waits.len() - 1]
    );
}

/// A room of `width` by `height` floor cells, with a box at its top left and a goal far from it.
fn hall(width: usize, height: usize) -> String {
    let row = |text: &str| format!("#{text:<width$}#\n");
    let wall = "#".repeat(width + 2) + "\n";
    format!("{wall}{}{}{}#{:>width$}#\n{wall}", row(""), row("@$"), row("").repeat(height - 3), ".")
}

fn huge_level(game: &mut Game) {
    let origin = Origin::Loose { caption: String::new(), has_next: false };
    let session = Session::new(Level::untitled(hall(198, 198).parse().unwrap()), origin);
    measure(game, "opening a 200x200 level", |game| game.world().trigger(Play(session)));
    measure(game, "fitting it in the window", |game| game.press("0"));
    measure(game, "a box route across it", |game| {
        game.click_cell(2, 2);
        game.click_cell(190, 190);
    });
    assert_eq!(game.session().history.position().pushes(), 376);
    let pacing = [Direction::Up, Direction::Down].repeat(50_000);
    game.world().resource_mut::<Session>().history.play(&pacing).unwrap();
    measure(game, "undoing 100,000 moves at once", |game| game.press("Home"));
    measure(game, "leaving it", |game| game.click_at(Vec2::splat(44.0)));
}

fn many_levels() {
    let home = tempfile::tempdir().unwrap();
    let boards: Vec<String> =
        (0..10_000).map(|number| hall(5 + number % 100, 4 + number / 100)).collect();
    let mut progress = Progress::load(&Folders::under(home.path())).0;
    let win = |board: &str| {
        Record::of_win(LevelId::of(&board.parse().unwrap()), "", Moves::default(), false)
    };
    boards.iter().for_each(|board| progress.add(win(board)).unwrap());
    let began = Instant::now();
    let mut game = Game::start_in(home, |world| {
        pushpop::game::Navigate::go(&mut world.commands(), Screen::Levels)
    });
    println!("start-up with 10,000 solved levels: {:.0?}", began.elapsed());
    let began = Instant::now();
    game.world().resource_mut::<Solved>().add(win(&hall(4, 4))).unwrap();
    println!("saving one more: {:.1?}", began.elapsed());

    let small: Vec<String> =
        (0..10_000).map(|number| hall(5 + number % 15, 4 + number % 11)).collect();
    let began = Instant::now();
    let file = game.write("levels/many.xsb", &small.join("\n"));
    game.until("the file", |game| game.resource::<Library>().shelf(&file).is_some());
    println!("a new file of 10,000 levels shows after {:.0?}", began.elapsed());
    measure(&mut game, "opening it in the browser", |game| {
        game.world().resource_mut::<Browser>().file = file
    });
    game.point_at(Vec2::new(700.0, 400.0));
    measure(&mut game, "scrolling through it", |game| (0..200).for_each(|_| game.scroll(-3.0)));
    measure(&mut game, "searching it", |game| game.press("/ 7"));
}
