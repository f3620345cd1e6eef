//! Notices files that appear, change or go, by looking a few times a second on another thread.
//!
//! Looking, unlike the system's notifications, also works for a folder that does not exist yet,
//! is replaced, is a link or is on a network drive.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

use bevy::tasks::{IoTaskPool, Task, futures::check_ready};
use walkdir::WalkDir;

const INTERVAL: Duration = Duration::from_millis(200);
const DEEPEST: usize = 12;

/// Each file's size and time of change.
pub type Listing = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

#[derive(Default)]
pub struct Watch {
    /// Files, or folders with everything under them.
    pub roots: Vec<PathBuf>,
    listing: Option<Listing>,
    looking: Option<Task<Listing>>,
    last_look: Option<Instant>,
}

/// Files by what happened to them. At the first look, every file is `changed`.
#[derive(Default)]
pub struct Changes {
    pub changed: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
}

impl Watch {
    pub fn has_looked(&self) -> bool {
        self.listing.is_some()
    }

    /// Call every frame.
    pub fn poll(&mut self) -> Changes {
        let mut changes = Changes::default();
        if let Some(new) = self.looking.as_mut().and_then(check_ready) {
            let old = self.listing.take().unwrap_or_default();
            let differs = |&(path, stamp): &(&PathBuf, _)| old.get(path) != Some(stamp);
            changes.changed = new.iter().filter(differs).map(|(path, _)| path.clone()).collect();
            changes.removed = old.into_keys().filter(|path| !new.contains_key(path)).collect();
            (self.listing, self.looking) = (Some(new), None);
        }
        if self.looking.is_none() && self.last_look.is_none_or(|last| last.elapsed() >= INTERVAL) {
            let roots = self.roots.clone();
            self.looking = Some(IoTaskPool::get().spawn(async move { list(&roots) }));
            self.last_look = Some(Instant::now());
        }
        changes
    }
}

fn list(roots: &[PathBuf]) -> Listing {
    // Editors and our own atomic writes leave hidden files beside the real ones.
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = |root: &PathBuf| {
        WalkDir::new(root).follow_links(true).max_depth(DEEPEST).into_iter().filter_entry(is_shown)
    };
    let stamp = |entry: walkdir::DirEntry| {
        let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((entry.into_path(), (metadata.len(), metadata.modified().ok())))
    };
    roots.iter().flat_map(walk).flatten().filter_map(stamp).collect()
}
