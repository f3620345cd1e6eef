//! Judges the order in which targets are being filled, with no plan.
//!
//! Suppose that the boxes now on targets stay there. Fill the other targets too, and take those
//! boxes away again, backward in time, layer by layer. Any that cannot leave are *shut in*: some
//! box was put in its place too early.

use hashbrown::HashMap;

use super::guide::Standing;
use crate::{
    grid::Direction,
    sokoban::bitboard::{Bits, Side, Terrain},
};

pub struct Unpacking<const N: usize> {
    side: Side,
    pub targets: Bits<N>,
    /// Where the boxes come from, and the floor round those spots once the targets are filled.
    sources: Bits<N>,
    outside: Bits<N>,
    /// The spots that the filling will cut off, whatever its order.
    fragile: Bits<N>,
    known: HashMap<Bits<N>, Standing<N>>,
    pub work: u64,
}

impl<const N: usize> Unpacking<N> {
    /// Past this many, the standings that it remembers are dropped, before a rehash takes long.
    const MOST_KNOWN: usize = 800_000 / N;

    pub fn new(terrain: &Terrain<N>, side: Side, targets: Bits<N>) -> Self {
        let sources = *terrain.targets(side.opposite()) - targets;
        let outside = terrain.flood(sources, &(terrain.floor - targets));
        let last = terrain.movable(side.opposite(), &targets, &outside);
        let fragile = terrain.cut_off(side, &(targets - last), &last) - targets;
        Self { side, targets, sources, outside, fragile, known: HashMap::new(), work: 0 }
    }

    pub fn standing(&mut self, terrain: &Terrain<N>, boxes: &Bits<N>) -> Standing<N> {
        let filled = *boxes & self.targets;
        if let Some(&standing) = self.known.get(&filled) {
            return standing;
        }
        if self.known.len() == Self::MOST_KNOWN {
            self.known.clear();
        }
        let (empty, open) = (self.targets - filled, terrain.floor - filled);
        let standing = Standing {
            unpacked: empty.len() as u32,
            shut_in: self.shut_in(terrain, empty),
            lost: self.fragile | (open - spread(terrain, self.side.opposite(), empty, &open)),
        };
        self.known.insert(filled, standing);
        standing
    }

    /// A box that can only be moved aside counts one, and a box that cannot move at all two.
    fn shut_in(&mut self, terrain: &Terrain<N>, mut waiting: Bits<N>) -> u32 {
        let (mut boxes, mut reach, mut supplied) = (self.targets, self.outside, self.sources);
        let mut count = 0;
        while !waiting.is_empty() {
            self.work += 4;
            let each_way = terrain.movable_each_way(self.side.opposite(), &boxes, &reach);
            supplied = spread(terrain, self.side, supplied, &reach);
            let (mut movable, mut leaving) = (Bits::EMPTY, Bits::EMPTY);
            for (direction, able) in Direction::ALL.into_iter().zip(each_way) {
                movable |= able & waiting;
                leaving |= able & waiting & terrain.shift(&supplied, direction.opposite());
            }
            if movable.is_empty() {
                break;
            }
            if leaving.is_empty() {
                count += movable.len();
                leaving = movable;
            }
            (boxes, waiting) = (boxes - leaving, waiting - leaving);
            reach = terrain.flood(reach | leaving, &(terrain.floor - boxes));
        }
        (count + 2 * waiting.len()) as u32
    }

    pub fn memory(&self) -> usize {
        self.known.allocation_size()
    }
}

/// Where boxes on `spots` can get to within `open`, if the keeper could always get round them.
fn spread<const N: usize>(
    terrain: &Terrain<N>,
    side: Side,
    mut spots: Bits<N>,
    open: &Bits<N>,
) -> Bits<N> {
    let able = Direction::ALL.map(|direction| {
        let ahead = terrain.shift(open, direction.opposite());
        match side {
            Side::Forward => ahead & terrain.shift(open, direction),
            Side::Backward => ahead & terrain.shift(&ahead, direction.opposite()),
        }
    });
    loop {
        let before = spots;
        spots |= terrain.shift(&(spots & able[0]), Direction::ALL[0]);
        spots |= terrain.shift(&(spots & able[1]), Direction::ALL[1]);
        spots |= terrain.shift(&(spots & able[2]), Direction::ALL[2]);
        spots |= terrain.shift(&(spots & able[3]), Direction::ALL[3]);
        if spots == before {
            return spots;
        }
    }
}
