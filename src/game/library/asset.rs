//! Level and maze files as assets. A file's faults are data inside the asset, not a failed load,
//! so that one bad file hides nothing else.

use std::{convert::Infallible, marker::PhantomData, sync::Arc};

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};

use crate::{
    files::Fault,
    game::assets::read_limited,
    maze::{self, Maze},
    profile::LevelId,
    sokoban::{Collection, formats},
};

/// A collection, with the name that each of its valid levels has in the player's progress.
#[derive(Debug)]
pub struct Pack {
    pub collection: Collection,
    pub ids: Vec<Option<LevelId>>,
}

impl Pack {
    pub fn new(collection: Collection) -> Self {
        let entries = collection.entries.iter();
        let ids = entries
            .map(|entry| entry.as_ref().ok().map(|level| LevelId::of(&level.board)))
            .collect();
        Self { collection, ids }
    }
}

#[derive(Asset, TypePath)]
pub struct LevelFile(pub Result<Arc<Pack>, Fault>);

#[derive(Asset, TypePath)]
pub struct MazeFile(pub Result<Arc<Maze>, Fault>);

pub trait FromFile: Asset {
    fn from_file(bytes: Result<Vec<u8>, Fault>) -> Self;
}

impl FromFile for LevelFile {
    fn from_file(bytes: Result<Vec<u8>, Fault>) -> Self {
        Self(bytes.and_then(|bytes| formats::read(&bytes)).map(Pack::new).map(Arc::new))
    }
}

impl FromFile for MazeFile {
    fn from_file(bytes: Result<Vec<u8>, Fault>) -> Self {
        Self(bytes.and_then(|bytes| maze::formats::read(&bytes)).map(Arc::new))
    }
}

#[derive(TypePath)]
pub struct FileLoader<A>(pub PhantomData<A>);

impl<A: FromFile> AssetLoader for FileLoader<A> {
    type Asset = A;
    type Settings = ();
    type Error = Infallible;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<A, Infallible> {
        Ok(A::from_file(read_limited(reader).await))
    }
}
