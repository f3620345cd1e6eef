//! What a solver shows of itself: counters always, and events while somebody watches.

use super::Side;
use crate::{
    grid::Cell,
    search::Node,
    sokoban::{
        Board, Position,
        bitboard::{Bits, Layout, Spot},
        deadlock::{Deadlock, Fault, Reason},
    },
};

/// Where the boxes and the keeper stand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// In reading order.
    pub boxes: Vec<Cell>,
    pub keeper: Cell,
}

impl Placement {
    pub(super) fn new<const N: usize>(layout: &Layout, boxes: &Bits<N>, keeper: Spot) -> Self {
        Self { boxes: layout.cells(boxes.iter()), keeper: layout.cell(keeper) }
    }

    pub fn position(&self, board: &Board) -> Position {
        Position::placed(board, self.keeper, self.boxes.iter().copied())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// An index into [`Progress::lanes`]. Each lane numbers its own nodes.
    pub lane: usize,
    pub kind: EventKind,
    /// None for a position that was cut before it got a number.
    pub node: Option<Node>,
    /// The node it came from. None for a root, and when the event is about a node seen earlier.
    pub parent: Option<Node>,
    pub placement: Placement,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// The position joined the tree: it went on the stack or in the queue.
    Reached,
    /// It was taken from the queue to be expanded.
    Expanded,
    /// Depth-first search took it off the stack, as a dead end.
    BackedUp,
    /// It was offered again, through another parent.
    Repeated,
    Cut(Deadlock),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Positions reached, over all lanes.
    pub positions: u64,
    /// In bytes.
    pub memory: usize,
    /// The most boxes on goals in any position reached by pushing.
    pub best_home: usize,
    /// Positions cut, indexed by `Reason as usize`.
    pub cuts: [u64; Reason::ALL.len()],
    /// Positions offered again: one for each [`EventKind::Repeated`].
    pub repeats: u64,
    /// Events that were not recorded because the watcher's capacity was used up.
    pub missed_events: u64,
    pub lanes: Vec<LaneProgress>,
    /// The lane that found the answer.
    pub winner: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaneProgress {
    pub name: &'static str,
    pub side: Side,
    /// One for each [`EventKind::Reached`].
    pub positions: u64,
    /// The most boxes it has brought to their goals or, going backward, to where they start.
    pub best_home: usize,
    /// The first position with that many. Kept only while somebody watches.
    pub best: Option<Placement>,
    /// False once the lane has nothing left to try.
    pub open: bool,
}

/// The last nodes on the way from a root to some node, and the depth of the first of them.
pub type Lineage = (usize, Vec<(Node, Placement)>);

pub fn lineage(
    path: &[Node],
    most: usize,
    describe: impl Fn(Node) -> (Node, Placement),
) -> Lineage {
    let depth = path.len().saturating_sub(most);
    (depth, path[depth..].iter().map(|&node| describe(node)).collect())
}

/// Where a lane notes what it does.
pub struct Log {
    pub lane: usize,
    pub progress: LaneProgress,
    pub cuts: [u64; Reason::ALL.len()],
    pub repeats: u64,
    pub events: Vec<Event>,
    /// How many more events may be recorded. None if nobody watches.
    pub room: Option<usize>,
    pub missed: u64,
    /// Effort so far, in units of about one position generated. Counting instead of timing makes
    /// results repeat.
    pub work: u64,
}

/// The position that an event is about.
#[derive(Clone, Copy)]
pub struct Subject<'a, const N: usize> {
    pub layout: &'a Layout,
    pub node: Option<Node>,
    pub parent: Option<Node>,
    pub boxes: &'a Bits<N>,
    pub keeper: Spot,
}

impl Log {
    pub fn new(lane: usize, name: &'static str, side: Side) -> Self {
        let progress =
            LaneProgress { name, side, positions: 0, best_home: 0, best: None, open: true };
        Self {
            lane,
            progress,
            cuts: Default::default(),
            repeats: 0,
            events: Vec::new(),
            room: None,
            missed: 0,
            work: 0,
        }
    }

    pub fn reached<const N: usize>(&mut self, subject: Subject<N>, targets: &Bits<N>) {
        let home = (*subject.boxes & *targets).len();
        if home > self.progress.best_home || self.progress.positions == 0 {
            self.progress.best_home = home;
            self.progress.best =
                self.room.map(|_| Placement::new(subject.layout, subject.boxes, subject.keeper));
        }
        self.progress.positions += 1;
        self.record(subject, || EventKind::Reached);
    }

    #[inline]
    pub fn repeated<const N: usize>(&mut self, subject: Subject<N>) {
        self.repeats += 1;
        self.record(subject, || EventKind::Repeated);
    }

    #[inline]
    pub fn cut<const N: usize>(&mut self, subject: Subject<N>, fault: &Fault<N>) {
        self.cuts[fault.reason as usize] += 1;
        self.record(subject, || EventKind::Cut(fault.on(subject.layout)));
    }

    #[inline]
    pub fn record<const N: usize>(
        &mut self,
        subject: Subject<N>,
        kind: impl FnOnce() -> EventKind,
    ) {
        match &mut self.room {
            None => {}
            Some(0) => self.missed += 1,
            Some(room) => {
                *room -= 1;
                let Subject { layout, node, parent, boxes, keeper } = subject;
                let placement = Placement::new(layout, boxes, keeper);
                self.events.push(Event { lane: self.lane, kind: kind(), node, parent, placement });
            }
        }
    }
}
