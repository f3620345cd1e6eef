//! Levels and collections: boards with the text and solutions that files attach to them.

use super::{Board, Moves, Square};
use crate::{
    files::Fault,
    grid::{Cell, Grid},
};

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
    /// What the reader had to guess or could not use, though every level may be valid.
    pub warnings: Vec<Fault>,
    /// Some bytes could not be decoded, so writing the text out again would lose them.
    pub garbled: bool,
}

pub type Entry = Result<Level, InvalidLevel>;

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub board: Board,
    pub title: String,
    pub author: String,
    /// Shown while the level is played.
    pub text: String,
    /// Comments that came with it, kept but not shown in play.
    pub notes: String,
    /// The fewest pushes that the file claims solve it.
    pub par: Option<u32>,
    pub snapshots: Vec<Snapshot>,
}

/// A sequence of moves found in a file, already replayed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub title: String,
    pub notes: String,
    /// Always legal from the start: the part of the sequence that could be played.
    pub moves: Moves,
    /// False for a saved game.
    pub solves: bool,
    /// The sequence as the file gave it, where `moves` is not all of it: a reverse-mode game,
    /// redo history or an illegal move.
    pub verbatim: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InvalidLevel {
    pub title: String,
    pub author: String,
    pub fault: Fault,
    /// What the editor can repair. None if not even the squares could be read.
    pub draft: Option<Box<Draft>>,
}

/// A level whose squares need not make a valid board yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub squares: Grid<Square>,
    pub finish: Option<Cell>,
    pub title: String,
    pub author: String,
    pub text: String,
    pub notes: String,
    pub par: Option<u32>,
    pub snapshots: Vec<Snapshot>,
}

impl From<Level> for Draft {
    fn from(Level { board, title, author, text, notes, par, snapshots }: Level) -> Self {
        let (squares, finish) = (board.squares().clone(), board.finish());
        Self { squares, finish, title, author, text, notes, par, snapshots }
    }
}

impl Draft {
    /// None for a level so broken that it has no squares.
    pub fn of(entry: Entry) -> Option<Self> {
        entry.map_or_else(|invalid| invalid.draft.map(|draft| *draft), |level| Some(level.into()))
    }

    /// The level on `board`, which stands in for the squares and the finishing cell.
    pub fn into_level(self, board: Board) -> Level {
        let Self { title, author, text, notes, par, snapshots, .. } = self;
        Level { board, title, author, text, notes, par, snapshots }
    }
}

impl Collection {
    /// An untitled collection of valid levels.
    pub fn of(levels: impl IntoIterator<Item = Level>) -> Self {
        Self { entries: levels.into_iter().map(Ok).collect(), ..Self::default() }
    }

    /// The valid levels.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.entries.iter().flatten()
    }

    /// Level `number`, counted from 1, or why it cannot be played.
    pub fn level(&self, number: usize) -> Result<&Level, Fault> {
        match number.checked_sub(1).and_then(|index| self.entries.get(index)) {
            Some(Ok(level)) => Ok(level),
            Some(Err(invalid)) => Err(invalid.fault.clone()),
            None => {
                let count = self.entries.len();
                Err(Fault::new(format!("there is no level {number}; the last is {count}")))
            }
        }
    }
}

impl Snapshot {
    /// Wraps moves that are known to solve the level.
    pub fn solution(moves: Moves) -> Self {
        Self { moves, solves: true, ..Self::default() }
    }
}

impl Level {
    pub fn untitled(board: Board) -> Self {
        Self {
            board,
            title: String::new(),
            author: String::new(),
            text: String::new(),
            notes: String::new(),
            par: None,
            snapshots: Vec::new(),
        }
    }

    pub fn solutions(&self) -> impl Iterator<Item = &Moves> {
        self.snapshots.iter().filter(|snapshot| snapshot.solves).map(|snapshot| &snapshot.moves)
    }
}
