//! How familiar a position is to a cell: how often it has seen the box that just moved together
//! with the other box that it has seen least.
//!
//! Preferring strange positions carries a search across plateaus where no feature improves, and
//! out of dead ends too large to exhaust.

use crate::sokoban::bitboard::{Bits, Spot};

#[derive(Default)]
pub struct Novelty<const N: usize> {
    /// A count for each cell and pair of spots. `[cell][k][spot]` holds digit `k` of the binary
    /// counts of all the spot's partners, so they are counted at once. The last digit never clears.
    digits: Vec<Vec<Vec<Bits<N>>>>,
    pub memory: usize,
}

impl<const N: usize> Novelty<N> {
    /// The number of binary digits in the count: 0 for a pair never seen.
    #[inline]
    pub fn familiarity(&self, cell: usize, boxes: &Bits<N>, moved: Spot) -> u32 {
        let digits = self.digits.get(cell).map_or(&[][..], Vec::as_slice);
        let mut rare = *boxes;
        for (index, digit) in digits.iter().enumerate().rev() {
            rare -= digit[moved];
            if rare.is_empty() {
                return index as u32 + 1;
            }
        }
        0
    }

    /// Counts up to `most` digits.
    pub fn note(&mut self, cell: usize, boxes: &Bits<N>, spots: usize, most: usize) {
        self.digits.resize_with(self.digits.len().max(cell + 1), Vec::new);
        let digits = &mut self.digits[cell];
        for spot in boxes.iter() {
            let mut carry = *boxes;
            for index in 0..most {
                if index == digits.len() {
                    digits.push(vec![Bits::EMPTY; spots]);
                    self.memory += spots * size_of::<Bits<N>>();
                }
                let digit = &mut digits[index][spot];
                let overflow = *digit & carry;
                *digit |= carry;
                if overflow.is_empty() || index + 1 == most {
                    break;
                }
                *digit -= overflow;
                carry = overflow;
            }
        }
    }
}
