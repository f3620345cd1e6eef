use super::Node;

const UNREACHED: Node = Node::MAX;

/// For each node reached, the node it was reached through. The start is its own parent.
#[derive(Clone, Debug, Default)]
pub struct Parents(Vec<Node>);

impl Parents {
    pub fn with_room_for(nodes: usize) -> Self {
        Self(vec![UNREACHED; nodes])
    }

    /// The parent of a node that has been reached.
    #[inline]
    pub fn of(&self, node: Node) -> Node {
        self.0[node as usize]
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn contains(&self, node: Node) -> bool {
        self.0.get(node as usize).is_some_and(|&parent| parent != UNREACHED)
    }

    #[inline]
    pub fn set(&mut self, node: Node, parent: Node) {
        *slot(&mut self.0, node, UNREACHED) = parent;
    }

    pub fn path_to(&self, goal: Node) -> Vec<Node> {
        let parent_of = |&node: &Node| Some(self.of(node)).filter(|&parent| parent != node);
        let mut path: Vec<Node> = std::iter::successors(Some(goal), parent_of).collect();
        path.reverse();
        path
    }

    pub fn memory(&self) -> usize {
        self.0.capacity() * size_of::<Node>()
    }
}

/// The entry for `node` in a table that grows as the problem numbers more nodes.
#[inline]
pub fn slot<T: Copy>(table: &mut Vec<T>, node: Node, blank: T) -> &mut T {
    let index = node as usize;
    if index >= table.len() {
        grow(table, index, blank);
    }
    &mut table[index]
}

#[cold]
fn grow<T: Copy>(table: &mut Vec<T>, index: usize, blank: T) {
    table.resize((index + 1).max(table.len() + table.len() / 4), blank);
}
