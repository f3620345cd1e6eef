//! Positions, and the table that numbers them by exact identity.

use hashbrown::HashTable;

use super::{Bits, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<const N: usize> {
    pub boxes: Bits<N>,
    pub keeper: Spot,
}

impl<const N: usize> State<N> {
    /// The keeper is put on the first spot of `reach`, so that a region counts as one position.
    #[inline]
    pub fn new(boxes: Bits<N>, reach: &Bits<N>) -> Self {
        Self { boxes, keeper: reach.first().unwrap_or(0) }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.boxes.hash_with(self.keeper as u64)
    }
}

/// A hash table in parts that grow one at a time, so that growing never holds up a search.
pub struct Shards<T> {
    tables: Vec<HashTable<T>>,
}

impl<T> Default for Shards<T> {
    fn default() -> Self {
        Self { tables: (0..Self::COUNT).map(|_| HashTable::new()).collect() }
    }
}

impl<T> Shards<T> {
    const COUNT: usize = 64;

    /// A table uses the lowest and highest bits of a hash, so the shard takes middle ones.
    fn index(hash: u64) -> usize {
        // Uneven shares keep the shards from all doubling at the same moment.
        let share = (hash >> 32) as usize % 1024;
        share * (2048 + share) * Self::COUNT / (3072 * 1024)
    }

    #[inline]
    pub fn of(&self, hash: u64) -> &HashTable<T> {
        &self.tables[Self::index(hash)]
    }

    #[inline]
    pub fn of_mut(&mut self, hash: u64) -> &mut HashTable<T> {
        &mut self.tables[Self::index(hash)]
    }

    pub fn memory(&self) -> usize {
        self.tables.iter().map(HashTable::allocation_size).sum()
    }
}

#[derive(Default)]
pub struct States<const N: usize> {
    states: Vec<State<N>>,
    /// Part of a state's key, to grow without reading the states, and its number.
    numbers: Shards<(u32, u32)>,
}

fn spread(part: u32) -> u64 {
    u64::from(part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<const N: usize> States<N> {
    #[inline]
    pub fn get(&self, number: u32) -> &State<N> {
        &self.states[number as usize]
    }

    #[inline]
    pub fn find(&self, state: &State<N>, key: u64) -> Option<u32> {
        let (part, hash) = (key as u32, spread(key as u32));
        let same = |&(other, number): &(u32, u32)| other == part && self.get(number) == state;
        self.numbers.of(hash).find(hash, same).map(|&(_, number)| number)
    }

    /// Numbers a state that [`Self::find`] did not find.
    pub fn add(&mut self, state: State<N>, key: u64) -> u32 {
        let (number, hash) = (self.add_unlisted(state), spread(key as u32));
        let entry = (key as u32, number);
        self.numbers.of_mut(hash).insert_unique(hash, entry, |&(part, _)| spread(part));
        number
    }

    /// Numbers a state that will never be found again.
    pub fn add_unlisted(&mut self, state: State<N>) -> u32 {
        self.states.push(state);
        self.states.len() as u32 - 1
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.states[..]) + self.numbers.memory()
    }
}
