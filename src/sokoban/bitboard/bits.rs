//! Sets of cells, one bit a cell, so that a rule is tried on every box at once.

use std::{
    array,
    hash::{Hash, Hasher},
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign},
};

use super::Spot;

/// Up to this many words, a row is shorter than a word, and whole passes over a set are cheap.
pub const SMALL: usize = 16;

#[derive(Clone, Copy, Debug, Eq)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline]
    pub fn only(spot: Spot) -> Self {
        Self::EMPTY.with(spot)
    }

    /// False for a spot off the board.
    #[inline]
    pub fn has(&self, spot: Spot) -> bool {
        self.0.get(spot / 64).is_some_and(|word| word >> (spot % 64) & 1 != 0)
    }

    #[inline]
    pub fn insert(&mut self, spot: Spot) {
        self.0[spot / 64] |= 1 << (spot % 64);
    }

    #[inline]
    pub fn with(self, spot: Spot) -> Self {
        Self(array::from_fn(|i| self.0[i] | u64::from(i == spot / 64) << (spot % 64)))
    }

    #[inline]
    pub fn without(self, spot: Spot) -> Self {
        Self(array::from_fn(|i| self.0[i] & !(u64::from(i == spot / 64) << (spot % 64))))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.folded() == 0
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    pub fn within(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// As [`Self::len`], but quicker for a set that is most often empty.
    #[inline]
    pub fn sparse_len(&self) -> usize {
        if self.is_empty() { 0 } else { self.len() }
    }

    /// How many spots come before `spot`.
    #[inline]
    pub fn rank(&self, spot: Spot) -> usize {
        let whole: u32 = self.0[..spot / 64].iter().map(|word| word.count_ones()).sum();
        (whole + (self.0[spot / 64] & !(u64::MAX << (spot % 64))).count_ones()) as usize
    }

    #[inline]
    pub fn first(&self) -> Option<Spot> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(index * 64 + self.0[index].trailing_zeros() as usize)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Spot> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let word = self.0[index];
            self.0[index] = word & (word - 1);
            Some(index * 64 + word.trailing_zeros() as usize)
        })
    }

    /// All the words in one. A subset folds to a subset.
    #[inline]
    pub fn folded(&self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    /// The same on every run, so that results repeat.
    #[inline]
    pub fn hash_with(&self, seed: u64) -> u64 {
        let mix = |value: u64| {
            let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let salt = |index: usize| mix(!(index as u64));
        let words = self.0.iter().enumerate().map(|(index, word)| mix(word ^ salt(index)));
        mix(words.fold(mix(seed ^ salt(N)), u64::wrapping_add))
    }

    /// Every spot moved up by `count`, which is not zero.
    #[inline(always)]
    pub fn raised(&self, count: usize) -> Self {
        let (words, bits) = if N <= SMALL { (0, count) } else { (count / 64, count % 64) };
        let word = |i: usize| self.0.get(i.wrapping_sub(words)).copied().unwrap_or(0);
        // Rotating and masking is much quicker than a shift across two words.
        let (turned, low) = (|i| word(i).rotate_left(bits as u32), (1 << (bits % 64)) - 1);
        Self(array::from_fn(|i| turned(i) & !low | turned(i.wrapping_sub(1)) & low))
    }

    /// Every spot moved down by `count`, which is not zero.
    #[inline(always)]
    pub fn lowered(&self, count: usize) -> Self {
        let (words, bits) = if N <= SMALL { (0, count) } else { (count / 64, count % 64) };
        let word = |i: usize| self.0.get(i + words).copied().unwrap_or(0);
        let (turned, low) = (|i| word(i).rotate_right(bits as u32), u64::MAX >> (bits % 64));
        Self(array::from_fn(|i| turned(i) & low | turned(i + 1) & !low))
    }

    /// Raised or lowered, by the sign of `offset`.
    #[inline(always)]
    pub fn shifted(&self, offset: isize) -> Self {
        if offset > 0 { self.raised(offset as usize) } else { self.lowered(offset.unsigned_abs()) }
    }

    /// The spots of `open` joined to these, which must be open too, with rows `stride` apart.
    /// Gives up with None as soon as it has reached `enough`.
    #[inline]
    pub fn flood(
        mut self,
        open: &Self,
        stride: usize,
        enough: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        if N > SMALL {
            return Some(self.flood_large(open, stride)).filter(|all| !enough(all));
        }
        // Hidden, or the compiler would join pairs of shifts into slow double ones.
        let (row, rest) = (stride % 64, std::hint::black_box(64 - stride) % 64);
        loop {
            let (mut grew, mut before) = (0, 0);
            for i in 0..N {
                let (word, open) = (self.0[i], open.0[i]);
                let after = self.0.get(i + 1).copied().unwrap_or(0);
                let outside = before >> rest | before >> 63 | after << rest | after << 63;
                let mut near = (word | word << row | word >> row | outside) & open;
                near |= near >> 1 & open;
                near |= near >> 2 & open & open >> 1;
                before = fill_upward(near, open);
                grew |= before ^ word;
                self.0[i] = before;
            }
            if enough(&self) {
                return None;
            }
            if grew == 0 {
                return Some(self);
            }
        }
    }

    /// Visits only the words that change, as a winding way would take thousands of full passes.
    fn flood_large(mut self, open: &Self, stride: usize) -> Self {
        let mut pending: Vec<usize> = (0..N).filter(|&i| self.0[i] != 0).collect();
        while let Some(index) = pending.pop() {
            let word = fill_upward(self.0[index], open.0[index]);
            let word =
                fill_upward(word.reverse_bits(), open.0[index].reverse_bits()).reverse_bits();
            self.0[index] = word;
            for count in [1, stride] {
                let (up, down) = (join(0, word) << (count % 64), join(word, 0) >> (count % 64));
                let (above, below) = (index + count / 64, index.wrapping_sub(count / 64));
                for (next, spread) in [
                    (above, up as u64),
                    (above + 1, (up >> 64) as u64),
                    (below, (down >> 64) as u64),
                    (below.wrapping_sub(1), down as u64),
                ] {
                    if next < N && spread & open.0[next] & !self.0[next] != 0 {
                        self.0[next] |= spread & open.0[next];
                        pending.push(next);
                    }
                }
            }
        }
        self
    }
}

/// Adding a seed to a run of ones carries to the run's end, and so fills it at once.
#[inline(always)]
fn fill_upward(seeds: u64, open: u64) -> u64 {
    seeds | (open.wrapping_add(seeds) ^ open) & open
}

#[inline(always)]
fn join(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

/// The derived test would call `memcmp`.
impl<const N: usize> PartialEq for Bits<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const N: usize> Hash for Bits<N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash_with(0));
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> FromIterator<Spot> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut bits = Self::EMPTY;
        spots.into_iter().for_each(|spot| bits.insert(spot));
        bits
    }
}

macro_rules! operator {
    ($Op:ident $op:ident $Assign:ident $assign:ident |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $Assign for Bits<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for i in 0..N {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    self.0[i] = $word;
                }
            }
        }

        impl<const N: usize> $Op for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

operator!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
operator!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
operator!(BitXor bitxor BitXorAssign bitxor_assign |a, b| a ^ b);
operator!(Sub sub SubAssign sub_assign |a, b| a & !b);
