//! The few numbers by which a position is judged. Lower is always better.

use std::sync::Arc;

use super::{hotspots::Hotspots, plan::Plan};
use crate::sokoban::bitboard::{Bits, Distances, Prices, Spot, Stop, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Steps of the plan still to take.
    Unpacked,
    /// Boxes that the plan's next steps would cut off.
    Stranded,
    /// The parts into which boxes cut the floor.
    Regions,
    /// Regions less the loops the keeper can walk. It notices a plugged door with a way round.
    Plugs,
    /// Pairs of boxes of which one bars the other's way.
    Hotspots,
    /// Floor out of the keeper's reach.
    Sealed,
    /// The matching bound on the pushes left.
    Distance,
}

const COUNT: usize = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features([u32; COUNT]);

impl std::ops::Index<Feature> for Features {
    type Output = u32;

    fn index(&self, feature: Feature) -> &u32 {
        &self.0[feature as usize]
    }
}

impl Features {
    /// With all but `kept` set to zero.
    pub fn only(&self, kept: &[Feature]) -> Self {
        let mut only = Self::default();
        kept.iter().for_each(|&feature| only.0[feature as usize] = self[feature]);
        only
    }
}

/// Turns features into one score.
#[derive(Clone, Copy, Debug)]
pub struct Weights(pub [u64; COUNT]);

impl Weights {
    /// Each feature only breaks the ties of those before it.
    pub const fn in_order(features: &[Feature]) -> Self {
        let (mut weights, mut weight, mut index) = ([0; COUNT], 1, features.len());
        while index > 0 {
            index -= 1;
            weights[features[index] as usize] = weight;
            weight *= match features[index] {
                Feature::Distance => 2048,
                Feature::Sealed => 128,
                _ => 32,
            };
        }
        Self(weights)
    }

    pub fn uses(&self, feature: Feature) -> bool {
        self.0[feature as usize] != 0
    }

    #[inline]
    pub fn score(&self, features: &Features) -> u64 {
        self.0.iter().zip(features.0).map(|(weight, value)| weight * u64::from(value)).sum()
    }
}

/// What `Distance` measures.
pub enum Ruler {
    Toward(Distances),
    /// How much nearer than `FAR_ENOUGH` each box is to where the boxes began.
    Away(Distances),
}

impl Ruler {
    const FAR_ENOUGH: u16 = 12;

    fn nearness(distances: &Distances, spot: Spot) -> u32 {
        distances
            .nearest(spot)
            .map_or(0, |distance| Self::FAR_ENOUGH.saturating_sub(distance).into())
    }
}

/// Measures positions. For the many children of one position, it lifts a box off the board once,
/// and then works out each place to put it down from the difference alone.
pub struct Gauge<const N: usize> {
    pub plan: Plan<N>,
    ruler: Ruler,
    hotspots: Option<Arc<Hotspots<N>>>,
    counts_sealed: bool,
    prices: Prices,
    /// The boxes and their features without the lifted one.
    rest: Bits<N>,
    base: Features,
}

/// Keeps `Plugs` above zero.
const LOOPS: u32 = 200;

impl<const N: usize> Gauge<N> {
    pub fn new(
        plan: Plan<N>,
        ruler: Ruler,
        hotspots: Option<Arc<Hotspots<N>>>,
        counts_sealed: bool,
    ) -> Self {
        let (prices, base) = Default::default();
        Self { plan, ruler, hotspots, counts_sealed, prices, rest: Bits::EMPTY, base }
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
                Some((Vec::new(), boxes.iter().map(|spot| Ruler::nearness(distances, spot)).sum()))
            }
        }
    }

    /// Appends the assignment that follows from the one at `start` by a move, and gives the
    /// change of distance.
    pub fn reassign(
        &mut self,
        assignments: &mut Vec<u16>,
        start: usize,
        from: Spot,
        to: Spot,
    ) -> i32 {
        match &self.ruler {
            Ruler::Toward(distances) => {
                self.prices.lift(distances, &assignments[start..][..distances.assigned()], from);
                self.prices.put(distances, to, assignments);
                self.prices.change(distances, to).unwrap_or(0)
            }
            Ruler::Away(distances) => {
                Ruler::nearness(distances, to) as i32 - Ruler::nearness(distances, from) as i32
            }
        }
    }

    pub fn measure(
        &self,
        terrain: &Terrain<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        regions: usize,
        distance: u32,
    ) -> Features {
        let (free, packed) = (terrain.floor - *boxes, self.plan.packed(boxes));
        Features([
            self.plan.length() - packed,
            self.plan.stranded(packed, boxes),
            regions as u32,
            LOOPS.saturating_add_signed(terrain.euler_number(&free)),
            self.hotspots.as_ref().map_or(0, |hotspots| hotspots.among(boxes)),
            if self.counts_sealed { (free - *reach).len() as u32 } else { 0 },
            distance,
        ])
    }

    /// `joined` is how many regions touch the box on `from`.
    pub fn lift(
        &mut self,
        terrain: &Terrain<N>,
        (boxes, features, assignment): (&Bits<N>, &Features, &[u16]),
        from: Spot,
        joined: u32,
    ) {
        self.rest = boxes.without(from);
        self.base = *features;
        self.plan.lift(&self.rest);
        let [_, _, regions, plugs, hotspots, _, distance] = &mut self.base.0;
        *regions -= joined;
        *plugs = plugs.saturating_sub(terrain.gaps(&(terrain.floor - *boxes), from));
        *hotspots -= self.hotspots.as_ref().map_or(0, |hotspots| hotspots.with(from, &self.rest));
        match &self.ruler {
            Ruler::Toward(distances) => self.prices.lift(distances, assignment, from),
            Ruler::Away(distances) => *distance -= Ruler::nearness(distances, from),
        }
    }

    /// The features with the lifted box at `stop`. None if some box is left without a target.
    #[inline]
    pub fn put(&self, terrain: &Terrain<N>, stop: &Stop<N>) -> Option<Features> {
        let [_, _, regions, plugs, hotspots, _, distance] = self.base.0;
        let change = match &self.ruler {
            Ruler::Toward(distances) => self.prices.change(distances, stop.to)?,
            Ruler::Away(distances) => Ruler::nearness(distances, stop.to) as i32,
        };
        let (boxes, packed) = (self.rest.with(stop.to), self.plan.packed_with(stop.to));
        Some(Features([
            self.plan.length() - packed,
            self.plan.stranded(packed, &boxes),
            regions + stop.pieces,
            plugs + stop.gaps(),
            hotspots
                + self.hotspots.as_ref().map_or(0, |hotspots| hotspots.with(stop.to, &self.rest)),
            if self.counts_sealed { (terrain.floor - boxes - *stop.reach).len() as u32 } else { 0 },
            distance.saturating_add_signed(change),
        ]))
    }
}
