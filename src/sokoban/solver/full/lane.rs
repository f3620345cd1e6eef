//! A lane of the full solver. It works in rounds, each twice as long as the last. A round finds
//! what to aim at and searches for it, and goes on with the same search if the aim is unchanged.

use std::sync::Arc;

use super::{
    BreakPoint, Packing,
    commons::Commons,
    explorer::Explorer,
    features::{Feature, Gauge, Ruler},
    hotspots::Hotspots,
    plan::Plan,
    recipe::{Aim, Recipe},
    recipes,
};
use crate::search::Node;
use crate::sokoban::{
    bitboard::{Bits, Distances, Side, Terrain},
    solver::{
        Options,
        schedule::{Entry, Lane, Verdict, lock},
        watch::{Lineage, Log},
    },
};

pub fn lanes<const N: usize>(
    terrain: &Arc<Terrain<N>>,
    options: Options,
    delay: u64,
) -> Vec<Entry> {
    let recipes = recipes::all();
    let commons = Arc::new(Commons::new(terrain.clone(), options.rules(), recipes.len()));
    let entry = |(index, &recipe): (usize, &Recipe)| {
        let closed = match recipe.aim {
            Aim::GoalMacro if !options.goal_macro => return None,
            Aim::GoalMacro => BreakPoint::find(terrain)?.goal_room,
            _ => Bits::EMPTY,
        };
        let commons = commons.clone();
        let lane = FullLane {
            commons,
            recipe,
            index,
            closed,
            round: 0,
            round_ends: 0,
            packing: None,
            stages: Vec::new(),
            explorer: None,
            nodes: 0,
        };
        Some(Entry {
            name: recipe.name,
            side: recipe.side,
            share: recipe.share,
            delay,
            lane: Box::new(lane),
        })
    };
    recipes.iter().enumerate().filter_map(entry).collect()
}

struct FullLane<const N: usize> {
    commons: Arc<Commons<N>>,
    recipe: Recipe,
    /// The recipe's place among the others.
    index: usize,
    closed: Bits<N>,
    round: u32,
    round_ends: u64,
    packing: Option<Packing<N>>,
    /// The plan that the explorer follows.
    stages: Vec<Bits<N>>,
    explorer: Option<Explorer<N>>,
    nodes: u32,
}

impl<const N: usize> FullLane<N> {
    const FIRST_ROUND: u64 = 100_000;

    fn round_length(&self) -> u64 {
        (if self.recipe.x[0] > 0 { self.recipe.x[0] } else { Self::FIRST_ROUND })
            << self.round.min(30)
    }

    fn begin_round(&mut self, log: &mut Log) {
        let (terrain, side) = (&*self.commons.terrain, self.recipe.side);
        self.round += 1;
        self.round_ends = log.work + self.round_length();
        match self.recipe.aim {
            Aim::Targets | Aim::Away => self.aim_at(vec![*terrain.targets(side)], log),
            Aim::Plan | Aim::GoalMacro => {
                self.packing =
                    Some(Packing::new(terrain, side, self.recipe.x[1] + u64::from(self.round - 1)))
            }
            Aim::Halfway(other) => {
                let best = lock(&self.commons.bests)[other];
                self.aim_at(vec![best.unwrap_or(*terrain.targets(side))], log);
            }
        }
    }

    fn aim_at(&mut self, stages: Vec<Bits<N>>, log: &mut Log) {
        if stages == self.stages {
            return;
        }
        let (terrain, recipe) = (&*self.commons.terrain, self.recipe);
        let (layout, side) = (&terrain.layout, recipe.side);
        let origin = *terrain.targets(side.opposite());
        let targets: Vec<_> = stages[stages.len() - 1].iter().collect();
        let (plan, ruler) = match recipe.aim {
            Aim::Away => {
                let distances =
                    Distances::to_nearest(layout, side.opposite(), layout.targets(side.opposite()));
                (Plan::any_order(terrain.floor - origin), Ruler::Away(distances))
            }
            _ if stages.len() == 1 => {
                (Plan::any_order(stages[0]), Ruler::Toward(Distances::new(layout, side, &targets)))
            }
            _ => (
                Plan::new(terrain, side, stages.clone()),
                Ruler::Toward(Distances::new(layout, side, &targets)),
            ),
        };
        let hotspots = (N <= 8 && recipe.weights.uses(Feature::Hotspots))
            .then(|| Hotspots::new(terrain, side));
        let gauge = Gauge::new(plan, ruler, hotspots, recipe.weights.uses(Feature::Sealed));
        log.work += (layout.size() * targets.len().min(128) / 8) as u64;
        self.nodes = self.explorer.as_ref().map_or(self.nodes, Explorer::nodes);
        self.explorer = Some(Explorer::new(terrain, recipe, gauge, self.closed, self.nodes));
        self.stages = stages;
    }

    fn plan(&mut self, mut packing: Packing<N>, until: u64, log: &mut Log) {
        let terrain = &*self.commons.terrain;
        loop {
            let more = packing.step(terrain);
            log.work += std::mem::take(&mut packing.work) * Terrain::<N>::COST;
            if !more || log.work + self.round_length() * 3 / 4 > self.round_ends {
                let stages = packing.stages(terrain);
                if self.recipe.x[3] == 9 {
                    eprintln!(
                        "plan {} steps, first {} work {}",
                        stages.len(),
                        stages[0].len(),
                        log.work
                    );
                }
                return self.aim_at(stages, log);
            }
            if log.work >= until {
                self.packing = Some(packing);
                return;
            }
        }
    }

    fn explore(&mut self, until: u64, log: &mut Log) -> Option<Verdict> {
        let (commons, side) = (&*self.commons, self.recipe.side);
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
        lock(&commons.bests)[self.index] = explorer.best();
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
        let proves =
            explorer.is_thorough() && !(terrain.layout.needs_push && side == Side::Backward);
        match self.recipe.aim {
            Aim::Targets | Aim::Plan | Aim::Away if proves => Some(Verdict::Unsolvable),
            Aim::Halfway(_) => {
                log.work = log.work.max(self.round_ends);
                None
            }
            _ => Some(Verdict::GaveUp),
        }
    }
}

impl<const N: usize> Lane for FullLane<N> {
    fn work(&mut self, until: u64, log: &mut Log) -> Option<Verdict> {
        if self.packing.is_none() && log.work >= self.round_ends {
            self.begin_round(log);
        }
        match self.packing.take() {
            Some(packing) => {
                self.plan(packing, until, log);
                None
            }
            None => self.explore(until, log),
        }
    }

    fn lineage(&self, node: Node, most: usize) -> Option<Lineage> {
        self.explorer.as_ref()?.lineage(&self.commons.terrain, node, most)
    }

    fn memory(&self) -> usize {
        self.explorer.as_ref().map_or(0, Explorer::memory)
    }

    fn forget(&mut self) -> Option<Box<dyn Send>> {
        let explorer = self.explorer.take()?;
        (self.nodes, self.round_ends) = (explorer.nodes(), 0);
        self.stages.clear();
        Some(Box::new(explorer))
    }

    fn shared_memory(&self) -> usize {
        self.commons.memory()
    }
}
