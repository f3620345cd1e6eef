//! The cheapest way to give every box a target of its own: a lower bound on the pushes left.
//!
//! An *assignment* lists the box of each target. Once a box is lifted out, [`Prices`] says what it
//! costs to make room at each target by shifting other boxes along. Any new place for that box is
//! then valued exactly by one pass over a row of distances.

use super::{Bits, FAR, Layout, Side, Spot, Ways};

const VACANT: u16 = u16::MAX;
const CLOSED: u16 = u16::MAX - 1;
pub const NEVER: i16 = i16::MAX;
/// No real distance or price is further from zero, so a sum of two stays clear of `NEVER`.
const LARGEST: i16 = 8000;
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
    pub(super) const MOST_TARGETS: usize = 128;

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
            prices.settle(self, &assignment);
            cost += self.cost_at(&prices.prices, spot)?;
            prices.place(self, spot, &mut assignment);
        }
        Some((assignment, cost as u32))
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.table[..]) + size_of_val(&self.nearest[..])
    }
}

#[inline]
fn cheapest(row: &Row, prices: &Row) -> i16 {
    let mut best = [NEVER; LANES];
    for (distances, prices) in row.iter().zip(prices) {
        for lane in 0..LANES {
            best[lane] = best[lane].min(distances[lane].saturating_add(prices[lane]));
        }
    }
    best.into_iter().fold(NEVER, i16::min)
}

#[derive(Default)]
pub struct Prices {
    prices: Vec<[i16; LANES]>,
    /// For each target, where its box goes to make room.
    shifts: Vec<u8>,
    /// The assignment without the lifted box, and what that box cost.
    rest: Vec<u16>,
    lifted: i32,
}

impl Prices {
    /// Takes the box on `spot` out of a best assignment.
    pub fn lift(&mut self, distances: &Distances, assignment: &[u16], spot: Spot) {
        let mut rest = std::mem::take(&mut self.rest);
        assignment.clone_into(&mut rest);
        let target = rest.iter().position(|&other| usize::from(other) == spot);
        target.into_iter().for_each(|target| rest[target] = VACANT);
        self.lifted = distances.cost_to(target, spot);
        self.settle(distances, &rest);
        self.rest = rest;
    }

    /// How the cost changes if the lifted box is put on `spot`. None if no assignment is left.
    #[inline]
    pub fn change(&self, distances: &Distances, spot: Spot) -> Option<i32> {
        Some(distances.cost_at(&self.prices, spot)? - self.lifted)
    }

    /// Whether the other boxes can make do if the lifted one takes `target`.
    pub fn can_take(&self, distances: &Distances, target: Spot) -> bool {
        let index =
            distances.targets[..distances.assigned()].iter().position(|&other| other == target);
        index.is_none_or(|index| self.prices.as_flattened()[index] != NEVER)
    }

    /// Appends the best assignment with the lifted box on `spot`, for which there must be one.
    pub fn put(&self, distances: &Distances, spot: Spot, assignments: &mut Vec<u16>) {
        let start = assignments.len();
        assignments.extend_from_slice(&self.rest);
        self.place(distances, spot, &mut assignments[start..]);
    }

    /// Bellman and Ford's shortest paths to a vacant target.
    fn settle(&mut self, distances: &Distances, assignment: &[u16]) {
        self.prices.clear();
        self.prices.resize(assignment.len().div_ceil(LANES), [NEVER; LANES]);
        self.shifts.resize(assignment.len(), 0);
        for (price, &spot) in self.prices.as_flattened_mut().iter_mut().zip(assignment) {
            *price = if spot == VACANT { 0 } else { NEVER };
        }
        let mut unchanged = 0;
        for (target, &spot) in assignment.iter().enumerate().cycle() {
            unchanged += 1;
            if spot < CLOSED {
                let row = distances.row(spot.into());
                let (best, own) = (cheapest(row, &self.prices), row.as_flattened()[target]);
                if best <= 2 * LARGEST && best - own < self.prices.as_flattened()[target] {
                    self.shifts[target] = self.target_costing(row, best) as u8;
                    self.prices.as_flattened_mut()[target] = best - own;
                    unchanged = 1;
                }
            }
            if unchanged == assignment.len() {
                break;
            }
        }
    }

    fn target_costing(&self, row: &Row, cost: i16) -> usize {
        let mut pairs = row.as_flattened().iter().zip(self.prices.as_flattened());
        pairs.position(|(distance, &price)| distance.saturating_add(price) == cost).unwrap_or(0)
    }

    fn place(&self, distances: &Distances, spot: Spot, assignment: &mut [u16]) {
        if assignment.is_empty() {
            return;
        }
        let row = distances.row(spot);
        let (mut target, mut moving) =
            (self.target_costing(row, cheapest(row, &self.prices)), spot as u16);
        while moving != VACANT {
            moving = std::mem::replace(&mut assignment[target], moving);
            target = self.shifts[target].into();
        }
    }
}
