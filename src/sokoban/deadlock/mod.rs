//! Deadlocks: positions that can no longer be won. No rule here ever rejects one that can.

mod access;
mod corral;
mod frozen;
mod judge;
mod patterns;
mod probe;

pub(super) use frozen::jam_at;
pub(super) use judge::{Fault, Judge, Rules};
pub(super) use patterns::Pattern;

use super::{
    Board, Position,
    bitboard::{Layout, Side, Terrain, sized},
};
use crate::grid::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    DeadSquare,
    Frozen,
    NoMatching,
    ClosedDiagonal,
    Corral,
    /// A small search proved these boxes dead earlier.
    Pattern,
    /// Boxes that are home for good keep the others, or the keeper, from where they must go.
    Blocked,
}

impl Reason {
    /// A reason's place here is `reason as usize`.
    pub const ALL: [Self; 7] = [
        Self::DeadSquare,
        Self::Frozen,
        Self::NoMatching,
        Self::ClosedDiagonal,
        Self::Corral,
        Self::Pattern,
        Self::Blocked,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::DeadSquare => "Dead square",
            Self::Frozen => "Frozen boxes",
            Self::NoMatching => "No matching",
            Self::ClosedDiagonal => "Closed diagonal",
            Self::Corral => "Sealed corral",
            Self::Pattern => "Learned pattern",
            Self::Blocked => "Blocked way",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deadlock {
    pub reason: Reason,
    /// The boxes at fault.
    pub boxes: Vec<Cell>,
}

impl Deadlock {
    /// One sentence for a player who sees the boxes marked.
    pub fn explanation(&self) -> &'static str {
        match (self.reason, self.boxes.len() == 1) {
            (Reason::DeadSquare, true) => "This box can never be pushed to a goal from here.",
            (Reason::DeadSquare, false) => "These boxes can never be pushed to a goal from here.",
            (Reason::Frozen, true) => "This box is off its goal and can never move again.",
            (Reason::Frozen, false) => "These boxes jam each other, and not all are on goals.",
            (Reason::NoMatching, true) => "This box can no longer reach a free goal.",
            (Reason::NoMatching, false) => "These boxes can reach too few goals to have one each.",
            (Reason::ClosedDiagonal, _) => "Any push into this closed diagonal jams its boxes.",
            (Reason::Corral, true) => "This box seals off an area that can never be opened.",
            (Reason::Corral, false) => "These boxes seal off an area that can never be opened.",
            (Reason::Pattern, _) => "An earlier search proved that this arrangement cannot be won.",
            (Reason::Blocked, true) => "This box is home for good, but it blocks the way.",
            (Reason::Blocked, false) => "These boxes are home for good, but they block the way.",
        }
    }
}

/// Finds deadlocks on one board. A position that it passes may still be lost.
pub struct Detector {
    dead_squares: Grid<bool>,
    check: Box<dyn Fn(&Position) -> Option<Deadlock> + Send + Sync>,
}

impl Detector {
    pub fn new(board: &Board) -> Self {
        let layout = Layout::new(board, &Position::start(board));
        sized!(layout, detector(board, layout))
    }

    /// The floor cells from which a box can never reach a goal.
    pub fn dead_squares(&self) -> &Grid<bool> {
        &self.dead_squares
    }

    pub fn check(&self, position: &Position) -> Option<Deadlock> {
        (self.check)(position)
    }
}

fn detector<const N: usize>(board: &Board, layout: Layout) -> Detector {
    let terrain = Box::new(Terrain::<N>::new(layout).with_any_start());
    let mut dead_squares = board.floor().map(|_| false);
    for spot in (terrain.floor - *terrain.live(Side::Forward)).iter() {
        dead_squares[terrain.layout.cell(spot)] = true;
    }
    let check = move |position: &Position| {
        let layout = &terrain.layout;
        let boxes = position.boxes().map(|cell| layout.spot(cell)).collect();
        let reach = terrain.reach(&boxes, layout.spot(position.keeper()));
        let mut judge = Judge::new(Side::Forward, Rules::ALL);
        judge.examine(&terrain, &boxes, &reach).err().map(|fault| fault.on(layout))
    };
    Detector { dead_squares, check: Box::new(check) }
}
