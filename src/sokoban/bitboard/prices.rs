//! The change in the matching bound when one box moves.
//!
//! Once a box is lifted out of an assignment, each target has a *price*: what it costs to make room
//! there by shifting other boxes along. Any new place for the box is then valued exactly by one
//! pass over a row of distances.

use super::{
    Distances, Spot,
    matching::{CLOSED, LANES, LARGEST, NEVER, Row, VACANT, cheapest},
};

/// Each is for one [`Distances`] only.
#[derive(Default)]
pub struct Prices {
    assignment: Vec<u16>,
    /// A row for each target: what it costs the box of each other target to shift there.
    shifts: Vec<[i16; LANES]>,
    prices: Vec<[i16; LANES]>,
    /// For each target, the price at which it was last offered to the others, and when.
    offers: Vec<(i16, u32)>,
    /// The lifted box's target, and what that box cost.
    vacated: Option<usize>,
    lifted: i32,
}

impl Prices {
    /// Takes in a best assignment. It is quickest if it differs little from the last.
    pub fn study(&mut self, distances: &Distances, assignment: &[u16]) {
        let (count, width) = (assignment.len(), assignment.len().div_ceil(LANES));
        self.assignment.resize(count, VACANT);
        self.shifts.resize(count * width, [NEVER; LANES]);
        for (target, (known, &spot)) in self.assignment.iter_mut().zip(assignment).enumerate() {
            if std::mem::replace(known, spot) == spot {
                continue;
            }
            let column = self.shifts.as_flattened_mut()[target..].iter_mut().step_by(width * LANES);
            if spot >= CLOSED {
                column.for_each(|shift| *shift = NEVER);
            } else {
                let row = distances.row(spot.into()).as_flattened();
                column.zip(row).for_each(|(shift, distance)| *shift = distance - row[target]);
            }
        }
    }

    /// Takes the box on `spot` out of the assignment last studied.
    pub fn lift(&mut self, distances: &Distances, spot: Spot) {
        self.vacated = self.assignment.iter().position(|&other| usize::from(other) == spot);
        self.lifted = distances.cost_to(self.vacated, spot);
        self.settle();
    }

    /// How the cost changes if the lifted box is put on `spot`. None if no assignment is left.
    #[inline]
    pub fn change(&self, distances: &Distances, spot: Spot) -> Option<i32> {
        Some(distances.cost_at(&self.prices, spot)? - self.lifted)
    }

    /// Whether the other boxes can make do if the lifted one takes `target`.
    pub fn can_take(&self, distances: &Distances, target: Spot) -> bool {
        distances.index_of(target).is_none_or(|index| self.price(index) <= LARGEST)
    }

    /// Appends the best assignment with the lifted box on `spot`, for which there must be one.
    pub fn put(&self, distances: &Distances, spot: Spot, assignments: &mut Vec<u16>) {
        let start = assignments.len();
        assignments.extend_from_slice(&self.assignment);
        let (assignment, mut moving) = (&mut assignments[start..], spot as u16);
        self.vacated.into_iter().for_each(|target| assignment[target] = VACANT);
        while moving != VACANT && !assignment.is_empty() {
            let target = self.best_target(distances.row(moving.into()));
            moving = std::mem::replace(&mut assignment[target], moving);
        }
    }

    fn price(&self, target: usize) -> i16 {
        self.prices.as_flattened()[target]
    }

    /// Of equally cheap targets, the one priced first, so that a chain of shifts never loops.
    fn best_target(&self, row: &Row) -> usize {
        let (cost, row) = (cheapest(row, &self.prices), row.as_flattened());
        let cheapest = (0..self.offers.len())
            .filter(|&target| row[target].saturating_add(self.price(target)) == cost);
        cheapest.min_by_key(|&target| self.offers[target].1).unwrap_or(0)
    }

    /// Bellman and Ford's shortest paths to a vacant target.
    fn settle(&mut self) {
        let (count, width) = (self.assignment.len(), self.assignment.len().div_ceil(LANES));
        self.offers.clear();
        self.offers.resize(count, (LARGEST + 1, 0));
        self.prices.clear();
        self.prices.resize(width, [NEVER; LANES]);
        for (target, &spot) in self.assignment.iter().enumerate() {
            if spot == VACANT || Some(target) == self.vacated {
                self.prices.as_flattened_mut()[target] = 0;
            }
        }
        let mut time = 0;
        // Chains of shifts run both ways along the list of targets, and so do the passes.
        for pass in 0.. {
            let before = time;
            for index in 0..count {
                let target = if pass % 2 == 0 { index } else { count - 1 - index };
                let price = self.price(target);
                if price < self.offers[target].0 {
                    time += 1;
                    self.offers[target] = (price, time);
                    let shifts = self.shifts[target * width..][..width].as_flattened();
                    for (old, shift) in self.prices.as_flattened_mut().iter_mut().zip(shifts) {
                        *old = shift.saturating_add(price).min(*old);
                    }
                }
            }
            if time == before {
                break;
            }
        }
    }

    /// Adds a box on `spot` to a best `assignment` with targets vacant, and gives the extra cost.
    pub(super) fn add(
        &mut self,
        distances: &Distances,
        spot: Spot,
        assignment: &mut Vec<u16>,
    ) -> Option<i32> {
        self.study(distances, assignment);
        self.settle();
        let cost = self.change(distances, spot)?;
        assignment.clear();
        self.put(distances, spot, assignment);
        Some(cost)
    }
}
