//! Macro moves: everywhere one box can go while the others stand still.

use super::{Bits, Push, Side, Spot, Terrain};
use crate::grid::Direction;

/// A place where the travelling box can stop.
pub struct Stop<'a, const N: usize> {
    pub to: Spot,
    /// The way the box moved last.
    pub direction: Direction,
    pub reach: &'a Bits<N>,
    /// How many pieces the box, standing here, makes of the floor that the keeper could use.
    pub pieces: u32,
    /// Which of the eight spots round the box are free, clockwise from the one above.
    pub ring: u8,
}

impl<const N: usize> Stop<'_, N> {
    /// How many separate gaps lie round the box. Two or more make it a plug in a doorway.
    pub fn gaps(&self) -> u32 {
        gaps(self.ring)
    }
}

/// One bit for the first side of each run of free spots round a box.
fn gap_starts(ring: u8) -> u8 {
    ring & !(ring.rotate_left(1) & ring.rotate_left(2)) & 0b0101_0101
}

fn gaps(ring: u8) -> u32 {
    gap_starts(ring).count_ones()
}

#[derive(Clone, Copy)]
struct Visit {
    spot: u16,
    /// The sides of the box that the keeper can walk to, as a mask.
    sides: u8,
    direction: Direction,
    parent: u32,
}

/// Breadth-first search over a box's spot and the keeper's side of it.
#[derive(Default)]
pub struct Traveller {
    queue: Vec<Visit>,
    seen: Vec<u8>,
}

impl<const N: usize> Terrain<N> {
    #[inline]
    fn ring(&self, free: &Bits<N>, spot: Spot) -> u8 {
        let (above, below) = (spot.wrapping_sub(self.layout.stride), spot + self.layout.stride);
        let left = |spot: Spot| spot.wrapping_sub(1);
        let ring = [
            above,
            above.wrapping_add(1),
            spot + 1,
            below + 1,
            below,
            left(below),
            left(spot),
            left(above),
        ];
        (0..8).map(|i| u8::from(free.has(ring[i])) << i).sum()
    }

    /// As [`Stop::gaps`], for a box on `spot`.
    pub fn gaps(&self, free: &Bits<N>, spot: Spot) -> u32 {
        gaps(self.ring(free, spot))
    }

    #[inline]
    fn sides_within(&self, reach: &Bits<N>, spot: Spot) -> u8 {
        (0..4).map(|i| u8::from(reach.has(self.layout.step(spot, Direction::ALL[i]))) << i).sum()
    }
}

impl Traveller {
    /// Offers each stop of the box on `from`, nearest first, and goes on from those that `visit`
    /// accepts. `room` is the keeper's region with that box lifted off the board, and `reach` with
    /// it in place.
    #[inline]
    pub fn travel<const N: usize>(
        &mut self,
        terrain: &Terrain<N>,
        side: Side,
        from: Spot,
        reach: &Bits<N>,
        room: &Bits<N>,
        mut visit: impl FnMut(Stop<N>) -> bool,
    ) {
        let layout = &terrain.layout;
        self.seen.resize(layout.size(), 0);
        self.queue.drain(..).for_each(|visit| self.seen[usize::from(visit.spot)] = 0);
        let sides = terrain.sides_within(reach, from);
        self.seen[from] = sides;
        self.queue.push(Visit { spot: from as u16, sides, direction: Direction::Up, parent: 0 });
        let places = *room & *terrain.live(side);
        let mut head = 0;
        while let Some(&Visit { spot, mut sides, .. }) = self.queue.get(head) {
            while sides != 0 {
                let stand = Direction::ALL[sides.trailing_zeros() as usize % 4];
                sides &= sides - 1;
                let direction = if side == Side::Forward { stand.opposite() } else { stand };
                let to = layout.step(spot.into(), direction);
                let keeper = layout.step(to, stand);
                if !places.has(to) || self.seen[to] >> stand as usize & 1 != 0 || !room.has(keeper)
                {
                    continue;
                }
                let ring = terrain.ring(room, to);
                let (reach, pieces) = split(terrain, room.without(to), to, keeper, ring);
                let sides = terrain.sides_within(&reach, to);
                self.seen[to] |= sides;

                let go_on = visit(Stop { to, direction, reach: &reach, pieces, ring });
                let sides = if go_on { sides } else { 0 };
                self.queue.push(Visit { spot: to as u16, sides, direction, parent: head as u32 });
            }
            head += 1;
        }
    }

    /// The fewest pushes, or pulls, that take the box on `from` to `to` with the keeper able to
    /// walk to `end`.
    pub fn route<const N: usize>(
        &mut self,
        terrain: &Terrain<N>,
        side: Side,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        (from, to, end): (Spot, Spot, Option<Spot>),
    ) -> Option<Vec<Push>> {
        let room = terrain.flood(*reach, &(terrain.floor - boxes.without(from)));
        let (mut count, mut found) = (0, None);
        self.travel(terrain, side, from, reach, &room, |stop| {
            count += 1;
            found = found
                .or((stop.to == to && end.is_none_or(|end| stop.reach.has(end))).then_some(count));
            found.is_none()
        });
        let (mut index, mut route) = (found?, Vec::new());
        while index != 0 {
            let Visit { direction, parent, .. } = self.queue[index];
            index = parent as usize;
            route.push(Push { from: self.queue[index].spot.into(), direction });
        }
        route.reverse();
        Some(route)
    }
}

/// The keeper's part of `open`, and the number of parts, now that a box stands on `spot`.
#[inline]
fn split<const N: usize>(
    terrain: &Terrain<N>,
    open: Bits<N>,
    spot: Spot,
    keeper: Spot,
    ring: u8,
) -> (Bits<N>, u32) {
    // Most stops leave a way round the box, and need no flood.
    let starts = gap_starts(ring);
    if starts & starts.wrapping_sub(1) == 0 {
        return (open, 1);
    }
    let mut sides = terrain.around(&Bits::only(spot)) & open;
    let joined = |reach: &Bits<N>| sides.within(reach);
    let Some(reach) = Bits::only(keeper).flood(&open, terrain.layout.stride, joined) else {
        return (open, 1);
    };
    if gaps(ring) == 2 {
        return (reach, 2);
    }
    sides -= reach;
    let mut pieces = 1;
    while let Some(next) = sides.first() {
        sides -= terrain.flood(Bits::only(next), &open);
        pieces += 1;
    }
    (reach, pieces)
}
