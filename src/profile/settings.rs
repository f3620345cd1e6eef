use serde::{Deserialize, Serialize};

use super::Controls;

/// Whatever a settings file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: String,
    /// In percent, as are the next three.
    pub sound_volume: u8,
    pub music_volume: u8,
    pub animation_speed: u16,
    pub interface_scale: u16,
    /// Moves a second while a key is held; 0 for none.
    pub key_repeat: u16,
    pub reduced_motion: bool,
    pub deadlock_warnings: bool,
    pub full_screen: bool,
    pub open_all_levels: bool,
    pub controls: Controls,
}

impl Settings {
    pub const DEFAULT_THEME: &str = "night";
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Self::DEFAULT_THEME.into(),
            sound_volume: 80,
            music_volume: 50,
            animation_speed: 100,
            interface_scale: 100,
            key_repeat: 10,
            reduced_motion: false,
            deadlock_warnings: true,
            full_screen: false,
            open_all_levels: false,
            controls: Controls::default(),
        }
    }
}
