//! What the solver lab records agrees with the search that it came from.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use pushpop::{
    grid::Cell,
    search::Budget,
    sokoban::{
        Board, Collection, Level, Position, formats,
        solver::{EventKind, Options, Solver, Strategy},
        study::{
            Act, Diagram, Ending, Experiment, Fate, Figures, Recording, Stride, Survey,
            Walkthrough, to_csv,
        },
    },
};

const STRATEGIES: [Strategy; 4] =
    [Strategy::DepthFirst, Strategy::BreadthFirst, Strategy::FewestPushes, Strategy::Full];

pub const SMALL: &str = "\
#######
#     #
# $$  #
#  # .#
#@   .#
#######";

/// It takes a search to see that it cannot be won.
pub const LOST: &str = "\
#######
#    ##
#  $..#
# $ # #
#@#   #
#######";

/// Breadth-first search would need many millions of positions.
pub const ROOMY: &str = "\
############
#          #
# $ $ $    #
#  $ $ $   #
#        ..#
#        ..#
#@       ..#
############";

/// The campaign's last level, which keeps every strategy busy for a while.
fn hard() -> String {
    let pack = formats::read(include_bytes!("../../levels/6-night-freight.ron")).unwrap();
    pack.levels().last().unwrap().board.to_string()
}

fn forever() -> Budget {
    Budget::of(Duration::MAX)
}

struct Watched {
    board: Board,
    experiment: Experiment,
    recording: Recording,
}

impl Watched {
    fn new(rows: &str, strategy: Strategy, room: usize) -> Self {
        let board: Board = rows.parse().unwrap();
        let start = Position::start(&board);
        let experiment = Experiment::with_room(&board, &start, Options::of(strategy), room);
        Self { recording: Recording::new(&board, &start), board, experiment }
    }

    fn advance(&mut self, budget: &Budget) -> Option<Ending> {
        let ending = self.experiment.advance(budget);
        self.experiment.take_batches().into_iter().for_each(|batch| self.recording.add(batch));
        ending
    }

    fn finish(&mut self, budget: &Budget) -> Ending {
        std::iter::repeat_with(|| self.advance(budget)).flatten().next().unwrap()
    }

    fn last(&self) -> usize {
        self.recording.steps().len() - 1
    }

    fn assert_every_edge_moves_one_box(&self) {
        let nodes = self.recording.nodes();
        for node in nodes.iter().filter(|node| node.parent.is_some()) {
            let (parent, haul) = (&nodes[node.parent.unwrap()], node.haul.unwrap());
            let mut boxes = parent.boxes.clone();
            assert_eq!(std::mem::replace(&mut boxes[haul.number - 1], haul.to), haul.from);
            assert_eq!((&node.boxes, node.lane), (&boxes, parent.lane));
            assert_eq!(node.depth, parent.depth.map(|depth| depth + 1));
            assert!(self.board.is_floor(haul.to) && !parent.boxes.contains(&haul.to));
        }
    }
}

fn counters(Figures { progress, .. }: Figures) -> impl PartialEq + std::fmt::Debug {
    let lanes = progress.lanes.into_iter().map(|lane| (lane.positions, lane.best_home, lane.best));
    (progress.positions, progress.cuts, progress.repeats, progress.best_home, Vec::from_iter(lanes))
}

#[test]
fn the_counters_at_the_last_step_are_the_solvers_own() {
    for (rows, strategy) in [SMALL, LOST].into_iter().flat_map(|it| STRATEGIES.map(|s| (it, s))) {
        let mut watched = Watched::new(rows, strategy, 100_000);
        assert_eq!(watched.finish(&forever()).moves().is_some(), rows == SMALL);
        let own = watched.experiment.figures();
        let nodes = watched.recording.nodes();
        let count = |wanted: fn(Fate) -> bool| {
            nodes.iter().filter(|node| wanted(node.fate(watched.last()))).count() as u64
        };
        assert_eq!(count(|fate| fate == Fate::Repeated), own.progress.repeats);
        assert_eq!(
            count(|fate| matches!(fate, Fate::Cut(_))),
            own.progress.cuts.iter().sum::<u64>()
        );
        let reached = watched.recording.steps().iter().filter(|step| step.act == Act::Reached);
        assert_eq!(reached.count() as u64, own.progress.positions);
        assert_eq!(counters(watched.recording.figures_at(watched.last())), counters(own));
        watched.assert_every_edge_moves_one_box();
    }
}

#[test]
fn the_counters_agree_after_every_slice_of_a_long_opening() {
    for strategy in STRATEGIES {
        let mut watched = Watched::new(&hard(), strategy, 48_000);
        let mut compared = 0;
        while compared < 14 && watched.advance(&forever()).is_none() {
            let own = watched.experiment.figures();
            if own.progress.missed_events > 0 {
                break;
            }
            assert_eq!(counters(watched.recording.figures_at(watched.last())), counters(own));
            compared += 1;
        }
        assert!(compared > 3, "{strategy:?}");
        watched.assert_every_edge_moves_one_box();
    }
}

#[test]
fn each_step_shows_the_position_and_the_stack_that_a_second_search_has() {
    let mut watched = Watched::new(LOST, Strategy::DepthFirst, 100_000);
    watched.finish(&forever());
    let (board, recording) = (&watched.board, &watched.recording);
    let mut solver = Solver::new(board, &Position::start(board), Options::of(Strategy::DepthFirst));
    solver.watch(usize::MAX);
    solver.run(&forever(), 1).unwrap();
    let events = solver.take_events();
    assert_eq!(events.len(), recording.steps().len());
    assert!(events.iter().any(|event| event.kind == EventKind::BackedUp));

    let boxes_of = |node: usize| BTreeSet::from_iter(recording.nodes()[node].boxes.clone());
    let mut stack: Vec<BTreeSet<Cell>> = Vec::new();
    for (event, &step) in events.into_iter().zip(recording.steps()) {
        let boxes = BTreeSet::from_iter(event.placement.boxes);
        assert_eq!(boxes_of(step.node), boxes);
        match event.kind {
            EventKind::Reached => stack.push(boxes),
            EventKind::BackedUp => drop(stack.pop()),
            EventKind::Cut(why) => assert_eq!(recording.nodes()[step.node].deadlock, Some(why)),
            _ => {}
        }
        let shown = recording.top_after(step).into_iter().flat_map(|top| recording.ancestry(top));
        assert!(shown.map(boxes_of).eq(stack.iter().rev().cloned()));
    }
}

#[test]
fn a_long_search_is_sampled_with_real_branches_and_stays_within_its_room() {
    for strategy in STRATEGIES {
        let (room, mut watched) = (1000, Watched::new(&hard(), strategy, 1000));
        while watched.recording.samples_after(0) == 0 {
            assert_eq!(watched.advance(&forever()), None);
        }
        let recording = &watched.recording;
        assert!(recording.is_sampled(watched.last()) && !recording.is_sampled(0));
        assert!(recording.nodes().len() <= room && recording.steps().len() <= room);
        let at_end = recording.figures_at(watched.last());
        assert!(at_end.progress.missed_events > 0);
        let newest = recording.steps()[watched.last()].node;
        let oldest = recording.ancestry(newest).last().unwrap();
        assert_eq!(recording.nodes()[oldest].depth, Some(0), "{strategy:?}");
        assert!(at_end.progress.positions <= watched.experiment.figures().progress.positions);
        watched.assert_every_edge_moves_one_box();
    }
}

#[test]
fn once_its_room_is_used_a_recording_grows_no_more() {
    let mut watched = Watched::new(ROOMY, Strategy::BreadthFirst, 240);
    while watched.experiment.figures().progress.positions < 2000 {
        watched.advance(&forever());
    }
    assert_eq!(watched.recording.steps().len(), 60);
}

#[test]
fn watching_changes_no_result() {
    for strategy in STRATEGIES {
        let mut watched = Watched::new(SMALL, strategy, 200);
        let ending = watched.finish(&forever());
        let board = &watched.board;
        let mut solver = Solver::new(board, &Position::start(board), Options::of(strategy));
        let unwatched = solver.run(&forever(), 1).unwrap();
        assert_eq!(
            unwatched,
            pushpop::sokoban::solver::Outcome::Solved(ending.moves().unwrap().clone())
        );
        assert_eq!(solver.progress().positions, watched.experiment.figures().progress.positions);
    }
}

#[test]
fn each_limit_has_its_own_ending_and_a_larger_budget_goes_on() {
    let mut watched = Watched::new(SMALL, Strategy::BreadthFirst, 1000);
    assert_eq!(watched.finish(&Budget::of(Duration::from_nanos(1))), Ending::OutOfTime);
    assert_eq!(watched.finish(&Budget { memory: 1, ..forever() }), Ending::OutOfMemory);
    let cancelled = forever();
    cancelled.cancel.store(true, std::sync::atomic::Ordering::Relaxed);
    assert_eq!(watched.finish(&cancelled), Ending::Stopped);
    assert!(watched.finish(&forever()).moves().is_some());
}

#[test]
fn a_diagram_holds_a_small_tree_whole_and_true_ancestors_of_a_large_one() {
    for strategy in STRATEGIES {
        let mut watched = Watched::new(&hard(), strategy, 20_000);
        while watched.recording.steps().len() < 1500 {
            assert_eq!(watched.advance(&forever()), None);
        }
        let recording = &watched.recording;
        for step in [0, 50, 270, 900, 1499] {
            let focus = recording.steps()[step].node;
            let Diagram { dots, nodes } = Diagram::of(recording, step, Some(focus));
            assert_eq!(nodes, recording.nodes_at(step).len());
            assert!(dots.len() == nodes || (nodes > Diagram::MOST_DOTS && dots.len() > 40));
            assert!(dots.len() <= Diagram::MOST_DOTS);
            let shown = BTreeSet::from_iter(dots.iter().map(|dot| dot.node));
            assert!(shown.contains(&focus));
            for dot in &dots {
                let above = recording.ancestry(dot.node).skip(1).find(|it| shown.contains(it));
                assert_eq!(dot.parent.map(|parent| dots[parent].node), above);
                assert_eq!(dot.on_path, recording.ancestry(focus).any(|it| it == dot.node));
                assert!((0.0..=1.0).contains(&dot.x) && (0.0..=1.0).contains(&dot.y));
            }
        }
    }
}

#[test]
fn a_walkthrough_goes_a_push_or_a_move_at_a_time_and_boxes_keep_their_numbers() {
    let mut watched = Watched::new(SMALL, Strategy::FewestPushes, 0);
    let moves = watched.finish(&forever()).moves().unwrap().clone();
    let (start, board) = (Position::start(&watched.board), Arc::new(watched.board));
    let by = |stride| Walkthrough::new(board.clone(), &start, moves.clone(), stride);
    assert_eq!(by(Stride::Move).last_stop(), moves.len());

    let mut walkthrough = by(Stride::Push);
    assert_eq!(walkthrough.last_stop(), moves.pushes());
    for stop in 1..=moves.pushes() {
        let before = walkthrough.boxes().to_vec();
        walkthrough.seek(stop);
        let moved = before.iter().zip(walkthrough.boxes()).map(|(&from, &to)| from.distance(to));
        assert_eq!((moved.sum::<u32>(), walkthrough.position().pushes()), (1, stop));
    }
    assert!(walkthrough.position().is_won(&board));
    walkthrough.seek(0);
    assert_eq!(walkthrough.position(), &start);
    assert!(start.boxes().eq(walkthrough.boxes().iter().copied()));
}

#[test]
fn a_survey_gives_a_table_in_which_titles_stay_text() {
    let level = |rows: &str, title: &str| Level {
        title: title.into(),
        ..Level::untitled(rows.parse().unwrap())
    };
    let collection =
        Collection::of([level("#####\n#@$.#\n#####", "=1+1"), level(LOST, "A \"b\", c")]);
    let mut survey = Survey::new(Options::default(), forever());
    let find = |entry| std::iter::repeat_with(|| survey.advance(entry)).flatten().next().unwrap();
    let findings: Vec<_> = collection.entries.iter().map(find).collect();
    let table = to_csv(&collection, &findings);
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[1].starts_with("1,\"'=1+1\",Solved,1,1,") && rows[1].ends_with(",R"), "{table}");
    assert!(rows[2].starts_with("2,\"A \"\"b\"\", c\",Unsolvable,,,"), "{table}");
}
