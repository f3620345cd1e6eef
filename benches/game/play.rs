use std::time::Instant;

use bevy::prelude::*;
use pushpop::{
    game::{
        Screen,
        play::{Hint, Play, Session},
    },
    grid::Direction,
};

use crate::{Game, campaign_levels, hall, loose, measure, measure_wait, report_waits};

fn ask_for_a_hint(game: &mut Game) {
    game.tap("H");
    game.until("a hint", |game| game.resource::<Hint>().next_move().is_some());
}

pub fn campaign() {
    let began = Instant::now();
    let game = &mut Game::on(Screen::Title);
    println!("  start-up: {:.0?}", began.elapsed());
    measure(game, "opening the menu", |game| game.press("Enter"));
    measure(game, "opening the settings", |game| game.click("Settings"));
    game.press("Esc");
    measure(game, "opening the browser", |game| game.click("Play"));
    assert_eq!(game.screen(), Screen::Levels);
    measure(game, "opening a level", |game| game.press("Enter"));
    measure(game, "walking", |game| game.press("Up Down Z Z"));
    measure(game, "pausing", |game| game.press("Esc Esc"));
    measure(game, "the controls sheet", |game| game.press("F1 Esc"));
    measure(game, "resizing the window", |game| game.resize(1600.0, 900.0));
    game.resize(1280.0, 720.0);
    let solution = game.session().level.solutions().next().unwrap().to_string();
    measure(game, "winning, with the save and the card", |game| {
        game.walk(&solution);
        game.wait_for("Solved!");
    });
    let mut waits = Vec::new();
    measure(game, "opening every level, with a hint", |game| {
        for session in campaign_levels(game) {
            game.world().trigger(Play(session));
            game.frames(5);
            let asked = Instant::now();
            ask_for_a_hint(game);
            waits.push(asked.elapsed());
        }
    });
    report_waits("a hint at the start of each", waits);
}

pub fn huge_level() {
    let game = &mut Game::on(Screen::Levels);
    game.press("Enter");
    let session = loose(&hall(198, 198));
    measure(game, "opening a 200x200 level", |game| game.world().trigger(Play(session)));
    measure(game, "fitting it in the window", |game| game.press("0"));
    measure(game, "a box route across it", |game| {
        game.click_cell(2, 2);
        game.click_cell(190, 190);
    });
    assert_eq!(game.session().history.position().pushes(), 376);
    measure_wait(game, "a hint", ask_for_a_hint);
    let pacing = [Direction::Up, Direction::Down].repeat(50_000);
    game.world().resource_mut::<Session>().history.play(&pacing).unwrap();
    measure(game, "undoing 100,000 moves at once", |game| game.press("Home"));
    measure(game, "leaving it", |game| game.click_at(Vec2::splat(44.0)));
}
