//! A solution that can be gone through, forward and back, a push or a move at a time.

use std::sync::Arc;

use crate::{
    grid::Cell,
    sokoban::{Board, Moves, Position},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stride {
    /// The walk to a box, and one push.
    #[default]
    Push,
    Move,
}

pub struct Walkthrough {
    board: Arc<Board>,
    moves: Moves,
    stride: Stride,
    /// How many moves are made at each stop, and how many boxes are then home.
    stops: Vec<(usize, usize)>,
    done: usize,
    position: Position,
    /// A box keeps its place in this list.
    boxes: Vec<Cell>,
}

impl Walkthrough {
    /// `moves` must be legal from `start`.
    pub fn new(board: Arc<Board>, start: &Position, moves: Moves, stride: Stride) -> Self {
        let boxes: Vec<Cell> = start.boxes().collect();
        let mut position = start.clone();
        let mut stops = vec![(0, boxes.len() - start.boxes_astray())];
        for (step, done) in moves.iter().zip(1..) {
            position.step(&board, step.direction);
            if step.push || stride == Stride::Move || done == moves.len() {
                stops.push((done, boxes.len() - position.boxes_astray()));
            }
        }
        Self { board, moves, stride, stops, done: 0, position: start.clone(), boxes }
    }

    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    pub fn stride(&self) -> Stride {
        self.stride
    }

    pub fn last_stop(&self) -> usize {
        self.stops.len() - 1
    }

    pub fn home_at(&self, stop: usize) -> usize {
        self.stops[stop].1
    }

    /// The last stop with at most `done` moves made.
    pub fn stop_within(&self, done: usize) -> usize {
        self.stops.partition_point(|&(moves, _)| moves <= done) - 1
    }

    /// How many moves are made.
    pub fn done(&self) -> usize {
        self.done
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn boxes(&self) -> &[Cell] {
        &self.boxes
    }

    pub fn seek(&mut self, stop: usize) {
        let (wanted, _) = self.stops[stop.min(self.last_stop())];
        while self.done != wanted {
            let forwards = self.done < wanted;
            let step = self.moves[if forwards { self.done } else { self.done - 1 }];
            let keeper = self.position.keeper();
            let ahead = keeper.step(step.direction);
            if step.push
                && let Some(pushed) = self.boxes.iter_mut().find(|cell| **cell == ahead)
            {
                *pushed = if forwards { ahead.step(step.direction) } else { keeper };
            }
            if forwards {
                self.position.step(&self.board, step.direction);
                self.done += 1;
            } else {
                self.position.undo(&self.board, step);
                self.done -= 1;
            }
        }
    }
}
