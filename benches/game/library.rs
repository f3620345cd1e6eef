use std::{path::Path, time::Instant};

use bevy::prelude::*;
use pushpop::{
    game::{
        Navigate, Screen,
        browser::Browser,
        library::Library,
        saves::{Options, Solved},
        theme::{Art, Ink, Theme},
    },
    profile::{Folders, LevelId, Progress, Record},
    sokoban::Moves,
};

use crate::{Game, hall, measure, measure_wait};

fn small_levels(count: usize) -> String {
    Vec::from_iter((0..count).map(|number| hall(5 + number % 15, 4 + number % 11))).join("\n")
}

fn await_file(game: &mut Game, file: &Path) {
    game.until("the file", |game| game.resource::<Library>().shelf(file).is_some());
}

fn scroll_at(game: &mut Game, x: f32) {
    game.point_at(Vec2::new(x, 400.0));
    (0..200).for_each(|_| game.scroll(-3.0));
}

pub fn many_levels() {
    let home = tempfile::tempdir().unwrap();
    let mut progress = Progress::load(&Folders::under(home.path())).0;
    let win = |board: &str| {
        Record::of_win(LevelId::of(&board.parse().unwrap()), "", Moves::default(), false)
    };
    for number in 0..10_000 {
        progress.add(win(&hall(5 + number % 100, 4 + number / 100))).unwrap();
    }
    let began = Instant::now();
    let game = &mut Game::start_in(home, |world| world.commands().go(Screen::Levels));
    println!("  start-up with 10,000 solved levels: {:.0?}", began.elapsed());
    let began = Instant::now();
    game.world().resource_mut::<Solved>().add(win(&hall(4, 4))).unwrap();
    println!("  saving one more: {:.1?}", began.elapsed());

    let (text, file) = (small_levels(10_000), game.home.path().join("levels/many.xsb"));
    measure_wait(game, "a new file of 10,000 levels", |game| {
        game.write("levels/many.xsb", &text);
        await_file(game, &file);
    });
    measure(game, "opening it", |game| game.world().resource_mut::<Browser>().file = file);
    measure(game, "scrolling through it", |game| scroll_at(game, 700.0));
    measure(game, "searching it", |game| game.press("/ 7"));
}

pub fn many_files() {
    let game = &mut Game::on(Screen::Levels);
    let (text, before) = (small_levels(10), game.resource::<Library>().shelves.len());
    measure(game, "1,000 new files of 10 levels", |game| {
        (0..1000).for_each(|number| _ = game.write(&format!("levels/{number}.xsb"), &text));
        game.until("the files", |game| game.resource::<Library>().shelves.len() == before + 1000);
    });
    measure(game, "opening the browser", |game| game.world().commands().go(Screen::Levels));
    measure(game, "scrolling through them", |game| scroll_at(game, 100.0));
}

pub fn hot_reload() {
    let game = &mut Game::on(Screen::Levels);
    let file = game.write("levels/mine.xsb", &hall(8, 6));
    await_file(game, &file);
    game.world().resource_mut::<Browser>().file = file;
    game.world().resource_mut::<Options>().theme = "mine".into();
    game.settle();
    game.press("Enter");
    measure_wait(game, "a change to the level in play", |game| {
        game.write("levels/mine.xsb", &hall(9, 6));
        game.until("the new board", |game| game.session().level.board.width() == 11);
    });
    measure_wait(game, "a change to the theme", |game| {
        game.write("themes/mine/theme.ron", r##"(version: 1, colours: {wall: "#ffffff"})"##);
        game.until("the colour", |game| {
            game.resource::<Theme>().colour(Ink::Wall).luminance() > 0.99
        });
    });
    let blot = r#"<circle cx="32" cy="32" r="20" fill="red" opacity=".1" filter="url(#b)"/>"#;
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><filter id="b"><feGaussianBlur stdDeviation="2"/></filter>{}</svg>"#,
        blot.repeat(50)
    );
    measure_wait(game, "art of 50 blurred shapes", |game| {
        game.write("themes/mine/heavy.svg", &svg);
        game.write(
            "themes/mine/theme.ron",
            r#"(version: 1, art: {keeper: "heavy.svg", floor: "heavy.svg"})"#,
        );
        game.until("the art", |game| game.resource::<Theme>().picture(Art::Floor).is_some());
    });
    measure(game, "walking and zooming in it", |game| game.press("Right Down + + Up"));
}
