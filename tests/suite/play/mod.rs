//! The game, through its real input systems.

mod browser;
mod hints;
mod keys;
mod menus;
mod pointer;
mod saving;

use bevy::prelude::*;
use pushpop::game::{board::Viewport, play::PlayView};

use crate::harness::Game;

/// Won by `rRRllDDldRRR`.
const ROOM: &str = "
########
#      #
#@ $ . #
# $    #
#      #
#    . #
########";

/// Won by `rRR`.
const CORRIDOR: &str = "
########
#@ $ . #
########";

fn viewport(game: &mut Game) -> Viewport {
    let mut views = game.world().query_filtered::<&Viewport, With<PlayView>>();
    views.single(game.app.world()).unwrap().clone()
}

/// An open room of this many cells a side, with the keeper and one box at its top left.
fn hall(side: usize) -> String {
    let floor = |start: &str| format!("#{start:<side$}#\n");
    let wall = "#".repeat(side + 2) + "\n";
    wall.clone() + &floor("") + &floor("@ $ .") + &floor("").repeat(side - 2) + &wall
}
