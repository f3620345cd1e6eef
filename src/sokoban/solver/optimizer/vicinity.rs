//! The arrangements of boxes that differ from one along a solution by a few boxes set aside.

use crate::{
    grid::Direction,
    sokoban::bitboard::{Bits, Push, Side, Spot, Terrain},
};

/// A set of keys, kept as one bit each. A false member only makes the vicinity a little larger.
#[derive(Default)]
pub struct Vicinity {
    /// For each box that may be set aside, on how many of the nearest spots.
    widths: &'static [usize],
    bits: Vec<u64>,
    /// How many positions of the solution are marked, and the boxes of the next.
    marked: usize,
    boxes: Vec<Spot>,
    /// For each spot, the keys of moving its box to the nearest ones; filled in on demand.
    shifts: Vec<Vec<u64>>,
    /// The box to set aside first when marking goes on.
    next_box: usize,
}

fn key(spot: Spot) -> u64 {
    Bits::<1>::EMPTY.hash_with(spot as u64)
}

impl Vicinity {
    /// The last is no limit at all.
    pub const WIDTHS: [&[usize]; 9] =
        [&[4], &[16], &[4, 4], &[200], &[20, 8], &[4, 4, 4], &[100, 20], &[12, 8, 4], &[]];

    /// None past the widest, or if a search could not get through it within `patience`.
    pub fn new<const N: usize>(
        terrain: &Terrain<N>,
        pushes: usize,
        width: usize,
        patience: u64,
    ) -> Option<Self> {
        let (widths, boxes) = (*Self::WIDTHS.get(width)?, terrain.layout.boxes.clone());
        let size = (1..).zip(widths).fold(pushes + 1, |size, (nth, width)| {
            size.saturating_mul(width * boxes.len() / nth + 1)
        });
        let bits = vec![0; (size.min(1 << 25) / 4 + 1).next_power_of_two()];
        let shifts = vec![Vec::new(); terrain.layout.size()];
        (size as u64 * Terrain::<N>::COST / 2 < patience).then_some(Self {
            widths,
            bits,
            marked: 0,
            boxes,
            shifts,
            next_box: 0,
        })
    }

    pub fn is_bounded(&self) -> bool {
        !self.widths.is_empty()
    }

    pub fn key_of(boxes: impl Iterator<Item = Spot>) -> u64 {
        boxes.fold(0, |all, spot| all ^ key(spot))
    }

    /// Whether the arrangement with this key is inside, after a box moves.
    #[inline]
    pub fn allows(&self, before: u64, from: Spot, to: Spot) -> bool {
        let (word, bit) = self.place(before ^ key(from) ^ key(to));
        self.bits[word] & bit != 0
    }

    fn place(&self, key: u64) -> (usize, u64) {
        ((key >> 6) as usize & (self.bits.len() - 1), 1 << (key % 64))
    }

    /// Marks a little more. False once the whole solution is done.
    pub fn mark_next<const N: usize>(
        &mut self,
        terrain: &Terrain<N>,
        pushes: &[Push],
        work: &mut u64,
    ) -> bool {
        let Some(&widest) = self.widths.first() else { return false };
        if self.next_box == 0 {
            for &spot in &self.boxes {
                if self.shifts[spot].is_empty() {
                    self.shifts[spot] =
                        nearest(terrain, spot, widest).map(|near| key(spot) ^ key(near)).collect();
                }
            }
        }
        let whole = Self::key_of(self.boxes.iter().copied());
        *work += (self.boxes.len() + self.mark(whole, self.next_box, self.widths)) as u64 / 32 + 1;
        self.next_box = (self.next_box + 1) % self.boxes.len();
        if self.next_box > 0 {
            return true;
        }
        let Some(&push) = pushes.get(self.marked) else { return false };
        self.boxes
            .iter_mut()
            .filter(|spot| **spot == push.from)
            .for_each(|spot| *spot = terrain.layout.ahead(push));
        self.marked += 1;
        true
    }

    /// Sets one box aside in each way, then others. Gives the number of marks.
    fn mark(&mut self, key: u64, which: usize, widths: &[usize]) -> usize {
        let (spot, mut marks) = (self.boxes[which], 0);
        for index in 0..self.shifts[spot].len().min(widths[0] + 1) {
            let key = key ^ self.shifts[spot][index];
            let (word, bit) = self.place(key);
            self.bits[word] |= bit;
            marks += 1;
            if index > 0 && widths.len() > 1 {
                // Boxes with the same width need to be taken in only one order.
                let others = if widths[0] == widths[1] { which } else { self.boxes.len() };
                for other in (0..others.min(64)).filter(|&other| other != which) {
                    marks += self.mark(key, other, &widths[1..]);
                }
            }
        }
        marks
    }
}

/// `spot` itself, and up to `count` live spots nearest to it.
fn nearest<const N: usize>(
    terrain: &Terrain<N>,
    spot: Spot,
    count: usize,
) -> impl Iterator<Item = Spot> {
    let (mut found, mut head) = (vec![spot], 0);
    while head < found.len() && found.len() <= count {
        for direction in Direction::ALL {
            let next = terrain.layout.step(found[head], direction);
            if terrain.live(Side::Forward).has(next) && !found.contains(&next) {
                found.push(next);
            }
        }
        head += 1;
    }
    found.into_iter()
}
