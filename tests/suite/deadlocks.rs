//! Each deadlock rule names its reason and the boxes at fault.

use pushpop::{
    grid::{Cell, Direction},
    sokoban::{
        Board, Position,
        deadlock::{Detector, Reason},
    },
};

fn verdict(rows: &[&str]) -> Option<(Reason, Vec<(u16, u16)>)> {
    let board: Board = rows.join("\n").parse().unwrap();
    let deadlock = Detector::new(&board).check(&Position::start(&board))?;
    assert!(deadlock.explanation().ends_with('.'));
    Some((deadlock.reason, deadlock.boxes.into_iter().map(Into::into).collect()))
}

#[test]
fn a_box_along_a_wall_with_no_goal_is_on_a_dead_square() {
    let rows = ["######", "# $  #", "#@ . #", "#    #", "######"];
    assert_eq!(verdict(&rows), Some((Reason::DeadSquare, vec![(1, 2)])));
    let detector = Detector::new(&rows.join("\n").parse().unwrap());
    let live = [Cell::new(2, 2), Cell::new(2, 3)];
    assert_eq!(detector.dead_squares().set_cells().count(), 12 - live.len());
    assert!(!live.iter().any(|&cell| detector.dead_squares()[cell]));
}

#[test]
fn a_square_of_boxes_is_frozen_and_others_are_not_blamed() {
    let rows = ["#########", "#*   ...#", "#  $$   #", "#  $*  @#", "#       #", "#########"];
    assert_eq!(verdict(&rows), Some((Reason::Frozen, vec![(2, 3), (2, 4), (3, 3), (3, 4)])));
}

#[test]
fn two_boxes_cannot_share_the_one_goal_along_a_wall() {
    let rows = ["#########", "# $ . $ #", "#       #", "# @ .   #", "#########"];
    assert_eq!(verdict(&rows), Some((Reason::NoMatching, vec![(1, 2), (1, 6)])));
}

#[test]
fn a_closed_diagonal_is_found() {
    let rows = [
        "##########",
        "#        #",
        "#  #$    #",
        "#  $ $   #",
        "#   $ $  #",
        "#    $#  #",
        "#@...... #",
        "##########",
    ];
    assert_eq!(verdict(&rows).map(|(reason, _)| reason), Some(Reason::ClosedDiagonal));
}

#[test]
fn a_corral_that_cannot_be_opened_is_found() {
    let rows = ["########", "#  $ . #", "#  $ . #", "###  @ #", "########"];
    assert_eq!(verdict(&rows), Some((Reason::Corral, vec![(1, 3), (2, 3)])));
}

#[test]
fn a_box_at_home_can_block_the_way_for_good() {
    let rows = ["#########", "#.** $ @#", "#####   #", "#########"];
    assert_eq!(verdict(&rows), Some((Reason::Blocked, vec![(1, 2), (1, 3)])));
}

#[test]
fn a_large_block_of_boxes_on_goals_raises_no_alarm() {
    let mut rows = vec![format!("#{}#", " ".repeat(198)); 200];
    (rows[0], rows[199]) = ("#".repeat(200), "#".repeat(200));
    rows[50..60].iter_mut().for_each(|row| row.replace_range(50..60, &"*".repeat(10)));
    rows[55].replace_range(46..50, "@$ .");
    let board: Board = rows.join("\n").parse().unwrap();
    let (detector, mut position) = (Detector::new(&board), Position::start(&board));
    for _ in 0..2 {
        position.step(&board, Direction::Right).unwrap();
        assert_eq!(detector.check(&position), None);
    }
}
