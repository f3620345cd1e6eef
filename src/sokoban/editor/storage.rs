//! A document on disk: its pack file, and the copy that keeps unsaved work.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Document, document::State};
use crate::{
    files::{self, Fault},
    sokoban::{
        Collection, Draft, Entry,
        formats::{self, Format},
    },
};

const VERSION: u32 = 1;

/// Where a document is saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Place {
    path: PathBuf,
    /// A hash of the file as it was last read or written. None while there is no file.
    seen: Option<String>,
}

impl Place {
    fn vacant(path: PathBuf) -> Self {
        Self { path, seen: None }
    }

    pub fn exists(&self) -> bool {
        self.seen.is_some()
    }
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the file was changed outside the editor")]
    ChangedOutside,
    #[error(transparent)]
    Failed(#[from] Fault),
}

/// The pack's details, and each level that has squares to edit.
fn split(mut collection: Collection) -> (Collection, Vec<Draft>) {
    let drafts = std::mem::take(&mut collection.entries).into_iter().filter_map(Draft::of);
    (collection, drafts.collect())
}

impl Document {
    /// A new pack with one small level, to be saved at `path`.
    pub fn blank(path: PathBuf, title: &str) -> Self {
        let details = Collection { title: title.into(), ..Collection::default() };
        Self::new(details, Vec::new(), Place::vacant(path))
    }

    /// The pack at `path`, to be saved there again. None if that would lose something: the file
    /// is in another format, too long, or has text or a level that could not be read.
    pub fn open(path: &Path) -> Result<Option<Self>, Fault> {
        let bytes = files::read(path)?;
        if Format::of(&files::decode(&bytes)) != Format::Ron {
            return Ok(None);
        }
        let collection = formats::read(&bytes)?;
        let count = collection.entries.len();
        let (details, drafts) = split(collection);
        let is_whole = drafts.len() == count && count <= Self::MOST_LEVELS && !details.garbled;
        let place = Place { path: path.into(), seen: Some(hash(&bytes)) };
        Ok(is_whole.then(|| Self::new(details, drafts, place)))
    }

    /// A copy of `collection` to be saved at `path`, at the level with `index`. Of a collection
    /// that is too long it holds that level and those after it.
    pub fn copy_of(collection: &Collection, index: usize, path: PathBuf) -> Self {
        let Collection { title, author, description, theme, entries, .. } = collection;
        let skipped = if entries.len() > Self::MOST_LEVELS { index } else { 0 };
        let entries: Vec<_> =
            entries.iter().skip(skipped).take(Self::MOST_LEVELS).cloned().collect();
        let is_lost = |entry: &&Entry| entry.as_ref().is_err_and(|bad| bad.draft.is_none());
        let current = entries.iter().take(index - skipped).filter(|entry| !is_lost(entry)).count();
        let (title, author, description) = (title.clone(), author.clone(), description.clone());
        let copy = Collection {
            garbled: collection.garbled,
            title,
            author,
            description,
            theme: theme.clone(),
            entries,
            ..Collection::default()
        };
        let (details, drafts) = split(copy);
        let mut document = Self::new(details, drafts, Place::vacant(path));
        document.choose(current);
        document
    }

    pub fn path(&self) -> &Path {
        &self.place.path
    }

    /// Whether the document has ever been in its file.
    pub fn has_file(&self) -> bool {
        self.place.exists()
    }

    /// Whether someone else has written the file since it was opened or saved.
    pub fn is_changed_outside(&self) -> bool {
        let is_as_seen = |bytes: Vec<u8>| Some(hash(&bytes)) == self.place.seen;
        self.path().exists() && !files::read(self.path()).is_ok_and(is_as_seen)
    }

    pub fn save(&mut self) -> Result<(), SaveError> {
        if self.is_changed_outside() {
            return Err(SaveError::ChangedOutside);
        }
        Ok(self.save_at(self.path().into())?)
    }

    /// Saves over whatever is there. A file with comments or someone else's changes is kept
    /// beside the new one, as `.bak`.
    pub fn save_at(&mut self, path: PathBuf) -> Result<(), Fault> {
        let text = self.state.to_ron();
        if self.details().garbled && text.contains(char::REPLACEMENT_CHARACTER) {
            let advice = "retype it, or convert the file with --encoding";
            return Err(Fault::new(format!("some text was damaged when it was read; {advice}")));
        }
        if let Ok(old) = files::read(&path)
            && (self.place.seen != Some(hash(&old)) || has_comments(&old))
        {
            files::write_atomically(
                &files::first_free(&path.with_added_extension("bak"), Path::exists),
                &old,
            )?;
        }
        files::write_atomically(&path, text.as_bytes())?;
        self.place = Place { path, seen: Some(hash(text.as_bytes())) };
        self.saved = Some(self.revision());
        Ok(())
    }

    /// Takes what the file holds now, or starts afresh if there is none. Undo brings back what
    /// the editor had.
    pub fn reload(&mut self) -> Result<(), Fault> {
        let on_disk = match self.path().exists() {
            true => Self::open(self.path())?,
            false => Some(Self::blank(self.path().into(), &self.details().title)),
        };
        self.replace_with(on_disk.ok_or_else(|| Fault::new("the editor cannot hold all of it"))?);
        self.saved = Some(self.revision());
        Ok(())
    }

    /// Brings the copy in `folder` up to date. The writing can be left to another thread.
    pub fn keep_unsaved(&self, folder: &Path) -> impl FnOnce() -> io::Result<()> + Send + use<> {
        let file = Unsaved::file_for(self.path(), folder);
        let work = (!self.is_saved()).then(|| (self.state.clone(), self.place.clone()));
        move || match work {
            Some((state, place)) => Unsaved::write(&file, &state, place),
            None if file.exists() => fs::remove_file(file),
            None => Ok(()),
        }
    }
}

/// The editor's own files can have `//` in their text, so this also writes the pack out to see.
fn has_comments(bytes: &[u8]) -> bool {
    let text = files::decode(bytes);
    let rewritten =
        |(details, drafts): (_, Vec<_>)| formats::write_drafts(&details, drafts.into_iter());
    (text.contains("//") || text.contains("/*"))
        && !formats::read(bytes).map(split).map(rewritten).is_ok_and(|ours| ours == text)
}

/// Work that was never saved, as it stood when the editor last ran.
#[derive(Serialize, Deserialize)]
pub struct Unsaved {
    version: u32,
    place: Place,
    current: usize,
    pack: String,
}

impl Unsaved {
    fn file_for(path: &Path, folder: &Path) -> PathBuf {
        folder.join(&hash(path.as_os_str().as_encoded_bytes())[..16]).with_extension("ron")
    }

    fn write(file: &Path, state: &State, place: Place) -> io::Result<()> {
        let unsaved =
            Self { version: VERSION, place, current: state.current, pack: state.to_ron() };
        files::write_atomically(
            file,
            ron::to_string(&unsaved).map_err(io::Error::other)?.as_bytes(),
        )
    }

    fn read(file: &Path) -> Result<Self, Fault> {
        files::from_versioned_ron(&files::decode(&files::read(file)?), VERSION)
    }

    /// The work kept for the pack at `path`.
    pub fn of(path: &Path, folder: &Path) -> Option<Result<Self, Fault>> {
        Some(Self::file_for(path, folder))
            .filter(|file| file.exists())
            .map(|file| Self::read(&file))
    }

    /// All that can be read in `folder`, the latest first.
    pub fn all(folder: &Path) -> Vec<Self> {
        let kept = files::ron_files_in(folder).into_iter().flatten();
        let by_age =
            kept.sorted_by_cached_key(|file| file.metadata().and_then(|m| m.modified()).ok());
        by_age.rev().filter_map(|file| Self::read(&file).ok()).collect()
    }

    /// Where the work would be saved.
    pub fn path(&self) -> &Path {
        &self.place.path
    }

    pub fn resume(self) -> Result<Document, Fault> {
        let (details, drafts) = split(formats::read(self.pack.as_bytes())?);
        let mut document = Document::new(details, drafts, self.place);
        document.choose(self.current);
        document.saved = None;
        Ok(document)
    }
}
