//! What never changes in a level, as bit sets, and the rules of movement over them.

use std::sync::OnceLock;

use super::{Bits, FAR, Layout, Push, Side, Spot, State, Ways, barriers::Islands};
use crate::grid::Direction;

pub struct Terrain<const N: usize> {
    pub layout: Layout,
    pub floor: Bits<N>,
    targets: [Bits<N>; 2],
    live: [Bits<N>; 2],
    /// Only macro moves need them, and on a large board they would hold up a frame.
    islands: OnceLock<Islands>,
}

impl<const N: usize> Terrain<N> {
    /// How much dearer a position is than on a small board.
    pub const COST: u64 = 1 + N as u64 / 6;

    /// Past about 50x50 cells, macro moves would take too long for one slice.
    pub const HUGE: bool = N > 40;

    pub fn new(layout: Layout) -> Self {
        let ways = Ways::new(&layout, |spot| layout.is_floor(spot));
        let sides = [Side::Forward, Side::Backward];
        let live = sides.map(|side| {
            let distances = ways.distances(side, layout.targets(side).iter().copied());
            (0..layout.size()).filter(|&spot| distances[spot] != FAR).collect()
        });
        Self {
            floor: (0..layout.size()).filter(|&spot| layout.is_floor(spot)).collect(),
            targets: sides.map(|side| layout.targets(side).iter().copied().collect()),
            live,
            islands: OnceLock::new(),
            layout,
        }
    }

    /// For judging positions that need not have come from the layout's own.
    pub fn with_any_start(mut self) -> Self {
        self.live[Side::Backward as usize] = self.floor;
        self
    }

    /// Where a search on `side` must bring the boxes.
    #[inline]
    pub fn targets(&self, side: Side) -> &Bits<N> {
        &self.targets[side as usize]
    }

    /// The spots from which a lone box can reach a target. The others are dead squares.
    #[inline]
    pub fn live(&self, side: Side) -> &Bits<N> {
        &self.live[side as usize]
    }

    #[inline]
    pub(super) fn islands(&self) -> &Islands {
        self.islands.get_or_init(|| Islands::new(&self.layout))
    }

    /// The boxes of the position to solve.
    pub fn start(&self) -> Bits<N> {
        *self.targets(Side::Backward)
    }

    #[inline(always)]
    pub fn shift(&self, spots: &Bits<N>, direction: Direction) -> Bits<N> {
        match direction {
            Direction::Up => spots.lowered(self.layout.stride),
            Direction::Right => spots.raised(1),
            Direction::Down => spots.raised(self.layout.stride),
            Direction::Left => spots.lowered(1),
        }
    }

    /// `spots` and their neighbours, walls included.
    #[inline]
    pub fn around(&self, spots: &Bits<N>) -> Bits<N> {
        let stride = self.layout.stride;
        *spots | spots.raised(1) | spots.lowered(1) | spots.raised(stride) | spots.lowered(stride)
    }

    pub fn flood(&self, seeds: Bits<N>, open: &Bits<N>) -> Bits<N> {
        seeds.flood(open, self.layout.stride, |_| false).unwrap_or(seeds)
    }

    /// Where a keeper on `spot` can walk.
    #[inline]
    pub fn reach(&self, boxes: &Bits<N>, spot: Spot) -> Bits<N> {
        self.flood(Bits::only(spot), &(self.floor - *boxes))
    }

    /// As [`Self::reach`] after one step of a box to `moved`, and quicker for knowing the reach
    /// `before` it.
    #[inline]
    pub fn reach_after(
        &self,
        boxes: &Bits<N>,
        keeper: Spot,
        moved: Spot,
        before: &Bits<N>,
    ) -> Bits<N> {
        let still_whole = !before.has(moved) || self.gaps(before, moved) <= 1;
        let known = if still_whole { *before - *boxes } else { Bits::EMPTY };
        self.flood(known.with(keeper), &(self.floor - *boxes))
    }

    /// The connected parts of `open`.
    pub fn regions(&self, mut open: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let region = self.flood(Bits::only(open.first()?), &open);
            open -= region;
            Some(region)
        })
    }

    /// The floor from which a lone box could not reach `targets`, were there `walls`.
    pub fn cut_off(&self, side: Side, walls: &Bits<N>, targets: &Bits<N>) -> Bits<N> {
        let open = self.floor - *walls;
        let ways = Ways::new(&self.layout, |spot| open.has(spot));
        let distances = ways.distances(side, targets.iter());
        open.iter().filter(|&spot| distances[spot] == FAR).collect()
    }

    /// The regions of `free` less the loops in it, from counts of spots, pairs and squares.
    pub fn euler_number(&self, free: &Bits<N>) -> i32 {
        let (across, stride) = (*free & free.lowered(1), self.layout.stride);
        let (down, squares) = (*free & free.lowered(stride), across & across.lowered(stride));
        (*free - across).len() as i32 - (down - squares).len() as i32
    }

    /// The `boxes` that a keeper within `reach` can push, or pull, one step onto a live spot.
    #[inline(always)]
    pub fn movable_to(
        &self,
        side: Side,
        direction: Direction,
        boxes: &Bits<N>,
        reach: &Bits<N>,
    ) -> Bits<N> {
        let (back, live) = (direction.opposite(), *self.live(side));
        *boxes
            & match side {
                Side::Forward => self.shift(reach, direction) & self.shift(&(live - *boxes), back),
                Side::Backward => self.shift(&(*reach & live & self.shift(reach, back)), back),
            }
    }

    /// [`Self::movable_to`] for each direction.
    #[inline]
    pub fn movable_each_way(&self, side: Side, boxes: &Bits<N>, reach: &Bits<N>) -> [Bits<N>; 4] {
        [
            self.movable_to(side, Direction::Up, boxes, reach),
            self.movable_to(side, Direction::Right, boxes, reach),
            self.movable_to(side, Direction::Down, boxes, reach),
            self.movable_to(side, Direction::Left, boxes, reach),
        ]
    }

    #[inline]
    pub fn movable(&self, side: Side, boxes: &Bits<N>, reach: &Bits<N>) -> Bits<N> {
        let [up, right, down, left] = self.movable_each_way(side, boxes, reach);
        up | right | down | left
    }

    /// The boxes and the keeper's spot after one push, or pull.
    #[inline]
    pub fn after(&self, side: Side, boxes: &Bits<N>, push: Push) -> (Bits<N>, Spot) {
        let to = self.layout.ahead(push);
        let keeper = match side {
            Side::Forward => push.from,
            Side::Backward => self.layout.step(to, push.direction),
        };
        (boxes.without(push.from).with(to), keeper)
    }

    /// The ways the level can end: every box home, and the keeper in one of the regions left.
    pub fn ends(&self) -> impl Iterator<Item = State<N>> {
        let goals = *self.targets(Side::Forward);
        self.regions(self.floor - goals)
            .filter(|region| self.layout.finish.is_none_or(|finish| region.has(finish)))
            .map(move |region| State::new(goals, &region))
    }

    pub fn is_solved(&self, boxes: &Bits<N>, keeper: Spot) -> bool {
        boxes == self.targets(Side::Forward)
            && self.layout.finish.is_none_or(|finish| self.reach(boxes, keeper).has(finish))
    }
}
