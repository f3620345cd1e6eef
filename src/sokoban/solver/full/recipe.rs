//! What tells one lane of the full solver from another.

use super::features::{Feature, Weights};
use crate::sokoban::bitboard::Side;

pub struct Recipe {
    pub name: &'static str,
    pub side: Side,
    pub aim: Aim,
    /// Each fresh search of the lane takes the next of these.
    pub styles: &'static [Style],
    /// Its part of the effort.
    pub share: u64,
}

/// What a lane counts as progress. Plans are for the forward side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Boxes on their targets, in any order.
    Targets,
    /// The steps of one packing plan.
    Plan,
    /// The steps of another packing plan each round, since one that suits can be hard to guess.
    Plans,
    /// A plan, with no box entering the room behind the break point except to take its step.
    GoalMacro,
    /// Boxes far from where they began, so that the other side has an easy position to aim for.
    Away,
    /// Each round, the best position of another lane that comes the other way.
    Halfway,
}

/// How a search orders its moves.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Whether a move takes a box any distance, or one step.
    pub macro_moves: bool,
    pub weights: Weights,
    /// The features that name a cell of the frontier.
    pub cell: &'static [Feature],
    /// For each of these, the best move that improves it weighs nothing.
    pub advisors: &'static [Feature],
    pub weighing: Weighing,
    /// Whether a node goes in the cell of its own features, or in that of the best on its way.
    pub setbacks_open_cells: bool,
}

/// What the moves that no advisor picks weigh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weighing {
    /// One each, added up along the way, so that the search strays from advice little by little.
    Discrepancy,
    /// Their familiarity, counted up to this many binary digits.
    Novelty(usize),
}
