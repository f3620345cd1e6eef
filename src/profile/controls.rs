//! What a player can ask for in a level, and the keys and pad buttons that ask it.
//!
//! Movement is bound to a key's place (`KeyW`), everything else to what is printed on it
//! (`Z`, `Ctrl+C`). Pad buttons are named `Pad A` and so on.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::grid::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Action {
    Move(Direction),
    Undo,
    Redo,
    UndoPush,
    RedoPush,
    ToStart,
    ToEnd,
    Restart,
    Hint,
    WatchSolver,
    Bookmark,
    NextBookmark,
    ZoomIn,
    ZoomOut,
    ZoomFit,
    Rotate,
    Mirror,
    FullScreen,
    CopyMoves,
    CopyPosition,
    CopyLevel,
    Paste,
    PreviousLevel,
    NextLevel,
    ShowControls,
}

/// Each action with its name, its usual keys and its pad button.
const DEFAULTS: [(Action, &str, &[&str], Option<&str>); 28] = [
    (Action::Move(Direction::Up), "Up", &["ArrowUp", "KeyW"], Some("Pad Up")),
    (Action::Move(Direction::Left), "Left", &["ArrowLeft", "KeyA"], Some("Pad Left")),
    (Action::Move(Direction::Down), "Down", &["ArrowDown", "KeyS"], Some("Pad Down")),
    (Action::Move(Direction::Right), "Right", &["ArrowRight", "KeyD"], Some("Pad Right")),
    (Action::Undo, "Undo", &["Z"], Some("Pad B")),
    (Action::Redo, "Redo", &["Y", "Ctrl+Y"], Some("Pad X")),
    (Action::UndoPush, "Undo a push", &["U"], Some("Pad LB")),
    (Action::RedoPush, "Redo a push", &["I"], Some("Pad RB")),
    (Action::ToStart, "Timeline start", &["Home"], None),
    (Action::ToEnd, "Timeline end", &["End"], None),
    (Action::Restart, "Restart", &["R"], Some("Pad L3")),
    (Action::Hint, "Hint", &["H"], Some("Pad Y")),
    (Action::WatchSolver, "Watch the solver", &["V"], None),
    (Action::Bookmark, "Set a bookmark", &["B"], None),
    (Action::NextBookmark, "Go to a bookmark", &["G"], None),
    (Action::ZoomIn, "Zoom in", &["+", "="], Some("Pad RT")),
    (Action::ZoomOut, "Zoom out", &["-"], Some("Pad LT")),
    (Action::ZoomFit, "Fit the board", &["0"], Some("Pad R3")),
    (Action::Rotate, "Rotate the view", &["T"], None),
    (Action::Mirror, "Mirror the view", &["M"], None),
    (Action::FullScreen, "Full screen", &["F11"], None),
    (Action::CopyMoves, "Copy the moves", &["Ctrl+M"], None),
    (Action::CopyPosition, "Copy the position", &["Ctrl+C"], None),
    (Action::CopyLevel, "Copy the level", &["Ctrl+L"], None),
    (Action::Paste, "Paste moves or a level", &["Ctrl+V"], None),
    (Action::PreviousLevel, "Previous level", &["PageUp"], None),
    (Action::NextLevel, "Next level", &["PageDown"], None),
    (Action::ShowControls, "Show the controls", &["F1"], None),
];

/// These undo whatever else is bound, since some layouts put Z where W usually is.
const ALWAYS_UNDO: [&str; 2] = ["Ctrl+Z", "Backspace"];

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        DEFAULTS.iter().map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        self.defaults().1
    }

    pub fn pad_button(self) -> Option<&'static str> {
        self.defaults().3
    }

    /// Whether holding the key does it again and again.
    pub fn repeats(self) -> bool {
        use Action::*;
        matches!(self, Move(_) | Undo | Redo | UndoPush | RedoPush | ZoomIn | ZoomOut)
    }

    pub fn zooms(self) -> bool {
        matches!(self, Self::ZoomIn | Self::ZoomOut | Self::ZoomFit)
    }

    fn defaults(
        self,
    ) -> &'static (Self, &'static str, &'static [&'static str], Option<&'static str>) {
        DEFAULTS.iter().find(|row| row.0 == self).expect("every action has a row")
    }
}

/// The keys that differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Controls(BTreeMap<Action, Vec<String>>);

impl Controls {
    pub fn keys(&self, action: Action) -> Vec<&str> {
        match self.0.get(&action) {
            Some(keys) => keys.iter().map(String::as_str).collect(),
            None => action.defaults().2.to_vec(),
        }
    }

    /// The action of a key, given its place and what is printed on it. Movement wins a collision.
    pub fn action(&self, place: &str, printed: &str) -> Option<Action> {
        if ALWAYS_UNDO.contains(&printed) {
            return Some(Action::Undo);
        }
        Action::all().find(|&action| {
            let name = Self::name_for(action, place, printed);
            let is_shortcut = matches!(action, Action::Move(_)) && printed.starts_with("Ctrl+");
            !is_shortcut && (self.keys(action).contains(&name) || action.pad_button() == Some(name))
        })
    }

    /// Gives the key to `action`, and takes it from whichever action had it. The arrows keep
    /// moving until they are bound to something else. False if the key cannot be bound.
    pub fn bind(&mut self, action: Action, place: &str, printed: &str) -> bool {
        let is_move = matches!(action, Action::Move(_));
        let is_reserved = ALWAYS_UNDO.contains(&printed) || ["Tab", "Enter"].contains(&printed);
        if is_reserved || printed.starts_with("Pad ") || (is_move && printed.starts_with("Ctrl+")) {
            return false;
        }
        while let Some(owner) = self.action(place, printed) {
            let taken = Self::name_for(owner, place, printed);
            let kept = self.keys(owner).into_iter().filter(|&key| key != taken).map(String::from);
            self.0.insert(owner, kept.collect());
        }
        let arrows =
            self.keys(action).into_iter().filter(|key| is_move && key.starts_with("Arrow"));
        let keys = arrows.chain([Self::name_for(action, place, printed)]).map(String::from);
        self.0.insert(action, keys.collect());
        true
    }

    fn name_for<'a>(action: Action, place: &'a str, printed: &'a str) -> &'a str {
        if matches!(action, Action::Move(_)) { place } else { printed }
    }
}
