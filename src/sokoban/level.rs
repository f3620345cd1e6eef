//! Levels and collections: boards with the text and solutions that files attach to them.

use super::{Board, Moves};
use crate::files::Fault;

/// The levels of one file. Text that a file does not give is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Collection {
    pub title: String,
    pub author: String,
    pub description: String,
    /// Packs are listed by this, lowest first.
    pub order: Option<i32>,
    /// The name of the theme to play the pack in.
    pub theme: Option<String>,
    /// In file order, faulty levels included: level N is `entries[N - 1]`.
    pub entries: Vec<Entry>,
}

pub type Entry = Result<Level, InvalidLevel>;

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub board: Board,
    pub title: String,
    pub author: String,
    /// Shown while the level is played.
    pub text: String,
    /// The fewest pushes that solve it.
    pub par: Option<u32>,
    pub snapshots: Vec<Snapshot>,
}

/// A sequence of moves found in a file, already replayed.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub title: String,
    pub moves: Moves,
    /// False for a saved game.
    pub solves: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InvalidLevel {
    pub title: String,
    pub author: String,
    pub fault: Fault,
}

impl Level {
    pub fn untitled(board: Board) -> Self {
        Self {
            board,
            title: String::new(),
            author: String::new(),
            text: String::new(),
            par: None,
            snapshots: Vec::new(),
        }
    }

    pub fn solutions(&self) -> impl Iterator<Item = &Moves> {
        self.snapshots.iter().filter(|snapshot| snapshot.solves).map(|snapshot| &snapshot.moves)
    }
}
