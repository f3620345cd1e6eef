use serde::{Deserialize, Serialize};

use super::LevelId;
use crate::sokoban::{Move, Moves};

/// Moves as the profile stores them: plain LURD.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Solution(pub Moves);

impl From<Solution> for String {
    fn from(solution: Solution) -> Self {
        solution.0.to_string()
    }
}

impl TryFrom<String> for Solution {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let read = |letter: char| match Move::direction_of(letter) {
            Some(direction) => Ok(Move { direction, push: letter.is_ascii_uppercase() }),
            None => Err(format!("{letter:?} is not a move")),
        };
        text.chars().map(read).collect::<Result<Moves, String>>().map(Self)
    }
}

/// The best a player has done on one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub level: LevelId,
    pub title: String,
    /// Fewest pushes, then moves.
    pub by_pushes: Solution,
    /// Fewest moves, then pushes.
    pub by_moves: Solution,
    /// The fewest pushes of any win without hints.
    pub unaided_pushes: Option<u32>,
    /// The level's par when it was won, for levels whose file gives none.
    pub par: Option<u32>,
}

impl Record {
    pub fn of_win(level: LevelId, title: &str, moves: Moves, hinted: bool) -> Self {
        Self {
            level,
            title: title.into(),
            unaided_pushes: (!hinted).then(|| moves.pushes() as u32),
            by_pushes: Solution(moves.clone()),
            by_moves: Solution(moves),
            par: None,
        }
    }

    /// Keeps the best of both. Returns whether anything improved.
    pub fn absorb(&mut self, other: Self) -> bool {
        let before = self.clone();
        let by_pushes = |Solution(moves): &Solution| (moves.pushes(), moves.len());
        let by_moves = |Solution(moves): &Solution| (moves.len(), moves.pushes());
        if by_pushes(&other.by_pushes) < by_pushes(&self.by_pushes) {
            self.by_pushes = other.by_pushes;
        }
        if by_moves(&other.by_moves) < by_moves(&self.by_moves) {
            self.by_moves = other.by_moves;
        }
        self.unaided_pushes = self.unaided_pushes.into_iter().chain(other.unaided_pushes).min();
        self.par = self.par.or(other.par);
        *self != before
    }

    /// One to three, or none where no par is known. `par` is the level file's.
    pub fn stars(&self, par: Option<u32>) -> Option<u8> {
        let par = par.or(self.par)?;
        let best = stars(self.by_pushes.0.pushes() as u32, par, true);
        Some(self.unaided_pushes.map_or(best, |pushes| stars(pushes, par, false).max(best)))
    }
}

/// One star for solving, two within a quarter of par, three at par without hints.
pub fn stars(pushes: u32, par: u32, hinted: bool) -> u8 {
    if pushes <= par && !hinted {
        3
    } else if u64::from(pushes) * 4 <= u64::from(par) * 5 {
        2
    } else {
        1
    }
}
