use pushpop::{
    game::{
        Screen,
        play::{Continue, Replay},
        saves::Solved,
    },
    profile::{Folders, Progress},
    sokoban::{Aid, Position, formats},
};

use super::{CORRIDOR, ROOM};
use crate::harness::Game;

fn on_disk(game: &Game) -> Progress {
    Progress::load(&Folders::under(game.home.path())).0
}

#[test]
fn a_win_is_on_disk_before_its_card_shows() {
    let mut game = Game::playing(CORRIDOR);
    game.walk("rrr");
    assert!(!game.shows("Solved!"));
    assert_eq!(on_disk(&game).get(game.session().id).unwrap().by_moves.0.to_string(), "rRR");
}

#[test]
fn a_solution_that_was_played_for_the_player_earns_nothing() {
    let mut game = Game::playing(CORRIDOR);
    let board = &game.session().level.board;
    let moves = Position::start(board).verify(board, formats::read_moves("rrr").unwrap()).unwrap();
    game.world().trigger(Replay { moves, aid: Aid::Solver });
    game.wait_for("no stars");
    assert!(game.resource::<Solved>().records().next().is_none());
    game.press("R");
    game.walk("rrr");
    assert_eq!(on_disk(&game).get(game.session().id).unwrap().unaided_pushes, Some(2));
}

#[test]
fn the_best_solution_replays_and_exports() {
    let mut game = Game::playing(CORRIDOR);
    game.walk("rlrrr");
    game.wait_for("Solved!");
    game.press("R Esc");
    game.click("Export mine as SOK");
    let file = std::fs::read_dir(game.home.path().join("exports")).unwrap().next().unwrap();
    let exported = formats::read(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
    assert_eq!(exported.level(1).unwrap().solutions().next().unwrap().to_string(), "rlrRR");
    game.click("My best: 5 moves");
    game.wait_for("Solved!");
    assert_eq!(game.moves(), "rlrRR");
}

#[test]
fn continue_returns_to_the_position_with_its_history() {
    let mut game = Game::playing(ROOM);
    game.press("Right Right B R Down Down Z Esc");
    let mut game = game.restart_on(Screen::Menu);
    game.press("Enter");
    for (keys, moves) in [("", "d"), ("Y", "dd"), ("Z Z Z", "rR"), ("Home G", "rR")] {
        game.press(keys);
        assert_eq!(game.moves(), moves, "after {keys}");
    }
}

#[test]
fn damaged_files_are_reported_on_screen_and_left_alone() {
    let game = Game::on(Screen::Menu);
    let files = [
        game.write("settings.ron", "(version: 1, data: (theme"),
        game.write("continue.ron", "(version: 7)"),
    ];
    let mut game = game.restart_on(Screen::Levels);
    assert!(game.shows("settings.ron: line 1") && game.shows("is version 7"));
    game.press("F11 Enter Right");
    let mut game = game.restart_on(Screen::Menu);
    assert!(game.shows("Continue"));
    assert_eq!(
        files.map(|file| std::fs::read_to_string(file).unwrap()),
        ["(version: 1, data: (theme", "(version: 7)"]
    );
}

#[test]
fn the_last_moves_before_another_level_opens_are_kept() {
    let mut game = Game::on(Screen::Levels);
    game.press("Enter");
    game.press("Up Down Up PageDown");
    let first = game.resource::<Continue>().session().unwrap();
    assert_ne!(first.id, game.session().id);
    assert!(first.history.can_undo());
    game.press("PageUp");
    assert_eq!(game.session().history.made(), first.history.made());

    game.press("Z PageDown");
    let mut game = game.restart_on(Screen::Menu);
    game.press("Enter");
    assert_eq!(game.moves().len(), first.history.made().len() - 1);
}

#[test]
fn the_game_in_progress_reaches_the_disk_without_a_quit() {
    let mut game = Game::playing(ROOM);
    game.walk("rr");
    let file = Folders::under(game.home.path()).resume();
    game.until("the save", |_| file.load().0.is_some());
    assert_eq!(file.load().0.unwrap().restore().unwrap().1.made().len(), 2);
}
