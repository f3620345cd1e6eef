//! The moves from one position, each with its features, and the advisors' picks among them.

use super::{
    features::{Feature, Features, Gauge},
    frontier::Haul,
    recipe::Style,
    trail::keeper_after,
};
use crate::sokoban::{
    bitboard::{Bits, Side, State, States, Terrain, Traveller},
    deadlock::{Fault, Judge, Reason},
    solver::watch::{Log, Subject},
};

pub struct Child {
    pub haul: Haul,
    pub key: u64,
    pub features: Features,
    pub score: u64,
    pub advised: bool,
}

#[derive(Default)]
pub struct Children<const N: usize> {
    pub list: Vec<Child>,
    /// The regions of the position, the keeper's first.
    regions: Vec<Bits<N>>,
    traveller: Traveller,
    /// Whether some position had too many macro moves to list them all.
    pub cut_short: bool,
}

impl<const N: usize> Children<N> {
    const MOST_WORK: u64 = 40_000;

    /// Takes in the position to expand, and counts its regions.
    pub fn survey(&mut self, terrain: &Terrain<N>, boxes: &Bits<N>, reach: &Bits<N>) -> usize {
        self.regions.clear();
        self.regions.push(*reach);
        self.regions.extend(terrain.regions(terrain.floor - *boxes - *reach));
        self.regions.len()
    }

    /// Lists the moves of the `movers` that lead to positions neither dead nor in `seen`.
    pub fn generate(
        &mut self,
        terrain: &Terrain<N>,
        (side, style): (Side, &Style),
        gauge: &mut Gauge<N>,
        judge: &Judge<N>,
        seen: &States<N>,
        log: &mut Log,
        parent: Subject<N>,
        (features, assignment): (&Features, &[u16]),
        movers: &Bits<N>,
    ) {
        self.list.clear();
        let (reach, mut work) = (self.regions[0], 4);
        let (movers, targets) =
            (terrain.movable(side, parent.boxes, &reach) & *movers, *terrain.targets(side));
        for from in (movers - targets).iter().chain((movers & targets).iter()) {
            let go_on = style.macro_moves && work * Terrain::<N>::COST < Self::MOST_WORK;
            self.cut_short |= go_on != style.macro_moves;
            let (rest, sides) = (parent.boxes.without(from), terrain.around(&Bits::only(from)));
            let touched = self.regions.iter().filter(|region| region.meets(&sides));
            let (room, joined) = touched
                .fold((Bits::only(from), 0), |(room, count), region| (room | *region, count + 1));
            gauge.lift(terrain, (parent.boxes, features, assignment), from, joined);
            work += 2 + (assignment.len().pow(2) / 200) as u64;
            self.traveller.travel(terrain, side, from, &reach, &room, |stop| {
                work += 1;
                let boxes = rest.with(stop.to);
                let state = State::new(boxes, stop.reach);
                let key = state.key();
                if seen.find(&state, key).is_some() {
                    return go_on;
                }
                let unmatched = || Fault { reason: Reason::NoMatching, boxes: Bits::only(stop.to) };
                let verdict = judge.glance(terrain, &boxes, stop.to, stop.reach);
                match verdict.and_then(|()| gauge.put(terrain, &stop).ok_or_else(unmatched)) {
                    Ok(features) => {
                        let (haul, score) = (
                            Haul::new(from, stop.to, stop.direction),
                            style.weights.score(&features),
                        );
                        self.list.push(Child { haul, key, features, score, advised: false });
                        go_on
                    }
                    Err(fault) => {
                        let keeper = keeper_after(terrain, side, stop.to, stop.direction);
                        log.cut(
                            Subject {
                                node: None,
                                parent: parent.node,
                                boxes: &boxes,
                                keeper,
                                ..parent
                            },
                            &fault,
                        );
                        false
                    }
                }
            });
        }
        log.work += work * Terrain::<N>::COST;
    }

    /// Marks the best move that beats the parent, and for each advisor the best that improves its
    /// feature without undoing the plan.
    pub fn advise(&mut self, style: &Style, parent: &Features, score: u64) {
        let few = self.list.len() <= 2;
        let mut advise = |wanted: &dyn Fn(&Child) -> bool| {
            if let Some(best) =
                self.list.iter_mut().filter(|child| wanted(child)).min_by_key(|child| child.score)
            {
                best.advised = true;
            }
        };
        advise(&|child| few || child.score < score);
        for &feature in style.advisors {
            advise(&|Child { features, .. }| {
                features[feature] < parent[feature]
                    && features[Feature::Unpacked] <= parent[Feature::Unpacked]
            });
        }
    }
}
