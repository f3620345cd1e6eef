//! `fixtures/N` is a home folder as format version N wrote it. Never change those files: every
//! later release must open them, whole.

use std::{fs, path::Path};

use bevy::prelude::*;
use pushpop::{
    game::{
        Navigate, Screen,
        editor::Workbench,
        library::Library,
        saves::{Options, Solved},
        theme::{Ink, Theme, Timing},
    },
    grid::Cell,
    sokoban::BoardError,
};

use crate::harness::Game;

fn copy_of(version: &str) -> tempfile::TempDir {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/fixtures").join(version);
    let home = tempfile::tempdir().unwrap();
    for file in
        walkdir::WalkDir::new(&source).into_iter().flatten().filter(|entry| entry.path().is_file())
    {
        let copy = home.path().join(file.path().strip_prefix(&source).unwrap());
        pushpop::files::write_atomically(&copy, &fs::read(file.path()).unwrap()).unwrap();
    }
    home
}

#[test]
fn a_home_folder_of_version_1_opens_whole() {
    let mut game = Game::start_in(copy_of("1"), |world| world.commands().go(Screen::Menu));
    let (pack, maze) =
        (game.home.path().join("levels/pack.ron"), game.home.path().join("levels/mazes/maze.ron"));
    game.until("the files and the theme loaded", |game| {
        let library = game.resource::<Library>();
        library.shelf(&pack).is_some()
            && library.mazes.iter().any(|shelf| shelf.file == maze && shelf.content.is_ok())
            && game.resource::<Theme>().colour(Ink::Wall)
                == Color::from(Srgba::hex("c8a060").unwrap())
    });
    assert_eq!(game.resource::<Theme>().seconds(Timing::Step), 0.12);
    assert_eq!(game.resource::<Options>().key_repeat, 14);

    let pack = game.resource::<Library>().shelf(&pack).unwrap().content.clone().unwrap();
    let [first, second] = [1, 2].map(|number| pack.collection.level(number).unwrap());
    assert_eq!(
        (first.text.as_str(), first.par, first.solutions().count()),
        ("Go right.", Some(1), 1)
    );
    assert_eq!(second.board.finish(), Some(Cell::new(1, 1)));
    let stars =
        pack.ids.iter().map(|id| game.resource::<Solved>().get(id.unwrap())?.stars(Some(1)));
    assert_eq!(stars.collect::<Vec<_>>(), [Some(3), None]);

    game.press("Enter");
    for (keys, moves) in [("", "r"), ("Y", "rl"), ("Q Q Q", "rR"), ("Home G", "rR")] {
        game.press(keys);
        assert_eq!(game.moves(), moves, "after {keys}");
    }
}

#[test]
fn the_endless_place_and_the_unsaved_work_of_version_1_come_back() {
    let mut game = Game::start_in(copy_of("1"), |world| world.commands().go(Screen::Endless));
    for offer in ["Easy 3", "Medium 2", "Hard 1"] {
        game.wait_for(offer);
    }
    game.world().commands().go(Screen::Editor);
    game.wait_for("UNSAVED");
    let document = &game.resource::<Workbench>().document;
    assert_eq!(
        (document.path(), document.draft().size()),
        (Path::new("/levels/draft.ron"), (7, 9))
    );
    assert_eq!(document.draft().board(), Err(BoardError::Unbalanced { boxes: 1, goals: 2 }));
}
