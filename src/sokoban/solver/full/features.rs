//! The few numbers by which a position is judged. Lower is always better.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Empty targets that the boxes on the others keep from being filled.
    ShutIn,
    /// Steps of the packing still to take.
    Unpacked,
    /// Boxes that the packing has cut off, or soon will.
    Stranded,
    /// The parts into which boxes cut the floor.
    Regions,
    /// Regions less the loops the keeper can walk. It notices a plugged door with a way round.
    Plugs,
    /// Pairs of boxes of which one bars the other's way.
    Hotspots,
    /// Floor out of the keeper's reach.
    Sealed,
    /// Boxes that the keeper cannot move now.
    Stiff,
    /// The matching bound on the pushes left.
    Distance,
}

const COUNT: usize = Feature::Distance as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features([u32; COUNT]);

impl Index<Feature> for Features {
    type Output = u32;

    fn index(&self, feature: Feature) -> &u32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, feature: Feature) -> &mut u32 {
        &mut self.0[feature as usize]
    }
}

impl Features {
    /// With all but `kept` set to zero.
    pub fn only(&self, kept: &[Feature]) -> Self {
        let mut only = Self::default();
        kept.iter().for_each(|&feature| only[feature] = self[feature]);
        only
    }
}

/// Turns features into one score.
#[derive(Clone, Copy, Debug)]
pub struct Weights([u64; COUNT]);

impl Weights {
    /// Each feature only breaks the ties of those before it.
    pub const fn in_order(features: &[Feature]) -> Self {
        let (mut weights, mut weight, mut index) = ([0; COUNT], 1, features.len());
        while index > 0 {
            index -= 1;
            weights[features[index] as usize] = weight;
            weight *= match features[index] {
                Feature::Distance => 2048,
                Feature::Sealed | Feature::Unpacked => 128,
                _ => 32,
            };
        }
        Self(weights)
    }

    /// Each feature can be traded for the others, at these rates.
    pub const fn summed(rates: &[(Feature, u64)]) -> Self {
        let (mut weights, mut index) = ([0; COUNT], 0);
        while index < rates.len() {
            weights[rates[index].0 as usize] = rates[index].1;
            index += 1;
        }
        Self(weights)
    }

    #[inline]
    pub fn uses(&self, feature: Feature) -> bool {
        self.0[feature as usize] != 0
    }

    #[inline]
    pub fn score(&self, features: &Features) -> u64 {
        self.0.iter().zip(features.0).map(|(weight, value)| weight * u64::from(value)).sum()
    }
}
