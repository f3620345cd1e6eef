//! A lane of the full solver. It works in ever longer rounds. A round finds what to aim at and
//! searches for it, and goes on with the same search if the aim has not changed.

use std::sync::Arc;

use super::{
    BreakPoint, Packing,
    atlas::Atlas,
    commons::Commons,
    explorer::Explorer,
    features::Feature,
    gauge::{Gauge, Ruler},
    guide::Guide,
    plan::Plan,
    recipe::{Aim, Recipe},
    recipes::RECIPES,
    unpacking::Unpacking,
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

/// With more goals or pages than these, an atlas would cost more than it gives.
const ATLAS_GOALS: usize = 22;
const ATLAS_PAGES: usize = 1_500_000;
/// Each atlas has this many more spots than the last, and about five times the pages.
const WIDENING: usize = 3;

/// The work of a loose lane's first round, for each share.
const FIRST_ROUND: u64 = 15_000;

/// Where the goal macro applies it most often wins soon, so the other lanes wait this long.
const GOAL_MACRO_LEAD: u64 = 20_000;

pub fn lanes<const N: usize>(
    terrain: &Arc<Terrain<N>>,
    options: Options,
    delay: u64,
) -> Vec<Entry> {
    let commons = Arc::new(Commons::new(terrain.clone(), options.rules()));
    let break_point = options.goal_macro.then(|| BreakPoint::find(terrain)).flatten();
    let entry = |recipe: &'static Recipe| {
        let closed = match recipe.aim {
            Aim::Atlas if terrain.layout.goals.len() > ATLAS_GOALS => return None,
            Aim::GoalMacro => break_point.as_ref()?.goal_room,
            _ => Bits::EMPTY,
        };
        let lane = Box::new(FullLane {
            commons: commons.clone(),
            recipe,
            closed,
            round: 0,
            round_ends: 0,
            preparing: None,
            stages: Vec::new(),
            atlas: None,
            explorer: None,
            searches: 0,
            nodes: 0,
        });
        let delay = match recipe.aim {
            Aim::Halfway => 2 * delay + FIRST_ROUND * Terrain::<N>::COST,
            Aim::Atlas => 3 * delay,
            _ => delay,
        };
        let gives_way = break_point.is_some() && recipe.aim != Aim::GoalMacro;
        let delay = delay + if gives_way { GOAL_MACRO_LEAD } else { 0 };
        Some(Entry { name: recipe.name, side: recipe.side, share: recipe.share, delay, lane })
    };
    RECIPES.iter().filter_map(entry).collect()
}

/// Searches that come and go leave gaps that the allocator keeps.
fn with_slack(bytes: usize) -> usize {
    bytes + bytes / 3
}

/// What a round makes before it searches.
enum Preparing<const N: usize> {
    Plan(Box<Packing<N>>),
    Atlas(Box<Atlas<N>>),
}

struct FullLane<const N: usize> {
    commons: Arc<Commons<N>>,
    recipe: &'static Recipe,
    /// The goal room, for the goal macro.
    closed: Bits<N>,
    round: u64,
    /// In work. A lane that has found its last aim never ends its round.
    round_ends: u64,
    preparing: Option<Preparing<N>>,
    /// The positions that the explorer is to pass, its target last.
    stages: Vec<Bits<N>>,
    atlas: Option<Arc<Atlas<N>>>,
    explorer: Option<Explorer<N>>,
    /// How many explorers came before this one, and their nodes.
    searches: usize,
    nodes: Node,
}

impl<const N: usize> FullLane<N> {
    fn round_length(&self) -> u64 {
        let squared =
            |round: u64| round * round * FIRST_ROUND * self.recipe.share * Terrain::<N>::COST;
        match self.recipe.aim {
            Aim::Loose => squared(self.round),
            // It keeps one round behind the lane that it follows.
            Aim::Halfway => squared(self.round + 1),
            _ => 40_000 << (3 * self.round / 2).min(40),
        }
    }

    fn begin_round(&mut self, log: &mut Log) {
        let (terrain, side) = (&*self.commons.terrain, self.recipe.side);
        let (turn, targets) = (self.round as usize, *terrain.targets(side));
        self.round += 1;
        self.round_ends = log.work + self.round_length();
        match self.recipe.aim {
            Aim::Targets => self.aim_at(vec![targets]),
            Aim::Loose => {
                self.drop_explorer();
                self.aim_at(vec![targets]);
            }
            Aim::Halfway => {
                let halfway = *lock(&self.commons.halfway[side.opposite() as usize]);
                self.aim_at(vec![halfway.unwrap_or(targets)]);
            }
            Aim::Plan | Aim::GoalMacro => {
                self.preparing = Some(Preparing::Plan(Box::new(Packing::new(terrain, turn))));
            }
            Aim::Atlas => {
                let atlas = Atlas::new(terrain, WIDENING * (turn + 1));
                self.preparing = Some(Preparing::Atlas(Box::new(atlas)));
            }
        }
    }

    fn aim_at(&mut self, stages: Vec<Bits<N>>) {
        if stages != self.stages {
            self.drop_explorer();
            self.stages = stages;
        }
    }

    /// Planning may take a quarter of a round. Half a plan is still a guide.
    fn plan(&mut self, mut packing: Box<Packing<N>>, until: u64, log: &mut Log) {
        loop {
            let more = packing.step(&self.commons.terrain);
            log.work += std::mem::take(&mut packing.work) * Terrain::<N>::COST;
            if !more || log.work + self.round_length() / 4 * 3 > self.round_ends {
                if packing.is_whole() {
                    self.round_ends = u64::MAX;
                }
                return self.aim_at(packing.stages(&self.commons.terrain));
            }
            if log.work >= until {
                self.preparing = Some(Preparing::Plan(packing));
                return;
            }
        }
    }

    /// An atlas is of use only once it is whole. The search then gets a few times what it cost.
    fn chart(&mut self, mut atlas: Box<Atlas<N>>, until: u64, log: &mut Log) {
        loop {
            let before = atlas.work;
            let more = atlas.step(&self.commons.terrain);
            log.work += (1 + atlas.work - before) * Terrain::<N>::COST;
            if atlas.pages() > ATLAS_PAGES {
                self.round_ends = u64::MAX;
                return;
            }
            if !more {
                let is_last = atlas.is_exact() || 4 * atlas.pages() > ATLAS_PAGES;
                let length = 3 * atlas.work * Terrain::<N>::COST + 20_000;
                self.round_ends = if is_last { u64::MAX } else { log.work + length };
                self.drop_explorer();
                self.stages = vec![*self.commons.terrain.targets(Side::Forward)];
                self.atlas = Some(atlas.into());
                return;
            }
            if log.work >= until {
                self.preparing = Some(Preparing::Atlas(atlas));
                return;
            }
        }
    }

    /// None if the lane has nothing to aim at.
    fn new_explorer(&self, log: &mut Log) -> Option<Explorer<N>> {
        let (commons, &Recipe { side, aim, styles, .. }) = (&*self.commons, self.recipe);
        let (terrain, style) = (&*commons.terrain, styles[self.searches % styles.len()]);
        let (layout, targets) = (&terrain.layout, *self.stages.last()?);
        let guide = match aim {
            Aim::Atlas => Guide::Atlas(self.atlas.clone()?),
            Aim::Loose => Guide::Leave(*terrain.targets(side.opposite())),
            _ if !style.weights.uses(Feature::Unpacked) => Guide::Leave(Bits::EMPTY),
            _ if self.stages.len() > 1 => Guide::Plan(Plan::new(terrain, &self.stages)),
            _ => Guide::Fill(Unpacking::new(terrain, side, targets)),
        };
        let ruler = match style.away {
            true => {
                let origin = layout.targets(side.opposite());
                Ruler::Away(Distances::to_nearest(layout, side.opposite(), origin))
            }
            false => Ruler::Toward(Distances::new(layout, side, &Vec::from_iter(targets.iter()))),
        };
        let hotspots = style.weights.uses(Feature::Hotspots).then(|| commons.hotspots(side));
        let gauge = Gauge::new(side, style.weights, guide, ruler, hotspots.flatten());
        log.work += (layout.size() * layout.goals.len().min(128) / 8) as u64;
        let noise = (self.searches / styles.len()) as u32;
        Some(Explorer::new(commons, side, style, gauge, self.closed, self.nodes, noise))
    }

    fn drop_explorer(&mut self) -> Option<Explorer<N>> {
        let explorer = self.explorer.take()?;
        (self.nodes, self.searches) = (explorer.nodes(), self.searches + 1);
        Some(explorer)
    }

    fn explore(&mut self, until: u64, log: &mut Log) -> Option<Verdict> {
        if self.explorer.is_none() {
            self.explorer = self.new_explorer(log);
        }
        let last_quarter = self.round_ends.saturating_sub(self.round_length() / 4);
        let Some(explorer) = &mut self.explorer else { return Some(Verdict::GaveUp) };
        let (commons, &Recipe { side, aim, .. }) = (&*self.commons, self.recipe);
        let (terrain, mut lent) = (&*commons.terrain, commons.lend_judge(side));
        let exhausted = loop {
            let more = explorer.step(terrain, &mut lent.judge, log);
            log.work += lent.judge.take_work() * Terrain::<N>::COST;
            if !more || log.work >= until {
                break !more;
            }
        };
        commons.return_judge(side, lent);
        // Somewhat early, so that the other lane's round does not begin just before it.
        if aim == Aim::Loose && log.work >= last_quarter {
            *lock(&commons.halfway[side as usize]) = explorer.best();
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
            Aim::GoalMacro => Some(Verdict::GaveUp),
            _ => Some(if proves { Verdict::Unsolvable } else { Verdict::GaveUp }),
        }
    }
}

impl<const N: usize> Lane for FullLane<N> {
    fn work(&mut self, until: u64, log: &mut Log) -> Option<Verdict> {
        if self.preparing.is_none() && log.work >= self.round_ends {
            self.begin_round(log);
        }
        match self.preparing.take() {
            Some(Preparing::Plan(packing)) => self.plan(packing, until, log),
            Some(Preparing::Atlas(atlas)) => self.chart(atlas, until, log),
            None => return self.explore(until, log),
        }
        None
    }

    fn lineage(&self, node: Node, most: usize) -> Option<Lineage> {
        self.explorer.as_ref()?.lineage(&self.commons.terrain, node, most)
    }

    fn memory(&self) -> usize {
        let prepared = match &self.preparing {
            Some(Preparing::Plan(packing)) => packing.memory(),
            Some(Preparing::Atlas(atlas)) => atlas.memory(),
            None => 0,
        };
        let atlas = self.atlas.as_deref().map_or(0, Atlas::memory);
        with_slack(prepared + atlas + self.explorer.as_ref().map_or(0, Explorer::memory))
    }

    /// What it was preparing would not fit a second time, so it keeps its present aim for good.
    fn forget(&mut self) -> Option<Box<dyn Send>> {
        let garbage = (self.preparing.take(), self.drop_explorer());
        if garbage.0.is_some() {
            self.round_ends = u64::MAX;
        }
        Some(Box::new(garbage))
    }

    fn shared_memory(&self) -> usize {
        with_slack(self.commons.memory())
    }
}
