//! Hints: a plan from where the player stands, or the way back to where there still was one.

use std::time::{Duration, Instant};

use super::{
    Board, History, Move, Moves, Position, route,
    solver::{Options, Outcome, Solver, Strategy},
};
use crate::grid::{Cell, Direction};

/// The fewest-push search gets this many slices first, so that hints on small levels reach par.
const SLICES_FOR_BEST: u32 = 25;

#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    Follow(Plan),
    /// The position cannot be won, but the one after `moves` of the moves made can.
    Rewind {
        moves: usize,
        plan: Plan,
    },
    /// The position cannot be won, and neither can the start.
    NeverWinnable,
    /// The position cannot be won, and time ran out before an earlier one was shown to be.
    Lost,
    /// Time ran out.
    Undecided,
}

/// Moves that win from a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    from: Position,
    moves: Moves,
}

/// One box's pushes until the plan turns to another, or the last walk to the finishing cell.
#[derive(Clone, Debug, PartialEq)]
pub struct NextMove {
    pub from: Cell,
    pub steps: Vec<Direction>,
    pub is_walk: bool,
}

impl Plan {
    /// What to do in `position`, if the plan passes through it. How the player walked there does
    /// not matter.
    pub fn next_move(&self, board: &Board, position: &Position) -> Option<NextMove> {
        let reach = position.reach(board);
        let mut planned = self.from.clone();
        let mut differences = planned.boxes().filter(|&cell| !position.has_box(cell)).count();
        let mut latest = None;
        for done in 0..=self.moves.len() {
            if differences == 0 && reach.has(planned.keeper()) {
                latest = Some((done, planned.keeper()));
            }
            let step = self.moves.get(done).and_then(|step| planned.step(board, step.direction));
            if let Some(Move { direction, push: true }) = step {
                differences += usize::from(!position.has_box(planned.keeper().step(direction)));
                differences -= usize::from(!position.has_box(planned.keeper()));
            }
        }
        let (done, keeper) = latest?;
        first_box_move(keeper, &self.moves[done..]).or_else(|| {
            let steps = route::walk(board, position, board.finish()?)?;
            Some(NextMove { from: position.keeper(), steps, is_walk: true })
        })
    }
}

fn first_box_move(mut keeper: Cell, moves: &[Move]) -> Option<NextMove> {
    let mut found: Option<(NextMove, Cell)> = None;
    for step in moves {
        keeper = keeper.step(step.direction);
        if step.push {
            let (next, pushed_to) = found.get_or_insert((
                NextMove { from: keeper, steps: Vec::new(), is_walk: false },
                keeper,
            ));
            // A box that comes back to where it was would draw a route that says nothing.
            if *pushed_to != keeper || next.steps.last() == Some(&step.direction.opposite()) {
                break;
            }
            next.steps.push(step.direction);
            *pushed_to = keeper.step(step.direction);
        }
    }
    found.map(|(next, _)| next)
}

/// Works out [`Advice`] in short slices.
pub struct Adviser {
    history: History,
    /// The moves made before each push, and then all of them: the positions worth asking about.
    candidates: Vec<usize>,
    /// Whatever comes before a winnable position is winnable too, so these close in on the last:
    /// candidates from `unproven` on are not known to be winnable.
    winnable: Option<(usize, Plan)>,
    unproven: usize,
    asking: usize,
    solver: Solver,
    slices: u32,
    asked_at: Instant,
    patience: Duration,
    positions_before: u64,
}

impl Adviser {
    /// `patience` is the time for the present position. Each earlier one gets a fifth of it.
    pub fn new(history: &History, patience: Duration) -> Self {
        let made = history.made();
        let candidates: Vec<usize> =
            (0..made.len()).filter(|&done| made[done].push).chain([made.len()]).collect();
        Self {
            solver: solver_for(history, Strategy::FewestPushes),
            history: history.clone(),
            winnable: None,
            unproven: candidates.len(),
            asking: candidates.len() - 1,
            candidates,
            slices: 0,
            asked_at: Instant::now(),
            patience,
            positions_before: 0,
        }
    }

    pub fn positions(&self) -> u64 {
        self.positions_before + self.solver.progress().positions
    }

    /// Whether the present position is already known to be lost.
    pub fn is_looking_back(&self) -> bool {
        self.asking + 1 < self.candidates.len()
    }

    pub fn advance(&mut self) -> Option<Advice> {
        self.slices += 1;
        if self.slices == SLICES_FOR_BEST {
            self.replace_solver(Options::default().strategy);
        }
        let outcome = self.solver.advance();
        let patience = if self.is_looking_back() { self.patience / 5 } else { self.patience };
        let budget = crate::search::Budget::of(patience);
        if outcome.is_none()
            && budget.exceeded(self.asked_at.elapsed(), self.solver.progress().memory).is_none()
        {
            return None;
        }
        match outcome {
            Some(Outcome::Solved(moves)) => {
                let plan = Plan { from: self.history.position().clone(), moves };
                if !self.is_looking_back() {
                    return Some(Advice::Follow(plan));
                }
                self.winnable = Some((self.asking, plan));
            }
            Some(Outcome::Unsolvable) if self.asking == 0 => return Some(Advice::NeverWinnable),
            None if !self.is_looking_back() => return Some(Advice::Undecided),
            _ => self.unproven = self.asking,
        }
        self.ask_earlier()
    }

    fn ask_earlier(&mut self) -> Option<Advice> {
        let first_unknown = self.winnable.as_ref().map_or(0, |(known, _)| known + 1);
        if first_unknown == self.unproven {
            let rewind = |(known, plan): (usize, Plan)| Advice::Rewind {
                moves: self.candidates[known],
                plan,
            };
            return Some(self.winnable.take().map_or(Advice::Lost, rewind));
        }
        // The mistake is usually recent, so go back in growing strides before halving.
        let stride = self.candidates.len() - self.unproven;
        self.asking = self.unproven.saturating_sub(stride).max((first_unknown + self.unproven) / 2);
        self.history.seek(self.candidates[self.asking]);
        self.replace_solver(Strategy::FewestPushes);
        (self.slices, self.asked_at) = (0, Instant::now());
        None
    }

    fn replace_solver(&mut self, strategy: Strategy) {
        self.positions_before = self.positions();
        self.solver = solver_for(&self.history, strategy);
    }
}

fn solver_for(history: &History, strategy: Strategy) -> Solver {
    Solver::new(history.board(), history.position(), Options::of(strategy))
}
