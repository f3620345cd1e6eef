//! Every integration test, in one program so that Bevy is linked once.

mod campaign;
#[cfg(feature = "game")]
mod campaign_game;
mod deadlocks;
mod editing;
mod examples;
mod files;
mod formats;
mod generator;
#[cfg(feature = "game")]
mod harness;
mod interruptions;
mod maze_cli;
mod maze_files;
#[cfg(feature = "game")]
mod maze_lab;
mod maze_search;
#[cfg(feature = "game")]
mod modding;
#[cfg(feature = "game")]
mod monkey;
#[cfg(feature = "game")]
mod old_files;
mod packages;
#[cfg(feature = "game")]
mod play;
mod profile;
#[cfg(feature = "game")]
mod real_window;
mod rules;
mod solver;
mod solver_cli;
#[cfg(feature = "game")]
mod solver_lab;
mod sounds;
mod study;
