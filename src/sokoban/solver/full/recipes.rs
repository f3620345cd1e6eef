//! The lanes of the full solver. No one of them solves most hard levels, but few levels stop all.

use super::{
    features::{Feature::*, Weights},
    recipe::{Aim, Recipe, Style, TunnelRecipe},
};
use crate::sokoban::bitboard::Side::{self, Backward, Forward};

/// Packs when it can, and otherwise frees as much floor as it can.
const MAKE_ROOM: Style = Style {
    macro_moves: true,
    away: false,
    weights: Weights::in_order(&[ShutIn, Unpacked, Stranded, Sealed, Plugs, Hotspots, Distance]),
    cell: &[ShutIn, Unpacked],
    advisors: &[Regions, Plugs, Hotspots, Stranded],
    few: 8,
};

/// Nears its targets, but will not pay much of its freedom for that.
const APPROACH: Style = Style {
    macro_moves: true,
    away: false,
    weights: Weights::summed(&[
        (ShutIn, 20),
        (Sealed, 8),
        (Distance, 4),
        (Unpacked, 2),
        (Stiff, 2),
    ]),
    cell: &[Unpacked],
    advisors: &[],
    few: 3,
};

/// Takes the steps that it can, but keeps the floor in one piece above all.
const CLEAR: Style = Style {
    macro_moves: true,
    weights: Weights::in_order(&[Regions, Unpacked, Plugs, Distance]),
    away: false,
    cell: &[Unpacked, Regions],
    advisors: &[Regions, Plugs],
    few: 8,
};

/// The same, and spreads them as far as it can.
const SCATTER: Style = Style {
    weights: Weights::in_order(&[Regions, Unpacked, Plugs, Stiff, Distance]),
    away: true,
    advisors: &[Regions, Plugs, Stiff],
    ..CLEAR
};

/// Opens every way and frees every box, wherever that leaves them.
const UNTANGLE: Style = Style {
    weights: Weights::in_order(&[Regions, Plugs, Stiff, Distance]),
    away: false,
    cell: &[Regions, Plugs],
    ..SCATTER
};

const PULLING_LOOSE: &[Style] = &[
    CLEAR,
    SCATTER,
    Style {
        weights: Weights::in_order(&[Sealed, Unpacked, Plugs, Distance]),
        cell: &[Unpacked],
        ..CLEAR
    },
    Style { away: true, ..CLEAR },
    Style {
        weights: Weights::in_order(&[Unpacked, Regions, Plugs, Stiff, Distance]),
        away: false,
        ..SCATTER
    },
    UNTANGLE,
];

const PUSHING_LOOSE: &[Style] = &[
    Style {
        weights: Weights::in_order(&[Regions, Plugs, Stiff, Hotspots, Distance]),
        advisors: &[Regions, Plugs, Stiff, Hotspots],
        ..UNTANGLE
    },
    Style {
        weights: Weights::summed(&[(Sealed, 8), (Plugs, 8), (Stiff, 8), (Distance, 1)]),
        cell: &[],
        ..APPROACH
    },
    Style {
        weights: Weights::in_order(&[Sealed, Plugs, Distance]),
        cell: &[Sealed],
        advisors: &[Regions, Plugs, Sealed],
        ..UNTANGLE
    },
    Style { away: true, ..UNTANGLE },
];

/// Single steps by the matching bound alone: many more positions a second.
const GREEDY: Style = Style {
    macro_moves: false,
    away: false,
    weights: Weights::in_order(&[Distance]),
    cell: &[],
    advisors: &[],
    few: 8,
};

const fn lane(name: &'static str, side: Side, aim: Aim, style: Style, share: u64) -> Recipe {
    Recipe { name, side, aim, style, share }
}

pub const RECIPES: &[Recipe] = &[
    lane("Goal macro", Forward, Aim::GoalMacro, MAKE_ROOM, 2),
    lane("Packing plan", Forward, Aim::Plan, MAKE_ROOM, 3),
    lane("Fill goals", Forward, Aim::Targets, MAKE_ROOM, 3),
    lane("Push nearer", Forward, Aim::Targets, GREEDY, 1),
    lane("Pull back", Backward, Aim::Targets, CLEAR, 2),
    lane("Pull home", Backward, Aim::Targets, MAKE_ROOM, 2),
    lane("Goal atlas", Forward, Aim::Atlas, MAKE_ROOM, 3),
];

pub const TUNNELS: &[TunnelRecipe] = &[
    TunnelRecipe {
        names: ["Push loose", "Pull to meet"],
        leader: Forward,
        loosening: PUSHING_LOOSE,
        meeting: APPROACH,
        share: 7,
    },
    TunnelRecipe {
        names: ["Pull loose", "Push to meet"],
        leader: Backward,
        loosening: PULLING_LOOSE,
        meeting: APPROACH,
        share: 4,
    },
];
