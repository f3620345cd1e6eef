//! A recorded tree, thinned to what a panel can show and laid out in the unit square.

use super::{Fate, Recording};
use crate::sokoban::solver::Side;

/// Where the forward trees end and the backward ones begin, when there are both.
const FRONTS: (f32, f32) = (0.56, 0.62);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    /// An index into [`Recording::nodes`].
    pub node: usize,
    /// The dot of its nearest ancestor that is shown.
    pub parent: Option<usize>,
    pub x: f32,
    pub y: f32,
    pub fate: Fate,
    /// It is the focus, or leads to it.
    pub on_path: bool,
}

/// Forward searches grow from the left, backward ones from the right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    /// A parent comes before its children.
    pub dots: Vec<Dot>,
    /// How many recorded nodes the dots stand for.
    pub nodes: usize,
}

impl Diagram {
    pub const MOST_DOTS: usize = 280;

    /// The tree once `step` is taken. `focus` is among the dots if the path to it is known.
    pub fn of(recording: &Recording, step: usize, focus: Option<usize>) -> Self {
        let nodes = recording.nodes_at(step);
        let mut dots: Vec<Dot> = Vec::new();
        let mut dot_above = vec![None::<u16>; nodes.len()];
        for (node, is_shown) in thin(recording, step, focus) {
            let parent = nodes[node].parent.and_then(|parent| dot_above[parent]);
            dot_above[node] = if is_shown { Some(dots.len() as u16) } else { parent };
            if is_shown {
                let (parent, fate) = (parent.map(usize::from), nodes[node].fate(step));
                dots.push(Dot { node, parent, x: 0.0, y: 0.0, fate, on_path: false });
            }
        }
        let mut diagram = Self { dots, nodes: nodes.len() };
        diagram.lay_out(recording);
        diagram.trace(focus);
        diagram
    }

    /// Marks the path to another node.
    pub fn trace(&mut self, focus: Option<usize>) {
        self.dots.iter_mut().for_each(|dot| dot.on_path = false);
        let mut next = self.dots.iter().position(|dot| Some(dot.node) == focus);
        while let Some(dot) = next {
            self.dots[dot].on_path = true;
            next = self.dots[dot].parent;
        }
    }

    /// Each leaf has a row to itself, and a parent sits in the middle of its leaves.
    fn lay_out(&mut self, recording: &Recording) {
        let (dots, nodes) = (&mut self.dots, recording.nodes());
        let is_backward = |dot: &Dot| recording.side(&nodes[dot.node]) == Side::Backward;
        let mut leaves = vec![0.0_f32; dots.len()];
        let mut rows = [0.0_f32; 2];
        let mut deepest =
            vec![1; dots.iter().map(|dot| nodes[dot.node].lane + 1).max().unwrap_or(0)];
        for (index, dot) in dots.iter().enumerate().rev() {
            leaves[index] = leaves[index].max(1.0);
            match dot.parent {
                Some(parent) => leaves[parent] += leaves[index],
                None => rows[usize::from(is_backward(dot))] += leaves[index],
            }
            let node = &nodes[dot.node];
            deepest[node.lane] = node.depth.unwrap_or(0).max(deepest[node.lane]);
        }
        let (forward_end, backward_end) = if rows[1] > 0.0 { FRONTS } else { (1.0, 1.0) };
        let (mut next_root, mut next_child) = ([0.0; 2], vec![0.0; dots.len()]);
        for (index, dot) in dots.iter_mut().enumerate() {
            let (side, node) = (usize::from(is_backward(dot)), &nodes[dot.node]);
            let next = dot.parent.map_or(&mut next_root[side], |parent| &mut next_child[parent]);
            let top = std::mem::replace(next, *next + leaves[index]);
            next_child[index] = top;
            // A young tree keeps to the middle, and does not stretch over the whole panel.
            let height = rows[side].max(10.0);
            dot.y = 0.5 + (top + leaves[index] / 2.0 - rows[side] / 2.0) / height;
            let along = node.depth.unwrap_or(0) as f32 / deepest[node.lane].max(6) as f32;
            dot.x = [along * forward_end, 1.0 - along * (1.0 - backward_end)][side];
        }
    }
}

/// Some nodes with all their ancestors, in order, and whether each gets a dot. The newest nodes
/// and an even spread of the others do, then the forks between them, then as many more as fit.
fn thin(recording: &Recording, step: usize, focus: Option<usize>) -> Vec<(usize, bool)> {
    const NEWEST: usize = 36;
    const SPREAD: usize = 80;
    const TIP: u8 = 2;
    let nodes = recording.nodes_at(step);
    let (count, all_fit) = (nodes.len(), nodes.len() <= Diagram::MOST_DOTS);
    // A power of two, so that the same nodes stay in sight as the tree grows.
    let stride = if all_fit { 1 } else { count.div_ceil(SPREAD).next_power_of_two() };
    let tips = (0..count).step_by(stride).chain(count.saturating_sub(NEWEST)..count).chain(focus);
    // How many chosen branches leave each node. A tip counts as a fork.
    let mut branches = vec![0_u8; count];
    let mut chosen = Vec::new();
    for tip in tips.filter(|&tip| nodes.get(tip).is_some_and(|node| node.depth.is_some())) {
        for node in recording.ancestry(tip) {
            let is_new = branches[node] == 0;
            branches[node] = branches[node].saturating_add(if node == tip { TIP } else { 1 });
            if !is_new {
                break;
            }
            chosen.push(node);
        }
    }
    chosen.sort_unstable();
    let is_needed = |node: usize| branches[node] >= TIP || nodes[node].parent.is_none();
    let needed = chosen.iter().filter(|&&node| is_needed(node)).count();
    let spare = Diagram::MOST_DOTS.saturating_sub(needed).max(1);
    let gap = (chosen.len() - needed).div_ceil(spare).next_power_of_two();
    let mut passed = 0;
    let judge = |node: usize| {
        passed += usize::from(!is_needed(node));
        (node, is_needed(node) || passed % gap == 0)
    };
    chosen.iter().copied().map(judge).collect()
}
