//! Which walls and boxes hang together, if only by their corners.
//!
//! A box cuts the floor exactly if it touches one barrier on two sides. Looking that up is much
//! quicker than flooding the floor for each place where the box could stop.

use smallvec::SmallVec;

use super::{Bits, Layout, Spot, Terrain};

/// The barriers of the empty board. Number 0 is the outer wall.
pub struct Islands {
    /// For each wall, its island. Each floor spot has a number of its own, after theirs.
    numbers: Vec<u32>,
    touched: Vec<SmallVec<[u32; 4]>>,
    count: u32,
}

impl Islands {
    pub fn new(layout: &Layout) -> Self {
        const UNKNOWN: u32 = u32::MAX;
        let size = layout.size();
        let (mut numbers, mut count) = (vec![UNKNOWN; size], 0);
        let on_edge = |&spot: &Spot| layout.ring(spot).iter().any(|&near| near >= size);
        let edge = (0..size).filter(on_edge).map(|spot| (spot, true));
        for (first, outer) in edge.chain((0..size).map(|spot| (spot, false))) {
            if layout.is_floor(first) || numbers[first] != UNKNOWN {
                continue;
            }
            count += u32::from(!outer);
            let mut pending = vec![first];
            while let Some(spot) = pending.pop() {
                if numbers.get(spot) == Some(&UNKNOWN) && !layout.is_floor(spot) {
                    numbers[spot] = count;
                    pending.extend(layout.ring(spot));
                }
            }
        }
        let touched = |spot| {
            let walls = layout.ring(spot).into_iter().filter(|&near| !layout.is_floor(near));
            let mut islands: SmallVec<_> =
                walls.map(|wall| numbers.get(wall).copied().unwrap_or(0)).collect();
            islands.sort_unstable();
            islands.dedup();
            islands
        };
        let touched = (0..size)
            .map(|spot| if layout.is_floor(spot) { touched(spot) } else { SmallVec::new() })
            .collect();
        count += 1;
        for spot in (0..size).filter(|&spot| layout.is_floor(spot)) {
            numbers[spot] = count + spot as u32;
        }
        Self { numbers, touched, count }
    }

    #[inline]
    fn number(&self, spot: Spot) -> u32 {
        self.numbers.get(spot).copied().unwrap_or(0)
    }
}

/// The islands as boxes join them, in disjoint sets.
#[derive(Default)]
pub struct Barriers {
    parents: Vec<u32>,
}

impl Barriers {
    /// Takes in the barriers round `room`.
    pub fn survey<const N: usize>(&mut self, terrain: &Terrain<N>, room: &Bits<N>) {
        let (islands, stride) = (terrain.islands(), terrain.layout.stride);
        self.parents.resize(islands.count as usize + terrain.layout.size(), 0);
        (0..islands.count).zip(&mut self.parents).for_each(|(number, parent)| *parent = number);
        let wide = *room | room.raised(1) | room.lowered(1);
        let rim = (wide | wide.raised(stride) | wide.lowered(stride)) & (terrain.floor - *room);
        for spot in rim.iter() {
            let own = islands.number(spot);
            self.parents[own as usize] = own;
            let [above, above_right, .., left, above_left] = terrain.layout.ring(spot);
            let earlier = [above_left, above, above_right, left].into_iter();
            let boxes = earlier.filter(|&near| rim.has(near)).map(|near| islands.number(near));
            let mut root = own;
            for other in islands.touched[spot].iter().copied().chain(boxes) {
                let other = self.root(other);
                self.parents[root.max(other) as usize] = root.min(other);
                root = root.min(other);
            }
        }
    }

    /// The barrier that `spot`, which is next to the room, belongs to.
    #[inline]
    pub fn at(&self, islands: &Islands, spot: Spot) -> u32 {
        self.root(islands.number(spot))
    }

    #[inline]
    fn root(&self, mut number: u32) -> u32 {
        while self.parents[number as usize] != number {
            number = self.parents[number as usize];
        }
        number
    }
}
