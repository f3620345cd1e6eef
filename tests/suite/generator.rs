//! The generator and its rating, against a plain search over the rules.

use assert_cmd::cargo::cargo_bin_cmd;
use pathfinding::prelude::dijkstra;
use predicates::str::contains;
use pushpop::{
    grid::{Cell, Direction},
    sokoban::{
        Board, Position, formats,
        generator::{Difficulty, GenerateError, Generator, Measures, Request, generate},
    },
};

/// The least `cost` of any solution, one step of the keeper at a time and with no pruning.
/// `cost` is told whether a push moves another box than the push before it.
fn cheapest(board: &Board, cost: fn(bool) -> u32) -> Option<u32> {
    type State = (Cell, Vec<Cell>, Option<Cell>);
    let steps = |(keeper, boxes, last): &State| {
        let step = |direction| {
            let (ahead, mut boxes) = (keeper.step(direction), boxes.clone());
            let Ok(pushed) = boxes.binary_search(&ahead) else {
                return board.is_floor(ahead).then_some(((ahead, boxes, *last), 0));
            };
            let beyond = ahead.step(direction);
            let free = board.is_floor(beyond) && !boxes.contains(&beyond);
            boxes[pushed] = beyond;
            boxes.sort();
            free.then_some(((ahead, boxes, Some(beyond)), cost(*last != Some(ahead))))
        };
        Direction::ALL.map(step).into_iter().flatten()
    };
    let won = |(keeper, boxes, _): &State| {
        boxes.iter().all(|&cell| board.is_goal(cell))
            && board.finish().is_none_or(|finish| finish == *keeper)
    };
    dijkstra(&(board.keeper(), board.boxes().collect(), None), steps, won).map(|(_, cost)| cost)
}

fn easy(seed: u64) -> Request {
    Request::new(Difficulty::Easy, seed)
}

#[test]
fn solutions_replay_and_pars_and_stints_are_the_least_possible() {
    for seed in 0..4 {
        let level = generate(easy(seed)).unwrap();
        let (board, measures) = (&level.board, level.measures);
        let replayed = Position::start(board).verify(board, level.solution.directions()).unwrap();
        assert_eq!(replayed.pushes() as u32, measures.pushes);
        assert_eq!(cheapest(board, |_| 1), Some(measures.pushes), "{board}");
        assert_eq!(cheapest(board, u32::from), Some(measures.stints), "{board}");
        assert_eq!(Measures::of(board), Some(measures));
        assert!(Difficulty::Easy.ratings().contains(&measures.rating()), "{board}");
    }
}

#[test]
fn the_boxes_of_a_medium_level_get_in_each_others_way() {
    let level = generate(Request::new(Difficulty::Medium, 1)).unwrap();
    assert!(Difficulty::Medium.ratings().contains(&level.measures.rating()));
    assert!(level.measures.stints as usize > level.board.boxes().count());
}

/// Pinned, so that a platform or a library update that draws other numbers is noticed.
#[test]
fn a_seed_gives_the_same_level_everywhere() {
    let mut generator = Generator::new(easy(7)).unwrap();
    let level = std::iter::repeat_with(|| generator.step()).flatten().next().unwrap().unwrap();
    assert_eq!(level.board.to_string(), "######\n#.   #\n#.$  #\n#.$$ #\n#@ ###\n####\n");
    assert_ne!(level.board, generate(easy(8)).unwrap().board);
}

#[test]
fn size_and_boxes_are_obeyed() {
    for (width, height, boxes) in [(7, 6, 2), (12, 5, 3), (200, 200, 1)] {
        let request = Request { size: Some((width, height)), boxes: Some(boxes), ..easy(3) };
        let board = generate(request).unwrap().board;
        assert!(board.width() <= width && board.height() <= height, "{board}");
        assert_eq!(board.boxes().count(), boxes);
    }
}

#[test]
fn impossible_requests_are_refused() {
    let refusal = |size, boxes| generate(Request { size, boxes, ..easy(0) }).unwrap_err();
    assert_eq!(refusal(Some((4, 9)), None), GenerateError::TooSmall);
    assert_eq!(refusal(None, Some(0)), GenerateError::BoxCount);
    assert_eq!(refusal(None, Some(99)), GenerateError::BoxCount);
    assert_eq!(refusal(Some((5, 5)), Some(8)), GenerateError::NothingFound);
}

#[test]
fn measures_count_what_they_say() {
    // The box must go three cells the wrong way before it can come back.
    let board = "     #####\n######   #\n#. @$    #\n######   #\n     #####".parse().unwrap();
    let Measures { pushes, lines, detours, stints, .. } = Measures::of(&board).unwrap();
    assert_eq!((pushes, lines, detours, stints), (9, 2, 3, 1));
    assert_eq!(Measures::of(&"#####\n#$@.#\n#####".parse().unwrap()), None);
}

#[test]
fn a_board_wider_than_one_word_is_measured_too() {
    let (wall, floor) = ("#".repeat(62), " ".repeat(57));
    let board = format!("{wall}\n#  .{floor}#\n#{floor} $ #\n#{floor}  @#\n{wall}");
    let board: Board = board.parse().unwrap();
    assert_eq!(Measures::of(&board).map(|found| found.pushes), cheapest(&board, |_| 1));
    assert_eq!(Measures::of(&board).unwrap().lines, 2);
}

#[test]
fn the_command_prints_levels_that_read_back() {
    let line = "generate --difficulty easy --count 3 --seed 5 --size 8x7 --solutions";
    let printed = cargo_bin_cmd!().args(line.split(' ')).assert().success();
    let collection = formats::read(&printed.get_output().stdout).unwrap();
    let titles: Vec<_> = collection.levels().map(|level| level.title.as_str()).collect();
    assert_eq!(titles, ["Easy 5", "Easy 6", "Easy 7"]);
    assert!(collection.levels().all(|level| level.solutions().count() == 1));
    let sixth = generate(Request { size: Some((8, 7)), ..easy(6) }).unwrap();
    assert_eq!(collection.level(2).unwrap().board, sixth.board);
}

#[test]
fn the_command_says_when_it_cannot_do_as_asked() {
    let run = |line: &str| cargo_bin_cmd!().args(line.split(' ')).assert();
    run("generate --size 3x3").code(2).stderr(contains("at least 5x5"));
    run("generate --difficulty easy --boxes 1 --size 5x5").success().stderr(contains("is rated"));
}

#[test]
fn rate_lists_each_level_and_how_well_the_file_is_ordered() {
    let levels = "#####\n#@$.#\n#####\n\n#######\n#@$  .#\n#######\n\n#####\n#$@.#\n#####\n";
    let rated = cargo_bin_cmd!().args(["rate", "-"]).write_stdin(levels).assert().success();
    rated.stdout(contains("2 of 3 levels rated")).stdout(contains("order of the file 1.00"));
    let json = cargo_bin_cmd!().args(["rate", "-", "--json"]).write_stdin(levels).assert();
    json.stdout(contains(r#""pushes":3"#)).stdout(contains(r#""rating":null"#));
}
