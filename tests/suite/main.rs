//! Every integration test, in one program so that Bevy is linked once.

mod sounds;

mod deadlocks;

mod editing;

mod examples;

mod formats;

mod solver;

mod solver_cli;

#[cfg(feature = "game")]
mod modding;

mod maze_cli;

mod maze_files;

mod generator;
#[cfg(feature = "game")]
mod maze_lab;

mod maze_search;

mod campaign;
#[cfg(feature = "game")]
mod campaign_game;

#[cfg(feature = "game")]
mod harness;

#[cfg(feature = "game")]
mod real_window;

#[cfg(feature = "game")]
mod play;

#[cfg(feature = "game")]
mod monkey;

#[cfg(feature = "game")]
mod old_files;

mod profile;

mod rules;

mod study;

#[cfg(feature = "game")]
mod solver_lab;
