//! Which lanes run on a level, and when each begins.

use std::sync::Arc;

use super::{
    BreakPoint,
    commons::Commons,
    lane::GuidedLane,
    recipe::{Aim, Recipe, TunnelRecipe},
    recipes::{RECIPES, TUNNELS},
    tunnel::Digger,
};
use crate::sokoban::{
    bitboard::{Bits, Terrain},
    solver::{Options, schedule::Entry},
};

/// With more goals than this, an atlas would cost more than it gives.
const ATLAS_GOALS: usize = 22;

/// Where the goal macro applies it most often wins soon, so the other lanes wait this long.
const GOAL_MACRO_LEAD: u64 = 20_000;

pub fn lanes<const N: usize>(
    terrain: &Arc<Terrain<N>>,
    options: Options,
    delay: u64,
) -> Vec<Entry> {
    let commons = &Arc::new(Commons::new(terrain.clone(), options.rules()));
    let break_point = options.goal_macro.then(|| BreakPoint::find(terrain)).flatten();
    let later = delay + if break_point.is_some() { GOAL_MACRO_LEAD } else { 0 };
    let guided = |recipe: &'static Recipe| {
        let (closed, delay) = match recipe.aim {
            Aim::Atlas if terrain.layout.goals.len() > ATLAS_GOALS => return None,
            Aim::Atlas => (Bits::EMPTY, later + 2 * delay),
            Aim::GoalMacro => (break_point.as_ref()?.goal_room, delay),
            Aim::Targets | Aim::Plan => (Bits::EMPTY, later),
        };
        let lane = Box::new(GuidedLane::new(commons, recipe, closed));
        Some(Entry { name: recipe.name, side: recipe.side, share: recipe.share, delay, lane })
    };
    // Its solutions wander, so the lanes that go straight for the goals have the first try.
    let tunnel = |recipe: &'static TunnelRecipe| {
        Digger::pair(commons, recipe).into_iter().zip(recipe.names).map(move |(digger, name)| {
            let (side, share) = (digger.side(), recipe.share);
            Entry { name, side, share, delay: later + 2 * delay, lane: Box::new(digger) }
        })
    };
    RECIPES.iter().filter_map(guided).chain(TUNNELS.iter().flat_map(tunnel)).collect()
}
