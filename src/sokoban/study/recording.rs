//! The recorded steps of a search, and the tree that they grew.

use hashbrown::HashMap;

use super::{Batch, Figures};
use crate::{
    grid::{Cell, Grid},
    search::Node,
    sokoban::{
        Board, Moves, Position,
        deadlock::{Deadlock, Reason},
        solver::{Event, EventKind, Placement, Side},
    },
};

const MOST_SOLUTION_CELLS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub act: Act,
    /// An index into [`Recording::nodes`].
    pub node: usize,
    /// The most boxes home so far.
    pub best_home: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Reached,
    Expanded,
    BackedUp,
    Repeated,
    /// The push was ruled out as it was made.
    Refused,
    /// A position that had been kept was found to be lost.
    Condemned,
}

/// What has become of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Open,
    DeadEnd,
    Repeated,
    Cut(Reason),
}

/// The one box that moved between a node and its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Haul {
    /// From 1.
    pub number: usize,
    pub from: Cell,
    pub to: Cell,
}

#[derive(Clone, Debug)]
pub struct TreeNode {
    pub lane: usize,
    pub parent: Option<usize>,
    /// None in a sample, when the path to it was not recorded.
    pub depth: Option<usize>,
    /// A box keeps its place in this list all along a branch.
    pub boxes: Vec<Cell>,
    pub keeper: Cell,
    pub haul: Option<Haul>,
    /// The boxes on their goals or, going backward, where they start.
    pub home: usize,
    born: usize,
    /// The step at which it stopped being open.
    settled: Option<(usize, Fate)>,
    pub deadlock: Option<Deadlock>,
}

impl TreeNode {
    pub fn fate(&self, step: usize) -> Fate {
        self.settled.filter(|&(when, _)| when <= step).map_or(Fate::Open, |(_, fate)| fate)
    }
}

pub struct Recording {
    /// Where the forward and the backward lanes want the boxes.
    targets: [Grid<bool>; 2],
    sides: Vec<Side>,
    steps: Vec<Step>,
    nodes: Vec<TreeNode>,
    /// Our index of each node that a lane has numbered.
    known: HashMap<(usize, Node), usize>,
    /// The first step of each batch, and the figures before it.
    marks: Vec<(usize, Figures)>,
    /// How many of the marks belong to the opening.
    opening_marks: usize,
}

impl Recording {
    pub fn new(board: &Board, start: &Position) -> Self {
        let (width, height) = (board.width(), board.height());
        Self {
            targets: [
                Grid::from_fn(width, height, |cell| board.is_goal(cell)),
                Grid::from_fn(width, height, |cell| start.has_box(cell)),
            ],
            sides: Vec::new(),
            steps: Vec::new(),
            nodes: Vec::new(),
            known: HashMap::new(),
            marks: Vec::new(),
            opening_marks: 0,
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// A parent always comes before its children.
    pub fn nodes(&self) -> &[TreeNode] {
        &self.nodes
    }

    /// The nodes that exist once `step` is taken.
    pub fn nodes_at(&self, step: usize) -> &[TreeNode] {
        &self.nodes[..self.nodes.partition_point(|node| node.born <= step)]
    }

    pub fn side(&self, node: &TreeNode) -> Side {
        self.sides[node.lane]
    }

    /// `node`, its parent, and so on as far as they were recorded.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// What a depth-first search has on top of its stack after `step`.
    pub fn top_after(&self, step: Step) -> Option<usize> {
        match step.act {
            Act::Reached | Act::Expanded | Act::Condemned => Some(step.node),
            Act::BackedUp | Act::Repeated | Act::Refused => self.nodes[step.node].parent,
        }
    }

    pub fn is_sampled(&self, step: usize) -> bool {
        self.marks.get(self.opening_marks).is_some_and(|&(first, _)| first <= step)
    }

    pub fn samples_after(&self, step: usize) -> usize {
        self.marks.len() - self.marks_up_to(step).max(self.opening_marks)
    }

    /// The solver's counters once `step` is taken. Time and memory are those of its batch.
    pub fn figures_at(&self, step: usize) -> Figures {
        let Some((first, before)) = self.marks[..self.marks_up_to(step)].last() else {
            return Figures::default();
        };
        let mut figures = before.clone();
        let progress = &mut figures.progress;
        for step in self.steps.iter().take(step + 1).skip(*first) {
            let node = &self.nodes[step.node];
            progress.best_home = step.best_home;
            match (step.act, &node.deadlock) {
                (Act::Reached, _) => {
                    let lane = &mut progress.lanes[node.lane];
                    if node.home > lane.best_home || lane.positions == 0 {
                        lane.best_home = node.home;
                        let mut boxes = node.boxes.clone();
                        boxes.sort_unstable();
                        lane.best = Some(Placement { boxes, keeper: node.keeper });
                    }
                    lane.positions += 1;
                    progress.positions += 1;
                }
                (Act::Repeated, _) => progress.repeats += 1,
                (Act::Refused | Act::Condemned, Some(deadlock)) => {
                    progress.cuts[deadlock.reason as usize] += 1;
                }
                _ => {}
            }
        }
        figures
    }

    pub fn add(&mut self, Batch { before, is_sample, events, lineage }: Batch) {
        self.sides = before.progress.lanes.iter().map(|lane| lane.side).collect();
        let mut best_home = before.progress.best_home;
        self.marks.push((self.steps.len(), before));
        self.opening_marks += usize::from(!is_sample);
        if let Some(((depth, path), last)) = lineage.zip(events.last()) {
            self.graft(last.lane, depth, path);
        }
        for event in events {
            let (act, node) = self.place(event, is_sample);
            if act == Act::Reached && self.side(&self.nodes[node]) == Side::Forward {
                best_home = best_home.max(self.nodes[node].home);
            }
            self.steps.push(Step { act, node, best_home });
        }
    }

    /// Finds the solution's path in the tree and returns its end. What is missing from it, because it
    /// was not sampled or was found backward, is grown as part of the last step, in the `winner`'s
    /// lane if that goes forward. None if it would outweigh the recording.
    pub fn add_solution(
        &mut self,
        board: &Board,
        start: &Position,
        moves: &Moves,
        winner: Option<usize>,
    ) -> Option<usize> {
        if moves.pushes() * start.boxes().count() > MOST_SOLUTION_CELLS {
            return None;
        }
        let roots = self
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.depth == Some(0) && self.side(node) == Side::Forward);
        let (mut end, _) = roots.min_by_key(|(_, root)| Some(root.lane) != winner)?;
        let (lane, born) = (self.nodes[end].lane, self.steps.len().checked_sub(1)?);
        let recorded = self.nodes.len();
        let mut position = start.clone();
        for direction in moves.directions() {
            if !position.step(board, direction)?.push {
                continue;
            }
            let is_next = |node: &TreeNode| {
                node.parent == Some(end)
                    && node.settled.is_none()
                    && node.boxes.iter().all(|&cell| position.has_box(cell))
            };
            let known = (end..recorded).find(|&node| is_next(&self.nodes[node]));
            end = known.unwrap_or_else(|| {
                let placement =
                    Placement { boxes: position.boxes().collect(), keeper: position.keeper() };
                let depth = self.nodes[end].depth.map(|depth| depth + 1);
                let node = self.grow(lane, Some(end), depth, placement);
                self.nodes[node].born = born;
                node
            });
        }
        Some(end)
    }

    fn marks_up_to(&self, step: usize) -> usize {
        self.marks.partition_point(|&(first, _)| first <= step)
    }

    fn graft(&mut self, lane: usize, depth: usize, path: Vec<(Node, Placement)>) {
        let mut parent = None;
        for ((number, placement), depth) in path.into_iter().zip(depth..) {
            let known = self.known.get(&(lane, number)).copied();
            let placed = known.filter(|&node| self.nodes[node].depth == Some(depth));
            let node = placed.unwrap_or_else(|| self.grow(lane, parent, Some(depth), placement));
            self.known.insert((lane, number), node);
            parent = Some(node);
        }
    }

    /// Finds or grows the node that an event is about.
    fn place(&mut self, event: Event, is_sample: bool) -> (Act, usize) {
        let Event { lane, kind, node: number, parent: parent_number, placement } = event;
        let find = |number: Option<Node>| self.known.get(&(lane, number?)).copied();
        let (same, parent) = (find(number), find(parent_number));
        let (act, fate, deadlock) = match kind {
            EventKind::Reached => (Act::Reached, None, None),
            EventKind::Expanded => (Act::Expanded, None, None),
            EventKind::BackedUp => (Act::BackedUp, Some(Fate::DeadEnd), None),
            EventKind::Repeated => (Act::Repeated, Some(Fate::Repeated), None),
            EventKind::Cut(deadlock) => {
                let act = if number.is_some() { Act::Condemned } else { Act::Refused };
                (act, Some(Fate::Cut(deadlock.reason)), Some(deadlock))
            }
        };
        let existing = same.filter(|&same| match act {
            // A* reaches a node again when it finds a shorter way to it.
            Act::Reached => is_sample && self.nodes[same].parent == parent,
            _ => act != Act::Repeated,
        });
        let is_root = parent_number.is_none() && matches!(act, Act::Reached | Act::Refused);
        let depth = parent.and_then(|parent| Some(self.nodes[parent].depth? + 1));
        let node = existing
            .unwrap_or_else(|| self.grow(lane, parent, depth.or(is_root.then_some(0)), placement));
        if let Some(number) = number.filter(|_| act != Act::Repeated) {
            self.known.insert((lane, number), node);
        }
        let (step, grown) = (self.steps.len(), &mut self.nodes[node]);
        grown.settled = grown.settled.or(fate.map(|fate| (step, fate)));
        grown.deadlock = deadlock.or(grown.deadlock.take());
        (act, node)
    }

    fn grow(
        &mut self,
        lane: usize,
        parent: Option<usize>,
        depth: Option<usize>,
        Placement { mut boxes, keeper }: Placement,
    ) -> usize {
        let targets = &self.targets[usize::from(self.sides[lane] == Side::Backward)];
        let home = boxes.iter().filter(|&&cell| targets[cell]).count();
        let before = parent.map(|parent| &self.nodes[parent].boxes);
        let haul = before.and_then(|before| haul_between(before, &boxes));
        if let Some((before, haul)) = before.zip(haul) {
            boxes.copy_from_slice(before);
            boxes[haul.number - 1] = haul.to;
        }
        let (born, settled, deadlock) = (self.steps.len(), None, None);
        let node =
            TreeNode { lane, parent, depth, boxes, keeper, haul, home, born, settled, deadlock };
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}

/// `after` is sorted, and differs from `before` by one box at most.
fn haul_between(before: &[Cell], after: &[Cell]) -> Option<Haul> {
    let index = before.iter().position(|cell| after.binary_search(cell).is_err())?;
    let from = before[index];
    // Every other cell is in both lists, and cancels out.
    let both = before.iter().chain(after);
    let to = both.fold(from, |sum, cell| Cell { row: sum.row ^ cell.row, col: sum.col ^ cell.col });
    Some(Haul { number: index + 1, from, to })
}
