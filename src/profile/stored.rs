//! Versioned RON files that are written atomically and never over one we could not read.

use std::{
    fmt, io,
    marker::PhantomData,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::files::{self, Fault};

/// The version of every file in the profile.
pub(super) const VERSION: u32 = 1;

/// A file that could not be read, and is left as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub path: PathBuf,
    pub fault: Fault,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}; the file is kept as it is", self.path.display(), self.fault)
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Problem> {
    let parse = || {
        let bytes = files::read(path)?;
        Ok(files::from_versioned_ron::<Versioned<T>>(&files::decode(&bytes), VERSION)?.data)
    };
    parse().map_err(|fault| Problem { path: path.into(), fault })
}

pub(super) fn write<T: Serialize>(path: &Path, data: &T) -> io::Result<()> {
    let file = Versioned { version: VERSION, data };
    let text = ron::ser::to_string_pretty(&file, ron::ser::PrettyConfig::new().new_line("\n"));
    files::write_atomically(path, (text.map_err(io::Error::other)? + "\n").as_bytes())
}

/// One value in `NAME.ron`. While that file cannot be read, `NAME-2.ron` stands in, and so on.
#[derive(Clone, Debug)]
pub struct Stored<T> {
    path: PathBuf,
    value: PhantomData<fn() -> T>,
}

impl<T: Serialize + DeserializeOwned> Stored<T> {
    pub fn new(folder: &Path, name: &str) -> Self {
        Self { path: folder.join(name).with_added_extension("ron"), value: PhantomData }
    }

    /// The value if there is one, and the files passed over to reach it.
    pub fn load(&self) -> (Option<T>, Vec<Problem>) {
        let (_, value, problems) = self.find();
        (value, problems)
    }

    pub fn save(&self, value: &T) -> io::Result<()> {
        write(&self.find().0, value)
    }

    pub fn remove(&self) -> io::Result<()> {
        match self.find() {
            (path, Some(_), _) => std::fs::remove_file(path),
            _ => Ok(()),
        }
    }

    fn find(&self) -> (PathBuf, Option<T>, Vec<Problem>) {
        let (mut value, mut problems) = (None, Vec::new());
        let is_unreadable = |path: &Path| match path.exists().then(|| read(path)).transpose() {
            Ok(found) => {
                value = found;
                false
            }
            Err(problem) => {
                problems.push(problem);
                true
            }
        };
        let path = files::first_free(&self.path, is_unreadable);
        (path, value, problems)
    }
}
