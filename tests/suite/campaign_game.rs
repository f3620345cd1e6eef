//! The campaign and endless mode, through the game's own screens.

use pushpop::{
    game::{
        Screen,
        saves::{Options, Solved},
        theme::{Ink, Theme},
    },
    profile::{LevelId, Record},
    sokoban::{
        Level,
        generator::{Difficulty, Request, generate},
    },
};

use crate::{
    campaign::{chapters, levels},
    harness::Game,
};

const LOCKED: &str = "Each level you solve opens another";

/// In the level browser, with `solved` already won at par.
fn browsing(solved: &[Level]) -> Game {
    let mut game = Game::on(Screen::Menu);
    for level in solved {
        let moves = level.solutions().next().unwrap().clone();
        let record = Record::of_win(LevelId::of(&level.board), &level.title, moves, false);
        game.world().resource_mut::<Solved>().add(record).unwrap();
    }
    game.click("Play");
    game.wait_for("Night Freight");
    game
}

fn open(game: &mut Game, card: &str) {
    game.wait_for(card);
    game.click(card);
    game.settle();
}

fn win(game: &mut Game) {
    let solution = game.session().level.solutions().next().unwrap().to_string();
    game.walk(&solution);
    game.wait_for("Solved!");
}

#[test]
fn five_levels_are_open_and_a_win_opens_another() {
    let mut game = browsing(&[]);
    open(&mut game, "6  Run-up");
    assert!(game.screen() == Screen::Levels && game.shows(LOCKED));
    open(&mut game, "5  Back Shelf");
    game.press("PageDown");
    assert_eq!(game.session().title(), "Back Shelf");
    win(&mut game);
    game.press("Enter");
    game.until("the next level", |game| game.session().title() == "Run-up");
}

#[test]
fn a_setting_opens_every_level_and_each_chapter_has_its_own_look() {
    let mut game = browsing(&[]);
    game.world().resource_mut::<Options>().open_all_levels = true;
    let mut walls = vec![game.resource::<Theme>().colour(Ink::Wall)];
    for chapter in &chapters()[1..] {
        open(&mut game, &chapter.title);
        open(&mut game, &format!("1  {}", chapter.level(1).unwrap().title));
        assert_eq!(game.screen(), Screen::Play);
        let wall = |game: &Game| game.resource::<Theme>().colour(Ink::Wall);
        game.until("the chapter's look", |game| !walls.contains(&wall(game)));
        walls.push(wall(&game));
        game.click_at([44.0, 44.0].into());
        game.wait_for("Choose a level");
    }
}

#[test]
fn a_finished_chapter_is_celebrated_once() {
    let mut game = browsing(&levels()[1..12]);
    open(&mut game, "1  Clocking In");
    win(&mut game);
    game.press("Enter");
    game.wait_for("CHAPTER 1 COMPLETE");
    assert!(game.shows("36 / 36") && game.shows("Next is Loading Dock"));
    game.press("Enter");
    assert!(game.shows("COMPLETE"), "one press too many must not close it");
    game.frames(30);
    game.press("Enter");
    game.settle();
    assert!(!game.shows("COMPLETE"));
    win(&mut game);
    game.press("Enter");
    game.until("the next level", |game| game.session().title() == "Right Angle");
    game.settle();
    assert!(!game.shows("COMPLETE"));
}

#[test]
fn the_last_win_ends_the_campaign_and_leads_to_endless_mode() {
    let mut game = browsing(&levels()[1..]);
    open(&mut game, "1  Clocking In");
    win(&mut game);
    game.press("Enter");
    game.wait_for("The night shift is over");
    assert!(game.shows("216 / 216"));
    game.frames(30);
    game.press("Enter");
    game.until("endless mode", |game| game.screen() == Screen::Endless);
}

#[test]
fn endless_levels_follow_one_another_and_the_place_is_kept() {
    let mut game = Game::on(Screen::Endless);
    open(&mut game, "Easy 1");
    game.until("the level", |game| game.screen() == Screen::Play);
    let same = generate(Request::new(Difficulty::Easy, 1)).unwrap();
    assert_eq!(game.session().level.board, same.board);
    win(&mut game);
    game.press("Enter");
    game.until("the next level", |game| game.session().title() == "Easy 2");

    let mut game = game.restart_on(Screen::Endless);
    game.wait_for("Easy 2");
    game.click("Skip Easy 2");
    game.wait_for("Easy 3");
    assert!(game.shows("Medium 1") && game.shows("Hard 1"));
}

#[test]
fn the_daily_puzzle_can_be_won_and_has_no_next_level() {
    let mut game = Game::on(Screen::Endless);
    open(&mut game, "Today's puzzle, for everyone");
    game.until("the level", |game| game.screen() == Screen::Play);
    assert!(game.shows("DAILY PUZZLE"));
    win(&mut game);
    game.click("Done");
    game.until("the list", |game| game.screen() == Screen::Endless);
}

#[test]
fn an_endless_level_taken_up_through_continue_leads_to_the_next() {
    let mut game = Game::on(Screen::Endless);
    open(&mut game, "Easy 1");
    game.until("the level", |game| game.screen() == Screen::Play);
    let solution = game.session().level.solutions().next().unwrap().to_string();
    game.walk(&solution[..1]);
    let mut game = game.restart_on(Screen::Menu);
    game.click("Continue");
    assert!(game.shows("ENDLESS"));
    game.walk(&solution[1..]);
    game.wait_for("Solved!");
    game.click("Next");
    game.until("the next level", |game| game.session().title() == "Easy 2");
}
