//! Notices files that appear, change or go, by looking a few times a second on another thread.
//!
//! Looking, unlike the system's notifications, also works for a folder that does not exist yet,
//! is replaced, is a link or is on a network drive.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, SystemTime},
};

use bevy::{
    platform::cell::SyncCell,
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use walkdir::{DirEntry, WalkDir};

use crate::files;

const INTERVAL: Duration = Duration::from_millis(200);
const DEEPEST: usize = 12;

/// Each file's size and time of change.
type Listing = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

/// Its thread wakes a sleeping game when there is news, and ends when this is dropped.
pub struct Watch {
    roots: Vec<PathBuf>,
    new_roots: Sender<Vec<PathBuf>>,
    changes: SyncCell<Receiver<Changes>>,
}

/// Files by what happened to them.
pub struct Changes {
    pub changed: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
    /// At the first look, every file is `changed`.
    pub is_first: bool,
}

impl FromWorld for Watch {
    fn from_world(world: &mut World) -> Self {
        let window = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        let ((new_roots, roots), (report, changes)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            keep_looking(&roots, |changes| {
                // Either fails only when the game is closing.
                let _ = report.send(changes);
                let _ = window.as_ref().map(|window| window.send_event(WinitUserEvent::WakeUp));
            })
        });
        Self { roots: Vec::new(), new_roots, changes: SyncCell::new(changes) }
    }
}

impl Watch {
    /// Files, or folders with everything under them.
    pub fn set_roots(&mut self, roots: Vec<PathBuf>) {
        if roots != self.roots {
            self.roots.clone_from(&roots);
            let _ = self.new_roots.send(roots);
        }
    }

    pub fn add_root(&mut self, root: PathBuf) {
        self.set_roots([&self.roots[..], &[root]].concat());
    }

    /// Call every frame.
    pub fn poll(&mut self) -> Option<Changes> {
        self.changes.get().try_recv().ok()
    }
}

fn keep_looking(new_roots: &Receiver<Vec<PathBuf>>, report: impl Fn(Changes)) {
    let Ok(mut roots) = new_roots.recv() else { return };
    let (mut old, mut is_first) = (Listing::new(), true);
    loop {
        let new = list(&roots);
        if is_first || new != old {
            let differs = |&(path, stamp): &(&PathBuf, _)| old.get(path) != Some(stamp);
            let changed = new.iter().filter(differs).map(|(path, _)| path.clone()).collect();
            let removed = old.into_keys().filter(|path| !new.contains_key(path)).collect();
            report(Changes { changed, removed, is_first });
        }
        (old, is_first) = (new, false);
        match new_roots.recv_timeout(INTERVAL) {
            Ok(others) => roots = others,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

pub fn is_shown(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !files::is_hidden(entry.file_name())
}

fn list(roots: &[PathBuf]) -> Listing {
    let walk = |root: &PathBuf| {
        WalkDir::new(root).follow_links(true).max_depth(DEEPEST).into_iter().filter_entry(is_shown)
    };
    let stamp = |entry: DirEntry| {
        let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((entry.into_path(), (metadata.len(), metadata.modified().ok())))
    };
    roots.iter().flat_map(walk).flatten().filter_map(stamp).collect()
}
