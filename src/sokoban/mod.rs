//! The box-pushing puzzle: its rules, files, solver and generator.

#[allow(dead_code, unused_imports)]
mod bitboard;

mod board;

#[allow(dead_code, unused_imports)]
pub mod deadlock;

pub mod editor;

pub mod formats;

pub mod generator;

mod level;

mod moves;

mod position;

pub mod solver;

mod square;

pub use board::{Board, BoardError, MAX_SIDE, counted, outside_of};
pub use level::{Collection, Draft, Entry, InvalidLevel, Level, Snapshot};
pub use moves::{Move, Moves};
pub use position::{BadMove, Position, SolutionError};
pub use square::Square;
