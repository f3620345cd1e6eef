//! What a search counts as progress toward its targets.

use std::sync::Arc;

use super::{atlas::Atlas, plan::Plan, unpacking::Unpacking};
use crate::sokoban::bitboard::{Bits, Spot, Terrain};

/// How far a position has got.
#[derive(Clone, Copy, Default)]
pub struct Standing<const N: usize> {
    pub unpacked: u32,
    pub shut_in: u32,
    /// Where a box is stranded, or soon will be.
    pub lost: Bits<N>,
}

pub enum Guide<const N: usize> {
    /// Boxes off these spots.
    Leave(Bits<N>),
    /// Boxes on the targets, in any order that leaves a way to fill the rest.
    Fill(Unpacking<N>),
    Plan(Plan<N>),
    Atlas(Arc<Atlas<N>>),
}

impl<const N: usize> Guide<N> {
    /// Boxes elsewhere make no difference to the standing.
    #[inline]
    pub fn area(&self) -> &Bits<N> {
        match self {
            Self::Leave(spots) => spots,
            Self::Fill(unpacking) => &unpacking.targets,
            Self::Plan(plan) => &plan.area,
            Self::Atlas(atlas) => &atlas.area,
        }
    }

    /// None if the guide knows the position to be dead.
    pub fn standing(
        &mut self,
        terrain: &Terrain<N>,
        boxes: &Bits<N>,
        keeper: Spot,
    ) -> Option<Standing<N>> {
        let plain = |unpacked| Standing { unpacked, ..Standing::default() };
        match self {
            Self::Leave(spots) => Some(plain((*spots & *boxes).len() as u32)),
            Self::Fill(unpacking) => Some(unpacking.standing(terrain, boxes)),
            Self::Plan(plan) => Some(plan.standing(boxes)),
            Self::Atlas(atlas) => atlas.moves_left(boxes, keeper).map(plain),
        }
    }

    /// The spots that should gain or lose a box, if it knows where every box belongs.
    pub fn wrong_spots(&self, boxes: &Bits<N>) -> Option<Bits<N>> {
        if let Self::Fill(unpacking) = self { Some(unpacking.targets ^ *boxes) } else { None }
    }

    /// The effort spent since the last call.
    pub fn take_work(&mut self) -> u64 {
        if let Self::Fill(unpacking) = self { std::mem::take(&mut unpacking.work) } else { 0 }
    }

    /// An atlas outlives its searches, and is counted by its lane.
    pub fn memory(&self) -> usize {
        if let Self::Fill(unpacking) = self { unpacking.memory() } else { 0 }
    }
}
