//! The box-pushing puzzle: its rules, files, solver and generator.

pub mod advice;
mod bitboard;
mod board;
pub mod deadlock;
pub mod editor;
pub mod formats;
pub mod generator;
mod history;
mod level;
mod moves;
mod position;
pub mod route;
pub mod solver;
mod square;
pub mod study;

pub use board::{Board, BoardError, MAX_SIDE, counted, outside_of};
pub use level::{Collection, Draft, Entry, InvalidLevel, Level, Snapshot};

pub use history::{Aid, Attempt, Change, History};
pub use moves::{Move, Moves};
pub use position::{BadMove, Position, SolutionError};
pub use square::Square;
