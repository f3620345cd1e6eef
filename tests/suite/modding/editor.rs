use std::fs;

use pushpop::{
    game::{
        Screen,
        board::{Tiles, Viewport},
        editor::{Workbench, edit_file},
        theme::Ink,
    },
    grid::Cell,
    sokoban::{Collection, Square, formats},
};

use super::ROOM;
use crate::harness::Game;

const PACK: &str = "levels/my-levels.ron";

fn square(game: &Game, row: usize, col: usize) -> Square {
    game.resource::<Workbench>().document.draft().squares[Cell::new(row, col)]
}

fn saved(game: &Game, name: &str) -> Collection {
    formats::read(&fs::read(game.home.path().join(name)).unwrap()).unwrap()
}

/// The first level has its keeper on (4,3), a box on (4,5) and a goal on (4,7).
#[test]
fn the_solver_answers_each_edit_and_its_answer_is_saved() {
    let mut game = Game::on(Screen::Editor);
    game.wait_for("2 pushes, proved to be the fewest");
    game.press("2");
    game.click_cell(2, 2);
    game.wait_for("2 boxes but 1 goal");
    game.press("3");
    game.click_cell(3, 7);
    game.wait_for("Unsolvable");
    game.press("V");
    let (from, to) = (game.cell(2, 2), game.cell(3, 4));
    game.drag(from, to);
    game.wait_for("5 pushes, proved to be the fewest");
    game.press("Ctrl+S");
    let pack = saved(&game, PACK);
    let level = pack.level(1).unwrap();
    assert_eq!((level.par, level.solutions().count()), (Some(5), 1));
}

#[test]
fn test_play_comes_back_to_the_editor_as_it_was() {
    let mut game = Game::on(Screen::Editor);
    game.click_cell(2, 2);
    game.press("T Right Right");
    assert_eq!((game.screen(), &*game.moves()), (Screen::Play, "rR"));
    game.press("Esc");
    assert_eq!((game.screen(), square(&game, 2, 2)), (Screen::Editor, Square::WALL));
    game.press("Z");
    assert_eq!(square(&game, 2, 2), Square::FLOOR);
}

#[test]
fn typing_a_title_presses_no_shortcut() {
    let mut game = Game::on(Screen::Editor);
    game.click("Title");
    game.press("T R Y");
    game.press("Enter");
    game.press("Ctrl+S");
    let pack = saved(&game, PACK);
    assert_eq!((&*pack.level(1).unwrap().title, pack.level(1).unwrap().board.width()), ("try", 9));
}

#[test]
fn unsaved_work_survives_a_quit() {
    let mut game = Game::on(Screen::Editor);
    game.click_cell(2, 2);
    let mut game = game.restart_on(Screen::Editor);
    assert_eq!(square(&game, 2, 2), Square::WALL);
    assert!(game.shows("UNSAVED") && !game.home.path().join(PACK).exists());
}

#[test]
fn unsaved_work_is_kept_without_a_quit_and_when_another_pack_is_opened() {
    let mut game = Game::on(Screen::Editor);
    game.click_cell(2, 2);
    let kept = game.home.path().join("unsaved");
    game.until("the work kept", |_| !pushpop::sokoban::editor::Unsaved::all(&kept).is_empty());
    game.press("O");
    game.click("New pack");
    assert_eq!(square(&game, 2, 2), Square::FLOOR);
    game.press("O");
    game.click("Unsaved work");
    assert_eq!(square(&game, 2, 2), Square::WALL);
}

#[test]
fn a_file_changed_outside_is_followed_or_asked_about() {
    let pack_titled = |title: &str| {
        let levels = formats::read(format!("{title}\n{ROOM}").as_bytes()).unwrap();
        formats::write(&levels, formats::Format::Ron)
    };
    let mut game = Game::on(Screen::Editor);
    game.press("Ctrl+S");
    game.write(PACK, &pack_titled("Theirs"));
    game.wait_for("Theirs");

    game.press("R");
    game.write(PACK, &pack_titled("Theirs again"));
    game.press("Ctrl+S");
    game.click("Save as a copy");
    assert_eq!(saved(&game, PACK).level(1).unwrap().title, "Theirs again");
    assert_eq!(saved(&game, "levels/my-levels-2.ron").level(1).unwrap().board.width(), 3);
}

#[test]
fn the_levels_of_a_pack_are_managed_in_one_dialog() {
    let mut game = Game::on(Screen::Editor);
    game.press("R L N C Delete [ Esc Ctrl+S");
    let widths: Vec<_> = saved(&game, PACK).levels().map(|level| level.board.width()).collect();
    assert_eq!(widths, [9, 7]);
}

#[test]
fn a_position_in_play_becomes_a_level() {
    let mut game = Game::playing("######\n#@$ .#\n######");
    game.press("Right Esc");
    game.click("Send to the editor");
    game.wait_for("1 push, proved to be the fewest");
    game.press("Ctrl+S");
    let boards: Vec<_> = saved(&game, PACK).levels().map(|level| level.board.to_string()).collect();
    assert_eq!(boards, ["######\n# @$.#\n######\n"]);
}

#[test]
fn looking_at_a_pack_changes_nothing_in_it() {
    let text =
        format!("Collection: Set\n\n{ROOM}Title: {}\nText: two\nText: lines\n", "long ".repeat(99));
    let collection = formats::read(text.as_bytes()).unwrap();
    let mut game = Game::start(move |world| edit_file(world, None, &collection, 0));
    game.wait_for("1 push, proved to be the fewest");
    game.press("L");
    game.press("Esc");
    let document = &game.resource::<Workbench>().document;
    assert!(document.is_saved() && !document.can_undo());
    assert_eq!(document.draft().text, "two\nlines");
}

#[test]
fn findings_are_drawn_on_the_board_when_switched_on() {
    let washed = |game: &mut Game| {
        let mut boards = game.world().query::<&Tiles>();
        boards.single(game.app.world()).unwrap()[Cell::new(3, 3)].overlay.ink == Ink::Plan
    };
    let mut game = Game::on(Screen::Editor);
    game.wait_for("proved to be the fewest");
    assert!(!washed(&mut game));
    game.click("Unused: 0 boxes, 30 floor");
    assert!(washed(&mut game));
}

#[test]
fn the_zoom_keys_work_as_in_play() {
    let mut game = Game::on(Screen::Editor);
    for (key, is_zoomed) in [("+", true), ("0", false)] {
        game.press(key);
        let mut views = game.world().query::<&Viewport>();
        assert_eq!(views.single(game.app.world()).unwrap().is_zoomed(), is_zoomed);
    }
}
