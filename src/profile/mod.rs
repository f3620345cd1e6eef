//! What a player keeps on disk: solved levels, settings and the game in progress.

mod controls;
mod endless;
mod level_id;
mod progress;
mod record;
mod resume;
mod settings;
mod stored;

use std::path::PathBuf;

pub use controls::{Action, Controls};
pub use endless::EndlessPlace;
pub use level_id::LevelId;
pub use progress::Progress;
pub use record::{Record, Solution, stars};
pub use resume::{Resume, ShelfPlace};
pub use settings::Settings;
pub use stored::{Problem, Stored};

/// Where saves, settings and mods live.
#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
}

impl Folders {
    /// Under `PUSHPOP_HOME` if it is set, else the platform's usual folders.
    pub fn of_user() -> Self {
        let home = std::env::var_os("PUSHPOP_HOME").filter(|home| !home.is_empty());
        match (home, directories::ProjectDirs::from("", "", "Pushpop")) {
            (None, Some(usual)) => {
                Self { data: usual.data_dir().into(), config: usual.config_dir().into() }
            }
            (home, _) => Self::under(home.unwrap_or("pushpop-data".into())),
        }
    }

    pub fn under(home: impl Into<PathBuf>) -> Self {
        let home: PathBuf = home.into();
        let home = std::path::absolute(&home).unwrap_or(home);
        Self { data: home.clone(), config: home }
    }

    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub fn mazes(&self) -> PathBuf {
        self.levels().join("mazes")
    }

    pub fn themes(&self) -> PathBuf {
        self.data.join("themes")
    }

    /// The editor's work that has not been saved yet.
    pub fn unsaved(&self) -> PathBuf {
        self.data.join("unsaved")
    }

    pub fn exports(&self) -> PathBuf {
        self.data.join("exports")
    }

    pub fn solved(&self) -> PathBuf {
        self.data.join("solved")
    }

    /// Holds wins while [`Self::solved`] is full or read-only.
    pub fn spare(&self) -> PathBuf {
        let home = blake3::hash(self.data.as_os_str().as_encoded_bytes()).to_hex();
        std::env::temp_dir().join(format!("pushpop-unsaved-{}", &home[..16]))
    }

    pub fn settings(&self) -> Stored<Settings> {
        Stored::new(&self.config, "settings")
    }

    pub fn endless(&self) -> Stored<EndlessPlace> {
        Stored::new(&self.data, "endless")
    }

    pub fn resume(&self) -> Stored<Resume> {
        Stored::new(&self.data, "continue")
    }
}
