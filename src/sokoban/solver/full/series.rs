//! One lane's searches, one after another, and their dealings with what all lanes share.

use std::sync::Arc;

use super::{
    commons::Commons,
    explorer::Explorer,
    features::Feature,
    gauge::{Gauge, Ruler},
    guide::Guide,
    recipe::Style,
};
use crate::{
    search::{Node, lock},
    sokoban::{
        bitboard::{Bits, Distances, Push, Side, Terrain},
        solver::watch::{Lineage, Log},
    },
};

/// Why a search has stopped for good.
pub enum Ending {
    Solved(Vec<Push>),
    /// No move is left.
    Exhausted,
    /// It met the other side only by a clash of keys, and may have passed over a true meeting.
    Clashed,
}

pub struct Series<const N: usize> {
    pub commons: Arc<Commons<N>>,
    pub side: Side,
    pub explorer: Option<Explorer<N>>,
    /// How many explorers came before this one, and their nodes.
    searches: u32,
    nodes: Node,
}

impl<const N: usize> Series<N> {
    pub fn new(commons: Arc<Commons<N>>, side: Side) -> Self {
        Self { commons, side, explorer: None, searches: 0, nodes: 0 }
    }

    pub fn begin(
        &mut self,
        style: Style,
        guide: Guide<N>,
        targets: &Bits<N>,
        log: &mut Log,
    ) -> &mut Explorer<N> {
        let (commons, side, layout) = (&*self.commons, self.side, &self.commons.terrain.layout);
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
        self.explorer.insert(Explorer::new(commons, side, style, gauge, self.nodes, self.searches))
    }

    pub fn end(&mut self) -> Option<Explorer<N>> {
        let explorer = self.explorer.take()?;
        (self.nodes, self.searches) = (explorer.nodes(), self.searches + 1);
        Some(explorer)
    }

    /// Gives the search a slice, and then looks for a meeting with the other side.
    pub fn explore(&mut self, until: u64, log: &mut Log) -> Option<Ending> {
        let Some(explorer) = &mut self.explorer else { return Some(Ending::Exhausted) };
        let (commons, side) = (&*self.commons, self.side);
        let (terrain, mut lent) = (&*commons.terrain, commons.lend_judge(side));
        let exhausted = loop {
            let more = explorer.step(terrain, &mut lent.judge, log);
            log.work += lent.judge.take_work() * Terrain::<N>::COST;
            if !more || log.work >= until {
                break !more;
            }
        };
        commons.return_judge(side, lent);
        let mut trail = lock(&commons.trail);
        let Some((own, other)) = explorer.publish(terrain, &mut trail) else {
            return exhausted.then_some(Ending::Exhausted);
        };
        let (out, home) = if side == Side::Forward { (own, other) } else { (other, own) };
        Some(trail.solution(terrain, out, home).map_or(Ending::Clashed, Ending::Solved))
    }

    pub fn lineage(&self, node: Node, most: usize) -> Option<Lineage> {
        self.explorer.as_ref()?.lineage(&self.commons.terrain, node, most)
    }

    pub fn memory(&self) -> usize {
        self.explorer.as_ref().map_or(0, Explorer::memory)
    }
}

/// Searches that come and go leave gaps that the allocator keeps.
pub fn with_slack(bytes: usize) -> usize {
    bytes + bytes / 3
}
