//! The keeper at work behind the title and beside the main menu.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    game::{
        Phase,
        board::{self, Warehouse},
        motion::Motion,
    },
    sokoban::{Board, Move, Position},
};

/// A board and the moves that solve it. Neither is in the campaign, so nothing is given away.
#[derive(Clone, Copy)]
pub struct Act {
    board: &'static str,
    moves: &'static str,
}

pub const WIDE: Act = Act {
    board: "
 ###########
##    #    ##
# $   .  $  #
#  @ $ .  . #
##    #    ##
 ###########",
    moves: "lluRRRRldRRRurRurDldL",
};

pub const SQUARE: Act = Act {
    board: "
 ######
##    ##
#  $ . #
# @#   #
# $  # #
#  .$. #
##    ##
 ######",
    moves: "DrdRullldRuuuRR",
};

/// After this many performances the keeper rests, and the game can stop drawing.
const PERFORMANCES: u32 = 3;
const REST_SECONDS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, perform.in_set(Phase::Rules));
}

#[derive(Component)]
struct Performance {
    board: Arc<Board>,
    moves: &'static str,
    position: Position,
    done: usize,
    rest: f32,
    given: u32,
}

pub fn stage(act: Act) -> impl Bundle {
    let board: Arc<Board> = Arc::new(act.board.parse().expect("the act's board is valid"));
    let position = Position::start(&board);
    let mut warehouse = Warehouse::new(Arc::clone(&board), &position);
    warehouse.pace = 0.45;
    (
        board::view(),
        warehouse,
        Performance { board, moves: act.moves, position, done: 0, rest: 0.8, given: 0 },
    )
}

fn perform(
    mut stages: Query<(&mut Performance, &mut Warehouse)>,
    mut motion: ResMut<Motion>,
    time: Res<Time>,
) {
    for (performance, mut warehouse) in &mut stages {
        let show = performance.into_inner();
        show.rest -= time.delta_secs();
        if show.rest > 0.0
            || show.given == PERFORMANCES
            || motion.is_reduced()
            || !warehouse.is_still()
        {
            continue;
        }
        motion.wake();
        let direction = show.moves.chars().nth(show.done).and_then(Move::direction_of);
        if let Some(step) =
            direction.and_then(|direction| show.position.step(&show.board, direction))
        {
            warehouse.make(step);
            show.done += 1;
            if show.position.is_won(&show.board) {
                warehouse.cheer();
                (show.rest, show.given) = (REST_SECONDS, show.given + 1);
            }
        } else {
            (show.position, show.done, show.rest) = (Position::start(&show.board), 0, 1.0);
            warehouse.jump(&show.position);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_act_ends_with_its_level_won() {
        for act in [WIDE, SQUARE] {
            let board: Board = act.board.parse().unwrap();
            let directions = act.moves.chars().map(|letter| Move::direction_of(letter).unwrap());
            assert_eq!(
                Position::start(&board).verify(&board, directions).unwrap().to_string(),
                act.moves
            );
        }
    }
}
