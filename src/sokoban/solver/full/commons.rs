//! What the lanes share. Each takes a lock for a moment, once a slice.

use std::sync::{Arc, Mutex, OnceLock};

use super::{
    hotspots::Hotspots,
    novelty::Corners,
    trail::{Link, Trail},
};
use crate::{
    search::lock,
    sokoban::{
        bitboard::{Side, State, Terrain},
        deadlock::{Judge, Pattern, Rules},
    },
};

pub struct Commons<const N: usize> {
    pub terrain: Arc<Terrain<N>>,
    pub trail: Mutex<Trail>,
    hotspots: [OnceLock<Arc<Hotspots<N>>>; 2],
    corners: OnceLock<Arc<Corners<N>>>,
    rules: Rules,
    benches: [Mutex<Bench<N>>; 2],
}

/// One side's judges, as many as have ever worked at once, and all that they have learned.
#[derive(Default)]
struct Bench<const N: usize> {
    idle: Vec<Lent<N>>,
    patterns: Vec<Pattern<N>>,
    memory: usize,
}

pub struct Lent<const N: usize> {
    pub judge: Judge<N>,
    /// How many of the bench's patterns it knows, and its memory when it was lent.
    known: usize,
    memory: usize,
}

impl<const N: usize> Commons<N> {
    pub fn new(terrain: Arc<Terrain<N>>, rules: Rules) -> Self {
        let mut trail = Trail::default();
        for side in [Side::Forward, Side::Backward] {
            if side == Side::Backward || !terrain.layout.needs_push {
                for root in roots(&terrain, side) {
                    trail.add(side, root.key(), Link::Root(root.keeper as u16));
                }
            }
        }
        let (hotspots, corners) = Default::default();
        Self {
            terrain,
            trail: Mutex::new(trail),
            hotspots,
            corners,
            rules,
            benches: Default::default(),
        }
    }

    /// None on a board so large that finding them would overrun a slice.
    pub fn hotspots(&self, side: Side) -> Option<Arc<Hotspots<N>>> {
        let find = || Arc::new(Hotspots::new(&self.terrain, side));
        (self.terrain.floor.len() <= 400)
            .then(|| self.hotspots[side as usize].get_or_init(find).clone())
    }

    pub fn corners(&self) -> Arc<Corners<N>> {
        self.corners.get_or_init(|| Arc::new(Corners::new(&self.terrain))).clone()
    }

    pub fn lend_judge(&self, side: Side) -> Lent<N> {
        let mut bench = lock(&self.benches[side as usize]);
        let new = || Lent { judge: Judge::new(side, self.rules), known: 0, memory: 0 };
        let mut lent = bench.idle.pop().unwrap_or_else(new);
        bench.patterns[lent.known..].iter().for_each(|pattern| lent.judge.learn(pattern));
        lent.known = bench.patterns.len();
        lent
    }

    pub fn return_judge(&self, side: Side, mut lent: Lent<N>) {
        let mut bench = lock(&self.benches[side as usize]);
        bench.patterns[lent.known..].iter().for_each(|pattern| lent.judge.learn(pattern));
        bench.patterns.append(&mut lent.judge.learned);
        let memory = lent.judge.memory();
        bench.memory = bench.memory + memory - lent.memory;
        let known = bench.patterns.len();
        bench.idle.push(Lent { known, memory, ..lent });
    }

    pub fn memory(&self) -> usize {
        let judges: usize = self.benches.iter().map(|bench| lock(bench).memory).sum();
        judges + lock(&self.trail).memory()
    }
}

/// The positions that a search on `side` begins with.
pub fn roots<const N: usize>(
    terrain: &Terrain<N>,
    side: Side,
) -> Box<dyn Iterator<Item = State<N>> + '_> {
    let start = terrain.start();
    match side {
        Side::Forward => {
            Box::new([State::new(start, &terrain.reach(&start, terrain.layout.keeper))].into_iter())
        }
        Side::Backward => Box::new(terrain.ends()),
    }
}
