//! History and routes against plain replays and brute force, on seeded random rooms.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, HashSet},
    sync::Arc,
};

use pushpop::{
    grid::{Cell, Direction, Grid},
    sokoban::{Board, History, Position, Square, route::BoxRoutes},
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

fn random_room(rng: &mut Pcg32) -> Board {
    loop {
        let mut squares = Grid::from_fn(10, 8, |cell| {
            let on_edge = cell.row % 7 == 0 || cell.col % 9 == 0;
            if on_edge || rng.random_bool(0.2) { Square::WALL } else { Square::FLOOR }
        });
        for square in [Square::BOX, Square::BOX, Square::GOAL, Square::GOAL, Square::KEEPER] {
            squares[Cell::new(rng.random_range(1..7), rng.random_range(1..9))] = square;
        }
        if let Ok(board) = Board::new(squares, None) {
            return board;
        }
    }
}

#[test]
fn every_action_can_be_undone_and_the_position_is_always_that_of_the_moves_made() {
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..100 {
        let board = Arc::new(random_room(&mut rng));
        let mut history = History::new(Arc::clone(&board));
        for _ in 0..200 {
            let before = history.position().clone();
            match rng.random_range(0..12) {
                0 => _ = history.undo(),
                1 => _ = history.undo_push(),
                2 => _ = history.redo_push(),
                3 => history.seek(rng.random_range(0..20)),
                action => {
                    let change = if action == 4 {
                        history.restart()
                    } else {
                        history.step(Direction::ALL[action % 4])
                    };
                    let after = history.position().clone();
                    if change.is_some() {
                        history.undo();
                        assert_eq!(*history.position(), before);
                        history.redo();
                    }
                    assert_eq!(*history.position(), after);
                }
            }
            let mut replayed = Position::start(&board);
            replayed.replay(&board, history.made().iter().map(|step| step.direction)).unwrap();
            assert_eq!(*history.position(), replayed);
        }
        let restored = History::restore(board, history.attempts().into(), history.place()).unwrap();
        assert_eq!(restored.position(), history.position());
    }
}

#[test]
fn a_bad_sequence_names_its_first_bad_move_and_changes_nothing() {
    let mut history = History::new(Arc::new("######\n#@$ .#\n######".parse().unwrap()));
    let bad = history.play(&[Direction::Right; 4]).unwrap_err();
    assert_eq!(bad.to_string(), "move 3 (right) is blocked: the box cannot move that way");
    assert!(!history.can_undo());
}

/// The fewest pushes, then moves, that take the box to each cell.
fn cheapest_routes(
    board: &Board,
    position: &Position,
    origin: Cell,
) -> HashMap<Cell, (usize, usize)> {
    let open = |cell| cell == origin || position.is_free(board, cell);
    let (mut best, mut done) = (HashMap::new(), HashSet::new());
    let mut queue = BinaryHeap::from([Reverse((0, 0, position.keeper(), origin))]);
    while let Some(Reverse((pushes, moves, keeper, pushed))) = queue.pop() {
        if done.insert((keeper, pushed)) {
            best.entry(pushed).or_insert((pushes, moves));
            for way in Direction::ALL.into_iter().filter(|&way| open(keeper.step(way))) {
                if keeper.step(way) != pushed {
                    queue.push(Reverse((pushes, moves + 1, keeper.step(way), pushed)));
                } else if open(pushed.step(way)) {
                    queue.push(Reverse((pushes + 1, moves + 1, pushed, pushed.step(way))));
                }
            }
        }
    }
    best.remove(&origin);
    best
}

#[test]
fn box_routes_reach_what_brute_force_does_in_as_few_pushes_and_then_moves() {
    let mut rng = Pcg32::seed_from_u64(2);
    let mut checked = 0;
    for _ in 0..300 {
        let board = random_room(&mut rng);
        let start = Position::start(&board);
        for origin in board.boxes() {
            let routes = BoxRoutes::new(&board, &start, origin);
            let costs = routes.destinations().map(|target| {
                let mut position = start.clone();
                let moves = position.replay(&board, routes.steps_to(target).unwrap()).unwrap();
                assert!(position.has_box(target) && !position.has_box(origin));
                checked += 1;
                (target, (moves.pushes(), moves.len()))
            });
            assert_eq!(
                costs.collect::<HashMap<_, _>>(),
                cheapest_routes(&board, &start, origin),
                "{origin}\n{board}"
            );
        }
    }
    assert!(checked > 2000);
}

/// The solver lab does this when it jumps into a solution and then steps back.
#[test]
fn a_push_can_be_taken_back_from_a_placed_position() {
    let board: Board = "######\n#@$ .#\n######".parse().unwrap();
    let mut played = Position::start(&board);
    let push = played.step(&board, Direction::Right).unwrap();
    let mut placed = Position::placed(&board, played.keeper(), played.boxes());
    placed.undo(&board, push);
    assert_eq!(placed, Position::start(&board));
}
