use serde::{Deserialize, Serialize};

use crate::sokoban::generator::Difficulty;

/// How many levels of each difficulty the player has left behind in endless mode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EndlessPlace {
    passed: [u32; Difficulty::ALL.len()],
}

impl EndlessPlace {
    /// The level to play next, counted from 1.
    pub fn number(&self, difficulty: Difficulty) -> u32 {
        self.passed[difficulty as usize].wrapping_add(1)
    }

    pub fn set_number(&mut self, difficulty: Difficulty, number: u32) {
        self.passed[difficulty as usize] = number.wrapping_sub(1);
    }
}
