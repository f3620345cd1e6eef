//! The maze lab, through its real systems.

use bevy::prelude::*;
use pushpop::{
    game::{
        Screen,
        board::{Scenery, Tile},
        lab::{Frames, Listing, Playback, StackPanel},
        library::Library,
        maze_lab::{self, Lab, Lane, Main, Mode},
    },
    grid::Cell,
    maze::{Algorithm, formats},
};

use crate::harness::Game;

/// On the textbook maze, or on these rows, paused at the first step.
fn lab(rows: Option<&str>) -> Game {
    let maze = rows.map(|rows| (formats::read(rows.as_bytes()).unwrap(), None));
    let mut game = Game::start(|world| maze_lab::open(world, maze));
    rewind(&mut game);
    game
}

fn rewind(game: &mut Game) {
    game.until("the runs recorded", |game| !game.resource::<Playback>().growing);
    game.press("Home");
}

fn one<C: Component>(game: &mut Game) -> &C {
    game.world().query::<&C>().single(game.app.world()).unwrap()
}

fn lane(game: &mut Game) -> &Lane {
    game.world().query_filtered::<&Lane, With<Main>>().single(game.app.world()).unwrap()
}

fn tiles(game: &mut Game) -> Vec<Tile> {
    let lane = lane(game);
    lane.maze.walls.cells().map(|cell| lane.tile(cell)).collect()
}

fn labels(game: &mut Game) -> Vec<String> {
    one::<Frames>(game).rows.iter().map(|frame| frame.label.clone()).collect()
}

fn lit_line(game: &mut Game) -> String {
    let listing = one::<Listing>(game);
    listing.code.lines().nth(listing.lit.unwrap().0).unwrap().trim().into()
}

fn choose(game: &mut Game, label: &str) {
    game.click(label);
    rewind(game);
}

#[test]
fn every_panel_shows_the_same_step() {
    let mut game = lab(None);
    game.press(&"Right ".repeat(20));
    assert!(game.shows("20 / 44") && game.shows("Every way out of (1,6) is a wall or visited."));
    assert_eq!(labels(&mut game)[..3], ["(1,5)", "(2,5)", "(3,5)"]);
    assert_eq!(one::<Frames>(&mut game).gone.as_ref().unwrap().label, "(1,6)");
    assert_eq!(lit_line(&mut game), "pop()");

    let look = |game: &mut Game| {
        game.frames(40);
        let mut texts = game.texts();
        texts.sort();
        (texts, tiles(game), game.place_of("(1,5)"))
    };
    let before = look(&mut game);
    game.press("Left Left");
    assert_ne!(look(&mut game), before);
    game.press("Right Right");
    assert_eq!(look(&mut game), before);
}

#[test]
fn it_plays_to_the_end_and_can_be_scrubbed_back() {
    let mut game = lab(None);
    game.press("B");
    assert!(game.shows("Every way out of (3,8)"));
    game.press(&("Up ".repeat(12) + "Space"));
    assert!(game.shows("Instant") && game.shows("44 / 44") && game.shows("16 steps"));
    let chart = game.place_of("STACK DEPTH");
    game.drag(chart, chart + Vec2::X * 200.0);
    assert!((10..25).contains(&game.resource::<Playback>().position()));
}

#[test]
fn a_maze_with_no_route_unwinds_and_says_so() {
    let mut game = lab(Some("S.#E\n..#."));
    game.press("End");
    assert!(game.shows("The stack is empty: there is no route.") && labels(&mut game).is_empty());
}

#[test]
fn a_frame_and_its_cell_light_each_other() {
    let mut game = lab(None);
    game.press("End");
    let cell = game.cell(1, 2);
    game.point_at(cell);
    game.frames(40);
    let lit: Vec<_> = one::<Frames>(&mut game).rows.iter().filter(|frame| frame.lit).collect();
    assert_eq!((lit.len(), lit[0].label.as_str()), (1, "(1,2)"));
    let id = lit[0].id;
    let frame = game.place_of("(1,2)");
    game.point_at(frame);
    game.frames(40);
    assert!(one::<StackPanel>(&mut game).hovered.is_some_and(|hovered| hovered == id));
}

#[test]
fn each_search_brings_its_own_panels() {
    let mut game = lab(None);
    for (label, container, ending) in [
        ("BFS", "QUEUE", "shortest route: 14 steps"),
        ("A*", "PRIORITY QUEUE", "shortest route: 14 steps"),
        ("Greedy", "PRIORITY QUEUE", "a route of 14 steps"),
        ("2-way", "QUEUE", "shortest route: 14 steps"),
        ("Wall", "STACK", "14 steps from the start"),
    ] {
        choose(&mut game, label);
        assert_eq!(one::<Frames>(&mut game).title.to_uppercase(), container);
        game.press("End");
        assert!(game.shows(ending), "{label}: {:?}", game.texts());
    }
}

#[test]
fn the_order_of_directions_changes_the_search() {
    let mut game = lab(None);
    game.press("O");
    game.click("↓ down");
    game.press("Esc");
    rewind(&mut game);
    game.press("Right G");
    assert!(game.shows("look down, up, right, left") && labels(&mut game)[0] == "(2,1)");
    assert!(game.shows("1111111111\n1 01100001\n1 00101001") && game.shows("\n 2\n 2\n"));
}

#[test]
fn a_walk_is_compared_with_the_searches() {
    let mut game = lab(Some("#####\n#S..#\n#.###\n#..E#\n#####"));
    game.press("K");
    game.press("F");
    let fogged = tiles(&mut game);
    game.walk("rruldd");
    assert_eq!(labels(&mut game), ["(1,2)", "(1,1)"]);
    game.walk("ldd");
    assert_ne!(tiles(&mut game)[4 * 5 + 4], fogged[4 * 5 + 4]);
    game.click_cell(3, 3);
    assert!(game.shows("You are out, after 8 steps.") && game.shows("a route of 4 steps"));
    game.press("Enter");
    rewind(&mut game);
    game.press("End");
    assert!(["You", "Depth-first", "Breadth-first", "MEMORY"].iter().all(|it| game.shows(it)));
}

#[test]
fn a_race_has_two_to_four_lanes() {
    let mut game = lab(None);
    game.press("R");
    let mut racers_after = |label| {
        choose(&mut game, label);
        game.resource::<Lab>().racers.len()
    };
    assert_eq!(["DFS", "A*", "Wall", "Greedy", "A*"].map(&mut racers_after), [2, 3, 4, 4, 3]);
}

#[test]
fn drawing_clears_the_run_and_is_undone_and_saved() {
    let mut game = lab(None);
    game.press("End E");
    assert!(tiles(&mut game).iter().all(|tile| tile.overlay.links == 0));
    let original = game.resource::<Lab>().maze.clone();
    let [start, nook, left, right] = [(1, 1), (2, 2), (5, 2), (5, 7)].map(|(r, c)| game.cell(r, c));
    game.drag(left, right);
    game.drag(start, nook);
    let drawn = game.resource::<Lab>().maze.clone();
    assert!((2..=7).all(|col| drawn.is_open(Cell::new(5, col))) && drawn.start == Cell::new(2, 2));
    game.wait_for("The shortest route has 12 steps.");
    game.press("Z Z");
    assert_eq!(game.resource::<Lab>().maze.walls, original.walls);
    game.press("Y Y");

    let other = game.write("levels/mazes/the-textbook-maze.ron", "S.E");
    game.press("Ctrl+S");
    game.wait_for("the-textbook-maze-2.ron");
    let saved = std::fs::read(other.with_file_name("the-textbook-maze-2.ron")).unwrap();
    assert_eq!(formats::read(&saved).as_ref(), Ok(&*drawn));
    assert_eq!(std::fs::read_to_string(other).unwrap(), "S.E");
}

#[test]
fn a_drawing_that_was_not_saved_outlives_the_game() {
    let mut game = lab(None);
    game.press("E");
    let [left, right] = [(5, 2), (5, 7)].map(|(row, col)| game.cell(row, col));
    game.drag(left, right);
    let drawn = game.resource::<Lab>().maze.clone();
    let other = game.write("levels/mazes/other.txt", "S.E");
    let _game = game.restart_on(Screen::MazeLab);
    let kept = std::fs::read(other.with_file_name("the-textbook-maze-unsaved.ron")).unwrap();
    assert_eq!(formats::read(&kept).unwrap().walls, drawn.walls);
}

#[test]
fn a_drawing_that_could_not_be_kept_is_tried_again_on_quitting() {
    let mut game = lab(None);
    let folder = game.write("levels/mazes", "a file in the folder's place");
    game.press("E");
    game.click("Clear");
    game.wait_for("cannot be kept safe");
    let drawn = game.resource::<Lab>().maze.clone();
    std::fs::remove_file(&folder).unwrap();
    let _game = game.restart_on(Screen::MazeLab);
    let kept = std::fs::read(folder.join("the-textbook-maze-unsaved.ron")).unwrap();
    assert_eq!(formats::read(&kept).unwrap().walls, drawn.walls);
}

#[test]
fn every_drawing_is_kept_as_it_is_made_until_it_is_saved_or_undone() {
    let mut game = lab(None);
    let drafts = |game: &Game| -> Vec<_> {
        let mazes = game.resource::<Library>().mazes.iter();
        let mazes = mazes.filter_map(|shelf| shelf.content.as_ref().ok());
        mazes.filter(|maze| maze.title.ends_with(" (unsaved)")).map(|it| it.walls.clone()).collect()
    };
    let draw = |game: &mut Game| {
        game.click("Clear");
        game.resource::<Lab>().maze.walls.clone()
    };
    game.press("E");
    let first = draw(&mut game);
    game.press("PageDown");
    let second = draw(&mut game);
    game.press("PageDown");
    for finish in ["Z", "Ctrl+S"] {
        let third = draw(&mut game);
        game.until("three drafts", |game| drafts(game).len() == 3);
        assert!([&first, &second, &third].iter().all(|walls| drafts(&game).contains(walls)));
        game.press(finish);
        game.until("two drafts", |game| drafts(game).len() == 2);
        assert!(drafts(&game).contains(&first) && drafts(&game).contains(&second));
    }
}

#[test]
fn a_generator_is_watched_and_its_maze_solved() {
    let mut game = lab(None);
    game.press("N");
    game.click("Prim");
    game.click("Watch it grow");
    game.until("the film", |game| game.resource::<Lab>().mode == Mode::Grow);
    rewind(&mut game);
    assert!(game.shows("FRONTIER") && lit_line(&mut game) == "dig a random room");
    choose(&mut game, "BFS");
    game.press("End");
    assert!(game.shows("Prim maze") && game.shows("shortest route"));
}

#[test]
fn the_open_maze_follows_its_file_and_survives_a_broken_one() {
    let mut game = lab(None);
    game.write("levels/mazes/mine.txt", "#####\n#S.E#\n#####");
    game.press("L");
    game.point_at([640.0, 360.0].into());
    game.until("the maze, at the foot of the list", |game| {
        game.scroll(-30.0);
        game.shows("mine.txt")
    });
    game.press("Esc");
    game.press("PageUp");
    assert_eq!(game.resource::<Lab>().title(), "mine");
    game.write("levels/mazes/mine.txt", "######\n#S..E#\n######");
    game.until("the wider maze", |game| lane(game).maze.walls.width() == 6);
    game.write("levels/mazes/mine.txt", "######\n#S?.E#\n######\n");
    game.wait_for("mine.txt: line 2");
    assert_eq!((game.screen(), lane(&mut game).maze.walls.width()), (Screen::MazeLab, 6));
}

#[test]
fn a_pad_steps_and_reaches_the_buttons() {
    use GamepadButton::{DPadRight, RightTrigger, Select, South};
    let mut game = lab(None);
    game.pad_press(&[DPadRight, DPadRight]);
    assert!(game.shows("2 / 44"));
    game.pad_press(&[RightTrigger]);
    assert_eq!(game.resource::<Lab>().algorithm, Algorithm::Bfs);
    game.pad_press(&[Select, DPadRight, South]);
    assert!(game.shows("Open a file…"));
}

#[test]
fn a_race_of_two_says_what_each_has_done() {
    let mut game = Game::on(Screen::MazeLab);
    game.press("R");
    game.until("the runs", |game| !game.resource::<Playback>().growing);
    game.press("End");
    assert!(
        game.shows("The stack itself is the route") && game.shows("a shortest route: 14 steps")
    );
}
