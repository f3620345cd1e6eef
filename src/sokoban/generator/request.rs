//! What to ask the generator for.

use std::ops::RangeInclusive;

use super::sketch::MAX_FLOOR_SIDE;

/// The smallest and largest width and height of a generated level, walls included.
pub const SIDES: RangeInclusive<usize> = 5..=MAX_FLOOR_SIDE + 2;

/// With more boxes, few rooms can be searched to the end in seconds.
pub const BOXES: RangeInclusive<usize> = 1..=8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub const fn name(self) -> &'static str {
        ["Easy", "Medium", "Hard"][self as usize]
    }

    pub const fn ratings(self) -> RangeInclusive<u32> {
        match self {
            Self::Easy => 25..=44,
            Self::Medium => 45..=64,
            Self::Hard => 65..=90,
        }
    }

    pub(super) const fn usual_boxes(self) -> RangeInclusive<usize> {
        match self {
            Self::Easy => 2..=4,
            Self::Medium => 3..=4,
            Self::Hard => 4..=5,
        }
    }

    /// Positions to search in one attempt at a level.
    pub(super) fn effort(self, boxes: usize) -> usize {
        [60_000, 450_000, 4_000_000][self as usize].max(4_000 * boxes.pow(3))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub difficulty: Difficulty,
    pub seed: u64,
    /// The width and height that the level must fit in, walls included.
    pub size: Option<(usize, usize)>,
    /// Exactly this many boxes; otherwise as many as the level turns out to need.
    pub boxes: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("a level needs at least {0}x{0} cells, walls included", SIDES.start())]
    TooSmall,
    #[error("the generator makes levels of {} to {} boxes", BOXES.start(), BOXES.end())]
    BoxCount,
    #[error("found no level in which every box has to move; try a larger size or fewer boxes")]
    NothingFound,
}

impl Request {
    pub const fn new(difficulty: Difficulty, seed: u64) -> Self {
        Self { difficulty, seed, size: None, boxes: None }
    }

    pub(super) fn check(&self) -> Result<(), GenerateError> {
        if self.size.is_some_and(|(width, height)| width.min(height) < *SIDES.start()) {
            Err(GenerateError::TooSmall)
        } else if self.boxes.is_some_and(|boxes| !BOXES.contains(&boxes)) {
            Err(GenerateError::BoxCount)
        } else {
            Ok(())
        }
    }
}
