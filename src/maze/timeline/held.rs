//! What the stack or queue holds.

use fixedbitset::FixedBitSet;

use super::{Effect, Entry, Timeline};
use crate::{grid::Cell, maze::Mark};

impl Timeline {
    pub fn is_stack(&self) -> bool {
        self.is_stack
    }

    pub fn depth(&self) -> usize {
        self.held_count
    }

    /// The greatest depth up to now.
    pub fn peak(&self) -> usize {
        self.peaks.partition_point(|&step| step as usize <= self.steps_done)
    }

    /// What it holds now, the next to leave first, without the first `skip`.
    pub fn held(&self, skip: usize, take: usize) -> Vec<Entry> {
        let take = take.min(self.held_count.saturating_sub(skip));
        let first = if self.is_stack { self.held_count.saturating_sub(skip + take) } else { skip };
        let numbers = ones_from(&self.held, first).take(take);
        let mut held: Vec<_> = numbers.map(|number| self.entries[number]).collect();
        if self.is_stack {
            held.reverse();
        }
        held
    }

    /// At least one in eight of the cells that it holds, in far less time than all would take.
    pub fn held_sample(&self) -> impl Iterator<Item = Cell> {
        let words = self.held.as_slice().iter().enumerate().filter(|(_, word)| **word != 0);
        let bytes =
            words.flat_map(|(place, word)| (place * size_of::<usize>()..).zip(word.to_le_bytes()));
        let firsts = bytes.filter(|&(_, byte)| byte != 0);
        firsts.map(|(place, byte)| self.entries[place * 8 + byte.trailing_zeros() as usize].cell)
    }

    /// A quick test that is true of every open cell that it holds.
    pub fn may_hold(&self, cell: Cell) -> bool {
        self.tiles.get(cell).is_some_and(|tile| matches!(tile.mark(), Mark::Held | Mark::Route))
    }

    /// How many entries would leave before that of `cell`.
    pub fn place_of(&self, cell: Cell) -> Option<usize> {
        let place = self
            .may_hold(cell)
            .then(|| self.held.ones())?
            .position(|number| self.entries[number].cell == cell)?;
        Some(if self.is_stack { self.held_count - 1 - place } else { place })
    }

    /// The depth over the whole run, in at most `samples` even stretches: the greatest in each.
    pub fn depths(&self, samples: usize) -> Vec<u32> {
        let stretch = self.steps.div_ceil(samples).max(1);
        let mut depths = Vec::with_capacity(samples);
        let (mut depth, mut greatest, mut left) = (0, 0, stretch);
        for step in self.changes.chunk_by(|_, next| next.begins.is_none()) {
            for change in step {
                depth += u32::from(change.effect == Effect::Enter);
                depth -= u32::from(change.effect == Effect::Leave);
            }
            greatest = greatest.max(depth);
            left -= 1;
            if left == 0 {
                depths.push(std::mem::take(&mut greatest));
                left = stretch;
            }
        }
        depths.extend((left < stretch).then_some(greatest));
        depths
    }
}

/// The set bits after the first `skip` of them, which are counted a word at a time.
fn ones_from(bits: &FixedBitSet, mut skip: usize) -> impl Iterator<Item = usize> {
    let words = bits.as_slice();
    let mut first = 0;
    while let Some(word) = words.get(first)
        && let Some(rest) = skip.checked_sub(word.count_ones() as usize)
    {
        (first, skip) = (first + 1, rest);
    }
    let ones = (first..words.len()).flat_map(|place| {
        let nonzero = |word: usize| (word != 0).then_some(word);
        std::iter::successors(nonzero(words[place]), move |word| nonzero(word & (word - 1)))
            .map(move |word| place * usize::BITS as usize + word.trailing_zeros() as usize)
    });
    ones.skip(skip)
}
