//! What tells one lane of the full solver from another.

use super::features::{Feature, Weights};
use crate::sokoban::bitboard::Side;

/// What a lane counts as progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Boxes on their targets, in any order.
    Targets,
    /// The steps of a packing plan.
    Plan,
    /// The same, with no box entering the room behind the break point except to take its step.
    GoalMacro,
    /// Boxes far from where they began, so that the other side has an easy position to aim for.
    Away,
    /// The best position of the lane with this index in the recipes, which comes the other way.
    Halfway(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub name: &'static str,
    pub side: Side,
    pub aim: Aim,
    /// Whether a move takes a box any distance, or one step.
    pub macro_moves: bool,
    pub weights: Weights,
    /// The features that name a cell of the frontier.
    pub cell: &'static [Feature],
    /// For each of these, the best move that improves it is free.
    pub advisors: &'static [Feature],
    /// Whether a move is free if it makes a pair of box spots that is new to its cell.
    pub novelty: bool,
    pub carry: bool,
    pub own_cell: bool,
    pub share: u64,
    pub x: [u64; 4],
}
