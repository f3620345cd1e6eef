//! Searches, generators and timelines, held against a plain breadth-first search.

use std::collections::{HashMap, HashSet, VecDeque};

use itertools::Itertools;
use pushpop::{
    grid::{Cell, Direction, Grid},
    maze::{
        Act, Algorithm, Mark, Maze, MazeProblem, Order, Recording, Sketch, Solution, Target,
        Timeline, Walk, formats,
        generator::{BadSize, Generation, Generator, Recipe, generate},
        solve,
    },
};
use rand::{RngExt, SeedableRng, seq::SliceRandom};

/// Grids of every density with open borders, one to three exits, and a shuffled order.
pub fn random_mazes(count: u64) -> impl Iterator<Item = (Maze, Order)> {
    (0..count).map(|seed| {
        let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
        let (width, height) = (random.random_range(1..14), random.random_range(1..14));
        let density = random.random_range(0.0..0.5);
        let mut walls = Grid::from_fn(width, height, |_| random.random_bool(density));
        let mut open_cell = || {
            let cell = walls.cell_at(random.random_range(0..width * height));
            walls[cell] = false;
            cell
        };
        let start = open_cell();
        let exits = (0..=seed % 3).map(|_| open_cell()).sorted().dedup().collect();
        let mut order = Direction::ALL;
        order.shuffle(&mut random);
        (Maze::untitled(walls, start, exits), order)
    })
}

fn distances(maze: &Maze) -> HashMap<Cell, usize> {
    let mut distances = HashMap::from([(maze.start, 0)]);
    let mut queue = VecDeque::from([maze.start]);
    while let Some(cell) = queue.pop_front() {
        for next in cell.neighbours() {
            if maze.is_open(next) && !distances.contains_key(&next) {
                distances.insert(next, distances[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

pub fn solved(maze: &Maze, algorithm: Algorithm) -> Solution {
    solve(&mut MazeProblem::new(maze, Direction::ALL), algorithm)
}

fn maze(rows: &str) -> Maze {
    formats::read(rows.as_bytes()).unwrap()
}

fn recipes() -> impl Iterator<Item = Recipe> {
    let sizes = [(5, 5), (6, 9), (21, 11), (30, 30)];
    itertools::iproduct!(Generator::ALL, sizes, 0..5).map(|(generator, (width, height), seed)| {
        Recipe { generator, width, height, loops: 0, seed }
    })
}

#[test]
fn every_algorithm_agrees_with_a_plain_search() {
    for (maze, order) in random_mazes(3000) {
        let distances = distances(&maze);
        let shortest = maze.exits.iter().filter_map(|exit| distances.get(exit)).min();
        for algorithm in Algorithm::ALL {
            let solution = solve(&mut MazeProblem::new(&maze, order), algorithm);
            let case = format!("{algorithm:?} {order:?}\n{}", formats::to_ron(&maze));
            let Some(route) = solution.route else {
                assert!(shortest.is_none() || algorithm == Algorithm::WallFollower, "{case}");
                if !matches!(algorithm, Algorithm::WallFollower | Algorithm::Bidirectional) {
                    assert_eq!(solution.visited, distances.len(), "{case}");
                }
                continue;
            };
            assert_eq!(route[0], maze.start, "{case}");
            assert!(maze.exits.contains(route.last().unwrap()), "{case}");
            assert!(route.iter().all(|&cell| maze.is_open(cell)) && route.iter().all_unique());
            assert!(route.iter().tuple_windows().all(|(a, &b)| a.distance(b) == 1), "{case}");
            if matches!(algorithm, Algorithm::Bfs | Algorithm::AStar | Algorithm::Bidirectional) {
                assert_eq!(Some(&(route.len() - 1)), shortest, "{case}");
            }
        }
    }
}

#[test]
fn exhausting_an_open_room_of_four_reaches_depth_four() {
    let solution = solved(&maze("S.#E\n..#."), Algorithm::Dfs);
    assert_eq!(solution, Solution { route: None, visited: 4, max_depth: 4 });
}

#[test]
fn a_corridor_of_half_a_million_cells_needs_no_recursion() {
    let side = 1001;
    let turn = |row: u16| if row % 4 == 1 { side as u16 - 1 } else { 0 };
    let walls = Grid::from_fn(side, side, |it| it.row % 2 == 1 && it.col != turn(it.row));
    let maze = Maze::untitled(walls, Cell::new(0, 0), vec![Cell::new(side - 1, side - 1)]);
    let (mut timeline, _) = Recording::new(&maze, Algorithm::Dfs, Direction::ALL).finish();
    timeline.seek(usize::MAX);
    assert_eq!(timeline.depth(), 501 * 1001 + 500);
    assert_eq!(timeline.held(0, 1)[0].cell, maze.exits[0]);
    assert_eq!(timeline.held(timeline.depth() - 1, 5)[0].cell, maze.start);
}

fn snapshot(timeline: &Timeline) -> impl PartialEq + std::fmt::Debug + use<> {
    let counts = (timeline.position(), timeline.depth(), timeline.peak(), timeline.visited());
    (timeline.tiles().clone(), timeline.held(0, usize::MAX), timeline.step(), counts)
}

fn assert_any_jump_equals_playing(timeline: &mut Timeline) {
    let play = |position| {
        timeline.seek(position);
        (position, snapshot(timeline))
    };
    let mut moments: Vec<_> = (0..200).map(play).collect();
    moments.shuffle(&mut rand_pcg::Pcg32::seed_from_u64(0));
    for (position, moment) in moments {
        timeline.seek(position);
        assert_eq!(snapshot(timeline), moment);
    }
}

#[test]
fn a_timeline_shows_the_search_that_ran() {
    for ((maze, order), algorithm) in
        random_mazes(120).flat_map(|it| Algorithm::ALL.map(|a| (it.clone(), a)))
    {
        let solution = solve(&mut MazeProblem::new(&maze, order), algorithm);
        let (mut timeline, route) = Recording::new(&maze, algorithm, order).finish();
        assert_eq!(route, solution.route);
        let mut depths = vec![timeline.depth() as u32];
        while !timeline.is_at_end() {
            let next_to_leave = timeline.held(0, 1).first().map(|entry| entry.cell);
            timeline.seek(timeline.position() + 1);
            let step = timeline.step().unwrap();
            assert!(step.act != Act::Pop || Some(step.cell) == next_to_leave, "{algorithm:?}");
            depths.push(timeline.depth() as u32);
        }
        assert_eq!(timeline.depths(10_000), depths);
        assert_eq!((timeline.visited(), timeline.peak()), (solution.visited, solution.max_depth));
        assert_eq!(timeline.count(Mark::Route), route.map_or(0, |route| route.len()));
        assert_any_jump_equals_playing(&mut timeline);
    }
}

#[test]
fn the_priority_queue_is_listed_in_order() {
    for (maze, order) in random_mazes(100) {
        let (mut timeline, _) = Recording::new(&maze, Algorithm::AStar, order).finish();
        timeline.seek(timeline.last_position() / 2);
        let target = Target::around(&maze.exits);
        let held = timeline.held(0, usize::MAX);
        assert!(held.iter().map(|it| it.cost + target.distance(it.cell)).is_sorted());
        let sample = timeline.held_sample().collect_vec();
        assert!(8 * sample.len() >= held.len());
        assert!(sample.iter().all(|&cell| timeline.place_of(cell).is_some()));
        for (place, entry) in held.iter().enumerate() {
            assert_eq!(timeline.place_of(entry.cell), Some(place));
        }
    }
}

#[test]
fn the_next_dead_end_is_where_the_stack_starts_to_unwind() {
    let (mut timeline, _) =
        Recording::new(&Maze::textbook(), Algorithm::Dfs, Direction::ALL).finish();
    let mut cells = Vec::new();
    while let Some(position) = timeline.next_dead_end() {
        timeline.seek(position);
        cells.push(timeline.step().unwrap().cell.to_string());
    }
    assert_eq!(cells, ["(3,8)", "(2,7)", "(4,5)", "(4,3)"]);
}

#[test]
fn a_walk_pops_what_it_retraces_and_the_loops_it_closes() {
    use Direction::{Down, Left, Right, Up};
    let maze = maze("S..\n..E");
    let mut walk = Walk::new(&maze);
    assert!(!walk.go(&maze, Up));
    let mut depth_after = |direction| {
        assert!(walk.go(&maze, direction));
        walk.timeline().depth()
    };
    let depths = [Right, Left, Right, Down, Left, Up, Right, Right, Down].map(&mut depth_after);
    assert_eq!(depths, [2, 1, 2, 3, 4, 1, 2, 3, 4]);
    assert_eq!((walk.moves(), walk.route().unwrap().len()), (9, 4));
}

#[test]
fn generated_mazes_are_trees_that_the_wall_follower_solves() {
    for recipe in recipes() {
        let maze = generate(recipe).unwrap();
        assert_eq!((maze.walls.width(), maze.walls.height()), (recipe.width, recipe.height));
        let rooms = ((recipe.width - 1) / 2) * ((recipe.height - 1) / 2);
        assert_eq!(maze.walls.cells_where(|wall| !wall).count(), 2 * rooms - 1, "{recipe:?}");
        assert_eq!(distances(&maze).len(), 2 * rooms - 1, "{recipe:?}");
        let only_route = solved(&maze, Algorithm::Bfs).route;
        assert_eq!(solved(&maze, Algorithm::WallFollower).route, only_route);
    }
}

#[test]
fn loops_open_dead_ends() {
    for generator in Generator::ALL {
        let dead_ends = |loops| {
            let maze =
                generate(Recipe { generator, width: 41, height: 41, loops, seed: 3 }).unwrap();
            let ways =
                |cell: Cell| cell.neighbours().iter().filter(|&&it| maze.is_open(it)).count();
            maze.walls.cells_where(|wall| !wall).filter(|&cell| ways(cell) == 1).count()
        };
        assert!(dead_ends(0) > dead_ends(1) && dead_ends(50) <= dead_ends(0) / 2);
        assert_eq!(dead_ends(100), 0);
    }
}

#[test]
fn the_film_of_a_generator_ends_on_its_maze() {
    for recipe in recipes().filter(|recipe| recipe.seed == 0) {
        let recipe = Recipe { loops: 30, ..recipe };
        let (maze, film) = Generation::new(recipe, true).unwrap().finish();
        assert_eq!(maze, generate(recipe).unwrap());
        let mut film = film.unwrap();
        assert_any_jump_equals_playing(&mut film);
        film.seek(usize::MAX);
        assert_eq!(film.tiles().map(|tile| tile.mark() == Mark::Wall), maze.walls);
        assert_eq!((film.depth(), film.visited()), (0, 0));
    }
}

#[test]
fn wilson_draws_every_maze_of_a_small_grid() {
    let recipe =
        |seed| Recipe { generator: Generator::Wilson, width: 7, height: 7, loops: 0, seed };
    let mazes: HashSet<_> = (0..3000).map(|seed| generate(recipe(seed)).unwrap().walls).collect();
    assert_eq!(mazes.len(), 192, "a 3x3 grid has 192 spanning trees");
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let of_width = |width| generate(Recipe { width, ..recipes().next().unwrap() }).err();
    assert_eq!(
        [4, 4097, 4098].map(of_width),
        [Some(BadSize::TooSmall), None, Some(BadSize::TooLarge)]
    );
}

#[test]
fn undo_takes_a_drawing_back_a_stroke_at_a_time() {
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    for (mut maze, _) in random_mazes(200) {
        let (mut sketch, mut history) = (Sketch::default(), vec![maze.clone()]);
        for _ in 0..20 {
            let cell = Cell::new(random.random_range(0..14), random.random_range(0..14));
            match random.random_range(0..4) {
                0 => sketch.move_start(&mut maze, cell),
                1 => sketch.move_exit(&mut maze, 0, cell),
                kind => sketch.set_wall(&mut maze, cell, kind == 2),
            }
            sketch.end_stroke();
            assert!(maze.exits.iter().chain([&maze.start]).all(|&cell| maze.is_open(cell)));
            history.push(maze.clone());
        }
        sketch.clear(&mut maze);
        history.push(maze.clone());
        history.dedup();
        for earlier in history.iter().rev().skip(1) {
            sketch.undo(&mut maze);
            assert_eq!(&maze, earlier);
        }
        assert!(!sketch.can_undo());
        history.iter().for_each(|_| sketch.redo(&mut maze));
        assert_eq!(Some(&maze), history.last());
    }
}
