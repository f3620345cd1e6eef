//! Routes for pointing at the board: walks for the keeper, and pushes for one box.

mod blocks;
mod box_routes;

use std::collections::VecDeque;

pub use box_routes::BoxRoutes;
use hashbrown::HashMap;

use super::{Board, Position};
use crate::grid::{Cell, Direction};

/// A shortest walk that takes the keeper to `to` without a push.
pub fn walk(board: &Board, position: &Position, to: Cell) -> Option<Vec<Direction>> {
    shortest_walk(position.keeper(), to, |cell| position.is_free(board, cell))
}

/// Costs only as much as the cells it visits, since most walks go just round a box.
fn shortest_walk(from: Cell, to: Cell, open: impl Fn(Cell) -> bool) -> Option<Vec<Direction>> {
    if !open(to) {
        return None;
    }
    let mut entered_by: HashMap<Cell, Option<Direction>> = HashMap::from([(from, None)]);
    let mut queue = VecDeque::from([from]);
    while !entered_by.contains_key(&to) {
        let cell = queue.pop_front()?;
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if open(next) && entered_by.try_insert(next, Some(direction)).is_ok() {
                queue.push_back(next);
            }
        }
    }
    let (mut steps, mut cell) = (Vec::new(), to);
    while let Some(direction) = entered_by[&cell] {
        steps.push(direction);
        cell = cell.step(direction.opposite());
    }
    steps.reverse();
    Some(steps)
}
