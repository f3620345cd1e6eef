//! Applies the deadlock rules, cheapest first, and remembers what the costly ones found.

use hashbrown::HashMap;

use super::{
    Deadlock, Reason,
    access::Access,
    corral, frozen,
    patterns::{Pattern, Patterns},
    probe::{self, Finding, Probe},
};
use crate::sokoban::bitboard::{Bits, Layout, Side, Spot, State, Terrain};

/// The rules that can be switched off, to see what they are worth.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub frozen_boxes: bool,
    pub corrals: bool,
}

impl Rules {
    pub const ALL: Self = Self { frozen_boxes: true, corrals: true };
}

/// A [`Deadlock`] in bits.
#[derive(Clone, Copy, Debug)]
pub struct Fault<const N: usize> {
    pub reason: Reason,
    pub boxes: Bits<N>,
}

impl<const N: usize> Fault<N> {
    pub fn on(&self, layout: &Layout) -> Deadlock {
        Deadlock { reason: self.reason, boxes: layout.cells(self.boxes.iter()) }
    }

    /// Fails if there are any `boxes` to blame.
    fn if_any(reason: Reason, boxes: Bits<N>) -> Result<(), Self> {
        if boxes.is_empty() { Ok(()) } else { Err(Self { reason, boxes }) }
    }
}

pub struct Judge<const N: usize> {
    side: Side,
    rules: Rules,
    access: Access<N>,
    probe: Probe<N>,
    patterns: Patterns<N>,
    /// Corrals not proved dead, by key, with how often each has come up; 0 if it opens. A clash of
    /// keys can only hide a deadlock.
    corrals: HashMap<u64, u32>,
    dead_corrals: HashMap<State<N>, Bits<N>>,
    /// Patterns found since somebody last took them, to tell other judges.
    pub learned: Vec<Pattern<N>>,
}

impl<const N: usize> Judge<N> {
    /// The most positions in one corral search, which keeps it to a few milliseconds.
    const LONGEST_PROBE: usize = 16_000 / N;
    const FIRST_PROBE: usize = 100;
    const CACHE_BYTES: usize = 12 << 20;

    pub fn new(side: Side, rules: Rules) -> Self {
        Self {
            side,
            rules,
            access: Access::default(),
            probe: Probe::default(),
            patterns: Patterns::default(),
            corrals: HashMap::new(),
            dead_corrals: HashMap::new(),
            learned: Vec::new(),
        }
    }

    pub fn learn(&mut self, pattern: &Pattern<N>) {
        self.patterns.add(pattern);
    }

    /// The effort spent since the last call, in units of about one position generated.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.probe.work) + std::mem::take(&mut self.access.work)
    }

    pub fn memory(&self) -> usize {
        self.access.memory + self.patterns.memory + self.corral_memory()
    }

    fn corral_memory(&self) -> usize {
        self.corrals.allocation_size() + self.dead_corrals.allocation_size()
    }

    /// The cheap rules, for a position just made by moving a box to `moved`.
    #[inline]
    pub fn glance(
        &self,
        terrain: &Terrain<N>,
        boxes: &Bits<N>,
        moved: Spot,
        reach: &Bits<N>,
    ) -> Result<(), Fault<N>> {
        if self.rules.frozen_boxes
            && let Some(jam) = frozen::jam_at(terrain, self.side, *boxes, moved)
        {
            return Err(self.blame_jam(terrain, &jam));
        }
        if !terrain.floor.within(&(*boxes | *reach))
            && let Some(&boxes) = self.patterns.find(boxes, moved, reach)
        {
            return Err(Fault { reason: Reason::Pattern, boxes });
        }
        Ok(())
    }

    /// The costly rules, for a position about to be expanded. Gives the boxes worth moving.
    pub fn study(
        &mut self,
        terrain: &Terrain<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
    ) -> Result<Bits<N>, Fault<N>> {
        if self.rules.frozen_boxes {
            self.check_stuck(terrain, boxes, reach, false)?;
        }
        if !self.rules.corrals || terrain.floor.within(&(*boxes | *reach)) {
            return Ok(*boxes);
        }
        self.check_corrals(terrain, boxes, reach, Self::FIRST_PROBE)?;
        if self.side == Side::Backward {
            return Ok(*boxes);
        }
        Ok(corral::urgent_fence(terrain, boxes, reach, terrain.targets(self.side))
            .unwrap_or(*boxes))
    }

    /// Every rule, for a position with no known past.
    pub fn examine(
        &mut self,
        terrain: &Terrain<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
    ) -> Result<(), Fault<N>> {
        Fault::if_any(Reason::DeadSquare, *boxes - *terrain.live(self.side))?;
        if self.rules.frozen_boxes {
            let jam = frozen::jammed(terrain, self.side, &terrain.floor, *boxes);
            if !jam.within(terrain.targets(self.side)) {
                return Err(self.blame_jam(terrain, &jam));
            }
            self.check_stuck(terrain, boxes, reach, true)?;
        }
        if self.rules.corrals {
            self.check_corrals(terrain, boxes, reach, 400)?;
        }
        Ok(())
    }

    /// Leaves out jammed boxes that are home and have nothing to do with it.
    fn blame_jam(&self, terrain: &Terrain<N>, jam: &Bits<N>) -> Fault<N> {
        let boxes = terrain.flood(*jam - *terrain.targets(self.side), jam);
        Fault { reason: Reason::Frozen, boxes }
    }

    fn check_stuck(
        &mut self,
        terrain: &Terrain<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        always_match: bool,
    ) -> Result<(), Fault<N>> {
        let open = frozen::ever_open(terrain, self.side, *boxes, *reach);
        let (stuck, targets) = (*boxes - open, terrain.targets(self.side));
        if stuck.is_empty() && !always_match {
            return Ok(());
        }
        let shut = terrain.floor - open;
        let round = |spots: Bits<N>| terrain.flood(spots, &shut) & stuck;
        if !stuck.within(targets) {
            let inside = terrain.flood(stuck - *targets, &shut) - stuck;
            return Err(Fault {
                reason: corral_reason(terrain, &inside),
                boxes: round(stuck - *targets),
            });
        }
        let end = match self.side {
            Side::Forward => terrain.layout.finish,
            Side::Backward => Some(terrain.layout.keeper),
        };
        let missed = end.map_or(*targets - stuck, |end| (*targets - stuck).with(end)) - open;
        if !missed.is_empty() {
            return Err(Fault { reason: Reason::Blocked, boxes: round(missed) });
        }
        if self.access.memory > Self::CACHE_BYTES {
            self.access = Access::default();
        }
        self.access.check(terrain, self.side, &open, &(*boxes & open), &stuck)
    }

    fn check_corrals(
        &mut self,
        terrain: &Terrain<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        limit: usize,
    ) -> Result<(), Fault<N>> {
        if self.corral_memory() > Self::CACHE_BYTES {
            (self.corrals, self.dead_corrals) = Default::default();
        }
        let sealed = terrain.floor - *boxes - *reach;
        let mut rest = sealed;
        for _ in 0..corral::most::<N>() {
            let Some(spot) = rest.first() else { break };
            // Corrals that share a fence stand or fall together.
            let area =
                terrain.flood(Bits::only(spot), &(sealed | terrain.around(&sealed) & *boxes));
            rest -= area;
            let all = area & sealed;
            // A small proof is quicker to find, and of use more often.
            for part in terrain.regions(all).take(corral::most::<N>()).filter(|&part| part != all) {
                self.check_fence(terrain, terrain.around(&part) & *boxes, reach, limit)?;
            }
            self.check_fence(terrain, probe::boxes_round(terrain, boxes, &all), reach, limit)?;
        }
        Ok(())
    }

    fn check_fence(
        &mut self,
        terrain: &Terrain<N>,
        fence: Bits<N>,
        reach: &Bits<N>,
        limit: usize,
    ) -> Result<(), Fault<N>> {
        if fence.within(terrain.targets(self.side)) {
            return Ok(());
        }
        // Any spot of the keeper's region will do to name it, and one by the fence seldom changes.
        let beside = terrain.around(&fence) & *reach;
        let state = State::new(fence, if beside.is_empty() { reach } else { &beside });
        let count = self.corrals.entry(state.key()).or_insert(1);
        if *count == 0 {
            return Ok(());
        }
        if let Some(&boxes) = self.dead_corrals.get(&state) {
            return Err(Fault { reason: Reason::Pattern, boxes });
        }
        // A corral that keeps coming up earns a longer search, each time its count quadruples.
        let times = *count;
        *count += 1;
        // A long fence is seldom proved shut and seldom seen again, so it must first come up often.
        if fence.len() > limit / 8 + 2 * times.ilog2() as usize {
            return Ok(());
        }
        let limit = limit * times as usize;
        if !times.is_power_of_two()
            || times.ilog2() % 2 == 1
            || times > 1 && limit > Self::LONGEST_PROBE
        {
            return Ok(());
        }
        let limit = limit.min(Self::LONGEST_PROBE);
        let reach = terrain.flood(*reach, &(terrain.floor - fence));
        match self.probe.run(terrain, self.side, &self.patterns, (fence, reach), limit) {
            Finding::Unknown => {}
            Finding::Opens => *count = 0,
            Finding::Dead => {
                let pattern =
                    self.probe.shrink(terrain, self.side, &self.patterns, (fence, reach), limit);
                self.dead_corrals.insert(state, pattern.boxes);
                if pattern
                    .boxes
                    .iter()
                    .all(|spot| self.patterns.find(&pattern.boxes, spot, &reach).is_none())
                {
                    self.patterns.add(&pattern);
                    self.learned.push(pattern);
                }
                let inside = terrain.floor - pattern.boxes - pattern.keeper;
                return Err(Fault {
                    reason: corral_reason(terrain, &inside),
                    boxes: pattern.boxes,
                });
            }
        }
        Ok(())
    }
}

/// A closed diagonal is a corral of single cells that touch at their corners.
fn corral_reason<const N: usize>(terrain: &Terrain<N>, inside: &Bits<N>) -> Reason {
    let (beside, below) = (inside.raised(1), inside.raised(terrain.layout.stride));
    let diagonal = inside.meets(&(below.raised(1) | below.lowered(1)));
    if diagonal && !inside.meets(&(beside | below)) {
        Reason::ClosedDiagonal
    } else {
        Reason::Corral
    }
}
