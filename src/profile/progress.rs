//! Solved levels, one small file each.
//!
//! A file is never changed: a better result goes into a new file, and only then are the files it
//! absorbed removed. So a kill, a full disk or a second copy of the game loses nothing, no lock is
//! needed, and a damaged file costs one level and is never written over.

use std::{collections::BTreeMap, fs, io, path::PathBuf};

use super::{Folders, LevelId, Problem, Record, stored};
use crate::files;

#[derive(Debug)]
pub struct Progress {
    home: PathBuf,
    spare: PathBuf,
    levels: BTreeMap<LevelId, Solved>,
}

#[derive(Debug)]
struct Solved {
    record: Record,
    /// The files that `record` has absorbed.
    files: Vec<PathBuf>,
    state: Saved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Saved {
    Nowhere,
    InSpare,
    AtHome,
}

impl Progress {
    pub fn load(folders: &Folders) -> (Self, Vec<Problem>) {
        let (home, spare) = (folders.solved(), folders.spare());
        let mut progress =
            Self { home: home.clone(), spare: spare.clone(), levels: BTreeMap::new() };
        let mut problems = Vec::new();
        for (folder, state) in [(home, Saved::AtHome), (spare, Saved::InSpare)] {
            let paths = match files::ron_files_in(&folder) {
                Ok(paths) => paths,
                Err(error) => {
                    let exists = folder.exists();
                    problems.extend(exists.then(|| Problem { path: folder, fault: error.into() }));
                    continue;
                }
            };
            for path in paths {
                match stored::read(&path) {
                    Ok(record) => {
                        let solved = progress.absorb(record, state);
                        solved.state = solved.state.min(state);
                        solved.files.push(path);
                    }
                    // Another copy of the game has just replaced it.
                    Err(_) if !path.exists() => {}
                    Err(problem) => problems.push(problem),
                }
            }
        }
        (progress, problems)
    }

    pub fn get(&self, level: LevelId) -> Option<&Record> {
        self.levels.get(&level).map(|solved| &solved.record)
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.levels.values().map(|solved| &solved.record)
    }

    /// Keeps the best of `record` and what is known, and saves it. After an error the win is
    /// still held, in the spare folder if possible, until [`Self::flush`] succeeds.
    pub fn add(&mut self, record: Record) -> io::Result<()> {
        self.absorb(record, Saved::Nowhere);
        self.flush()
    }

    /// Writes every record that is not yet in the save folder.
    pub fn flush(&mut self) -> io::Result<()> {
        let mut outcome = Ok(());
        for solved in self.levels.values_mut().filter(|solved| solved.state != Saved::AtHome) {
            if let Err(error) = solved.write_to(&self.home, Saved::AtHome) {
                outcome = Err(error);
                if solved.state == Saved::Nowhere {
                    // The error above is the one to report, and the record stays in memory.
                    let _ = solved.write_to(&self.spare, Saved::InSpare);
                }
            }
        }
        outcome
    }

    fn absorb(&mut self, record: Record, state: Saved) -> &mut Solved {
        let first = || Solved { record: record.clone(), files: Vec::new(), state };
        let solved = self.levels.entry(record.level).or_insert_with(first);
        if solved.record.absorb(record) {
            solved.state = solved.state.min(state);
        }
        solved
    }
}

impl Solved {
    fn write_to(&mut self, folder: &std::path::Path, state: Saved) -> io::Result<()> {
        let path = folder.join(format!("{}-{:08x}.ron", self.record.level, rand::random::<u32>()));
        stored::write(&path, &self.record)?;
        if state == Saved::AtHome {
            // A file that stays is only absorbed again at the next start.
            self.files.drain(..).for_each(|old| drop(fs::remove_file(old)));
        }
        self.files.push(path);
        self.state = state;
        Ok(())
    }
}
