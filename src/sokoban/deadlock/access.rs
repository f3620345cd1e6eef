//! Whether every box can still have a target of its own, with stuck boxes counted as walls.

use hashbrown::HashMap;

use super::{Fault, Reason, frozen};
use crate::sokoban::bitboard::{Bits, FAR, Side, Spot, Terrain, Ways};

/// Targets times spots. Past this, working out who can reach what would hold up a frame.
const LARGEST: usize = 150_000;

/// What is known of the floor that some set of stuck boxes leaves open.
struct Floor<const N: usize> {
    /// For each target, the spots from which a box can reach it.
    sources: Vec<Bits<N>>,
    /// Targets that no last push could fill, so that their boxes must be there already.
    unfillable: Bits<N>,
}

#[derive(Default)]
pub struct Access<const N: usize> {
    floors: HashMap<Bits<N>, Floor<N>>,
    /// For each spot with a box, the target that has claimed it.
    claims: Vec<usize>,
    pub memory: usize,
    pub work: u64,
}

impl<const N: usize> Access<N> {
    /// `boxes` are those on the `open` floor.
    pub fn check(
        &mut self,
        terrain: &Terrain<N>,
        side: Side,
        open: &Bits<N>,
        boxes: &Bits<N>,
        stuck: &Bits<N>,
    ) -> Result<(), Fault<N>> {
        let layout = &terrain.layout;
        if layout.goals.len() * layout.size() > LARGEST {
            return Ok(());
        }
        let floor = self.floors.entry(*open).or_insert_with(|| {
            let targets = *terrain.targets(side) & *open;
            let ways = Ways::new(layout, |spot| open.has(spot));
            let sources_of = |target| {
                let distances = ways.distances(side, [target]);
                open.iter().filter(|&spot| distances[spot] != FAR).collect()
            };
            self.memory += (targets.len() + 5) * size_of::<Bits<N>>();
            self.work += ((targets.len() + 2) * open.len() / 4) as u64;
            Floor {
                sources: targets.iter().map(sources_of).collect(),
                unfillable: frozen::jammed(terrain, side.opposite(), open, targets),
            }
        });
        if !stuck.is_empty() && !floor.unfillable.within(boxes) {
            return Err(Fault { reason: Reason::Blocked, boxes: *stuck });
        }
        self.claims.resize(layout.size(), 0);
        let mut unclaimed = *boxes;
        for target in 0..floor.sources.len() {
            claim(&floor.sources, target, &mut self.claims, &mut unclaimed, &mut { *boxes });
        }
        let Some(left_over) = unclaimed.first() else { return Ok(()) };
        let rivals = rivals_of(left_over, &floor.sources, &self.claims, &(*boxes - unclaimed));
        Err(Fault { reason: Reason::NoMatching, boxes: rivals })
    }
}

/// Finds `target` a box, by making another target give its box up if need be.
fn claim<const N: usize>(
    sources: &[Bits<N>],
    target: usize,
    claims: &mut [usize],
    unclaimed: &mut Bits<N>,
    untried: &mut Bits<N>,
) -> bool {
    if let Some(spot) = (sources[target] & *unclaimed).first() {
        *unclaimed = unclaimed.without(spot);
        claims[spot] = target;
        return true;
    }
    while let Some(spot) = (sources[target] & *untried).first() {
        *untried = untried.without(spot);
        if claim(sources, claims[spot], claims, unclaimed, untried) {
            claims[spot] = target;
            return true;
        }
    }
    false
}

/// The boxes that compete with the one left over: between them they reach one target too few.
fn rivals_of<const N: usize>(
    left_over: Spot,
    sources: &[Bits<N>],
    claims: &[usize],
    claimed: &Bits<N>,
) -> Bits<N> {
    let mut rivals = Bits::only(left_over);
    loop {
        let others = (*claimed - rivals).iter();
        let more: Bits<N> = others.filter(|&spot| sources[claims[spot]].meets(&rivals)).collect();
        if more.is_empty() {
            return rivals;
        }
        rivals |= more;
    }
}
