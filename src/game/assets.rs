//! Where assets come from, and the wait for those that the game cannot start without.

use bevy::{
    asset::{
        AssetPath, AsyncReadExt, UntypedAssetLoadFailedEvent,
        io::{
            AssetSourceBuilder, AssetSourceId, Reader,
            file::FileAssetReader,
            memory::{Dir, MemoryAssetReader},
        },
    },
    prelude::*,
};
use bevy_asset_loader::prelude::*;
use include_dir::include_dir;

use super::{Screen, theme::ThemeFile, ui};
use crate::files::{self, Fault};

pub static ASSETS: include_dir::Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
pub static LEVELS: include_dir::Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

const DISK: &str = "disk";

#[derive(AssetCollection, Resource)]
pub struct GameAssets {
    #[asset(path = "themes/night/theme.ron")]
    pub default_theme: Handle<ThemeFile>,
    /// Text finds these by family name once they are loaded.
    #[asset(
        paths(
            "fonts/Inter-Regular.otf",
            "fonts/Inter-SemiBold.otf",
            "fonts/Inter-Bold.otf",
            "fonts/JetBrainsMono-Regular.ttf"
        ),
        collection(typed)
    )]
    _fonts: Vec<Handle<Font>>,
    #[asset(path = "shaders/board.wgsl")]
    _board_shader: Handle<Shader>,
}

/// Everything embedded in the binary: `assets/` at the root, and `levels/` under that name.
#[derive(Resource, Clone)]
pub struct Embedded(pub Dir);

/// Must run before Bevy's asset plugin is added.
pub(super) fn register_sources(app: &mut App) {
    let root = Dir::default();
    embed(&root, "", &ASSETS);
    embed(&root, "levels", &LEVELS);
    app.insert_resource(Embedded(root.clone()));
    let embedded =
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    app.register_asset_source(AssetSourceId::Default, embedded);
    app.register_asset_source(DISK, AssetSourceBuilder::new(|| Box::new(FileAssetReader::new(""))));
}

fn embed(root: &Dir, prefix: &str, folder: &'static include_dir::Dir) {
    for file in folder.files() {
        root.insert_asset(&std::path::Path::new(prefix).join(file.path()), file.contents());
    }
    folder.dirs().for_each(|inner| embed(root, prefix, inner));
}

/// The asset path of a file on disk, given as an absolute path.
pub fn on_disk(path: &std::path::Path) -> AssetPath<'static> {
    AssetPath::from_path_buf(path.into()).with_source(DISK)
}

/// An asset's bytes, unless they are past the size limit.
pub async fn read_limited(reader: &mut dyn Reader) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    reader.take(files::MAX_FILE_BYTES + 1).read_to_end(&mut bytes).await?;
    files::check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub(super) fn plugin(app: &mut App) {
    app.add_loading_state(
        LoadingState::new(Screen::Loading)
            .continue_to_state(Screen::Starting)
            .on_failure_continue_to_state(Screen::LoadFailed)
            .load_collection::<GameAssets>(),
    )
    .init_resource::<LoadFailures>()
    .add_systems(PreUpdate, note_failures.run_if(not(resource_exists::<GameAssets>)))
    .add_systems(OnEnter(Screen::LoadFailed), (note_failures, show_failures).chain());
}

#[derive(Resource, Default)]
struct LoadFailures(std::collections::BTreeSet<String>);

fn note_failures(
    mut failed: MessageReader<UntypedAssetLoadFailedEvent>,
    mut failures: ResMut<LoadFailures>,
) {
    failures.0.extend(failed.read().map(|failure| failure.error.to_string()));
}

fn show_failures(mut commands: Commands, failures: Res<LoadFailures>) {
    let causes = failures.0.iter().cloned().collect::<Vec<_>>().join("\n");
    commands.spawn((
        ui::screen(Screen::LoadFailed),
        children![
            ui::heading("Pushpop could not load its own files"),
            ui::body(causes),
            (ui::button("Quit"), ui::AutoFocus, ui::observe(ui::quit)),
        ],
    ));
}
