//! Every way to fill the goal area: for each arrangement of the boxes in it, the macro moves left.
//!
//! It is made by pulling boxes off the solved level, cheapest first. Boxes outside the area are
//! left out, and one may come or go wherever there is a way. So an arrangement that is missing
//! from a finished atlas is dead.

use crate::{
    grid::Direction,
    sokoban::{
        bitboard::{Bits, Side::*, Spot, State, States, Terrain, Traveller},
        deadlock::jam_at,
    },
};

const NONE: u32 = u32::MAX;

/// What it costs for a box to wait outside the area, each way. It is more than a move, as there
/// may be no room.
const OUTING: u32 = 2;

/// An arrangement with the keeper in one of its regions.
#[derive(Clone, Copy)]
struct Page<const N: usize> {
    reach: Bits<N>,
    arrangement: u32,
    moves: u32,
    /// Another page of the same arrangement.
    next: u32,
}

#[derive(Default)]
pub struct Atlas<const N: usize> {
    pub area: Bits<N>,
    arrangements: States<N>,
    first_pages: Vec<u32>,
    pages: Vec<Page<N>>,
    /// Pages whose pulls are yet to be tried, by their moves, and the moves now being tried.
    waiting: Vec<Vec<u32>>,
    moves: u32,
    /// Spots outside the area, each with a neighbour within.
    doors: Vec<(Spot, Spot)>,
    traveller: Traveller,
    pub work: u64,
}

impl<const N: usize> Atlas<N> {
    /// The area is the goals and the `margin` spots that hug them closest.
    pub fn new(terrain: &Terrain<N>, margin: usize) -> Self {
        let (layout, goals) = (&terrain.layout, *terrain.targets(Forward));
        let (live, mut area) = (*terrain.live(Forward) & *terrain.live(Backward), goals);
        for _ in 0..margin {
            let pull = |spot| usize::from(area.has(spot)) + 2 * usize::from(goals.has(spot));
            let closeness = |&spot: &Spot| -> usize {
                let sides_and_corners = layout.ring(spot).into_iter().zip([2, 1].repeat(4));
                sides_and_corners.map(|(near, weight)| weight * pull(near)).sum()
            };
            let rim = (terrain.around(&area) & live) - area;
            area = rim.iter().max_by_key(closeness).map_or(area, |spot| area.with(spot));
        }
        let doors = area
            .iter()
            .flat_map(|inner| Direction::ALL.map(|way| (layout.step(inner, way), inner)))
            .filter(|&(outer, _)| (live - area).has(outer));
        let mut atlas = Self { area, doors: doors.collect(), ..Self::default() };
        for end in terrain.ends() {
            atlas.offer(goals, end.keeper, 0, || terrain.reach(&goals, end.keeper));
        }
        atlas
    }

    /// None if the position is dead.
    #[inline]
    pub fn moves_left(&self, boxes: &Bits<N>, keeper: Spot) -> Option<u32> {
        let state = State { boxes: *boxes & self.area, keeper: 0 };
        let page = self.page(self.arrangements.find(&state, state.key())?, keeper)?;
        Some(self.pages[page as usize].moves)
    }

    /// Whether the area holds every spot where a box can be, so that no wider one could tell more.
    pub fn is_exact(&self) -> bool {
        self.doors.is_empty()
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    pub fn memory(&self) -> usize {
        self.arrangements.memory()
            + size_of_val(&self.first_pages[..])
            + self.pages.len() * (size_of::<Page<N>>() + size_of::<u32>())
    }

    /// Tries the pulls from one page. False once the atlas is finished.
    pub fn step(&mut self, terrain: &Terrain<N>) -> bool {
        let Some(waiting) = self.waiting.get_mut(self.moves as usize) else { return false };
        match waiting.pop().map(|page| self.pages[page as usize]) {
            None => self.moves += 1,
            Some(page) if page.moves < self.moves => {}
            Some(Page { reach, arrangement, .. }) => {
                let boxes = self.arrangements.get(arrangement).boxes;
                let mut traveller = std::mem::take(&mut self.traveller);
                self.pull_within(terrain, &mut traveller, &boxes, &reach);
                if boxes.len() < terrain.layout.boxes.len() {
                    self.pull_in(terrain, &mut traveller, &boxes, &reach);
                }
                self.traveller = traveller;
            }
        }
        true
    }

    /// Moves each box about the area, and out of it.
    fn pull_within(
        &mut self,
        terrain: &Terrain<N>,
        traveller: &mut Traveller,
        boxes: &Bits<N>,
        reach: &Bits<N>,
    ) {
        for from in terrain.movable(Backward, boxes, reach).iter() {
            let rest = boxes.without(from);
            let room = terrain.flood(reach.with(from), &(terrain.floor - rest));
            let mut way_out = None;
            traveller.travel(terrain, Backward, from, reach, &room, |stop| {
                self.work += 1;
                if !self.area.has(stop.to) {
                    let is_home = way_out == Some(1) || terrain.targets(Backward).has(stop.to);
                    way_out = Some(if is_home { 1 } else { OUTING });
                    return !is_home;
                }
                let moved = rest.with(stop.to);
                let alive = jam_at(terrain, Backward, moved, stop.to).is_none();
                if alive {
                    self.offer(moved, stop.keeper, 1, || stop.reach(terrain));
                }
                alive
            });
            way_out.into_iter().for_each(|cost| self.offer(rest, from, cost, || room));
        }
    }

    /// Brings a box in by each door.
    fn pull_in(
        &mut self,
        terrain: &Terrain<N>,
        traveller: &mut Traveller,
        boxes: &Bits<N>,
        reach: &Bits<N>,
    ) {
        for door in 0..self.doors.len() {
            let (outer, inner) = self.doors[door];
            if !reach.has(outer) || !reach.has(inner) {
                continue;
            }
            traveller.travel(terrain, Backward, outer, &Bits::only(inner), reach, |stop| {
                self.work += 1;
                let more = boxes.with(stop.to);
                let stays =
                    self.area.has(stop.to) && jam_at(terrain, Backward, more, stop.to).is_none();
                if stays {
                    self.offer(more, stop.keeper, OUTING, || stop.reach(terrain));
                }
                stays
            });
        }
    }

    #[inline]
    fn page(&self, arrangement: u32, keeper: Spot) -> Option<u32> {
        let mut page = self.first_pages[arrangement as usize];
        while !self.pages.get(page as usize)?.reach.has(keeper) {
            page = self.pages[page as usize].next;
        }
        Some(page)
    }

    /// Notes a position that is `cost` moves further from the end than the page being tried.
    #[inline]
    fn offer(&mut self, boxes: Bits<N>, keeper: Spot, cost: u32, reach: impl FnOnce() -> Bits<N>) {
        let (state, moves) = (State { boxes, keeper: 0 }, self.moves + cost);
        let key = state.key();
        let arrangement = self.arrangements.find(&state, key).unwrap_or_else(|| {
            self.first_pages.push(NONE);
            self.arrangements.add(state, key)
        });
        let page = self.page(arrangement, keeper).unwrap_or_else(|| {
            let page = self.pages.len() as u32;
            let next = std::mem::replace(&mut self.first_pages[arrangement as usize], page);
            self.pages.push(Page { reach: reach(), arrangement, moves: NONE, next });
            page
        });
        if moves < self.pages[page as usize].moves {
            self.pages[page as usize].moves = moves;
            self.waiting.resize_with(self.waiting.len().max(moves as usize + 1), Vec::new);
            self.waiting[moves as usize].push(page);
        }
    }
}
