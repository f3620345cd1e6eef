use std::{fs, path::Path};

use bevy::prelude::*;
use pushpop::game::{Screen, import, library::Library};

use super::ROOM;
use crate::harness::Game;

fn drop_on(game: &mut Game, path: &Path) {
    let window = game.window();
    game.world().write_message(FileDragAndDrop::DroppedFile { window, path_buf: path.into() });
}

#[test]
fn a_dropped_file_is_copied_and_shown_and_overwrites_nothing() {
    let mut game = Game::on(Screen::Menu);
    let old = game.write("levels/set.xsb", ROOM);
    let dropped = game.write("downloads/set.xsb", &format!("Newcomer\n{ROOM}"));
    drop_on(&mut game, &dropped);
    game.wait_for("1  Newcomer");
    assert_eq!(fs::read_to_string(old).unwrap(), ROOM);
    assert!(game.home.path().join("levels/set-2.xsb").exists());
}

#[test]
fn a_dropped_folder_becomes_groups_and_its_other_files_stay_behind() {
    let mut game = Game::on(Screen::Levels);
    game.write("downloads/Classics/easy/one.sok", ROOM);
    game.write("downloads/Classics/hedge.txt", "#####\n#S E#\n#####\n");
    let readme = game.write("downloads/Classics/readme.txt", "Have fun.");
    drop_on(&mut game, readme.parent().unwrap());
    game.wait_for("Added 1 level and 1 maze.");
    game.until("the group", |game| {
        game.resource::<Library>().shelves.iter().any(|shelf| shelf.group == "Classics / easy")
    });
    assert!(!game.home.path().join("levels/Classics/readme.txt").exists());
}

#[test]
fn pasted_text_is_kept_only_if_it_holds_a_level() {
    let mut game = Game::on(Screen::Levels);
    import::add_text("shopping list".into())(game.world());
    game.wait_for("The clipboard: no level found");
    import::add_text(format!("../../Up and out\n{ROOM}"))(game.world());
    game.wait_for("Added 1 level.");
    assert!(game.home.path().join("levels/Pasted/up-and-out.txt").exists());
}
