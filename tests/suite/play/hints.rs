use std::time::Duration;

use pushpop::{
    game::{
        play::{Hint, HintState, Patience, Warning},
        saves::{Options, Solved},
    },
    grid::Cell,
    sokoban::advice::NextMove,
};

use super::{CORRIDOR, ROOM};
use crate::harness::Game;

fn hint(game: &mut Game) -> NextMove {
    game.press("H");
    game.until("a hint", |game| game.resource::<Hint>().next_move().is_some());
    game.resource::<Hint>().next_move().unwrap().clone()
}

fn warned_boxes(game: &mut Game) -> Vec<Cell> {
    game.until("the check done", |game| !game.resource::<Warning>().is_checking());
    game.frames(2);
    game.resource::<Warning>().boxes().into()
}

/// Far more than the solver can settle while a test runs.
fn crowded_hall() -> String {
    let (wall, gap) = ("#".repeat(34), format!("#{:32}#\n", ""));
    let rows = format!("# {} {}#\n", "$ ".repeat(10), "..........").repeat(20);
    format!("{wall}\n#@{:31}#\n{gap}{rows}{gap}{wall}", "")
}

#[test]
fn following_hints_wins_at_par_but_for_two_stars() {
    let mut game = Game::playing(ROOM);
    game.until("a par", |game| game.session().level.par.is_some());
    game.walk("ur");
    while !game.session().history.is_won() {
        let next = hint(&mut game);
        game.click_cell(1, 1);
        assert_eq!(hint(&mut game), next, "walking does not change the plan");
        let to = next.steps.iter().fold(next.from, |cell, &direction| cell.step(direction));
        game.click_cell(next.from.row.into(), next.from.col.into());
        game.click_cell(to.row.into(), to.col.into());
    }
    let record = game.resource::<Solved>().get(game.session().id).unwrap();
    assert_eq!((record.by_pushes.0.pushes(), record.stars(None)), (7, Some(2)));
}

#[test]
fn a_lost_position_offers_the_latest_one_that_can_be_won() {
    let mut game = Game::playing(ROOM);
    game.walk("rrrrlllddu");
    game.press("H");
    game.wait_for("can no longer be won. It still could 3 pushes ago");
    game.click("Rewind");
    assert_eq!(game.moves(), "rRR");
}

#[test]
fn an_impossible_level_is_called_that() {
    let mut game = Game::playing("######\n#.@$ #\n######");
    game.press("H");
    game.wait_for("even from its start");
}

#[test]
fn a_hard_hint_shows_progress_and_ends_when_cancelled_or_outdated_or_out_of_time() {
    let mut game = Game::playing(&crowded_hall());
    for ending in ["H", "Right"] {
        game.press("H");
        assert!(game.shows("Looking for a way") && game.shows("Cancel"));
        game.press(ending);
        assert!(matches!(game.resource::<Hint>().state, HintState::Unasked));
    }
    game.world().insert_resource(Patience(Duration::ZERO));
    game.press("H");
    game.wait_for("could not decide in time");
}

#[test]
fn a_deadlock_is_marked_and_explained_until_it_is_undone_or_turned_off() {
    let mut game = Game::playing(ROOM);
    game.walk("rrrr");
    assert_eq!(warned_boxes(&mut game), [Cell::new(2, 6)]);
    assert!(game.shows("can never be pushed to a goal"));
    game.click("Undo the push");
    assert_eq!(warned_boxes(&mut game), []);
    game.world().resource_mut::<Options>().deadlock_warnings = false;
    game.walk("r");
    assert_eq!(warned_boxes(&mut game), []);
}

#[test]
fn a_block_of_a_hundred_boxes_on_goals_raises_no_alarm() {
    let (wall, gap) = ("#".repeat(17), format!("#{:15}#\n", ""));
    let block = "#   **********  #\n".repeat(9);
    let mut game = Game::playing(&format!(
        "{wall}\n{gap}# $ . {:10}#\n#@$ .*********  #\n{block}{gap}{wall}",
        ""
    ));
    for _ in 0..2 {
        game.walk("r");
        assert_eq!(warned_boxes(&mut game), []);
    }
    assert_eq!(game.moves(), "RR");
}

#[test]
fn a_level_with_no_par_gets_one_from_a_search() {
    let mut game = Game::playing(CORRIDOR);
    game.wait_for("/ 2");
}
