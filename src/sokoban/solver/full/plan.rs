//! A packing plan: the spots that hold boxes after each step on the way to the solved level.
//!
//! A step adds a box or moves one, so a plan can park a box and come back for it. The boxes of the
//! first stage may be placed in any order, so a plan of one stage is just a set of targets.

use crate::sokoban::bitboard::{Bits, FAR, Side, Spot, Terrain, Ways};

pub struct Plan<const N: usize> {
    stages: Vec<Bits<N>>,
    /// For each stage, the spots from which a box could no longer get to where it is needed.
    lost: Vec<Bits<N>>,
    first_size: u32,
    /// With one box lifted: the steps that the rest have taken, and the spots that would take more.
    packed: u32,
    next: Bits<N>,
    gains: Vec<(Spot, u32)>,
}

impl<const N: usize> Plan<N> {
    pub fn any_order(targets: Bits<N>) -> Self {
        Self {
            stages: vec![targets],
            lost: Vec::new(),
            first_size: targets.len() as u32,
            packed: 0,
            next: Bits::EMPTY,
            gains: Vec::new(),
        }
    }

    pub fn new(terrain: &Terrain<N>, stages: Vec<Bits<N>>) -> Self {
        if let [targets] = stages[..] {
            return Self::any_order(targets);
        }
        let mut lost = vec![Bits::EMPTY; stages.len()];
        let (mut settled, mut later, mut ahead) = (terrain.floor, Bits::EMPTY, None);
        for (index, stage) in stages.iter().enumerate().rev() {
            settled &= *stage;
            later |= *stage;
            let open = terrain.floor - settled;
            let ways = Ways::new(&terrain.layout, |spot| open.has(spot));
            let distances = ways.distances(Side::Forward, (later - settled).iter());
            let cut_off: Bits<N> =
                (terrain.floor - later).iter().filter(|&spot| distances[spot] == FAR).collect();
            // Warn a step early, while a box there can still be got out.
            lost[index] =
                if index + 2 < stages.len() { ahead.unwrap_or(cut_off) } else { Bits::EMPTY };
            ahead = Some(cut_off);
        }
        let first = Self::any_order(stages[0]);
        Self { stages, lost, ..first }
    }

    pub fn length(&self) -> u32 {
        self.first_size + self.stages.len() as u32 - 1
    }

    /// How many steps `boxes` have taken.
    pub fn packed(&self, boxes: &Bits<N>) -> u32 {
        match self.stages.iter().rposition(|stage| stage.within(boxes)) {
            Some(stage) => self.first_size + stage as u32,
            None => (self.stages[0] & *boxes).len() as u32,
        }
    }

    #[inline]
    pub fn stranded(&self, packed: u32, boxes: &Bits<N>) -> u32 {
        let lost = self.lost.get(packed.saturating_sub(self.first_size) as usize);
        lost.filter(|lost| lost.meets(boxes)).map_or(0, |lost| (*lost & *boxes).len() as u32)
    }

    /// Prepares [`Self::packed_with`] for one box added to `rest`.
    pub fn lift(&mut self, rest: &Bits<N>) {
        self.gains.clear();
        self.next = Bits::EMPTY;
        for (index, stage) in self.stages.iter().enumerate().rev() {
            let (missing, packed) = (*stage - *rest, self.first_size + index as u32);
            let Some(spot) = missing.first() else {
                self.packed = packed;
                return;
            };
            if missing.without(spot).is_empty() {
                self.gains.push((spot, packed));
                self.next.insert(spot);
            }
        }
        self.packed = (self.stages[0] & *rest).len() as u32;
        self.next |= self.stages[0] - *rest;
    }

    #[inline]
    pub fn packed_with(&self, spot: Spot) -> u32 {
        if !self.next.has(spot) {
            return self.packed;
        }
        self.gains.iter().find(|gain| gain.0 == spot).map_or(self.packed + 1, |gain| gain.1)
    }
}
