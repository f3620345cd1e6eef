//! The solver as its callers see it: slices, limits, events and overlays.
//! Its verdicts are compared with brute force in `src/sokoban/solver/tests`.

use std::{collections::HashSet, time::Duration};

use pushpop::{
    grid::Cell,
    search::{Budget, Limit},
    sokoban::{
        Board, Position,
        solver::{self, EventKind, Insight, Options, Outcome, Side, Solver, Strategy},
    },
};

/// Too much for the A* that the full solver begins with.
pub const DEPOT: &str = "
###################
#     #    ########
# $ $   $$ ##  ...#
#  $ ## $      ...#
## $ $   $ ##  ...#
#@   #  #  ########
###################";

const SMALL: &str = "
#######
#.  # #
# $$  #
#. @  #
#######";

/// Too many boxes and too much room for a search for the fewest moves.
pub const HALL: &str = "
#################
#@              #
# $ $ $ $ $ $ $ #
#               #
#  $ $ $ $ $ $  #
#               #
####  ......  ###
####  .......  ##
#################";

fn solver_of(text: &str, options: Options) -> (Board, Solver) {
    let board: Board = text.parse().unwrap();
    let solver = Solver::new(&board, &Position::start(&board), options);
    (board, solver)
}

fn solved(board: &Board, options: Options, threads: usize) -> String {
    let (start, budget) = (Position::start(board), Budget::of(Duration::MAX));
    let Ok(Outcome::Solved(moves)) = solver::solve(board, &start, options, &budget, threads) else {
        panic!("not solved:\n{board}");
    };
    assert_eq!(start.verify(board, moves.directions()), Ok(moves.clone()));
    moves.to_string()
}

#[test]
fn one_thread_repeats_and_more_threads_agree() {
    let board = DEPOT.parse().unwrap();
    assert_eq!(solved(&board, Options::default(), 1), solved(&board, Options::default(), 1));
    solved(&board, Options::default(), 4);
    solved(&board, Options { goal_macro: false, corrals: false, ..Options::default() }, 2);
}

#[test]
fn a_limit_is_no_verdict_and_the_search_can_go_on() {
    let (_, mut solver) = solver_of(DEPOT, Options::default());
    assert_eq!(solver.run(&Budget::of(Duration::ZERO), 1), Err(Limit::Time));
    let cancelled = Budget::default();
    cancelled.cancel.store(true, std::sync::atomic::Ordering::Relaxed);
    assert_eq!(solver.run(&cancelled, 2), Err(Limit::Cancelled));
    assert!(matches!(solver.run(&Budget::of(Duration::MAX), 1), Ok(Outcome::Solved(_))));

    let (_, mut solver) = solver_of(HALL, Options::of(Strategy::FewestMoves));
    let small = Budget { memory: 1 << 20, ..Budget::of(Duration::MAX) };
    assert_eq!(solver.run(&small, 1), Err(Limit::Memory));
}

#[test]
fn events_agree_with_the_counters_and_form_a_tree() {
    for (text, strategy) in [
        (SMALL, Strategy::DepthFirst),
        (SMALL, Strategy::BreadthFirst),
        (SMALL, Strategy::FewestMoves),
        (DEPOT, Strategy::Full),
    ] {
        let (_, mut solver) = solver_of(text, Options::of(strategy));
        solver.watch(usize::MAX);
        while solver.advance().is_none() {}
        let (events, progress) = (solver.take_events(), solver.progress());
        let (mut known, mut cuts) = (HashSet::new(), [0; 7]);
        for event in &events {
            assert!(event.parent.is_none_or(|parent| known.contains(&(event.lane, parent))));
            match &event.kind {
                EventKind::Reached => _ = known.insert((event.lane, event.node.unwrap())),
                EventKind::Cut(deadlock) => cuts[deadlock.reason as usize] += 1,
                _ => assert!(known.contains(&(event.lane, event.node.unwrap()))),
            }
        }
        let reached = events.iter().filter(|event| event.kind == EventKind::Reached).count();
        assert_eq!((reached as u64, cuts), (progress.positions, progress.cuts), "{strategy:?}");
        assert!(reached > 2 && progress.winner.is_some());
        let backward = progress.lanes.iter().any(|lane| lane.side == Side::Backward);
        assert_eq!(backward, strategy == Strategy::Full);
    }
}

#[test]
fn watching_is_bounded_and_changes_nothing() {
    let [(_, mut watched), (_, mut alone)] = [(); 2].map(|()| solver_of(DEPOT, Options::default()));
    watched.watch(10);
    let finish = |solver: &mut Solver| solver.run(&Budget::of(Duration::MAX), 1);
    assert_eq!(finish(&mut watched), finish(&mut alone));
    assert_eq!((watched.take_events().len(), alone.take_events().len()), (10, 0));
    assert!(watched.progress().missed_events > 0);
}

#[test]
fn insight_shows_the_break_point_the_order_and_the_matching() {
    let board: Board = DEPOT.parse().unwrap();
    let start = Position::start(&board);
    let insight = Insight::new(&board, &start);
    assert_eq!(insight.break_point, Some(Cell::new(3, 12)));
    assert_eq!((insight.goal_order.len(), insight.goal_order[0].col), (9, 17));
    assert_eq!(insight.distances[Cell::new(3, 12)], Some(3));
    assert_eq!(insight.distances[Cell::new(1, 1)], None);
    let (boxes, goals): (HashSet<_>, HashSet<_>) = insight.matching(&start).into_iter().unzip();
    assert_eq!((boxes, goals), (board.boxes().collect(), board.goals().collect()));

    let board: Board = SMALL.parse().unwrap();
    assert_eq!(Insight::new(&board, &Position::start(&board)).break_point, None);
}

/// An empty hall with a box two pushes from its goal on every tenth row and column, up to `boxes`.
pub fn open_hall(width: usize, height: usize, boxes: usize) -> Board {
    let mut rows = vec![format!("#{}#", " ".repeat(width - 2)); height];
    (rows[0], rows[height - 1]) = ("#".repeat(width), "#".repeat(width));
    rows[1].replace_range(1..2, "@");
    let places = (2..height - 2)
        .step_by(10)
        .flat_map(|row| (2..width - 4).step_by(10).map(move |col| (row, col)));
    places.rev().take(boxes).for_each(|(row, col)| rows[row].replace_range(col..col + 3, "$ ."));
    rows.join("\n").parse().unwrap()
}

#[test]
fn boards_of_every_size_are_solved() {
    for (width, height) in [(12, 9), (17, 16), (23, 22), (50, 50), (100, 6), (64, 64), (256, 256)] {
        let board = open_hall(width, height, 9);
        for strategy in [Strategy::Full, Strategy::FewestPushes] {
            let pushes =
                solved(&board, Options::of(strategy), 1).matches(char::is_uppercase).count();
            assert_eq!(pushes, 2 * board.boxes().count(), "{width}x{height}");
        }
    }
}
