//! What tells one lane of the full solver from another.

use super::features::{Feature, Weights};
use crate::sokoban::bitboard::Side;

pub struct Recipe {
    pub name: &'static str,
    pub side: Side,
    pub aim: Aim,
    pub style: Style,
    /// Its part of the effort.
    pub share: u64,
}

/// Two lanes that dig toward each other.
pub struct TunnelRecipe {
    /// The leader's first.
    pub names: [&'static str; 2],
    pub leader: Side,
    /// Each attempt begins with the next of these.
    pub loosening: &'static [Style],
    pub meeting: Style,
    /// The part of the effort for the lane whose turn it is.
    pub share: u64,
}

/// What a lane counts as progress. Plans and the atlas are for the forward side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Boxes on their targets, in any order that shuts none in.
    Targets,
    /// The steps of a packing plan.
    Plan,
    /// A plan, with no box entering the room behind the break point except to take its step.
    GoalMacro,
    /// The moves left by the atlas of the goal area, which grows wider each round.
    Atlas,
}

/// How a search orders its moves.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Whether a move takes a box any distance, or one step.
    pub macro_moves: bool,
    pub weights: Weights,
    /// Whether distance counts away from where the boxes began, rather than toward their targets.
    pub away: bool,
    /// The features that name a cell of the frontier.
    pub cell: &'static [Feature],
    /// For each of these, the best move that improves it weighs nothing.
    pub advisors: &'static [Feature],
    /// With more boxes than this to move, it tries only some of them at first.
    pub few: usize,
}
