//! A lane with a guide of its own. It works in ever longer rounds. A round finds what to aim at and
//! searches for it, and goes on with the same search if the aim has not changed.

use std::sync::Arc;

use super::{
    Packing,
    atlas::Atlas,
    commons::Commons,
    explorer::Explorer,
    features::Feature,
    guide::Guide,
    plan::Plan,
    recipe::{Aim, Recipe},
    series::{Ending, Series, with_slack},
    unpacking::Unpacking,
};
use crate::{
    search::Node,
    sokoban::{
        bitboard::{Bits, Side, Terrain},
        solver::{
            schedule::{Lane, Verdict},
            watch::{Lineage, Log},
        },
    },
};

/// With more pages than this, an atlas would cost more than it gives.
const ATLAS_PAGES: usize = 1_500_000;
/// Each atlas has this many more spots than the last, and about five times the pages.
const WIDENING: usize = 3;

/// What a round makes before it searches.
enum Preparing<const N: usize> {
    Plan(Box<Packing<N>>),
    Atlas(Box<Atlas<N>>),
}

pub struct GuidedLane<const N: usize> {
    recipe: &'static Recipe,
    series: Series<N>,
    /// The goal room, for the goal macro.
    closed: Bits<N>,
    round: usize,
    /// In work. A lane that has found its last aim never ends its round.
    round_ends: u64,
    preparing: Option<Preparing<N>>,
    /// The positions that the search is to pass, its target last.
    stages: Vec<Bits<N>>,
    atlas: Option<Arc<Atlas<N>>>,
}

impl<const N: usize> GuidedLane<N> {
    pub fn new(commons: &Arc<Commons<N>>, recipe: &'static Recipe, closed: Bits<N>) -> Self {
        Self {
            recipe,
            series: Series::new(commons.clone(), recipe.side),
            closed,
            round: 0,
            round_ends: 0,
            preparing: None,
            stages: Vec::new(),
            atlas: None,
        }
    }

    fn terrain(&self) -> &Terrain<N> {
        &self.series.commons.terrain
    }

    fn round_length(&self) -> u64 {
        40_000 << (3 * self.round / 2).min(40)
    }

    fn begin_round(&mut self, log: &mut Log) {
        self.preparing = match self.recipe.aim {
            Aim::Targets => {
                self.aim_at(vec![*self.terrain().targets(self.recipe.side)]);
                None
            }
            Aim::Plan | Aim::GoalMacro => {
                Some(Preparing::Plan(Box::new(Packing::new(self.terrain(), self.round))))
            }
            Aim::Atlas => {
                let margin = WIDENING * (self.round + 1);
                Some(Preparing::Atlas(Box::new(Atlas::new(self.terrain(), margin))))
            }
        };
        self.round += 1;
        self.round_ends = log.work + self.round_length();
    }

    fn aim_at(&mut self, stages: Vec<Bits<N>>) {
        if stages != self.stages {
            self.series.end();
            self.stages = stages;
        }
    }

    /// Planning may take a quarter of a round. Half a plan is still a guide.
    fn plan(&mut self, mut packing: Box<Packing<N>>, until: u64, log: &mut Log) {
        loop {
            let more = packing.step(self.terrain());
            log.work += std::mem::take(&mut packing.work) * Terrain::<N>::COST;
            if !more || log.work + self.round_length() / 4 * 3 > self.round_ends {
                if packing.is_whole() {
                    self.round_ends = u64::MAX;
                }
                return self.aim_at(packing.stages(self.terrain()));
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
            let more = atlas.step(self.terrain());
            log.work += (1 + atlas.work - before) * Terrain::<N>::COST;
            if atlas.pages() > ATLAS_PAGES {
                self.round_ends = u64::MAX;
                return;
            }
            if !more {
                let is_last = atlas.is_exact() || 4 * atlas.pages() > ATLAS_PAGES;
                let length = 3 * atlas.work * Terrain::<N>::COST + 20_000;
                self.round_ends = if is_last { u64::MAX } else { log.work + length };
                self.series.end();
                self.stages = vec![*self.terrain().targets(Side::Forward)];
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
    fn begin_search(&mut self, log: &mut Log) -> Option<()> {
        let (terrain, &Recipe { side, aim, style, .. }) = (self.terrain(), self.recipe);
        let targets = *self.stages.last()?;
        let guide = match aim {
            Aim::Atlas => Guide::Atlas(self.atlas.clone()?),
            _ if !style.weights.uses(Feature::Unpacked) => Guide::Leave(Bits::EMPTY),
            _ if self.stages.len() > 1 => Guide::Plan(Plan::new(terrain, &self.stages)),
            _ => Guide::Fill(Unpacking::new(terrain, side, targets)),
        };
        self.series.begin(style, guide, &targets, log).closed = self.closed;
        Some(())
    }

    fn explore(&mut self, until: u64, log: &mut Log) -> Option<Verdict> {
        if self.series.explorer.is_none() {
            self.begin_search(log);
        }
        Some(match self.series.explore(until, log)? {
            Ending::Solved(pushes) => Verdict::Found(pushes),
            Ending::Exhausted if self.has_missed_nothing() => Verdict::Unsolvable,
            Ending::Exhausted | Ending::Clashed => Verdict::GaveUp,
        })
    }

    fn has_missed_nothing(&self) -> bool {
        // Without a push to its name, the start is not there for a backward search to meet.
        let could_meet = !self.terrain().layout.needs_push || self.recipe.side == Side::Forward;
        let is_thorough = self.series.explorer.as_ref().is_some_and(Explorer::is_thorough);
        could_meet && is_thorough && self.recipe.aim != Aim::GoalMacro
    }
}

impl<const N: usize> Lane for GuidedLane<N> {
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
        self.series.lineage(node, most)
    }

    fn memory(&self) -> usize {
        let prepared = match &self.preparing {
            Some(Preparing::Plan(packing)) => packing.memory(),
            Some(Preparing::Atlas(atlas)) => atlas.memory(),
            None => 0,
        };
        let atlas = self.atlas.as_deref().map_or(0, Atlas::memory);
        with_slack(prepared + atlas + self.series.memory())
    }

    /// What it was preparing would not fit a second time, so it keeps its present aim for good.
    fn forget(&mut self) -> Option<Box<dyn Send>> {
        let garbage = (self.preparing.take(), self.series.end());
        if garbage.0.is_some() {
            self.round_ends = u64::MAX;
        }
        Some(Box::new(garbage))
    }

    fn shared_memory(&self) -> usize {
        with_slack(self.series.commons.memory())
    }
}
