//! Macro moves: everywhere one box can go while the others stand still.

use super::{Bits, Push, Side, Spot, Terrain, barriers::Barriers};
use crate::grid::Direction;

/// A place where the travelling box can stop.
pub struct Stop<'a, const N: usize> {
    pub to: Spot,
    /// The way the box moved last.
    pub direction: Direction,
    pub keeper: Spot,
    room: &'a Bits<N>,
    /// The keeper's reach before the box set out.
    before: &'a Bits<N>,
    /// How many pieces the box, standing here, makes of the floor that the keeper could use.
    pub pieces: u32,
    /// Which of the eight spots round the box are free, clockwise from the one above.
    pub ring: u8,
    /// Whether the box has moved only one step.
    pub is_first: bool,
}

impl<const N: usize> Stop<'_, N> {
    /// How many separate gaps lie round the box. Two or more make it a plug in a doorway.
    pub fn gaps(&self) -> u32 {
        gaps(self.ring)
    }

    /// Where the keeper can walk.
    #[inline]
    pub fn reach(&self, terrain: &Terrain<N>) -> Bits<N> {
        let open = self.room.without(self.to);
        match self.pieces {
            1 => open,
            _ if self.is_first => {
                terrain.reach_after(&(terrain.floor - open), self.keeper, self.to, self.before)
            }
            _ => terrain.flood(Bits::only(self.keeper), &open),
        }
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
    barriers: Barriers,
}

impl<const N: usize> Terrain<N> {
    #[inline]
    fn ring(&self, free: &Bits<N>, spot: Spot) -> u8 {
        let ring = self.layout.ring(spot);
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
        let (mut head, mut surveyed) = (0, false);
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
                let (mut sides, mut pieces) = (sides_of(ring), 1);
                // Most stops leave a way round the box, whatever the barriers.
                if gaps(ring) > 1 {
                    if !std::mem::replace(&mut surveyed, true) {
                        self.barriers.survey(terrain, room);
                    }
                    (sides, pieces) = split(terrain, &self.barriers, to, ring, stand);
                }
                self.seen[to] |= sides;
                let is_first = head == 0;
                let go_on = visit(Stop {
                    to,
                    direction,
                    keeper,
                    room,
                    before: reach,
                    pieces,
                    ring,
                    is_first,
                });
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
            found = found.or((stop.to == to && end.is_none_or(|end| stop.reach(terrain).has(end)))
                .then_some(count));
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

/// The free sides in a ring, as a mask by direction.
fn sides_of(ring: u8) -> u8 {
    ring & 1 | ring >> 1 & 2 | ring >> 2 & 4 | ring >> 3 & 8
}

/// The sides of a box on `spot` that a keeper on side `stand` can walk to, and the number of
/// pieces that the box makes of the room.
#[inline]
fn split<const N: usize>(
    terrain: &Terrain<N>,
    barriers: &Barriers,
    spot: Spot,
    ring: u8,
    stand: Direction,
) -> (u8, u32) {
    let (spots, mut starts) = (terrain.layout.ring(spot), gap_starts(ring));
    let (mut sides, mut pieces) = (sides_of(ring), 1);
    // For each gap so far, the barrier that comes before it and its first side as a mask.
    let (mut gaps, mut count) = ([(0, 0_u8); 4], 0);
    while starts != 0 {
        let start = starts.trailing_zeros() as usize;
        starts &= starts - 1;
        let corner = (start + 7) % 8;
        let blocked = if ring >> corner & 1 == 0 { corner } else { corner - 1 };
        let (barrier, side) = (barriers.at(terrain.islands(), spots[blocked]), 1 << (start / 2));
        if let Some(&(_, earlier)) = gaps[..count].iter().rfind(|gap| gap.0 == barrier) {
            let between = side - earlier;
            sides &= if between >> stand as usize & 1 == 1 { between } else { !between };
            pieces += 1;
        }
        gaps[count] = (barrier, side);
        count += 1;
    }
    (sides, pieces)
}
