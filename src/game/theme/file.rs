//! A theme's folder as an asset: `theme.ron` and the files it names.

use std::collections::HashMap;

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use serde::Deserialize;

use super::{Art, Ink, Picture, Sound, Timing};
use crate::{
    files::{self, Fault},
    game::assets::read_limited,
};

/// Only what the theme itself sets.
#[derive(Asset, TypePath, Clone, Default)]
pub struct ThemeFile {
    pub name: String,
    pub colours: HashMap<Ink, Color>,
    pub art: HashMap<Art, Picture>,
    pub sounds: HashMap<Sound, Handle<AudioSource>>,
    pub timings: HashMap<Timing, u16>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Written {
    version: u32,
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
    type Error = Fault;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ThemeFile, Fault> {
        let written: Written = files::from_ron(&files::decode(&read_limited(reader).await?))?;
        if written.version > 1 {
            return Err(Fault::new("the theme was made for a newer Pushpop"));
        }
        let mut theme = ThemeFile { name: written.name, timings: written.timings, ..default() };
        for (ink, hex) in written.colours {
            theme.colours.insert(ink, Srgba::hex(&hex).map_err(Fault::new)?.into());
        }
        for (art, file) in written.art {
            let bytes = read_beside(context, &file).await?;
            let read = if file.ends_with(".png") { Picture::from_png } else { Picture::from_svg };
            theme.art.insert(art, read(&bytes)?);
        }
        for (sound, file) in written.sounds {
            let source = AudioSource { bytes: read_beside(context, &file).await?.into() };
            theme.sounds.insert(sound, context.add_labeled_asset(format!("{sound:?}"), source));
        }
        Ok(theme)
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

async fn read_beside(context: &mut LoadContext<'_>, file: &str) -> Result<Vec<u8>, Fault> {
    let path = context.path().resolve_embed_str(file).map_err(Fault::new)?;
    context.read_asset_bytes(path).await.map_err(Fault::new)
}
