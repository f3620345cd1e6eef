//! The colours, pictures, sounds and timings that a theme can set, as its file names them.

use serde::Deserialize;

/// A colour by its role. The board shader knows these by number, so add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ink {
    #[default]
    Backdrop,
    BackdropEdge,
    Panel,
    Control,
    Line,
    Text,
    Quiet,
    Floor,
    FloorAlt,
    Wall,
    WallFace,
    Shadow,
    Accent,
    OnAccent,
    Home,
    Keeper,
    Dead,
    Warning,
    Plan,
}

/// A square picture the size of a cell, in the order of the board shader's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Art {
    Box,
    BoxHome,
    /// A box with room for a number.
    BoxPlain,
    Keeper,
    Goal,
    Flag,
    KeeperBlink,
    KeeperSide,
    KeeperBack,
    /// Drawn over the floor colour, if a theme has it.
    Floor,
    /// Drawn over the top of the walls, if a theme has it.
    Wall,
}

impl Art {
    pub const ALL: [Self; 11] = [
        Self::Box,
        Self::BoxHome,
        Self::BoxPlain,
        Self::Keeper,
        Self::Goal,
        Self::Flag,
        Self::KeeperBlink,
        Self::KeeperSide,
        Self::KeeperBack,
        Self::Floor,
        Self::Wall,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sound {
    Step,
    Push,
    Bump,
    Home,
    Undo,
    Win,
    Star,
    Click,
    Warn,
    Fanfare,
    Pop,
    Music,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    Step,
    Fade,
    Assemble,
    Celebration,
}
