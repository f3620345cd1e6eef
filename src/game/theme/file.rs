//! A theme's folder as an asset: `theme.ron` and the files it names. Whatever is wrong in it is
//! left out and listed in the asset, so the rest still shows.

use std::{
    collections::HashMap,
    convert::Infallible,
    io::Cursor,
    path::{Component, Path, PathBuf},
};

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use serde::Deserialize;

use super::{Art, Ink, Picture, Sound, Timing};
use crate::{
    files::{self, Fault},
    game::assets::ASSETS,
};

pub const FILE_NAME: &str = "theme.ron";
const VERSION: u32 = 1;

/// In milliseconds. A longer fade or step would lock the player out.
const LONGEST_TIMING: u16 = 2000;

/// Only what the theme itself sets.
#[derive(Asset, TypePath, Clone, Default)]
pub struct ThemeFile {
    pub name: String,
    pub colours: HashMap<Ink, Color>,
    pub art: HashMap<Art, Picture>,
    pub sounds: HashMap<Sound, Handle<AudioSource>>,
    pub timings: HashMap<Timing, u16>,
    /// In the order of the file.
    pub faults: Vec<Fault>,
}

#[derive(Deserialize, Default)]
#[serde(rename = "Theme", default, deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: u32,
    name: String,
    colours: HashMap<Ink, String>,
    art: HashMap<Art, String>,
    sounds: HashMap<Sound, String>,
    timings: HashMap<Timing, u16>,
}

#[derive(Default, TypePath)]
pub struct ThemeLoader;

impl AssetLoader for ThemeLoader {
    type Asset = ThemeFile;
    type Settings = ();
    type Error = Infallible;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ThemeFile, Infallible> {
        let folder = Folder(context.path().path().with_file_name(""));
        Ok(read(&folder, context)
            .unwrap_or_else(|fault| ThemeFile { faults: vec![fault], ..default() }))
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

fn read(folder: &Folder, context: &mut LoadContext) -> Result<ThemeFile, Fault> {
    let bytes = folder.read(FILE_NAME)?;
    let text = files::decode(&bytes);
    let written: Written = files::from_versioned_ron(&text, VERSION)?;
    let mut theme = ThemeFile { name: written.name, ..default() };
    let mut faults = Vec::new();
    let mut blame = |value: &str, cause: &str| {
        let line = text.lines().position(|line| line.contains(value)).map(|index| index + 1);
        faults.push(Fault { line, cause: format!("{value}: {cause}") });
    };
    for (ink, hex) in written.colours {
        match Srgba::hex(hex.trim()) {
            Ok(colour) => _ = theme.colours.insert(ink, colour.into()),
            Err(_) => blame(&format!("{hex:?}"), "a colour is written like \"#ffc53d\""),
        }
    }
    for (art, file) in written.art {
        match folder.read(&file).and_then(|bytes| Picture::read(&bytes)) {
            Ok(picture) => _ = theme.art.insert(art, picture),
            Err(fault) => blame(&format!("{file:?}"), &fault.cause),
        }
    }
    for (sound, file) in written.sounds {
        match folder.read(&file).and_then(playable) {
            Ok(source) => {
                _ = theme
                    .sounds
                    .insert(sound, context.add_labeled_asset(format!("{sound:?}"), source))
            }
            Err(fault) => blame(&format!("{file:?}"), &fault.cause),
        }
    }
    for (timing, milliseconds) in written.timings {
        match milliseconds <= LONGEST_TIMING {
            true => _ = theme.timings.insert(timing, milliseconds),
            false => blame(
                &milliseconds.to_string(),
                &format!("a timing is at most {LONGEST_TIMING} ms"),
            ),
        }
    }
    // The default keeper's poses would make a new keeper flicker into the old one.
    if let Some(keeper) = theme.art.get(&Art::Keeper).cloned() {
        for pose in [Art::KeeperBlink, Art::KeeperSide, Art::KeeperBack] {
            theme.art.entry(pose).or_insert_with(|| keeper.clone());
        }
    }
    faults.sort_by_key(|fault| fault.line);
    Ok(ThemeFile { faults, ..theme })
}

/// Bevy panics when it is asked to play what it cannot decode.
fn playable(bytes: Vec<u8>) -> Result<AudioSource, Fault> {
    let length = bytes.len() as u64;
    let source = AudioSource { bytes: bytes.into() };
    let decoder = rodio::Decoder::builder()
        .with_byte_len(length)
        .with_data(Cursor::new(source.clone()))
        .build();
    match decoder.ok().and_then(|mut samples| samples.next()) {
        Some(_) => Ok(source),
        None => Err(Fault::new("this is not a sound in WAV or Ogg Vorbis")),
    }
}

/// A theme's folder: on disk if the path is absolute, else among the embedded assets.
struct Folder(PathBuf);

impl Folder {
    /// Never a file outside the folder, whether by `..`, a full path or a link.
    fn read(&self, name: &str) -> Result<Vec<u8>, Fault> {
        let outside = || Fault::new("a theme can only use files in its own folder");
        let is_inner = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(is_inner) {
            return Err(outside());
        }
        let path = self.0.join(name);
        let missing = || Fault::new("there is no such file in the theme's folder");
        if path.is_relative() {
            return Ok(ASSETS.get_file(path).ok_or_else(missing)?.contents().into());
        }
        let path = path.canonicalize().ok().filter(|path| path.is_file()).ok_or_else(missing)?;
        if path.starts_with(self.0.canonicalize()?) { files::read(&path) } else { Err(outside()) }
    }
}
