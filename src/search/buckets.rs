use std::{collections::BTreeMap, mem};

/// A priority queue for keys that repeat a lot, as the totals of A* do: one stack a key.
/// The lowest key comes out first, and among equals the newest item.
#[derive(Clone, Debug)]
pub struct Buckets<T> {
    /// The two lowest keys, in order. They take nearly every push, with no look-up.
    near: [Bucket<T>; 2],
    far: BTreeMap<u32, Vec<T>>,
    len: usize,
}

#[derive(Clone, Debug)]
struct Bucket<T> {
    key: u32,
    items: Vec<T>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        let near = [0, 1].map(|key| Bucket { key, items: Vec::new() });
        Self { near, far: BTreeMap::new(), len: 0 }
    }
}

impl<T> Buckets<T> {
    #[inline]
    pub fn push(&mut self, key: u32, item: T) {
        self.len += 1;
        let bucket = &mut self.near[usize::from(key != self.near[0].key)];
        if bucket.key == key {
            bucket.items.push(item);
        } else {
            self.items_of(key).push(item);
        }
    }

    /// The stack for a key that neither near bucket has.
    fn items_of(&mut self, key: u32) -> &mut Vec<T> {
        let second = &mut self.near[1];
        let second_is_free = second.items.is_empty() && self.far.is_empty();
        if key > second.key && !second_is_free {
            return self.far.entry(key).or_default();
        }
        if !second.items.is_empty() {
            self.far.insert(second.key, mem::take(&mut second.items));
        }
        second.key = key;
        if key < self.near[0].key {
            self.near.swap(0, 1);
            return &mut self.near[0].items;
        }
        &mut self.near[1].items
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        while self.near[0].items.is_empty() {
            self.near.swap(0, 1);
            match self.far.pop_first() {
                Some((key, items)) => self.near[1] = Bucket { key, items },
                None => self.near[1].key = self.near[0].key.saturating_add(1),
            }
        }
        self.near[0].items.pop()
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// An estimate, since stacks grow by doubling.
    pub fn memory(&self) -> usize {
        2 * (self.len * size_of::<T>() + self.far.len() * size_of::<Bucket<T>>())
    }
}

#[cfg(test)]
mod tests {
    use std::{cmp::Reverse, collections::BinaryHeap};

    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn pops_as_a_heap_does() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        for spread in [1, 3, 10, 1000] {
            let (mut buckets, mut heap) = (Buckets::default(), BinaryHeap::new());
            for item in 0..20_000 {
                if random.random_bool(0.5) {
                    let key = random.random_range(0..spread);
                    buckets.push(key, item);
                    heap.push((Reverse(key), item));
                } else {
                    assert_eq!(buckets.pop(), heap.pop().map(|(_, item)| item));
                }
            }
        }
    }
}
