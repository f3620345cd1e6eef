//! Every level and maze file the game knows, kept up to date as the files change.

mod asset;

use std::{
    collections::{BTreeMap, BTreeSet},
    marker::PhantomData,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use asset::Pack;
use asset::{FileLoader, LevelFile, MazeFile};
use bevy::{
    asset::{AssetPath, UntypedAssetLoadFailedEvent},
    prelude::*,
};
use itertools::Itertools;

use super::{
    Launch, Phase,
    assets::{LEVELS, on_disk},
    motion::Motion,
    saves::Home,
    ui::{Outdated, Toast},
    watch::{Changes, Watch},
};
use crate::{files::Fault, maze::Maze, sokoban::formats::EXTENSIONS};

/// Beginning a thousand loads at once would hold a frame.
const LOADS_A_FRAME: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<LevelFile>()
        .init_asset::<MazeFile>()
        .register_asset_loader(FileLoader::<LevelFile>(PhantomData))
        .register_asset_loader(FileLoader::<MazeFile>(PhantomData))
        .init_resource::<Library>()
        .init_resource::<Sources>()
        .add_systems(Update, (follow_files, collect).chain().before(Phase::Devices));
}

/// It changes whenever a file does.
#[derive(Resource, Default)]
pub struct Library {
    /// The campaign first, then by group, order and name.
    pub shelves: Vec<Shelf<Pack>>,
    pub mazes: Vec<Shelf<Maze>>,
    /// Rises with every change.
    pub version: u64,
}

/// One file.
#[derive(Debug)]
pub struct Shelf<T> {
    /// Relative to `levels/` for a shipped file, absolute for any other.
    pub file: PathBuf,
    /// The subfolders of the user's levels folder that it is in.
    pub group: String,
    pub content: Result<Arc<T>, Fault>,
}

impl<T> Shelf<T> {
    pub fn is_shipped(&self) -> bool {
        self.file.is_relative()
    }

    pub fn file_name(&self) -> String {
        self.file.file_name().unwrap_or_default().to_string_lossy().into()
    }
}

impl Shelf<Pack> {
    /// The collection's title, or else the file's name.
    pub fn title(&self) -> String {
        match &self.content {
            Ok(pack) if !pack.collection.title.is_empty() => pack.collection.title.clone(),
            _ => self.file.file_stem().unwrap_or_default().to_string_lossy().into(),
        }
    }

    /// The first thing wrong with the file or one of its levels.
    pub fn first_fault(&self) -> Option<&Fault> {
        match &self.content {
            Ok(pack) => {
                pack.collection.entries.iter().find_map(|entry| Some(&entry.as_ref().err()?.fault))
            }
            Err(fault) => Some(fault),
        }
    }
}

impl Library {
    pub fn shelf(&self, file: &Path) -> Option<&Shelf<Pack>> {
        self.shelves.iter().find(|shelf| shelf.file == file)
    }

    /// The first fault of each of these files, after its name.
    fn faults(&self, files: &BTreeSet<PathBuf>) -> impl Iterator<Item = String> {
        let levels = self.shelves.iter().filter(|shelf| files.contains(&shelf.file));
        let levels = levels.filter_map(|shelf| Some((shelf.file_name(), shelf.first_fault()?)));
        let mazes = self.mazes.iter().filter(|shelf| files.contains(&shelf.file));
        let mazes =
            mazes.filter_map(|shelf| Some((shelf.file_name(), shelf.content.as_ref().err()?)));
        levels.chain(mazes).map(|(file, fault)| format!("{file}: {fault}"))
    }
}

/// Where the files are, and their assets.
#[derive(Resource)]
pub struct Sources {
    watch: Watch,
    /// `levels/` of a checkout, which then stands in for the embedded copy.
    checkout: Option<PathBuf>,
    user: PathBuf,
    /// Files from elsewhere, and whether each is a maze.
    opened: BTreeMap<PathBuf, bool>,
    /// Files that have come or changed since the start. The faults of the others are old news,
    /// which only their lists show.
    touched: BTreeSet<PathBuf>,
    /// Paths whose loading has yet to begin.
    waiting: BTreeSet<PathBuf>,
    assets: BTreeMap<PathBuf, UntypedHandle>,
}

impl FromWorld for Sources {
    fn from_world(world: &mut World) -> Self {
        let checkout = world.resource::<Launch>().checkout_levels.clone();
        let user = world.resource::<Home>().levels();
        let mut watch = Watch::from_world(world);
        watch.set_roots(checkout.iter().chain([&user]).cloned().collect());
        let mut sources = Self {
            watch,
            checkout,
            user,
            opened: default(),
            touched: default(),
            waiting: default(),
            assets: default(),
        };
        if sources.checkout.is_none() {
            for file in LEVELS.files().chain(LEVELS.dirs().flat_map(|folder| folder.files())) {
                let embedded = AssetPath::from_path_buf(Path::new("levels").join(file.path()));
                sources.load(world.resource(), file.path().into(), embedded);
            }
        }
        sources
    }
}

impl Sources {
    /// Adds a file from outside the levels folders. Returns its [`Shelf::file`].
    pub fn open(&mut self, path: &Path, is_maze: bool) -> PathBuf {
        let path = std::path::absolute(path).unwrap_or(path.into());
        if self.opened.insert(self.file_of(&path), is_maze).is_none() {
            self.watch.add_root(path.clone());
        }
        self.file_of(&path)
    }

    fn file_of(&self, path: &Path) -> PathBuf {
        self.checkout
            .as_ref()
            .and_then(|levels| path.strip_prefix(levels).ok())
            .unwrap_or(path)
            .into()
    }

    fn load(&mut self, server: &AssetServer, file: PathBuf, path: AssetPath<'static>) {
        let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let in_mazes = file.strip_prefix(&self.user).unwrap_or(&file).starts_with("mazes");
        let is_known = EXTENSIONS.contains(&ending.as_str()) || ending == "map";
        let handle = match self
            .opened
            .get(&file)
            .copied()
            .or(is_known.then_some(in_mazes || ending == "map"))
        {
            Some(true) => server.load::<MazeFile>(path).untyped(),
            Some(false) => server.load::<LevelFile>(path).untyped(),
            None => return,
        };
        self.assets.insert(file, handle);
    }
}

fn follow_files(
    mut sources: ResMut<Sources>,
    mut motion: ResMut<Motion>,
    server: Res<AssetServer>,
) {
    let changes = sources.bypass_change_detection().watch.poll();
    if let Some(Changes { changed, removed, is_first }) = changes {
        motion.wake();
        for path in removed {
            let file = sources.file_of(&path);
            sources.assets.remove(&file);
            sources.touched.remove(&file);
            sources.waiting.remove(&path);
        }
        for path in changed {
            if !is_first {
                let file = sources.file_of(&path);
                sources.touched.insert(file);
            }
            sources.waiting.insert(path);
        }
    }
    for _ in 0..sources.waiting.len().min(LOADS_A_FRAME) {
        let Some(path) = sources.waiting.pop_first() else { return };
        let file = sources.file_of(&path);
        motion.wake();
        match sources.assets.contains_key(&file) {
            true => server.reload(on_disk(&path)),
            false => sources.load(&server, file, on_disk(&path)),
        }
    }
}

fn collect(
    mut commands: Commands,
    mut library: ResMut<Library>,
    mut level_events: MessageReader<AssetEvent<LevelFile>>,
    mut maze_events: MessageReader<AssetEvent<MazeFile>>,
    mut failures: MessageReader<UntypedAssetLoadFailedEvent>,
    sources: Res<Sources>,
    levels: Res<Assets<LevelFile>>,
    mazes: Res<Assets<MazeFile>>,
    server: Res<AssetServer>,
) {
    let events = level_events.read().count() + maze_events.read().count() + failures.read().count();
    if events == 0 && !sources.is_changed() {
        return;
    }
    let shelves = shelve(&sources, &server, |id| Some(levels.get(id)?.0.clone()));
    let order =
        |shelf: &Shelf<Pack>| shelf.content.as_ref().ok().and_then(|pack| pack.collection.order);
    let shelves = shelves.sorted_by_key(|shelf| {
        (!shelf.is_shipped(), shelf.group.clone(), order(shelf).unwrap_or(i32::MAX))
    });
    let mazes = shelve(&sources, &server, |id| Some(mazes.get(id)?.0.clone()))
        .sorted_by_key(|shelf| !shelf.is_shipped());
    let new = Library {
        shelves: shelves.collect(),
        mazes: mazes.collect(),
        version: library.version + 1,
    };

    let [before, now] =
        [&*library, &new].map(|it| BTreeSet::from_iter(it.faults(&sources.touched)));
    before.difference(&now).for_each(|mended| commands.trigger(Outdated(mended.clone())));
    if let Some(toast) = Toast::first_of(now.difference(&before)) {
        commands.trigger(toast);
    }
    *library = new;
}

/// The files of one kind that have finished loading.
fn shelve<A: Asset, T>(
    sources: &Sources,
    server: &AssetServer,
    content_of: impl Fn(AssetId<A>) -> Option<Result<Arc<T>, Fault>>,
) -> impl Iterator<Item = Shelf<T>> {
    sources.assets.iter().filter_map(move |(file, handle)| {
        let id = handle.id().try_typed::<A>().ok()?;
        let content = match server.load_state(id) {
            bevy::asset::LoadState::Failed(error) => Err(Fault::new(error)),
            _ => content_of(id)?,
        };
        let folder = file.strip_prefix(&sources.user).ok().and_then(Path::parent);
        let group = folder.into_iter().flatten().map(|name| name.to_string_lossy()).join(" / ");
        Some(Shelf { file: file.clone(), group, content })
    })
}
