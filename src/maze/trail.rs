use fixedbitset::FixedBitSet;

use crate::search::{Event, Node};

/// A thread unwound by someone on foot: the way back to the start, with every loop reeled in.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    nodes: Vec<Node>,
    holds: FixedBitSet,
}

impl Trail {
    /// Pushes a tile that is off the trail, or pops back to one that is on it.
    pub fn go_to(&mut self, node: Node, observe: &mut impl FnMut(Event)) {
        if !self.holds.contains(node as usize) {
            observe(Event::Push { node, from: self.end() });
            self.holds.grow_and_insert(node as usize);
            return self.nodes.push(node);
        }
        while let Some(top) = self.nodes.pop_if(|top| *top != node) {
            self.holds.remove(top as usize);
            observe(Event::Pop { node: top });
        }
    }

    pub fn end(&self) -> Option<Node> {
        self.nodes.last().copied()
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }
}
