use crate::sokoban::deadlock::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Strategy {
    /// Several searches in turn, for a good solution soon.
    #[default]
    Full,
    /// The textbook search: try each push in turn, and back up when stuck.
    DepthFirst,
    BreadthFirst,
    /// A* with the matching bound. The result is proved to have the fewest pushes.
    FewestPushes,
    /// A* over exact keeper cells. The result is proved to have the fewest moves.
    FewestMoves,
}

impl Strategy {
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "Full solver",
            Self::DepthFirst => "Depth-first",
            Self::BreadthFirst => "Breadth-first",
            Self::FewestPushes => "A*, fewest pushes",
            Self::FewestMoves => "A*, fewest moves",
        }
    }
}

/// A technique that is switched off changes the time taken, never whether a level can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub strategy: Strategy,
    pub frozen_boxes: bool,
    pub corrals: bool,
    /// Lets the full solver split a level at its break point.
    pub goal_macro: bool,
}

impl Options {
    pub fn of(strategy: Strategy) -> Self {
        Self { strategy, frozen_boxes: true, corrals: true, goal_macro: true }
    }

    pub(super) fn rules(self) -> Rules {
        Rules { frozen_boxes: self.frozen_boxes, corrals: self.corrals }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::of(Strategy::default())
    }
}
