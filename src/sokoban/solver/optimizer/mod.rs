//! Shortens solutions: first by joining and reordering the boxes' journeys, then by searching ever
//! wider vicinities of the solution for a better way through.

mod journeys;
mod vicinity;

use std::{sync::Arc, time::Instant};

use journeys::Journeys;
pub(super) use vicinity::Vicinity;

use super::{
    puzzle::{Puzzle, Tariff},
    schedule::Schedule,
};
use crate::{
    grid::Direction,
    search::{BestFirst, Budget, Problem, Search, Status},
    sokoban::{
        Board, Moves, Position, SolutionError,
        bitboard::{Layout, Push, Terrain, Walker, sized},
        deadlock::Rules,
    },
};

/// What to have fewest of. The other breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Measure {
    #[default]
    Pushes,
    Moves,
}

impl Measure {
    pub(super) fn rank(self, pushes: usize, moves: usize) -> (usize, usize) {
        match self {
            Self::Pushes => (pushes, moves),
            Self::Moves => (moves, pushes),
        }
    }
}

/// Improves a solution a slice at a time. [`Self::best`] always wins the level.
pub struct Optimizer {
    board: Board,
    position: Position,
    layout: Layout,
    measure: Measure,
    best: Moves,
    passes: Box<dyn Improve>,
}

impl Optimizer {
    /// Fails if `solution` does not win from `position`.
    pub fn new(
        board: &Board,
        position: &Position,
        solution: impl IntoIterator<Item = Direction>,
        measure: Measure,
    ) -> Result<Self, SolutionError> {
        Self::with_patience(board, position, solution, measure, u64::MAX)
    }

    /// `patience` is the work allowed for searching vicinities.
    pub(super) fn with_patience(
        board: &Board,
        position: &Position,
        solution: impl IntoIterator<Item = Direction>,
        measure: Measure,
        patience: u64,
    ) -> Result<Self, SolutionError> {
        let (best, layout) = (position.verify(board, solution)?, Layout::new(board, position));
        let mut keeper = layout.keeper;
        let pushes = best.iter().filter_map(|step| {
            keeper = layout.step(keeper, step.direction);
            step.push.then_some(Push { from: keeper, direction: step.direction })
        });
        let pushes = pushes.collect();
        let passes = sized!(layout, passes(&layout, pushes, measure, patience));
        Ok(Self { board: board.clone(), position: position.clone(), layout, measure, best, passes })
    }

    /// The shortest solution so far. It has been replayed.
    pub fn best(&self) -> &Moves {
        &self.best
    }

    /// Positions searched so far.
    pub fn positions(&self) -> u64 {
        self.passes.positions()
    }

    /// Works for about a millisecond. False once there is nothing left to try.
    pub fn advance(&mut self) -> bool {
        let (more, found) = self.passes.work(Schedule::SLICE);
        let steps = found.and_then(|pushes| Walker::spell_out(&self.layout, pushes));
        if let Some(moves) = steps.and_then(|steps| self.position.verify(&self.board, steps).ok()) {
            let rank = |moves: &Moves| self.measure.rank(moves.pushes(), moves.len());
            if rank(&moves) < rank(&self.best) {
                self.best = moves;
            }
        }
        more
    }

    /// Works until nothing is left to try or `budget` runs out.
    pub fn run(&mut self, budget: &Budget) -> &Moves {
        let began = Instant::now();
        while self.advance() && budget.exceeded(began.elapsed(), self.passes.memory()).is_none() {}
        self.best()
    }
}

trait Improve: Send {
    /// Whether there is more to try, and the pushes if a pass has just ended.
    fn work(&mut self, effort: u64) -> (bool, Option<&[Push]>);

    fn positions(&self) -> u64;

    fn memory(&self) -> usize;
}

enum Pass<const N: usize> {
    Journeys(Box<Journeys<N>>),
    Mark(Vicinity),
    Search(Box<Puzzle<N>>, BestFirst),
}

struct Passes<const N: usize> {
    terrain: Arc<Terrain<N>>,
    measure: Measure,
    pushes: Vec<Push>,
    moves: usize,
    pass: Pass<N>,
    /// An index into [`Vicinity::WIDTHS`].
    width: usize,
    patience: u64,
    positions: u64,
}

fn passes<const N: usize>(
    layout: &Layout,
    pushes: Vec<Push>,
    measure: Measure,
    patience: u64,
) -> Box<dyn Improve> {
    let terrain = Arc::new(Terrain::<N>::new(layout.clone()));
    let pass = Pass::Journeys(Box::new(Journeys::new(&terrain, &pushes, measure, patience)));
    Box::new(Passes { terrain, measure, pushes, moves: 0, pass, width: 0, patience, positions: 0 })
}

impl<const N: usize> Passes<N> {
    /// A search that outgrows this is given up, and so are the wider ones.
    const MEMORY: usize = 1 << 30;

    /// Costs under which one unit of the measure outweighs all of the other.
    fn tariff(&self) -> Tariff {
        let (first, second) = self.measure.rank(self.pushes.len(), self.moves);
        let weight = (second + 1).min((1 << 30) / (first + 1)) as u32;
        match self.measure {
            Measure::Pushes => Tariff { push: weight + 1, walk: 1 },
            Measure::Moves => Tariff { push: weight + 1, walk: weight },
        }
    }

    fn mark(&self) -> Option<Pass<N>> {
        Vicinity::new(&self.terrain, self.pushes.len(), self.width, self.patience).map(Pass::Mark)
    }

    /// After a search: a better solution is tidied and searched round again, else the net widens.
    fn take(&mut self, pushes: Vec<Push>) -> Option<Pass<N>> {
        let journeys = Journeys::new(&self.terrain, &pushes, self.measure, self.patience);
        if self.measure.rank(pushes.len(), journeys.moves())
            < self.measure.rank(self.pushes.len(), self.moves)
        {
            self.pushes = pushes;
            return Some(Pass::Journeys(Box::new(journeys)));
        }
        self.width += 1;
        self.mark()
    }
}

impl<const N: usize> Improve for Passes<N> {
    fn work(&mut self, effort: u64) -> (bool, Option<&[Push]>) {
        let mut work = 0;
        let next = loop {
            if work >= effort {
                let searching = !matches!(self.pass, Pass::Journeys(_));
                self.patience = self.patience.saturating_sub(if searching { work } else { 0 });
                return (!searching || self.patience > 0 && self.memory() < Self::MEMORY, None);
            }
            match &mut self.pass {
                Pass::Journeys(journeys) => {
                    if !journeys.step(&self.terrain, &mut work) {
                        (self.pushes, self.moves) = (journeys.pushes(), journeys.moves());
                        break self.mark();
                    }
                }
                Pass::Mark(vicinity) => {
                    if !vicinity.mark_next(&self.terrain, &self.pushes, &mut work) {
                        let vicinity = Some(std::mem::take(vicinity)).filter(Vicinity::is_bounded);
                        // Inside a vicinity, the rules would cost more than they cut.
                        let rules =
                            Rules { frozen_boxes: vicinity.is_none(), corrals: vicinity.is_none() };
                        let mut puzzle =
                            Box::new(Puzzle::new(self.terrain.clone(), rules, self.tariff()));
                        puzzle.vicinity = vicinity;
                        self.pass = Pass::Search(puzzle, BestFirst::default());
                    }
                }
                Pass::Search(puzzle, search) => {
                    let status = search.step(&mut **puzzle, &mut |_| {});
                    puzzle.cuts.clear();
                    (work, self.positions) = (work + puzzle.take_work(), self.positions + 1);
                    match status {
                        Status::Searching => {}
                        Status::Exhausted => break None,
                        Status::Found(goal) => {
                            let pushes = puzzle.pushes_along(&search.path_to(goal));
                            self.patience = self.patience.saturating_sub(work);
                            break self.take(pushes);
                        }
                    }
                }
            }
        };
        let more = next.map(|pass| self.pass = pass).is_some();
        (more, Some(&self.pushes))
    }

    fn positions(&self) -> u64 {
        self.positions
    }

    fn memory(&self) -> usize {
        match &self.pass {
            Pass::Search(puzzle, search) => puzzle.memory() + search.memory(),
            _ => 0,
        }
    }
}
