//! The shipped chapters: every solution, every par, and the climb in difficulty.

use std::{collections::HashSet, fs, path::Path, time::Duration};

use itertools::Itertools;
use pushpop::{
    search::Budget,
    sokoban::{
        Board, Collection, Level, Position, formats,
        generator::Measures,
        solver::{self, Insight, Options, Outcome, Strategy},
    },
};

pub fn chapters() -> Vec<Collection> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("levels")).unwrap();
    let packs = folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let packs = packs.map(|path| formats::read(&fs::read(path).unwrap()).unwrap());
    // Not any pack that somebody has dropped in to try.
    packs.filter(|pack| pack.author == "Pushpop").sorted_by_key(|pack| pack.order).collect()
}

pub fn levels() -> Vec<Level> {
    chapters().iter().flat_map(Collection::levels).cloned().collect()
}

#[test]
fn six_chapters_hold_72_named_levels() {
    let (chapters, levels) = (chapters(), levels());
    assert_eq!((chapters.len(), levels.len()), (6, 72));
    assert!(chapters.iter().all(|pack| pack.warnings.is_empty() && !pack.title.is_empty()));
    assert!(levels.iter().map(|level| &level.title).all_unique());
    assert!(levels.iter().all(|level| !level.title.is_empty() && !level.text.is_empty()));
    assert!(levels.iter().filter(|level| level.board.finish().is_some()).count() >= 3);
    let splits = |level: &&Level| {
        Insight::new(&level.board, &Position::start(&level.board)).break_point.is_some()
    };
    assert!(chapters[4].levels().filter(splits).count() > 6);
}

#[test]
fn every_solution_wins_at_par_and_the_solver_proves_the_par() {
    for level in levels() {
        let (board, start) = (&level.board, Position::start(&level.board));
        let shipped = level.solutions().next().unwrap();
        let replayed = start.verify(board, shipped.directions()).unwrap();
        assert_eq!(Some(replayed.pushes() as u32), level.par, "{}", level.title);

        let (options, budget) = (Options::of(Strategy::FewestPushes), Budget::of(Duration::MAX));
        let Ok(Outcome::Solved(best)) = solver::solve(board, &start, options, &budget, 1) else {
            panic!("{} was not solved", level.title);
        };
        assert_eq!(best.pushes(), replayed.pushes(), "{}", level.title);
    }
}

/// The floor, goals and boxes under each rotation and mirroring, moved to the origin.
fn views(board: &Board) -> HashSet<Vec<(i32, i32, bool, bool)>> {
    let start = Position::start(board);
    let view = |turn: u8| {
        let cells = board.floor().set_cells().map(|cell| {
            let flipped = |at: u16, bit: u8| i32::from(at) * if turn & bit == 0 { 1 } else { -1 };
            let (row, col) = (flipped(cell.row, 1), flipped(cell.col, 2));
            let (row, col) = if turn & 4 == 0 { (row, col) } else { (col, row) };
            (row, col, board.is_goal(cell), start.has_box(cell))
        });
        let cells = cells.sorted().collect_vec();
        let (top, left, ..) = cells[0];
        cells
            .into_iter()
            .map(|(row, col, goal, full)| (row - top, col - left, goal, full))
            .collect()
    };
    (0..8).map(view).collect()
}

#[test]
fn no_level_is_another_turned_or_mirrored() {
    let (across, down) = ("#####\n#@$.#\n#####", "###\n#.#\n#$#\n#@#\n###");
    assert_eq!(views(&across.parse().unwrap()), views(&down.parse().unwrap()));
    assert!(levels().iter().flat_map(|level| views(&level.board)).all_unique());
}

#[test]
fn difficulty_rises_from_chapter_to_chapter_and_within_each() {
    let rate = |level: &Level| Measures::of(&level.board).unwrap().rating();
    let ratings = chapters().iter().map(|pack| pack.levels().map(rate).collect_vec()).collect_vec();
    let means = ratings.iter().map(|chapter| chapter.iter().sum::<u32>() / chapter.len() as u32);
    assert!(means.collect_vec().is_sorted_by(|easier, harder| easier < harder), "{ratings:?}");
    // The first chapter is in teaching order instead.
    for chapter in &ratings[1..] {
        assert!(chapter.is_sorted_by(|before, after| after + 1 >= *before), "{chapter:?}");
    }
}
