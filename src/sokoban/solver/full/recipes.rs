//! The lanes of the full solver. No one of them solves most hard levels, but few levels stop all.

use super::{
    features::{Feature::*, Weights},
    recipe::{Aim, Recipe, Style, Weighing},
};
use crate::sokoban::bitboard::Side::{Backward, Forward};

/// Packs when it can, and otherwise frees as much floor as it can.
const MAKE_ROOM: Style = Style {
    macro_moves: true,
    weights: Weights::in_order(&[Unpacked, Stranded, Sealed, Plugs, Hotspots, Distance]),
    cell: &[Unpacked, Regions],
    advisors: &[Regions, Plugs, Hotspots, Stranded],
    weighing: Weighing::Novelty(1),
    setbacks_open_cells: false,
};

/// Packs when it can, and otherwise joins regions. This is closest to FESS as published.
const ADVISED: Style = Style {
    weights: Weights::in_order(&[Unpacked, Stranded, Regions, Plugs, Hotspots, Distance]),
    cell: &[Unpacked, Stranded, Regions],
    weighing: Weighing::Discrepancy,
    ..MAKE_ROOM
};

const CURIOUS: Style =
    Style { weighing: Weighing::Novelty(1), setbacks_open_cells: true, ..ADVISED };

/// For a level where the order of the goals matters little.
const FILL: Style = Style {
    weights: Weights::in_order(&[Unpacked, Regions, Plugs, Distance]),
    cell: &[Unpacked, Regions],
    advisors: &[Regions, Plugs],
    ..CURIOUS
};

/// Keeps the floor in one piece above all, as a backward search must if it is not to get stuck.
const KEEP_OPEN: Style =
    Style { weights: Weights::in_order(&[Regions, Unpacked, Plugs, Distance]), ..FILL };

/// Single steps by the matching bound alone: many more positions a second, for cramped levels.
const GREEDY: Style = Style {
    macro_moves: false,
    weights: Weights::in_order(&[Distance]),
    cell: &[],
    advisors: &[],
    ..MAKE_ROOM
};

const PLAN_STYLES: &[Style] = &[
    CURIOUS,
    Style {
        weighing: Weighing::Discrepancy,
        advisors: &[Regions, Plugs, Hotspots, Stranded, Sealed],
        ..MAKE_ROOM
    },
    Style {
        weights: Weights::in_order(&[Unpacked, Stranded, Regions, Plugs, Sealed, Distance]),
        advisors: &[],
        weighing: Weighing::Novelty(4),
        ..FILL
    },
    ADVISED,
    Style { cell: &[Unpacked, Sealed], setbacks_open_cells: true, ..MAKE_ROOM },
];

const HALFWAY_STYLES: &[Style] = &[
    FILL,
    Style {
        weights: Weights::in_order(&[Unpacked, Sealed, Plugs, Distance]),
        setbacks_open_cells: false,
        ..FILL
    },
];

pub fn all() -> &'static [Recipe] {
    &[
        Recipe {
            name: "Goal macro",
            side: Forward,
            aim: Aim::GoalMacro,
            styles: &[ADVISED],
            share: 2,
        },
        Recipe {
            name: "Packing plan",
            side: Forward,
            aim: Aim::Plan,
            styles: &[MAKE_ROOM],
            share: 3,
        },
        Recipe {
            name: "Push nearer",
            side: Forward,
            aim: Aim::Targets,
            styles: &[GREEDY],
            share: 2,
        },
        Recipe {
            name: "Pull back",
            side: Backward,
            aim: Aim::Targets,
            styles: &[KEEP_OPEN],
            share: 2,
        },
        Recipe { name: "Fill goals", side: Forward, aim: Aim::Targets, styles: &[FILL], share: 2 },
        Recipe {
            name: "Pull nearer",
            side: Backward,
            aim: Aim::Targets,
            styles: &[GREEDY],
            share: 1,
        },
        Recipe {
            name: "Pull loose",
            side: Backward,
            aim: Aim::Away,
            styles: &[KEEP_OPEN],
            share: 2,
        },
        Recipe {
            name: "Other plans",
            side: Forward,
            aim: Aim::Plans,
            styles: PLAN_STYLES,
            share: 5,
        },
        Recipe {
            name: "Push to meet",
            side: Forward,
            aim: Aim::Halfway,
            styles: HALFWAY_STYLES,
            share: 3,
        },
        Recipe {
            name: "Pull to meet",
            side: Backward,
            aim: Aim::Halfway,
            styles: &[FILL, GREEDY],
            share: 1,
        },
    ]
}
