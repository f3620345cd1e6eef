//! How far a lone box must travel, given that the keeper cannot always get round it.

use super::{Layout, Side, Spot};
use crate::grid::Direction;

/// The distance of a spot with no way.
pub const FAR: u16 = u16::MAX;
const NO_WAY: u32 = u32::MAX;

/// For each spot and neighbour, the biconnected block of the edge between them. The keeper can
/// walk round a box from one neighbour to another exactly if the two edges share a block.
pub struct Ways<'a> {
    layout: &'a Layout,
    blocks: Vec<[u32; 4]>,
}

impl<'a> Ways<'a> {
    /// Tarjan's depth-first search over the spots that are `open`.
    pub fn new(layout: &'a Layout, open: impl Fn(Spot) -> bool) -> Self {
        let size = layout.size();
        let (mut entered, mut low, mut parent) = (vec![0; size], vec![0; size], vec![0; size]);
        let (mut order, mut stack) = (Vec::with_capacity(size), Vec::new());
        for root in (0..size).filter(|&spot| open(spot)) {
            if entered[root] == 0 {
                parent[root] = root;
                stack.push((root, 0));
            }
            while let Some((spot, tried)) = stack.pop() {
                if tried == 0 {
                    order.push(spot);
                    (entered[spot], low[spot]) = (order.len(), order.len());
                }
                let Some(&direction) = Direction::ALL.get(tried) else {
                    low[parent[spot]] = low[parent[spot]].min(low[spot]);
                    continue;
                };
                stack.push((spot, tried + 1));
                let next = layout.step(spot, direction);
                if open(next) && entered[next] == 0 {
                    parent[next] = spot;
                    stack.push((next, 0));
                } else if open(next) {
                    low[spot] = low[spot].min(entered[next]);
                }
            }
        }
        let mut block = vec![0; size];
        for &spot in &order {
            let starts_block = low[spot] >= entered[parent[spot]];
            block[spot] = if starts_block { spot as u32 } else { block[parent[spot]] };
        }
        let mut blocks = vec![[NO_WAY; 4]; size];
        for &spot in &order {
            blocks[spot] = Direction::ALL.map(|direction| match layout.step(spot, direction) {
                next if !open(next) => NO_WAY,
                next if entered[next] > entered[spot] => block[next],
                _ => block[spot],
            });
        }
        Self { layout, blocks }
    }

    /// For each spot, the fewest pushes (or pulls, backward) that take a box there to a target.
    pub fn distances(&self, side: Side, targets: impl IntoIterator<Item = Spot>) -> Vec<u16> {
        let mut distances = vec![FAR; self.blocks.len()];
        // The sides of each spot on which the keeper has stood, as a mask.
        let mut seen = vec![0_u8; self.blocks.len()];
        let mut queue = Vec::with_capacity(self.blocks.len());
        for target in targets {
            (distances[target], seen[target]) = (0, 0b1111);
            queue.push((target, 0b1111, 0_u16));
        }
        let mut head = 0;
        while let Some(&(spot, sides, distance)) = queue.get(head) {
            head += 1;
            for keeper in Direction::ALL {
                if sides >> keeper as usize & 1 == 0 || self.blocks[spot][keeper as usize] == NO_WAY
                {
                    continue;
                }
                // Time runs back from the target, so a forward distance is made of pulls.
                let direction = if side == Side::Forward { keeper } else { keeper.opposite() };
                if self.blocks[spot][direction as usize] == NO_WAY {
                    continue;
                }
                let next = self.layout.step(spot, direction);
                let block = self.blocks[next][keeper as usize];
                if block != NO_WAY && seen[next] >> keeper as usize & 1 == 0 {
                    let sides = (0..4).map(|i| u8::from(self.blocks[next][i] == block) << i).sum();
                    let distance = (distance + 1).min(FAR - 1);
                    seen[next] |= sides;
                    distances[next] = distances[next].min(distance);
                    queue.push((next, sides, distance));
                }
            }
        }
        distances
    }
}
