//! Any bytes are read as a maze or refused, and a maze that is read survives RON.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pushpop::maze::{Maze, formats};

fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"version") {
        let _ = formats::read_scenarios(bytes, &Maze::textbook());
    }
    if let Ok(maze) = formats::read(bytes) {
        assert_eq!(formats::read(formats::to_ron(&maze).as_bytes()).unwrap().walls, maze.walls);
    }
});
