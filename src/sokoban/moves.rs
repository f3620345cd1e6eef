use std::{fmt, ops::Deref};

use crate::grid::Direction;

/// One step of the keeper, which may push a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub direction: Direction,
    pub push: bool,
}

impl Move {
    const LETTERS: [char; 4] = ['u', 'r', 'd', 'l'];

    /// The LURD letter: a capital for a push.
    pub fn letter(self) -> char {
        let letter = Self::LETTERS[self.direction as usize];
        if self.push { letter.to_ascii_uppercase() } else { letter }
    }

    /// The direction of a LURD letter. Case is ignored, since only a replay can tell a push.
    pub fn direction_of(letter: char) -> Option<Direction> {
        let index = Self::LETTERS.iter().position(|&known| known == letter.to_ascii_lowercase())?;
        Some(Direction::ALL[index])
    }
}

/// A sequence of moves. It displays as plain LURD.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(pub Vec<Move>);

impl Moves {
    pub fn pushes(&self) -> usize {
        self.iter().filter(|step| step.push).count()
    }

    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        self.iter().map(|step| step.direction)
    }
}

impl Deref for Moves {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.iter().map(|step| step.letter()).collect::<String>())
    }
}
