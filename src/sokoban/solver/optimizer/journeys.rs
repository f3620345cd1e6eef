//! Quick edits to a solution, seen as journeys: runs of pushes of one box.
//!
//! Two journeys of one box are joined, so that it is not parked in between. A box that takes over
//! another's spot goes to that one's destination instead. Journeys change places to save walking.

use super::Measure;
use crate::sokoban::bitboard::{Bits, Push, Side, Spot, Terrain, Traveller, Walker};

#[derive(Clone)]
struct Journey {
    from: Spot,
    to: Spot,
    /// Empty while the way is yet to be found.
    pushes: Vec<Push>,
    /// With the walk that leads up to it.
    moves: usize,
}

impl Journey {
    fn between(from: Spot, to: Spot) -> Self {
        Self { from, to, pushes: Vec::new(), moves: 0 }
    }
}

pub struct Journeys<const N: usize> {
    measure: Measure,
    list: Vec<Journey>,
    last_walk: usize,
    /// The journey to edit next, and the position before it.
    cursor: usize,
    boxes: Bits<N>,
    keeper: Spot,
    changed: bool,
    patience: u64,
    work: u64,
    walker: Walker,
    traveller: Traveller,
}

impl<const N: usize> Journeys<N> {
    /// How far apart two journeys may be to change places, and to be joined.
    const SWAP_SPAN: usize = 10;
    const JOIN_SPAN: usize = 200;

    pub fn new(terrain: &Terrain<N>, pushes: &[Push], measure: Measure, patience: u64) -> Self {
        let layout = &terrain.layout;
        let mut journeys = Self {
            measure,
            list: Vec::new(),
            last_walk: 0,
            cursor: 0,
            boxes: terrain.start(),
            keeper: layout.keeper,
            changed: false,
            patience: patience.saturating_add(300_000),
            work: 0,
            walker: Walker::default(),
            traveller: Traveller::default(),
        };
        let mut position = (journeys.boxes, journeys.keeper);
        for pushes in pushes.chunk_by(|&last, next| layout.ahead(last) == next.from) {
            let (from, to) = (pushes[0].from, layout.ahead(pushes[pushes.len() - 1]));
            let moves = journeys.play(terrain, &mut position, pushes).unwrap_or(0);
            journeys.list.push(Journey { from, to, pushes: pushes.to_vec(), moves });
        }
        let finish = layout.finish.and_then(|finish| journeys.walk(terrain, &position, finish));
        journeys.last_walk = finish.unwrap_or(0);
        journeys
    }

    pub fn pushes(&self) -> Vec<Push> {
        self.list.iter().flat_map(|journey| &journey.pushes).copied().collect()
    }

    pub fn moves(&self) -> usize {
        self.list.iter().map(|journey| journey.moves).sum::<usize>() + self.last_walk
    }

    /// Tries the edits that begin at one journey. False once a whole sweep changes nothing.
    pub fn step(&mut self, terrain: &Terrain<N>, work: &mut u64) -> bool {
        if self.cursor == self.list.len() {
            (self.cursor, self.boxes, self.keeper) = (0, terrain.start(), terrain.layout.keeper);
            return std::mem::take(&mut self.changed);
        }
        if self.join(terrain) || self.swap(terrain) {
            self.changed = true;
        } else {
            let Journey { from, to, pushes, .. } = &self.list[self.cursor];
            (self.boxes, self.keeper) =
                (self.boxes.without(*from).with(*to), pushes[pushes.len() - 1].from);
            self.cursor += 1;
        }
        let spent = 1 + std::mem::take(&mut self.work) * Terrain::<N>::COST;
        *work += spent;
        self.patience = self.patience.saturating_sub(spent);
        self.patience > 0
    }

    fn join(&mut self, terrain: &Terrain<N>) -> bool {
        let first = self.cursor;
        let Journey { from, to, .. } = self.list[first];
        if self.replace(terrain, first, vec![Journey::between(from, to)]) {
            return true;
        }
        let later = first + 1
            ..self.list.len().min(first + Self::JOIN_SPAN / Terrain::<N>::COST as usize + 2);
        let goes_on = later
            .clone()
            .find(|&last| self.list[last].from == to)
            .map(|last| (last, from, self.list[last].to));
        let refills = later
            .clone()
            .find(|&last| self.list[last].to == from)
            .map(|last| (last, self.list[last].from, to));
        goes_on.into_iter().chain(refills).any(|(last, from, to)| {
            [0, last - first - 1].into_iter().any(|place| {
                let mut edited = self.list[first + 1..last].to_vec();
                if from != to {
                    edited.insert(place, Journey::between(from, to));
                }
                self.replace(terrain, last, edited)
            })
        })
    }

    fn swap(&mut self, terrain: &Terrain<N>) -> bool {
        let (first, span) = (self.cursor, Self::SWAP_SPAN / Terrain::<N>::COST.isqrt() as usize);
        (first + 1..self.list.len().min(first + span)).any(|last| {
            let count = last - first + 1;
            (1..count).filter(|&turn| turn <= 2 || turn + 2 >= count).any(|turn| {
                let order = || (first + turn..=last).chain(first..first + turn);
                self.shortens(terrain, last, order())
                    && self.replace(
                        terrain,
                        last,
                        order().map(|index| self.list[index].clone()).collect(),
                    )
            })
        })
    }

    /// A quick look at whether the journeys up to `last` take fewer moves in this order.
    fn shortens(
        &mut self,
        terrain: &Terrain<N>,
        last: usize,
        order: impl Iterator<Item = usize>,
    ) -> bool {
        let list = std::mem::take(&mut self.list);
        let mut position = (self.boxes, self.keeper);
        let mut order = order.chain((last + 1 < list.len()).then_some(last + 1));
        let before = list[self.cursor..]
            .iter()
            .take(last + 2 - self.cursor)
            .map(|journey| journey.moves)
            .sum();
        let spare = order.try_fold(before, |spare: usize, index| {
            spare.checked_sub(self.play(terrain, &mut position, &list[index].pushes)?)
        });
        self.list = list;
        spare.is_some_and(|spare| spare > 0)
    }

    /// Puts `edited` in place of the journeys from the cursor to `last`, if that is legal and
    /// better. A journey whose way is unknown or blocked takes the shortest one.
    fn replace(&mut self, terrain: &Terrain<N>, last: usize, mut edited: Vec<Journey>) -> bool {
        let layout = &terrain.layout;
        let old = self.cursor..self.list.len().min(last + 2);
        edited.extend(self.list.get(last + 1).cloned());
        let rank = |measure: Measure, list: &[Journey], walk: usize| {
            let pushes = list.iter().map(|journey| journey.pushes.len()).sum();
            measure.rank(pushes, list.iter().map(|journey| journey.moves).sum::<usize>() + walk)
        };
        // Where the keeper must be able to go afterwards, and how far that was.
        let end = self.list[old.end - 1].pushes.last().map_or(self.keeper, |push| push.from);
        let (end, walk) = match layout.finish {
            _ if old.end < self.list.len() => (Some(end), 0),
            finish => (finish, self.last_walk),
        };
        let mut position = (self.boxes, self.keeper);
        for index in 0..edited.len() {
            let (before, journey) = (position, &edited[index]);
            let played = (!journey.pushes.is_empty())
                .then(|| self.play(terrain, &mut position, &journey.pushes));
            if let Some(moves) = played.flatten() {
                edited[index].moves = moves;
                continue;
            }
            // The journey after the edit stays as it is, so that the rest still follows on.
            if index + 1 == edited.len() && last + 1 < self.list.len() {
                return false;
            }
            position = before;
            let next = edited.get(index + 1).and_then(|next| next.pushes.first());
            let end =
                next.map(|&push| layout.behind(push)).or(end.filter(|_| index + 1 == edited.len()));
            let Some(routed) = self.route(terrain, &mut position, journey, end) else {
                return false;
            };
            edited[index] = routed;
        }
        let Some(new_walk) = end.map_or(Some(0), |end| self.walk(terrain, &position, end)) else {
            return false;
        };
        let pointless = layout.needs_push && edited.is_empty() && old.len() == self.list.len();
        if pointless
            || rank(self.measure, &edited, new_walk)
                >= rank(self.measure, &self.list[old.clone()], walk)
        {
            return false;
        }
        if old.end == self.list.len() {
            self.last_walk = new_walk;
        }
        self.list.splice(old, edited);
        true
    }

    fn route(
        &mut self,
        terrain: &Terrain<N>,
        position: &mut (Bits<N>, Spot),
        &Journey { from, to, .. }: &Journey,
        end: Option<Spot>,
    ) -> Option<Journey> {
        // On a huge board, one box's travels can take longer than a slice may.
        if !position.0.has(from) || Terrain::<N>::HUGE {
            return None;
        }
        self.work += 20;
        let reach = terrain.reach(&position.0, position.1);
        let pushes =
            self.traveller.route(terrain, Side::Forward, &position.0, &reach, (from, to, end))?;
        Some(Journey { from, to, moves: self.play(terrain, position, &pushes)?, pushes })
    }

    /// The moves that `pushes` take, or None if one cannot be made.
    fn play(
        &mut self,
        terrain: &Terrain<N>,
        position: &mut (Bits<N>, Spot),
        pushes: &[Push],
    ) -> Option<usize> {
        pushes.iter().try_fold(0, |moves, &push| {
            if !position.0.has(push.from) || position.0.has(terrain.layout.ahead(push)) {
                return None;
            }
            let walk = self.walk(terrain, position, terrain.layout.behind(push))?;
            *position = terrain.after(Side::Forward, &position.0, push);
            Some(moves + walk + 1)
        })
    }

    fn walk(
        &mut self,
        terrain: &Terrain<N>,
        (boxes, keeper): &(Bits<N>, Spot),
        to: Spot,
    ) -> Option<usize> {
        if *keeper == to {
            return Some(0);
        }
        self.work += 2;
        let free = terrain.floor - *boxes;
        self.walker.explore(&terrain.layout, *keeper, Some(to), |spot| free.has(spot));
        self.walker.steps_to(to).map(|steps| steps as usize)
    }
}
