//! The moves from one position, each with its features, and the advisors' picks among them.

use super::{
    features::{Feature, Features},
    frontier::Haul,
    gauge::Gauge,
    recipe::Style,
};
use crate::sokoban::{
    bitboard::{Bits, Side, Spot, State, States, Terrain, Traveller},
    deadlock::{Fault, Judge},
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
    /// Past this, the other boxes of a position move by single steps.
    const MOST_WORK: u64 = 40_000;

    /// Takes in the position to expand, and gives its regions.
    pub fn survey(&mut self, terrain: &Terrain<N>, boxes: &Bits<N>, reach: &Bits<N>) -> &[Bits<N>] {
        self.regions.clear();
        self.regions.push(*reach);
        self.regions.extend(terrain.regions(terrain.floor - *boxes - *reach));
        &self.regions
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
        (movers, last_moved): (&Bits<N>, Option<Spot>),
    ) {
        self.list.clear();
        let (reach, mut work) = (self.regions[0], 4);
        let (movers, targets) = (*movers, *terrain.targets(side));
        let has_time = |work| work * Terrain::<N>::COST < Self::MOST_WORK;
        for from in (movers - targets).iter().chain((movers & targets).iter()) {
            let again = style.macro_moves && last_moved == Some(from);
            let (rest, sides) = (parent.boxes.without(from), terrain.around(&Bits::only(from)));
            let touched = self.regions.iter().filter(|region| region.meets(&sides));
            let (room, joined) = touched
                .fold((Bits::only(from), 0), |(room, count), region| (room | *region, count + 1));
            gauge.lift(terrain, from, joined);
            work += 2 + (gauge.assigned().pow(2) / 400) as u64;
            self.traveller.travel(terrain, side, from, &reach, &room, |stop| {
                work += 1 + gauge.guide.take_work();
                let go_on = style.macro_moves && !again && has_time(work);
                // Left in a doorway, a box is only in the way. Single steps can still take it there.
                let in_doorway = stop.pieces > 1 && !gauge.guide.area().has(stop.to);
                // Anywhere else that the last box can go next, it could go from the parent.
                let wanted = if again { in_doorway } else { stop.is_first || !in_doorway };
                if !wanted {
                    return go_on;
                }
                let (boxes, reach) = (rest.with(stop.to), stop.reach(terrain));
                let state = State::new(boxes, &reach);
                let key = state.key();
                if seen.find(&state, key).is_some() {
                    return go_on;
                }
                let blame = |reason| Fault { reason, boxes: Bits::only(stop.to) };
                let verdict = judge.glance(terrain, &boxes, stop.to, &reach);
                match verdict
                    .and_then(|()| gauge.put(terrain, &stop, &boxes, &reach).map_err(blame))
                {
                    Ok(features) => {
                        let haul = Haul::new(from, stop.to, stop.direction);
                        let score = style.weights.score(&features);
                        self.list.push(Child { haul, key, features, score, advised: false });
                        go_on
                    }
                    Err(fault) => {
                        let child = Subject { node: None, parent: parent.node, ..parent };
                        log.cut(Subject { boxes: &boxes, keeper: stop.keeper, ..child }, &fault);
                        false
                    }
                }
            });
        }
        self.cut_short |= style.macro_moves && !has_time(work);
        log.work += (work + gauge.guide.take_work()) * Terrain::<N>::COST;
    }

    /// Marks the best move that beats the parent, and for each advisor the best that improves its
    /// feature without undoing the plan.
    pub fn advise(&mut self, style: &Style, parent: &Features) {
        let (few, score) = (self.list.len() <= 2, style.weights.score(parent));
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
