use bevy::prelude::*;
use pushpop::game::{Screen, board::Viewport, browser::Browser, library::Library};

use super::{CORRIDOR, ROOM};
use crate::harness::Game;

fn show(game: &mut Game, name: &str, text: &str) {
    let file = game.write(name, text);
    game.until("the file loaded", |game| game.resource::<Library>().shelf(&file).is_some());
    game.world().resource_mut::<Browser>().file = file;
    game.settle();
}

#[test]
fn ten_thousand_levels_need_only_a_screenful_of_cards() {
    let mut game = Game::on(Screen::Levels);
    let levels: String =
        (1..=10_000).map(|number| format!("{CORRIDOR}\nTitle: Crate {number}\n")).collect();
    show(&mut game, "levels/many.xsb", &levels);
    game.point_at(Vec2::new(700.0, 400.0));
    game.scroll(-50.0);
    assert!(game.shows("Crate 101") && !game.shows("Crate 50"));
    game.press("End Up PageUp Enter");
    assert_eq!(game.session().level.title, "Crate 9984");
    game.press("Esc");
    game.click("Leave the level");
    assert!(game.shows("Crate 9984"));
    assert!(game.world().query::<&Viewport>().iter(game.app.world()).count() <= 28);
}

#[test]
fn search_looks_through_every_collection() {
    let mut game = Game::on(Screen::Levels);
    game.write("levels/far/away.xsb", &format!("{CORRIDOR}\nTitle: Zyzzyva\n{ROOM}\nTitle: Other"));
    game.wait_for("FAR");
    game.press("/");
    game.press("Z Y Z");
    assert!(game.shows("Zyzzyva") && !game.shows("Other"));
    game.press("Down Enter");
    assert_eq!(game.session().level.title, "Zyzzyva");
}

#[test]
fn a_changed_file_shows_in_play_and_a_broken_one_names_its_line() {
    let mut game = Game::on(Screen::Levels);
    show(&mut game, "levels/mine.xsb", CORRIDOR);
    game.press("Enter Right");
    game.wait_for("/ 2");
    game.write("levels/mine.xsb", &format!("{CORRIDOR}\nTitle: Renamed"));
    game.wait_for("Renamed");
    assert_eq!(game.moves(), "r", "the board is the same, so the game goes on");
    assert_eq!(game.session().level.par, Some(2));
    game.write("levels/mine.xsb", ROOM);
    game.until("the new board", |game| game.session().level.board.height() == 7);
    game.write("levels/mine.xsb", "\n\n######\n#@$$.#\n######");
    game.wait_for("mine.xsb: line 3: 2 boxes but 1 goal");
    game.press("Right");
    assert_eq!(game.moves(), "r");
    game.write("levels/mine.xsb", CORRIDOR);
    game.until("the mended board", |game| game.session().level.board.height() == 3);
    game.frames(2);
    assert!(!game.shows("2 boxes but 1 goal"));
}

#[test]
fn a_solved_level_stays_solved_when_its_file_is_renamed_and_indented() {
    let mut game = Game::on(Screen::Levels);
    show(&mut game, "levels/one.xsb", CORRIDOR);
    game.press("Enter Right Right Right");
    game.wait_for("Solved!");
    game.press("Enter");
    std::fs::remove_file(game.home.path().join("levels/one.xsb")).unwrap();
    show(&mut game, "levels/two.txt", &format!("{}\n{ROOM}", CORRIDOR.replace('\n', "\n  ")));
    assert!(game.shows("1/2"));
    game.until("the old file gone", |game| !game.texts().contains(&"one".into()));
}

#[test]
fn a_fault_is_announced_when_it_is_made_clear_of_the_header_and_not_at_each_start() {
    let mut game = Game::on(Screen::Levels);
    game.write("levels/bad.xsb", "######\n#@$$.#\n######");
    game.wait_for("bad.xsb: line 1");
    let toast = game.texts().into_iter().find(|text| text.starts_with("bad.xsb: ")).unwrap();
    assert!(game.place_of(&toast).y > game.place_of("Add levels").y + 60.0);
    let mut game = game.restart_on(Screen::Levels);
    game.wait_for("0/1");
    game.frames(3);
    assert!(!game.shows("bad.xsb: "));
}

#[test]
fn only_the_collections_in_sight_have_cards_and_the_last_can_be_reached() {
    let mut game = Game::on(Screen::Levels);
    for number in 100..160 {
        game.write(&format!("levels/set{number}.xsb"), CORRIDOR);
    }
    let last = game.home.path().join("levels/set159.xsb");
    game.until("the files", |game| game.resource::<Library>().shelves.len() == 66);
    game.frames(3);
    assert!(game.shows("set100") && !game.shows("set130"));
    game.press("Left");
    game.press(&"Down ".repeat(70));
    game.press("Enter");
    assert_eq!(game.resource::<Browser>().file, last);
    assert!(!game.shows("set100"));
}
