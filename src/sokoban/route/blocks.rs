use crate::grid::{Cell, Direction, Grid};

/// The biconnected blocks of the open floor. They tell at once whether the keeper can walk round
/// a box, wherever that box stands.
pub struct Blocks(Grid<Visit>);

#[derive(Clone, Copy, Default)]
struct Visit {
    /// When the depth-first walk came here, counted from 1.
    order: u32,
    /// The earliest `order` that this cell's subtree touches.
    low: u32,
    /// The block of the edge that the walk came by.
    block: u32,
}

impl Blocks {
    pub fn new(open: &Grid<bool>, root: Cell) -> Self {
        let mut visits = open.map(|_| Visit::default());
        let mut tree_edges: Vec<(Cell, Cell)> = Vec::new();
        let mut stack = vec![(root, Direction::ALL.into_iter())];
        visits[root] = Visit { order: 1, low: 1, block: 0 };
        while let Some((cell, untried)) = stack.last_mut() {
            let cell = *cell;
            match untried.next().map(|direction| cell.step(direction)) {
                Some(next) if !open.has(next) => {}
                Some(next) if visits[next].order == 0 => {
                    tree_edges.push((cell, next));
                    let order = tree_edges.len() as u32 + 1;
                    visits[next] = Visit { order, low: order, block: 0 };
                    stack.push((next, Direction::ALL.into_iter()));
                }
                Some(next) => visits[cell].low = visits[cell].low.min(visits[next].order),
                None => {
                    stack.pop();
                    if let Some(&(parent, _)) = stack.last() {
                        visits[parent].low = visits[parent].low.min(visits[cell].low);
                    }
                }
            }
        }
        for (parent, child) in tree_edges {
            let starts_block = visits[child].low >= visits[parent].order;
            visits[child].block =
                if starts_block { visits[child].order } else { visits[parent].block };
        }
        Self(visits)
    }

    /// Whether two open neighbours of `blocked` stay joined when a box stands there.
    pub fn joins(&self, blocked: Cell, one: Cell, other: Cell) -> bool {
        let block_of = |side: Cell| {
            std::cmp::max_by_key(self.0[blocked], self.0[side], |visit| visit.order).block
        };
        block_of(one) == block_of(other)
    }
}
