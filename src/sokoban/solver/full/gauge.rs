//! Measures the features of positions.
//!
//! For the many children of one position, it lifts a box off the board once, and then works out
//! each place to put it down from the difference alone.

use std::sync::Arc;

use super::{
    features::{Feature::*, Features, Weights},
    guide::{Guide, Standing},
    hotspots::Hotspots,
};
use crate::sokoban::{
    bitboard::{Bits, Distances, Prices, Side, Spot, Stop, Terrain},
    deadlock::Reason,
};

/// What `Distance` measures.
pub enum Ruler {
    Toward(Distances),
    /// How much nearer than `FAR_ENOUGH` each box is to where the boxes began.
    Away(Distances),
}

impl Ruler {
    const FAR_ENOUGH: u16 = 12;

    fn nearness(distances: &Distances, spot: Spot) -> i32 {
        distances
            .nearest(spot)
            .map_or(0, |distance| Self::FAR_ENOUGH.saturating_sub(distance).into())
    }
}

pub struct Gauge<const N: usize> {
    side: Side,
    weights: Weights,
    pub guide: Guide<N>,
    ruler: Ruler,
    hotspots: Option<Arc<Hotspots<N>>>,
    prices: Prices,
    /// The position last measured.
    boxes: Bits<N>,
    features: Features,
    standing: Option<Standing<N>>,
    /// The same without the lifted box.
    rest: Bits<N>,
    rest_features: Features,
    rest_standing: Option<Standing<N>>,
}

/// Keeps `Plugs` above zero.
const LOOPS: u32 = 200;

impl<const N: usize> Gauge<N> {
    /// Leaves the dearer features at zero unless the `weights` use them.
    pub fn new(
        side: Side,
        weights: Weights,
        guide: Guide<N>,
        ruler: Ruler,
        hotspots: Option<Arc<Hotspots<N>>>,
    ) -> Self {
        let ((boxes, features, standing), (rest, rest_features, rest_standing)) =
            Default::default();
        Self {
            side,
            weights,
            guide,
            ruler,
            hotspots,
            prices: Prices::default(),
            boxes,
            features,
            standing,
            rest,
            rest_features,
            rest_standing,
        }
    }

    /// The length of an assignment.
    pub fn assigned(&self) -> usize {
        match &self.ruler {
            Ruler::Toward(distances) => distances.assigned(),
            Ruler::Away(_) => 0,
        }
    }

    /// The assignment and distance of a root. None if its boxes cannot all reach a target.
    pub fn assign(&self, boxes: &Bits<N>) -> Option<(Vec<u16>, u32)> {
        match &self.ruler {
            Ruler::Toward(distances) => distances.assign(boxes.iter()),
            Ruler::Away(distances) => {
                let nearness = |spot| Ruler::nearness(distances, spot) as u32;
                Some((Vec::new(), boxes.iter().map(nearness).sum()))
            }
        }
    }

    /// Appends the assignment that follows from the one at `start` by a move, and gives the
    /// change of distance. None if no assignment is left.
    pub fn reassign(
        &mut self,
        assignments: &mut Vec<u16>,
        start: usize,
        from: Spot,
        to: Spot,
    ) -> Option<i32> {
        match &self.ruler {
            Ruler::Toward(distances) => {
                self.prices.study(distances, &assignments[start..][..distances.assigned()]);
                self.prices.lift(distances, from);
                let change = self.prices.change(distances, to)?;
                self.prices.put(distances, to, assignments);
                Some(change)
            }
            Ruler::Away(distances) => {
                Some(Ruler::nearness(distances, to) - Ruler::nearness(distances, from))
            }
        }
    }

    /// Takes in the position whose boxes are to be lifted. The keeper's region is the first.
    pub fn measure(
        &mut self,
        terrain: &Terrain<N>,
        boxes: &Bits<N>,
        regions: &[Bits<N>],
        (assignment, distance): (&[u16], u32),
    ) -> Features {
        if let Ruler::Toward(distances) = &self.ruler {
            self.prices.study(distances, assignment);
        }
        let mut features = Features::default();
        features[Regions] = regions.len() as u32;
        features[Plugs] =
            LOOPS.saturating_add_signed(terrain.euler_number(&(terrain.floor - *boxes)));
        features[Hotspots] = self.hotspots.as_ref().map_or(0, |hotspots| hotspots.among(boxes));
        features[Distance] = distance;
        self.standing = self.guide.standing(terrain, boxes, regions[0].first().unwrap_or(0));
        self.complete(
            terrain,
            &mut features,
            &self.standing.unwrap_or_default(),
            boxes,
            &regions[0],
        );
        (self.boxes, self.features) = (*boxes, features);
        features
    }

    /// `joined` is how many regions touch the box on `from`.
    pub fn lift(&mut self, terrain: &Terrain<N>, from: Spot, joined: u32) {
        let (rest, mut features) = (self.boxes.without(from), self.features);
        let gaps = terrain.gaps(&(terrain.floor - self.boxes), from);
        features[Regions] -= joined;
        features[Plugs] = features[Plugs].saturating_sub(gaps);
        features[Hotspots] -= self.clashes(from, &rest);
        match &self.ruler {
            Ruler::Toward(distances) => self.prices.lift(distances, from),
            Ruler::Away(distances) => features[Distance] -= Ruler::nearness(distances, from) as u32,
        }
        self.rest_standing = match self.guide.area().has(from) {
            true => self.guide.standing(terrain, &rest, from),
            false => self.standing,
        };
        (self.rest, self.rest_features) = (rest, features);
    }

    /// The features with the lifted box at `stop`, or why it may not stop there.
    #[inline]
    pub fn put(
        &mut self,
        terrain: &Terrain<N>,
        stop: &Stop<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
    ) -> Result<Features, Reason> {
        let change = match &self.ruler {
            Ruler::Toward(distances) => {
                self.prices.change(distances, stop.to).ok_or(Reason::NoMatching)?
            }
            Ruler::Away(distances) => Ruler::nearness(distances, stop.to),
        };
        let standing = match self.guide.area().has(stop.to) {
            true => self.guide.standing(terrain, boxes, stop.keeper),
            false => self.rest_standing,
        };
        let mut features = self.rest_features;
        features[Regions] += stop.pieces;
        features[Plugs] += stop.gaps();
        features[Hotspots] += self.clashes(stop.to, &self.rest);
        features[Distance] = features[Distance].saturating_add_signed(change);
        self.complete(terrain, &mut features, &standing.ok_or(Reason::Blocked)?, boxes, reach);
        Ok(features)
    }

    #[inline]
    fn clashes(&self, spot: Spot, others: &Bits<N>) -> u32 {
        self.hotspots.as_ref().map_or(0, |hotspots| hotspots.with(spot, others))
    }

    /// Fills in the features that are not worked out by difference.
    #[inline(always)]
    fn complete(
        &self,
        terrain: &Terrain<N>,
        features: &mut Features,
        standing: &Standing<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
    ) {
        features[ShutIn] = standing.shut_in;
        features[Unpacked] = standing.unpacked;
        features[Stranded] = (standing.lost & *boxes).sparse_len() as u32;
        if self.weights.uses(Sealed) {
            features[Sealed] = (terrain.floor - *boxes - *reach).len() as u32;
        }
        if self.weights.uses(Stiff) {
            features[Stiff] = (*boxes - terrain.movable(self.side, boxes, reach)).len() as u32;
        }
    }
}
