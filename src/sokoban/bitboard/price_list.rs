//! The change in the matching bound for any move of any box, from one table a position.

use super::{
    Distances, Spot,
    matching::{LANES, NEVER, Row},
};

/// [`super::Prices`] for lifting each box of one assignment, found far quicker than one by one.
#[derive(Default)]
pub struct PriceList {
    /// A row of prices for each target that might fall vacant.
    rows: Vec<[i16; LANES]>,
    assignment: Vec<u16>,
    /// Where the lifted box's row begins, and what that box cost.
    row: usize,
    lifted: i32,
}

impl PriceList {
    pub fn fill(&mut self, distances: &Distances, assignment: &[u16]) {
        let (count, width) = (assignment.len(), assignment.len().div_ceil(LANES));
        assignment.clone_into(&mut self.assignment);
        self.rows.clear();
        self.rows.resize(count * width, [NEVER; LANES]);
        let prices = self.rows.as_flattened_mut();
        for (target, &spot) in assignment.iter().enumerate() {
            let row = distances.row(spot.into()).as_flattened();
            for (vacant, &distance) in row[..count].iter().enumerate() {
                prices[vacant * width * LANES + target] = distance - row[target];
            }
        }
        // The loops unroll where the width is known.
        match width {
            1 => shorten(&mut self.rows, count, 1),
            2 => shorten(&mut self.rows, count, 2),
            3 => shorten(&mut self.rows, count, 3),
            _ => shorten(&mut self.rows, count, width),
        }
    }

    pub fn lift(&mut self, distances: &Distances, spot: Spot) {
        let target = self.assignment.iter().position(|&other| usize::from(other) == spot);
        self.row = target.unwrap_or(0) * self.assignment.len().div_ceil(LANES);
        self.lifted = distances.cost_to(target, spot);
    }

    /// How the cost changes if the lifted box is put on `spot`. None if no assignment is left.
    #[inline]
    pub fn change(&self, distances: &Distances, spot: Spot) -> Option<i32> {
        Some(distances.cost_at(&self.rows[self.row..], spot)? - self.lifted)
    }
}

/// Floyd and Warshall's shortest paths between all targets.
#[inline(always)]
fn shorten(rows: &mut Row, count: usize, width: usize) {
    let mut onward = [[0; LANES]; Distances::MOST_TARGETS / LANES];
    for via in 0..count {
        onward[..width].copy_from_slice(&rows[via * width..][..width]);
        for row in rows.chunks_exact_mut(width) {
            let price = row.as_flattened()[via];
            for (old, new) in row.iter_mut().zip(&onward) {
                *old = std::array::from_fn(|lane| old[lane].min(new[lane].saturating_add(price)));
            }
        }
    }
}
