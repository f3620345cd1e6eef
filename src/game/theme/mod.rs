//! Themes: the colours, art, sounds and timings in use, and the themes to choose from.

mod file;
mod picture;
mod roles;
mod user;

use std::collections::BTreeMap;

use bevy::prelude::*;
pub use file::ThemeFile;
pub use picture::{LARGEST_DRAWN, Picture, blank, to_image, to_layers};
pub use roles::{Art, Ink, Sound, Timing};

use super::{
    Phase, Screen,
    assets::{ASSETS, GameAssets},
    saves::Options,
};
use crate::profile::Settings;

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<ThemeFile>()
        .init_asset_loader::<file::ThemeLoader>()
        .init_resource::<Theme>()
        .init_resource::<Themes>()
        .init_resource::<PackTheme>()
        .add_plugins(user::plugin)
        .add_systems(Update, leave_pack.in_set(Phase::Rules).run_if(state_changed::<Screen>))
        .add_systems(Update, choose.in_set(Phase::Stage).run_if(resource_exists::<GameAssets>));
}

/// The chosen theme laid over the default one.
#[derive(Resource, Default)]
pub struct Theme(ThemeFile);

impl Theme {
    pub fn colour(&self, ink: Ink) -> Color {
        // Only the error screen for a failed start is drawn without a theme.
        let bare = if ink == Ink::Text { Color::WHITE } else { Color::BLACK };
        self.0.colours.get(&ink).copied().unwrap_or(bare)
    }

    pub fn colours(&self) -> impl Iterator<Item = (Ink, Color)> {
        self.0.colours.iter().map(|(&ink, &colour)| (ink, colour))
    }

    pub fn picture(&self, art: Art) -> Option<&Picture> {
        self.0.art.get(&art)
    }

    pub fn sound(&self, sound: Sound) -> Option<&Handle<AudioSource>> {
        self.0.sounds.get(&sound)
    }

    pub fn seconds(&self, timing: Timing) -> f32 {
        f32::from(self.0.timings.get(&timing).map_or(1, |&milliseconds| milliseconds.max(1)))
            / 1000.0
    }
}

/// Every theme, by the name of its folder.
#[derive(Resource, Deref, DerefMut)]
pub struct Themes(BTreeMap<String, Handle<ThemeFile>>);

impl FromWorld for Themes {
    fn from_world(world: &mut World) -> Self {
        Self(built_in(world.resource()).collect())
    }
}

fn built_in(server: &AssetServer) -> impl Iterator<Item = (String, Handle<ThemeFile>)> {
    let folders = ASSETS.get_dir("themes").into_iter().flat_map(|themes| themes.dirs());
    folders.filter_map(|folder| {
        let name = folder.path().file_name()?.to_str()?.to_owned();
        Some((name, server.load(folder.path().join(file::FILE_NAME))))
    })
}

/// The theme that the pack in play or in the editor asks for. A player's own choice of theme overrules it.
#[derive(Resource, Default, PartialEq)]
pub struct PackTheme(pub Option<String>);

fn leave_pack(mut pack: ResMut<PackTheme>, screen: Res<State<Screen>>) {
    if !matches!(screen.get(), Screen::Play | Screen::Editor) {
        pack.0 = None;
    }
}

fn choose(
    mut theme: ResMut<Theme>,
    mut chosen: Local<Option<Option<AssetId<ThemeFile>>>>,
    mut changes: MessageReader<AssetEvent<ThemeFile>>,
    assets: Res<GameAssets>,
    files: Res<Assets<ThemeFile>>,
    themes: Res<Themes>,
    options: Res<Options>,
    pack: Res<PackTheme>,
) {
    let for_pack = pack.0.as_ref().filter(|_| options.theme == Settings::DEFAULT_THEME);
    let handle = themes.get(for_pack.unwrap_or(&options.theme));
    let wanted = handle.map(Handle::id).filter(|&id| files.contains(id));
    let edits = changes.read().filter(|change| wanted.is_some_and(|id| change.is_modified(id)));
    if edits.count() == 0 && *chosen == Some(wanted) {
        return;
    }
    *chosen = Some(wanted);
    let mut merged = files.get(&assets.default_theme).cloned().unwrap_or_default();
    if let Some(own) = wanted.and_then(|id| files.get(id)).cloned() {
        merged.colours.extend(own.colours);
        merged.art.extend(own.art);
        merged.sounds.extend(own.sounds);
        merged.timings.extend(own.timings);
    }
    theme.0 = merged;
}
