//! The cheapest way to give every box a target of its own: a lower bound on the pushes left.
//!
//! An *assignment* lists the box of each target.

use super::{Bits, FAR, Layout, Prices, Side, Spot, Ways};

pub const VACANT: u16 = u16::MAX;
pub const CLOSED: u16 = u16::MAX - 1;
pub const NEVER: i16 = i16::MAX;
/// No real distance or price is further from zero, so a sum of two stays clear of `NEVER`.
pub const LARGEST: i16 = 8000;
pub const LANES: usize = 8;

pub type Row = [[i16; LANES]];

/// The pushes from each spot to each target, were there no other boxes.
pub struct Distances {
    targets: Vec<Spot>,
    /// A row a spot. Empty if the level is too large, when each box counts its nearest target.
    table: Vec<[i16; LANES]>,
    nearest: Vec<u16>,
}

impl Distances {
    const MOST_TARGETS: usize = 128;

    pub fn new(layout: &Layout, side: Side, targets: &[Spot]) -> Self {
        let ways = Ways::new(layout, |spot| layout.is_floor(spot));
        let nearest = ways.distances(side, targets.iter().copied());
        let (count, width) = (targets.len(), targets.len().div_ceil(LANES));
        let mut table = Vec::new();
        if count <= Self::MOST_TARGETS && count * layout.size() <= 300_000 {
            table = vec![[NEVER; LANES]; width * layout.size()];
            let cap = LARGEST as u16 / count as u16;
            for (index, &target) in targets.iter().enumerate() {
                for (spot, distance) in ways.distances(side, [target]).into_iter().enumerate() {
                    if distance != FAR {
                        table[spot * width + index / LANES][index % LANES] =
                            distance.min(cap) as i16;
                    }
                }
            }
        }
        Self { targets: targets.to_vec(), table, nearest }
    }

    /// With no table: each box counts its nearest target.
    pub fn to_nearest(layout: &Layout, side: Side, targets: &[Spot]) -> Self {
        let ways = Ways::new(layout, |spot| layout.is_floor(spot));
        let nearest = ways.distances(side, targets.iter().copied());
        Self { targets: targets.to_vec(), table: Vec::new(), nearest }
    }

    /// The length of an assignment.
    pub fn assigned(&self) -> usize {
        if self.table.is_empty() { 0 } else { self.targets.len() }
    }

    pub fn nearest(&self, spot: Spot) -> Option<u16> {
        Some(self.nearest[spot]).filter(|&distance| distance != FAR)
    }

    /// None if there is no table.
    pub(super) fn index_of(&self, target: Spot) -> Option<usize> {
        self.targets[..self.assigned()].iter().position(|&other| other == target)
    }

    #[inline]
    pub(super) fn row(&self, spot: Spot) -> &Row {
        let width = self.targets.len().div_ceil(LANES);
        &self.table[spot * width..][..width]
    }

    /// What a box on `spot` adds to the bound. It has no `target` where there is no table.
    pub(super) fn cost_to(&self, target: Option<usize>, spot: Spot) -> i32 {
        target.map_or(self.nearest[spot].into(), |target| {
            self.row(spot).as_flattened()[target].into()
        })
    }

    #[inline]
    pub(super) fn cost_at(&self, prices: &Row, spot: Spot) -> Option<i32> {
        if self.table.is_empty() {
            return self.nearest(spot).map(i32::from);
        }
        Some(cheapest(self.row(spot), prices).into()).filter(|&cost| cost <= 2 * i32::from(LARGEST))
    }

    /// The best assignment of `boxes` and its cost, or None if some box is left without a target.
    pub fn assign(&self, boxes: impl Iterator<Item = Spot>) -> Option<(Vec<u16>, u32)> {
        self.assign_to(boxes, vec![VACANT; self.assigned()])
    }

    /// The best assignment of `boxes` to the targets that are not `closed`.
    pub fn assign_beside<const N: usize>(
        &self,
        boxes: impl Iterator<Item = Spot>,
        closed: &Bits<N>,
    ) -> Option<Vec<u16>> {
        let blank = self.targets[..self.assigned()]
            .iter()
            .map(|&target| if closed.has(target) { CLOSED } else { VACANT });
        Some(self.assign_to(boxes, blank.collect())?.0)
    }

    fn assign_to(
        &self,
        boxes: impl Iterator<Item = Spot>,
        mut assignment: Vec<u16>,
    ) -> Option<(Vec<u16>, u32)> {
        let (mut prices, mut cost) = (Prices::default(), 0);
        for spot in boxes {
            cost += prices.add(self, spot, &mut assignment)?;
        }
        Some((assignment, cost as u32))
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.table[..]) + size_of_val(&self.nearest[..])
    }
}

#[inline]
pub fn cheapest(row: &Row, prices: &Row) -> i16 {
    let pairs = row.as_flattened().iter().zip(prices.as_flattened());
    pairs.map(|(distance, &price)| distance.saturating_add(price)).fold(NEVER, i16::min)
}
