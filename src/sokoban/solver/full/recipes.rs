//! The lanes of the full solver.

use super::{
    features::{Feature::*, Weights},
    recipe::{Aim, Recipe},
};
use crate::sokoban::bitboard::Side::{Backward, Forward};

const PLAN: Recipe = Recipe {
    name: "Packing plan",
    side: Forward,
    aim: Aim::Plan,
    macro_moves: true,
    weights: Weights::in_order(&[Unpacked, Stranded, Regions, Plugs, Hotspots, Distance]),
    cell: &[Unpacked, Stranded, Regions],
    advisors: &[Regions, Plugs, Hotspots, Stranded],
    novelty: false,
    carry: true,
    own_cell: false,
    share: 2,
    x: [0; 4],
};

const NEAREST: Recipe = Recipe {
    name: "Push nearer",
    aim: Aim::Targets,
    macro_moves: false,
    weights: Weights::in_order(&[Distance]),
    cell: &[],
    advisors: &[],
    novelty: true,
    carry: false,
    share: 1,
    ..PLAN
};

const FILL: Recipe = Recipe {
    name: "Fill goals",
    macro_moves: true,
    weights: Weights::in_order(&[Unpacked, Regions, Plugs, Distance]),
    cell: &[Unpacked, Regions],
    advisors: &[Regions, Plugs],
    own_cell: true,
    ..NEAREST
};

const ALL: &[Recipe] = &[
    PLAN,
    NEAREST,
    FILL,
    Recipe { name: "Pull nearer", side: Backward, ..NEAREST },
    Recipe {
        name: "Pull loose",
        side: Backward,
        aim: Aim::Away,
        weights: Weights::in_order(&[Regions, Unpacked, Plugs, Sealed, Distance]),
        ..FILL
    },
    Recipe { name: "Meet halfway", aim: Aim::Halfway(4), ..FILL },
    Recipe { name: "Goal macro", aim: Aim::GoalMacro, ..PLAN },
];

pub fn all() -> &'static [Recipe] {
    ALL
}
