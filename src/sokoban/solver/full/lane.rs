//! A lane of the full solver. It works in ever longer rounds. A round finds what to aim at and
//! searches for it, and goes on with the same search if the aim has not changed.

use std::sync::Arc;

use super::{
    BreakPoint, Packing,
    commons::Commons,
    explorer::Explorer,
    features::{Feature, Gauge, Ruler},
    plan::Plan,
    recipe::{Aim, Recipe},
    recipes,
};
use crate::{
    search::Node,
    sokoban::{
        bitboard::{Bits, Distances, Side, Terrain},
        solver::{
            Options,
            schedule::{Entry, Lane, Verdict, lock},
            watch::{Lineage, Log},
        },
    },
};

pub fn lanes<const N: usize>(
    terrain: &Arc<Terrain<N>>,
    options: Options,
    delay: u64,
) -> Vec<Entry> {
    let commons = Arc::new(Commons::new(terrain.clone(), options.rules()));
    let entry = |recipe: &'static Recipe| {
        let closed = match recipe.aim {
            Aim::GoalMacro if !options.goal_macro => return None,
            Aim::GoalMacro => BreakPoint::find(terrain)?.goal_room,
            _ => Bits::EMPTY,
        };
        let lane = Box::new(FullLane {
            commons: commons.clone(),
            recipe,
            closed,
            round: 0,
            round_ends: 0,
            packing: None,
            stages: Vec::new(),
            plan_is_whole: false,
            explorer: None,
            searches: 0,
            nodes: 0,
        });
        // The lanes that follow others wait until those have got somewhere.
        let wait = if matches!(recipe.aim, Aim::Plans | Aim::Halfway) { 3 * delay } else { 0 };
        Some(Entry {
            name: recipe.name,
            side: recipe.side,
            share: recipe.share,
            delay: delay + wait,
            lane,
        })
    };
    recipes::all().iter().filter_map(entry).collect()
}

/// Searches that come and go leave gaps that the allocator keeps.
fn with_slack(bytes: usize) -> usize {
    bytes + bytes / 3
}

struct FullLane<const N: usize> {
    commons: Arc<Commons<N>>,
    recipe: &'static Recipe,
    /// The goal room, for the goal macro.
    closed: Bits<N>,
    round: u64,
    round_ends: u64,
    packing: Option<Packing<N>>,
    /// The plan that the explorer follows.
    stages: Vec<Bits<N>>,
    plan_is_whole: bool,
    explorer: Option<Explorer<N>>,
    /// How many explorers came before this one, and their nodes.
    searches: usize,
    nodes: Node,
}

impl<const N: usize> FullLane<N> {
    fn round_length(&self) -> u64 {
        match self.recipe.aim {
            Aim::Plans | Aim::Halfway => 100_000 * self.round * Terrain::<N>::COST,
            _ => 40_000 << (3 * self.round / 2).min(40),
        }
    }

    fn begin_round(&mut self, log: &mut Log) {
        let (terrain, side) = (&*self.commons.terrain, self.recipe.side);
        self.round += 1;
        self.round_ends = log.work + self.round_length();
        match self.recipe.aim {
            Aim::Targets | Aim::Away => self.aim_at(vec![*terrain.targets(side)], log),
            Aim::Plan | Aim::GoalMacro if self.plan_is_whole => {
                self.aim_at(self.stages.clone(), log)
            }
            Aim::Plan | Aim::GoalMacro => {
                self.packing = Some(Packing::new(terrain, [0, 2, 4][(self.round as usize - 1) % 3]))
            }
            Aim::Plans => self.packing = Some(Packing::new(terrain, self.round - 1)),
            Aim::Halfway => {
                let best = self.commons.best_of(side.opposite(), self.round as usize - 1);
                self.aim_at(vec![best.unwrap_or(*terrain.targets(side))], log);
            }
        }
    }

    fn aim_at(&mut self, stages: Vec<Bits<N>>, log: &mut Log) {
        if stages == self.stages && self.explorer.is_some() && self.recipe.aim != Aim::Plans {
            return;
        }
        self.forget();
        let (terrain, Recipe { side, aim, styles, .. }) = (&*self.commons.terrain, self.recipe);
        let (layout, side, style) = (&terrain.layout, *side, styles[self.searches % styles.len()]);
        let (plan, ruler) = if *aim == Aim::Away {
            let origin = layout.targets(side.opposite());
            let elsewhere = terrain.floor - *terrain.targets(side.opposite());
            (
                Plan::any_order(elsewhere),
                Ruler::Away(Distances::to_nearest(layout, side.opposite(), origin)),
            )
        } else {
            let targets: Vec<_> = stages[stages.len() - 1].iter().collect();
            (
                Plan::new(terrain, stages.clone()),
                Ruler::Toward(Distances::new(layout, side, &targets)),
            )
        };
        let hotspots = style.weights.uses(Feature::Hotspots).then(|| self.commons.hotspots(side));
        let gauge =
            Gauge::new(plan, ruler, hotspots.flatten(), style.weights.uses(Feature::Sealed));
        log.work += (layout.size() * layout.goals.len().min(128) / 8) as u64;
        let noise = (self.searches / styles.len()) as u32;
        self.explorer =
            Some(Explorer::new(terrain, side, style, gauge, self.closed, self.nodes, noise));
        self.stages = stages;
    }

    /// Planning may take a quarter of a round. Half a plan is still a guide.
    fn plan(&mut self, mut packing: Packing<N>, until: u64, log: &mut Log) {
        loop {
            let more = packing.step(&self.commons.terrain);
            log.work += std::mem::take(&mut packing.work) * Terrain::<N>::COST;
            if !more || log.work + self.round_length() / 4 * 3 > self.round_ends {
                self.plan_is_whole = packing.is_whole();
                return self.aim_at(packing.stages(&self.commons.terrain), log);
            }
            if log.work >= until {
                self.packing = Some(packing);
                return;
            }
        }
    }

    fn explore(&mut self, until: u64, log: &mut Log) -> Option<Verdict> {
        let (commons, side, aim) = (&*self.commons, self.recipe.side, self.recipe.aim);
        let (terrain, explorer) = (&*commons.terrain, self.explorer.as_mut()?);
        let mut lent = commons.lend_judge(side);
        let exhausted = loop {
            let more = explorer.step(terrain, &mut lent.judge, log);
            log.work += lent.judge.take_work() * Terrain::<N>::COST;
            if !more || log.work >= until {
                break !more;
            }
        };
        commons.return_judge(side, lent);
        if let Some(best) = explorer.best().filter(|_| !matches!(aim, Aim::Plans | Aim::Halfway)) {
            commons.post_best(side, log.lane, best);
        }
        let mut trail = lock(&commons.trail);
        if let Some((own, other)) = explorer.publish(terrain, &mut trail) {
            let (out, home) = if side == Side::Forward { (own, other) } else { (other, own) };
            // Two keys may clash. The lane may then have passed over a true meeting, so it retires.
            return Some(
                trail.solution(terrain, out, home).map_or(Verdict::GaveUp, Verdict::Found),
            );
        }
        if !exhausted {
            return None;
        }
        // Without a push to its name, the start is not there for a backward search to meet.
        let proves =
            explorer.is_thorough() && !(terrain.layout.needs_push && side == Side::Backward);
        match aim {
            Aim::Halfway => {
                log.work = log.work.max(self.round_ends);
                None
            }
            Aim::Targets | Aim::Plan | Aim::Plans | Aim::Away if proves => {
                Some(Verdict::Unsolvable)
            }
            _ => Some(Verdict::GaveUp),
        }
    }
}

impl<const N: usize> Lane for FullLane<N> {
    fn work(&mut self, until: u64, log: &mut Log) -> Option<Verdict> {
        if self.packing.is_none() && (log.work >= self.round_ends || self.explorer.is_none()) {
            self.begin_round(log);
        }
        let Some(packing) = self.packing.take() else { return self.explore(until, log) };
        self.plan(packing, until, log);
        None
    }

    fn lineage(&self, node: Node, most: usize) -> Option<Lineage> {
        self.explorer.as_ref()?.lineage(&self.commons.terrain, node, most)
    }

    fn memory(&self) -> usize {
        let held = self.explorer.as_ref().map_or(0, Explorer::memory)
            + self.packing.as_ref().map_or(0, Packing::memory);
        with_slack(held)
    }

    fn forget(&mut self) -> Option<Box<dyn Send>> {
        let explorer = self.explorer.take()?;
        (self.nodes, self.searches) = (explorer.nodes(), self.searches + 1);
        Some(Box::new(explorer))
    }

    fn shared_memory(&self) -> usize {
        with_slack(self.commons.memory())
    }
}
