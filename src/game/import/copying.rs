//! Copies level files into the user's folder, byte for byte and never over another file.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{
    files::{self, Fault},
    game::watch::is_shown,
    maze,
    profile::Folders,
    sokoban::formats::{self, EXTENSIONS, Format},
};

/// A drop of a whole disk by mistake must end.
const MOST_ENTRIES: usize = 10_000;

#[derive(Default)]
pub struct Added {
    /// The first level file, where it is now.
    pub first: Option<PathBuf>,
    pub levels: usize,
    pub mazes: usize,
    pub problems: Vec<String>,
}

pub fn add_paths(paths: &[PathBuf], folders: &Folders) -> Added {
    let mut added = Added::default();
    for path in paths {
        let result = match path.is_dir() {
            true => added.add_folder(path, folders),
            false => added.add_file(path, Path::new(path.file_name().unwrap_or_default()), folders),
        };
        added.note(&path.file_name().unwrap_or_default().display(), result);
    }
    added
}

pub fn add_text(text: &str, folders: &Folders) -> Added {
    let mut added = Added::default();
    let title = formats::read(text.as_bytes()).ok().and_then(|collection| {
        files::name_from(&collection.title)
            .or_else(|| files::name_from(&collection.levels().next()?.title))
    });
    let name = Path::new("Pasted").join(title.unwrap_or("levels".into()));
    let result = added.add_bytes(text.as_bytes(), &name, folders);
    added.note(&"The clipboard", result);
    added
}

fn has_known_ending(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| EXTENSIONS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

impl Added {
    fn note(&mut self, source: &dyn std::fmt::Display, result: Result<(), Fault>) {
        self.problems.extend(result.err().map(|fault| format!("{source}: {fault}")));
    }

    fn add_folder(&mut self, folder: &Path, folders: &Folders) -> Result<(), Fault> {
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
        let entries: Vec<_> = walk.flatten().take(MOST_ENTRIES + 1).collect();
        if entries.len() > MOST_ENTRIES {
            return Err(Fault::new(format!(
                "the folder is past the limit of {MOST_ENTRIES} files"
            )));
        }
        let before = self.levels + self.mazes;
        for entry in
            entries.iter().filter(|entry| entry.path().is_file() && has_known_ending(entry.path()))
        {
            let name =
                entry.path().strip_prefix(folder.parent().unwrap_or(folder)).map_err(Fault::new)?;
            let result = self.add_file(entry.path(), name, folders);
            // A folder of levels often has a readme.txt among them.
            let is_prose = entry.path().extension().is_some_and(|ending| ending == "txt");
            if !(is_prose && result.as_ref().is_err_and(|fault| fault.cause == formats::NO_LEVEL)) {
                self.note(&name.display(), result);
            }
        }
        if self.levels + self.mazes == before { Err(Fault::new(formats::NO_LEVEL)) } else { Ok(()) }
    }

    fn add_file(&mut self, path: &Path, name: &Path, folders: &Folders) -> Result<(), Fault> {
        // A file from the levels folder finds itself there, and is only shown.
        let name = path.strip_prefix(folders.levels()).unwrap_or(name);
        self.add_bytes(&files::read(path)?, name, folders)
    }

    /// `name` is the path to give it within the folder that it belongs in.
    fn add_bytes(&mut self, bytes: &[u8], name: &Path, folders: &Folders) -> Result<(), Fault> {
        let levels = formats::read(bytes);
        let is_playable =
            levels.as_ref().is_ok_and(|collection| collection.levels().next().is_some());
        let ending = match Format::of(&files::decode(bytes)) {
            Format::Ron => "ron",
            Format::Slc => "slc",
            _ => "txt",
        };
        let name =
            if has_known_ending(name) { name.into() } else { name.with_added_extension(ending) };
        let has_boxes = bytes.contains(&b'$');
        if !is_playable && !has_boxes && maze::formats::read(bytes).is_ok() {
            place(bytes, &folders.mazes().join(name.strip_prefix("mazes").unwrap_or(&name)))?;
            self.mazes += 1;
        } else {
            let count = levels?.entries.len();
            let path = place(bytes, &folders.levels().join(name))?;
            self.first.get_or_insert(path);
            self.levels += count;
        }
        Ok(())
    }
}

/// Writes a new file, unless the same one is there already.
fn place(bytes: &[u8], wanted: &Path) -> Result<PathBuf, Fault> {
    let holds_other =
        |path: &Path| path.exists() && !files::read(path).is_ok_and(|old| old == bytes);
    let path = files::first_free(wanted, holds_other);
    if !path.exists() {
        files::write_atomically(&path, bytes)?;
    }
    Ok(path)
}
