use std::{path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Solution;
use crate::{
    grid::Cell,
    sokoban::{Aid, Attempt, Board, History, Level},
};

/// Which level of which file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShelfPlace {
    /// Relative for a shipped pack, absolute for any other file.
    pub file: PathBuf,
    /// Counted from 0.
    pub index: usize,
}

/// The game in progress. It holds its own copy of the level, so the file may change or go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    pub title: String,
    pub shelf: Option<ShelfPlace>,
    /// For a level in no file: its caption, and whether another level follows it.
    #[serde(default)]
    pub series: Option<(String, bool)>,
    author: String,
    text: String,
    par: Option<u32>,
    board: Vec<String>,
    finish: Option<Cell>,
    attempts: Vec<(Solution, Aid)>,
    place: (usize, usize),
    bookmarks: Vec<(Solution, Aid)>,
}

impl Resume {
    pub fn of(
        level: &Level,
        shelf: Option<ShelfPlace>,
        history: &History,
        bookmarks: &[Attempt],
    ) -> Self {
        let store = |attempts: &[Attempt]| {
            attempts.iter().map(|attempt| (Solution(attempt.moves.clone()), attempt.aid)).collect()
        };
        Self {
            title: level.title.clone(),
            shelf,
            series: None,
            author: level.author.clone(),
            text: level.text.clone(),
            par: level.par,
            board: level.board.to_string().lines().map(String::from).collect(),
            finish: level.board.finish(),
            attempts: store(history.attempts()),
            place: history.place(),
            bookmarks: store(bookmarks),
        }
    }

    /// The level, its history and its bookmarks. None if the moves do not fit the board.
    pub fn restore(self) -> Option<(Level, History, Vec<Attempt>)> {
        let load = |attempts: Vec<(Solution, Aid)>| {
            attempts.into_iter().map(|(Solution(moves), aid)| Attempt { moves, aid }).collect()
        };
        let board = self.board.join("\n").parse::<Board>().ok()?.with_finish(self.finish).ok()?;
        let history = History::restore(Arc::new(board.clone()), load(self.attempts), self.place)?;
        let Self { title, author, text, par, .. } = self;
        let level = Level { title, author, text, par, ..Level::untitled(board) };
        Some((level, history, load(self.bookmarks)))
    }
}
