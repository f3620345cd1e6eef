//! Pushpop: a box-pushing puzzle and a maze lab on one shared solver.
//!
//! Imports point one way: `game` and `cli` use `profile`, `sokoban` and `maze`, which use
//! `search`, `grid` and `files`.

pub mod cli;
pub mod files;
#[cfg(feature = "game")]
pub mod game;
pub mod grid;
pub mod maze;
pub mod profile;
pub mod search;
pub mod sokoban;
