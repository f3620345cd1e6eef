//! Random small levels, and every position of one, found by the rules of the game alone.

use std::collections::HashMap;

use pathfinding::prelude::dijkstra;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use crate::{
    grid::{Cell, Direction, Grid},
    sokoban::{Board, Position, Square, solver::Measure},
};

/// Some have a finish, some a doorway between boxes and goals, and some start with every box home.
pub fn random_boards(seed: u64) -> impl Iterator<Item = Board> {
    let mut random = Pcg64::seed_from_u64(seed);
    std::iter::repeat_with(move || random_board(&mut random)).flatten()
}

fn random_board(random: &mut Pcg64) -> Option<Board> {
    let (width, height) = (random.random_range(6..10), random.random_range(5..8));
    let door = (width == 9).then(|| Cell::new(random.random_range(1..height - 1), 4));
    let mut squares = Grid::from_fn(width, height, |cell| {
        let inside =
            (1..height - 1).contains(&cell.row.into()) && (1..width - 1).contains(&cell.col.into());
        let partition = door.is_some_and(|door| door.col == cell.col && door != cell);
        if inside && !partition && random.random_bool(0.88) { Square::FLOOR } else { Square::WALL }
    });
    let mut floor: Vec<Cell> = squares.cells_where(|&square| square == Square::FLOOR).collect();
    let count = random.random_range(1..5);
    if floor.len() < 12 || floor.len() + 5 * count > 41 {
        return None;
    }
    floor.shuffle(random);
    let open = |cell: Cell, way: Direction| {
        floor.contains(&cell.step(way)) && floor.contains(&cell.step(way.opposite()))
    };
    let movable =
        floor.iter().filter(|&&cell| open(cell, Direction::Up) || open(cell, Direction::Left));
    let boxes: Vec<Cell> = movable
        .filter(|cell| door.is_none_or(|door| cell.col < door.col))
        .take(count)
        .copied()
        .collect();
    let mut goals: Vec<Cell> = floor
        .iter()
        .rev()
        .filter(|cell| door.is_none_or(|door| cell.col > door.col))
        .copied()
        .collect();
    if random.random_bool(0.1) {
        goals.clone_from(&boxes);
    }
    let keeper = floor.iter().find(|cell| !boxes.contains(cell))?;
    let marks = [
        (&boxes[..], Square::BOX),
        (goals.get(..count)?, Square::GOAL),
        (&[*keeper][..], Square::KEEPER),
    ];
    for (cells, mark) in marks {
        cells.iter().for_each(|&cell| squares[cell] = squares[cell].with(mark));
    }
    Board::new(squares, random.random_bool(0.25).then(|| floor[floor.len() / 2])).ok()
}

/// The graph of all positions that moves can reach. The start is number 0.
pub struct World {
    positions: Vec<Position>,
    won: Vec<bool>,
    /// Where each move leads, and whether it pushes.
    moves: Vec<Vec<(usize, bool)>>,
}

impl World {
    pub fn of(board: &Board) -> Self {
        let mut world =
            Self { positions: vec![Position::start(board)], won: Vec::new(), moves: Vec::new() };
        let mut numbers = HashMap::new();
        while let Some(position) = world.positions.get(world.moves.len()).cloned() {
            let moves = Direction::ALL.into_iter().filter_map(|direction| {
                let mut next = position.clone();
                let push = next.step(board, direction)?.push;
                let key = (next.keeper(), next.boxes().collect::<Vec<_>>(), next.pushes() > 0);
                let number = *numbers.entry(key).or_insert_with(|| {
                    world.positions.push(next);
                    world.positions.len() - 1
                });
                Some((number, push))
            });
            let moves = moves.collect();
            world.moves.push(moves);
            world.won.push(position.is_won(board));
        }
        world
    }

    /// The best count of `measure` and then of the other.
    pub fn fewest(&self, measure: Measure) -> Option<(usize, usize)> {
        const FIRST: usize = 1 << 16;
        let cost = |push: bool| {
            let (first, second) = measure.rank(push.into(), 1);
            first * FIRST + second
        };
        let next = |&number: &usize| self.moves[number].iter().map(|&(to, push)| (to, cost(push)));
        dijkstra(&0, next, |&number| self.won[number]).map(|(_, cost)| (cost / FIRST, cost % FIRST))
    }

    /// Each with whether it can still be won.
    pub fn positions_after_a_push(&self) -> impl Iterator<Item = (Position, bool)> {
        let mut before = vec![Vec::new(); self.moves.len()];
        let mut pushed = vec![false; self.moves.len()];
        for (from, moves) in self.moves.iter().enumerate() {
            for &(to, push) in moves {
                before[to].push(from);
                pushed[to] |= push;
            }
        }
        let mut winnable = self.won.clone();
        let mut pending: Vec<usize> =
            (0..winnable.len()).filter(|&number| winnable[number]).collect();
        while let Some(number) = pending.pop() {
            pending.extend(
                before[number]
                    .iter()
                    .filter(|&&from| !std::mem::replace(&mut winnable[from], true)),
            );
        }
        (0..pushed.len())
            .filter(move |&number| pushed[number])
            .map(move |number| (self.positions[number].clone(), winnable[number]))
    }
}
