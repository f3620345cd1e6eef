//! A packing plan: the spots that hold boxes after each step on the way to the solved level.
//!
//! A step adds a box or moves one, so a plan can park a box and come back for it. The boxes of the
//! first stage may be placed in any order.

use super::guide::Standing;
use crate::sokoban::bitboard::{Bits, Side, Terrain};

struct Stage<const N: usize> {
    /// The spots that stay filled from here on, and those whose boxes will move again.
    settled: Bits<N>,
    parked: Bits<N>,
    /// The spots from which a box could no longer get to where it is needed, a step from now.
    lost: Bits<N>,
}

pub struct Plan<const N: usize> {
    stages: Vec<Stage<N>>,
    /// Every spot that the plan uses.
    pub area: Bits<N>,
}

impl<const N: usize> Plan<N> {
    /// The steps that a stage loses for each box that is not parked as it says.
    const DETOUR: usize = 2;

    pub fn new(terrain: &Terrain<N>, steps: &[Bits<N>]) -> Self {
        let (mut settled, mut area, mut cut_off) = (terrain.floor, Bits::EMPTY, Bits::EMPTY);
        let mut stages = Vec::new();
        for (left, &boxes) in steps.iter().rev().enumerate() {
            settled &= boxes;
            area |= boxes;
            // Warn a step early, while a box there can still be got out.
            stages.push(Stage { settled, parked: boxes - settled, lost: cut_off });
            if left > 0 {
                cut_off = terrain.cut_off(Side::Forward, &settled, &(area - settled)) - area;
            }
        }
        stages.reverse();
        Self { stages, area }
    }

    pub fn standing(&self, boxes: &Bits<N>) -> Standing<N> {
        let (first, last) = (&self.stages[0], self.stages.len() - 1);
        let mut unpacked = last + ((first.settled | first.parked) - *boxes).len();
        let reached = self.stages.partition_point(|stage| stage.settled.within(boxes));
        for (index, stage) in self.stages[..reached].iter().enumerate().rev() {
            if last - index >= unpacked {
                break;
            }
            unpacked = unpacked.min(last - index + Self::DETOUR * (stage.parked - *boxes).len());
        }
        let lost = self.stages[last.saturating_sub(unpacked)].lost;
        Standing { unpacked: unpacked as u32, shut_in: 0, lost }
    }
}
