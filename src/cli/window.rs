//! The commands that open the window. Their files are read first, so a fault needs no display.

use std::path::{Path, PathBuf};

use super::io::{self, Failure, LevelChoice, Outcome};
use crate::{
    maze::Maze,
    sokoban::{Collection, Level},
};

/// The first screen.
#[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game opens it"))]
pub enum Start {
    Title,
    /// A maze with its file, or else the textbook maze.
    Maze(Option<(Maze, Option<PathBuf>)>),
    Play(Chosen),
    Watch(Chosen),
    Editor,
    /// A file unless it is standard input, its levels, and the index of one.
    Edit(Option<PathBuf>, Box<Collection>, usize),
}

/// A level, with its file and its index there unless it came from standard input.
pub type Chosen = (Box<Level>, Option<(PathBuf, usize)>);

pub fn play(arguments: LevelChoice) -> Outcome {
    open_on(arguments, Start::Play)
}

pub fn watch(arguments: LevelChoice) -> Outcome {
    open_on(arguments, Start::Watch)
}

fn open_on(
    LevelChoice { file, level: number }: LevelChoice,
    start: fn(Chosen) -> Start,
) -> Outcome {
    match io::read_level(&file, number)? {
        Ok(level) => {
            open(start((Box::new(level), (file != Path::new("-")).then_some((file, number - 1)))))
        }
        Err(invalid) => {
            io::warn(format_args!("error: {}: {}", file.display(), invalid.fault));
            Ok(false)
        }
    }
}

#[cfg(feature = "game")]
pub fn open(start: Start) -> Outcome {
    use crate::game::{self, Launch, play::Session};

    let launch = match start {
        Start::Title => Launch::title(),
        Start::Editor => Launch::opening(game::editor::edit_on),
        Start::Edit(path, levels, index) => Launch::opening(move |world| {
            game::editor::edit_file(world, path.as_deref(), &levels, index)
        }),
        Start::Maze(maze) => Launch::opening(move |world| game::maze_lab::open(world, maze)),
        Start::Play((level, place)) => Launch::opening(move |world| {
            let session = Session::of_file(world, *level, place);
            world.trigger(game::play::Play(session));
        }),
        Start::Watch((level, place)) => Launch::opening(move |world| {
            let session = Session::of_file(world, *level, place);
            world.trigger(game::solver_lab::Study(session));
        }),
    };
    game::run(launch).map(|()| true).map_err(Failure::new)
}

#[cfg(not(feature = "game"))]
pub fn open(_: Start) -> Outcome {
    Err(Failure::new("this build has no window; see --help for the commands that need none"))
}
