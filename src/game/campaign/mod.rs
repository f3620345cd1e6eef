//! The campaign: which of its levels are open, and the celebration of a finished chapter.

mod celebration;

use std::path::Path;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    assets::LEVELS,
    library::{Library, Pack},
    saves::{Options, Solved},
};
use crate::profile::LevelId;

/// This many unsolved levels are open at a time, so that a hard one can be left for later.
const OPEN_AT_ONCE: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(celebration::plugin);
}

#[derive(SystemParam)]
pub struct Campaign<'w> {
    pub library: Res<'w, Library>,
    pub solved: Res<'w, Solved>,
    options: Res<'w, Options>,
}

impl Campaign<'_> {
    /// The packs built into the game, in order. One added to a checkout is not a chapter.
    fn chapters(&self) -> impl Iterator<Item = (&Path, &Pack)> {
        self.library.shelves.iter().filter_map(|shelf| {
            let pack = shelf.content.as_deref().ok()?;
            let is_chapter = pack.collection.order.is_some() && LEVELS.contains(&shelf.file);
            is_chapter.then_some((shelf.file.as_path(), pack))
        })
    }

    /// Levels outside the campaign are always open.
    pub fn is_open(&self, file: &Path, index: usize) -> bool {
        let unsolved = self.chapters().flat_map(|(file, pack)| {
            let ids = pack.ids.iter().enumerate();
            ids.filter(|&(_, &id)| self.is_waiting(id)).map(move |(index, _)| (file, index))
        });
        self.options.open_all_levels
            || unsolved.skip(OPEN_AT_ONCE).all(|locked| locked != (file, index))
    }

    /// How many levels are solved, of how many.
    pub fn progress(&self) -> (usize, usize) {
        let ids = || self.chapters().flat_map(|(_, pack)| pack.ids.iter().flatten());
        (ids().filter(|&&id| self.solved.get(id).is_some()).count(), ids().count())
    }

    fn is_finished(&self, chapter: &Pack) -> bool {
        !chapter.ids.iter().any(|&id| self.is_waiting(id))
    }

    /// A level that a mod has broken has no id, and holds nobody up.
    fn is_waiting(&self, level: Option<LevelId>) -> bool {
        level.is_some_and(|id| self.solved.get(id).is_none())
    }
}
