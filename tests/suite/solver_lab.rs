//! The solver lab, through the game's real systems.

use std::time::Duration;

use bevy::prelude::*;
use pushpop::{
    game::{
        Screen,
        board::{Interactive, Tiles, Warehouse},
        lab::{Frames, Playback},
        play::{Origin, Session},
        solver_lab::{Lab, Moment, Setup, Study, TreeView, View},
        theme::Ink,
    },
    grid::Cell,
    search::Budget,
    sokoban::{
        Aid, Level, Position,
        solver::Strategy,
        study::{Ending, Fate},
    },
};

use crate::{
    harness::Game,
    study::{LOST, ROOMY, SMALL},
};

fn session(rows: &str) -> Session {
    let origin = Origin::Loose { caption: "Test".into(), has_next: false };
    Session::new(Level::untitled(rows.parse().unwrap()), origin)
}

fn studying(rows: &str) -> Game {
    let session = session(rows);
    Game::start(|world| world.trigger(Study(session)))
}

fn searching_widely(budget: Budget) -> Game {
    Game::start(|world| {
        let mut setup = world.resource_mut::<Setup>();
        (setup.options.strategy, setup.budget) = (Strategy::BreadthFirst, budget);
        world.trigger(Study(session(ROOMY)));
    })
}

fn lab(game: &Game) -> &Lab {
    game.resource()
}

fn await_solution(game: &mut Game) {
    game.until("the solution", |game| {
        game.screen() == Screen::SolverLab && lab(game).view == View::Solution
    });
}

fn only<C: Component>(game: &mut Game) -> &C {
    game.world().query::<&C>().single(game.app.world()).unwrap()
}

fn on_board(game: &mut Game) -> Position {
    game.until("the pieces at rest", |game| only::<Warehouse>(game).is_still());
    only::<Warehouse>(game).shown().clone()
}

#[test]
fn one_key_solves_from_the_position_in_play_and_esc_returns_to_it() {
    let mut game = Game::playing(SMALL);
    game.press("Up Up V");
    await_solution(&mut game);
    game.press("Home");
    assert_eq!(on_board(&mut game).keeper(), Cell::new(2, 1));

    game.press("Right Right Left");
    assert!(game.shows("push 1 of"));
    let (board, position) = (lab(&game).board.clone(), on_board(&mut game));
    assert_eq!(position.boxes().filter(|&cell| !board.boxes().any(|it| it == cell)).count(), 1);
    let mut tiles = game.world().query_filtered::<&Tiles, With<Interactive>>();
    let green = tiles.single(game.app.world()).unwrap().map(|tile| tile.overlay.ink == Ink::Home);
    assert_eq!(green, position.reach(&board));

    game.press("End");
    assert_eq!(on_board(&mut game).boxes_astray(), 0);
    game.press("Esc");
    assert_eq!((game.screen(), game.moves().as_str()), (Screen::Play, "uu"));
    assert_eq!(game.session().history.aid(), Aid::None);
}

#[test]
fn taking_over_goes_on_from_the_step_on_show_as_the_solvers_work() {
    let mut game = Game::playing(SMALL);
    game.press("Up V");
    await_solution(&mut game);
    game.press("Home Right Right");
    game.press("T");
    let history = &game.session().history;
    assert_eq!((game.screen(), history.aid()), (Screen::Play, Aid::Solver));
    assert_eq!(history.position().pushes(), 2);
    game.press("End");
    assert!(game.session().history.is_won());
}

#[test]
fn a_search_stops_goes_on_and_is_forgotten_when_the_level_changes() {
    let mut game = searching_widely(default());
    game.until("a tree", |game| lab(game).run.recording.nodes().len() > 100);
    game.press("X");
    game.wait_for("Stopped after");
    assert!(!lab(&game).run.is_working());
    let best = lab(&game).run.figures.progress.lanes[0].best.clone().unwrap();
    assert_eq!(game.resource::<Moment>().boxes, best.boxes);
    let stopped_at = lab(&game).run.figures.progress.positions;
    game.press("G");
    game.until("more positions", |game| lab(game).run.figures.progress.positions > stopped_at);

    game.world().trigger(Study(session(LOST)));
    game.wait_for("Proved unsolvable");
    assert!(lab(&game).run.recording.nodes().iter().all(|node| node.boxes.len() == 2));
    game.press("Esc");
    assert!(!game.world().contains_resource::<Lab>());
}

#[test]
fn running_out_of_time_offers_to_go_on_and_running_out_of_memory_does_not() {
    let mut game = searching_widely(Budget::of(Duration::from_millis(1)));
    game.wait_for("Out of time after");
    let first = lab(&game).run.figures.elapsed;
    game.click("Go on");
    game.until("a second ending", |game| {
        lab(game).run.figures.elapsed > first && lab(game).run.ending == Some(Ending::OutOfTime)
    });

    game.world().resource_mut::<Setup>().budget = Budget { memory: 1, ..default() };
    game.world().trigger(Study(session(ROOMY)));
    game.wait_for("Out of memory at");
    assert!(!game.shows("Go on"));
}

#[test]
fn depth_first_is_stepped_on_the_shared_stack_and_a_cut_explains_itself() {
    let mut game = studying(SMALL);
    game.press("1");
    game.until("the end of the search", |game| !game.resource::<Playback>().growing);
    game.press("Home");
    assert!(game.shows("push(start)") && game.shows("Start here"));
    assert_eq!(only::<Frames>(&mut game).total, 1);

    game.press("End Left");
    game.frames(60);
    let mut views = game.world().query::<(&TreeView, &UiGlobalTransform)>();
    let (view, place) = views.single(game.app.world()).unwrap();
    let cut = view.diagram.dots.iter().position(|dot| matches!(dot.fate, Fate::Cut(_))).unwrap();
    let (node, point) = (view.diagram.dots[cut].node, place.translation + view.points[cut]);
    game.click_at(point);
    let node = lab(&game).run.recording.nodes()[node].clone();
    let deadlock = node.deadlock.unwrap();
    assert!(game.shows(deadlock.explanation()));
    assert_eq!(game.resource::<Moment>().at_fault, deadlock.boxes);
    assert!(node.boxes.iter().all(|&cell| on_board(&mut game).has_box(cell)));
}

#[test]
fn a_clicked_or_steered_cell_is_where_the_keeper_finishes() {
    let mut game = studying(SMALL);
    await_solution(&mut game);
    game.click_cell(1, 1);
    await_solution(&mut game);
    game.press("End");
    assert_eq!(on_board(&mut game).keeper(), Cell::new(1, 1));

    ["E", "Down", "Esc", "E", "Right", "Enter"].into_iter().for_each(|key| game.press(key));
    assert_eq!(lab(&game).board.finish(), Some(Cell::new(1, 2)));
    game.click_cell(1, 2);
    assert_eq!(lab(&game).board.finish(), None);
}

#[test]
fn a_technique_switched_off_is_compared_with_the_run_before() {
    let mut game = studying(SMALL);
    game.press("2 F");
    await_solution(&mut game);
    let with = lab(&game).run.figures.progress.positions;
    game.click("Compare");
    game.click("Frozen boxes");
    await_solution(&mut game);
    let without = lab(&game).run.figures.progress.positions;
    assert!(without > with);
    assert!(game.place_of(&with.to_string()).y > game.place_of("Compare").y);
    assert_eq!(game.texts().iter().filter(|text| **text == without.to_string()).count(), 2);
}

#[test]
fn a_wandering_solution_is_shortened_and_can_be_played_move_by_move() {
    let mut game = studying(SMALL);
    game.press("1 F");
    await_solution(&mut game);
    let moves = |game: &Game| lab(game).solution.as_ref().unwrap().moves().clone();
    let before = moves(&game);
    game.press("P");
    game.until("a shorter solution", |game| moves(game).len() < before.len());
    game.press("M Home Right");
    assert!(game.shows(&format!("move 1 of {}", moves(&game).len())));
}

#[test]
fn the_menu_leads_to_a_table_that_solves_exports_and_opens_levels() {
    let mut game = Game::on(Screen::Menu);
    game.write("levels/two.xsb", &format!("{SMALL}\n\n{LOST}\n"));
    game.click("Solver lab");
    game.wait_for("two");
    game.click("two");
    game.press("G");
    game.wait_for("Unsolvable");
    assert!(game.shows("1 of 2 solved"));
    game.press("E");
    let table = std::fs::read_to_string(game.home.path().join("exports/two-results.csv")).unwrap();
    assert_eq!(table.lines().count(), 3);

    game.click("Level 2");
    game.wait_for("Proved unsolvable");
    game.write("levels/two.xsb", &format!("{SMALL}\n\n#####\n#@$.#\n#####\n"));
    game.wait_for("1 push, 1 move");
}

#[test]
fn a_pad_chooses_a_strategy_steps_and_takes_over() {
    use GamepadButton::{DPadLeft, LeftTrigger, North, West};
    let mut game = studying(SMALL);
    game.pad_press(&[LeftTrigger, West]);
    await_solution(&mut game);
    assert_eq!(lab(&game).run.options.strategy, Strategy::FewestPushes);
    game.pad_press(&[DPadLeft]);
    assert!(!game.resource::<Playback>().playing);
    game.pad_press(&[North]);
    assert_eq!(game.screen(), Screen::Play);
}

#[test]
fn keys_meant_for_the_lab_do_not_move_the_keeper_on_the_way_back() {
    let mut game = Game::playing(SMALL);
    game.press("V");
    await_solution(&mut game);
    game.press("Up Up Esc");
    assert_eq!((game.screen(), game.moves().as_str()), (Screen::Play, ""));
}

#[test]
fn the_lit_path_is_the_solution_even_if_the_recording_missed_it() {
    let rows = "#########\n#       #\n# $ $   #\n#  $   .#\n#      .#\n#@     .#\n#########";
    for strategy in [Strategy::BreadthFirst, Strategy::Full] {
        let mut game = Game::start(move |world| {
            world.resource_mut::<Setup>().options.strategy = strategy;
            world.trigger(Study(session(rows)));
        });
        await_solution(&mut game);
        game.frames(2);
        let lit =
            only::<TreeView>(&mut game).diagram.dots.iter().rfind(|dot| dot.on_path).unwrap().node;
        let run = &lab(&game).run;
        assert_eq!(run.winner, Some(lit));
        let pushes = run.ending.as_ref().and_then(Ending::moves).unwrap().pushes();
        assert_eq!(run.recording.nodes()[lit].home, 3);
        assert_eq!(run.recording.ancestry(lit).count(), pushes + 1);
    }
}
