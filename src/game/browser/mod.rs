//! The level browser: collections on the left, a grid of their levels, and search.

mod card;
mod grid;
mod shelves;

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    Navigate, Phase, Screen, editor, import,
    input::Stroke,
    library::Library,
    menus::MenuEntry,
    play::Session,
    saves::Solved,
    theme::Ink,
    ui::{self, Edited, Focus},
};
use crate::profile::{Folders, ShelfPlace};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(MenuEntry {
        order: 10,
        title: "Play",
        about: "The campaign, and levels of your own",
        icon: "package",
        ink: Ink::Accent,
        open: |commands| commands.go(Screen::Levels),
    });
    app.init_resource::<Browser>()
        .init_resource::<Listed>()
        .add_plugins(grid::plugin)
        .add_systems(OnEnter(Screen::Levels), spawn)
        .add_systems(
            Update,
            (focus_search, list).in_set(Phase::Rules).run_if(in_state(Screen::Levels)),
        );
}

/// What the browser is asked to show.
#[derive(Resource, Default)]
pub struct Browser {
    /// A `Shelf::file`. While no such shelf is loaded, the first is shown.
    pub file: PathBuf,
    search: String,
}

/// What it shows.
#[derive(Resource, Default, PartialEq)]
struct Listed {
    /// Each level's shelf in the library, and its index there.
    levels: Vec<(usize, usize)>,
    /// None while searching.
    shelf: Option<usize>,
    /// The one of `levels` to start on.
    start: usize,
}

#[derive(Component)]
struct SearchField;

fn spawn(
    mut commands: Commands,
    mut browser: ResMut<Browser>,
    mut followed: Local<PathBuf>,
    session: Option<Res<Session>>,
) {
    browser.search.clear();
    // Next may have led into another pack since the browser was left.
    if let Some(place) =
        session.as_ref().and_then(|session| session.place()).filter(|place| place.file != *followed)
    {
        browser.file.clone_from(&place.file);
        followed.clone_from(&place.file);
    }
    let search = |edited: On<Edited>, mut browser: ResMut<Browser>| {
        browser.search = edited.text.trim().to_lowercase()
    };
    let field = (
        ui::field("", "Search, or drop a level file here"),
        SearchField,
        ui::tweak(|node| node.width = px(300)),
        ui::observe(search),
    );
    let header = children![
        ui::back_button(),
        ui::titles(ui::caption("Play"), ui::heading("Choose a level")),
        (
            ui::row(8.0),
            children![
                (
                    ui::button("Add levels"),
                    ui::shortcut(&["Ctrl+O"]),
                    ui::observe(import::choose_files)
                ),
                (ui::button("Open folder"), ui::observe(import::open_folder(Folders::levels))),
                (ui::button("Edit"), ui::shortcut(&["E"]), ui::runs(editor::edit_shelf)),
            ]
        ),
        field
    ];
    let screen = commands
        .spawn((ui::screen(Screen::Levels), ui::Menu))
        .with_child((ui::header(), header))
        .id();
    let content =
        commands.spawn((ui::content(), ChildOf(screen))).with_child(shelves::column()).id();
    grid::spawn(&mut commands, content);
}

fn focus_search(
    mut strokes: MessageReader<Stroke>,
    mut focus: ResMut<Focus>,
    field: Single<&Children, With<SearchField>>,
) {
    if strokes.read().any(|stroke| ["/", "Ctrl+F"].contains(&stroke.name.as_str())) {
        focus.0 = field.first().copied();
    }
}

fn list(
    mut listed: ResMut<Listed>,
    browser: Res<Browser>,
    library: Res<Library>,
    solved: Res<Solved>,
    session: Option<Res<Session>>,
) {
    if !browser.is_changed() && !library.is_changed() {
        return;
    }
    let packs = library
        .shelves
        .iter()
        .enumerate()
        .filter_map(|(at, shelf)| Some((at, shelf.content.as_ref().ok()?)));
    if !browser.search.is_empty() {
        let found = packs.flat_map(|(at, pack)| {
            let matches = |(index, entry): &(usize, &crate::sokoban::Entry)| {
                let (title, author) = entry.as_ref().map_or_else(
                    |bad| (&bad.title, &bad.author),
                    |level| (&level.title, &level.author),
                );
                browser.search.parse() == Ok(index + 1)
                    || [title, author]
                        .iter()
                        .any(|text| text.to_lowercase().contains(&browser.search))
            };
            pack.collection
                .entries
                .iter()
                .enumerate()
                .filter(matches)
                .map(move |(index, _)| (at, index))
        });
        *listed = Listed { levels: found.collect(), shelf: None, start: 0 };
        return;
    }
    let shelf = library.shelves.iter().position(|shelf| shelf.file == browser.file).unwrap_or(0);
    let ids = packs.into_iter().find(|&(at, _)| at == shelf).map_or(&[][..], |(_, pack)| &pack.ids);
    let place = session.as_ref().and_then(|session| session.place());
    let is_here = |place: &&ShelfPlace| {
        library.shelves.get(shelf).is_some_and(|shelf| shelf.file == place.file)
    };
    let last_played =
        place.filter(is_here).map_or(0, |place| place.index.min(ids.len().saturating_sub(1)));
    let is_unsolved = |&index: &usize| ids[index].is_some_and(|id| solved.get(id).is_none());
    let start = (last_played..ids.len()).find(is_unsolved).unwrap_or(last_played);
    *listed = Listed {
        levels: (0..ids.len()).map(|index| (shelf, index)).collect(),
        shelf: Some(shelf),
        start,
    };
}
