//! The table of a collection's levels: choose one to study, or see what the solver made of each.

use std::{path::PathBuf, sync::Arc};

use bevy::{prelude::*, ui_widgets::SliderStep};

use super::{
    Lab, Study,
    collection::{self, Results},
    screen::{cell, count, digits, duration},
};
use crate::{
    game::{
        board::{self, Tiles},
        library::{Library, Pack, Shelf},
        play::{Session, numbered},
        theme::Ink,
        ui::{self, Activate, AutoFocus, Face, Focus, Tint, ValueChange, live, observe, shortcut},
    },
    sokoban::study::{Ending, Finding},
};

/// Only this many rows exist, whatever the size of the collection.
const ROWS: usize = 9;

/// Each column's name, width and contents.
const COLUMNS: [(&str, f32, fn(&Finding) -> Option<String>); 4] = [
    ("Pushes", 58.0, |finding| Some(ui::grouped(finding.ending.as_ref()?.moves()?.pushes()))),
    ("Moves", 54.0, |finding| Some(ui::grouped(finding.ending.as_ref()?.moves()?.len()))),
    ("Time", 62.0, |finding| finding.ending.as_ref().map(|_| duration(finding.elapsed))),
    ("Positions", 84.0, |finding| finding.ending.as_ref().map(|_| count(finding.positions))),
];

#[derive(Resource, Default)]
pub struct Page {
    /// A `Shelf::file`.
    pub file: PathBuf,
    /// The level in the top row.
    first: usize,
    pub time_choice: usize,
    pub results: Option<Results>,
}

impl Page {
    pub fn pack<'a>(&self, library: &'a Library) -> Option<&'a Arc<Pack>> {
        library.shelf(&self.file)?.content.as_ref().ok()
    }

    /// Those of the collection on show, as its file now stands.
    pub fn results(&self, library: &Library) -> Option<&Results> {
        self.results.as_ref().filter(|results| {
            self.pack(library).is_some_and(|pack| Arc::ptr_eq(pack, &results.pack))
        })
    }

    fn levels(&self, library: &Library) -> usize {
        self.pack(library).map_or(0, |pack| pack.ids.len())
    }

    fn last_first(&self, library: &Library) -> usize {
        self.levels(library).saturating_sub(ROWS)
    }

    fn scroll(&mut self, rows: isize, library: &Library) {
        self.first = self.first.saturating_add_signed(rows).min(self.last_first(library));
    }
}

#[derive(Component)]
struct Row(usize);

pub fn browse(
    mut commands: Commands,
    mut page: ResMut<Page>,
    lab: Res<Lab>,
    library: Res<Library>,
) {
    let place = lab.session.place();
    let fallback = || library.shelves.first().map(|shelf| shelf.file.clone());
    page.file = place.map(|place| place.file.clone()).or_else(fallback).unwrap_or_default();
    let index = place.map_or(0, |place| place.index);
    page.first = index.saturating_sub(ROWS / 2).min(page.last_first(&library));

    let wheel = |wheel: On<Pointer<Scroll>>, mut page: ResMut<Page>, library: Res<Library>| {
        page.scroll(-2 * wheel.y.clamp(-1.0, 1.0).round() as isize, &library);
    };
    let rows =
        commands.spawn((Node { height: px(ROWS * 33), ..ui::column(3.0) }, observe(wheel))).id();
    for slot in 0..ROWS {
        commands
            .spawn((row(slot), ChildOf(rows)))
            .insert_if(AutoFocus, || page.first + slot == index);
    }
    let table = commands
        .spawn((ui::column(8.0), ui::grow(), children![collection::toolbar(), heading()]))
        .add_child(rows)
        .with_child(pager())
        .id();
    let shelves = |library: Res<Library>| (library.version, vec![34.0; readable(&library).count()]);
    let list = (ui::long_list(shelves, shelf_row), ui::grow());
    let preview = (
        Node { height: px(150), flex_shrink: 0.0, ..default() },
        live::children_of(in_focus, preview),
    );
    let left = (Node { width: px(220), ..ui::column(8.0) }, children![list, preview]);
    let contents = Node { column_gap: px(ui::GAP), ..default() };
    let contents = (contents, Children::spawn((Spawn(left), WithOneRelated(table))));
    commands.spawn(ui::dialog("Choose a level to solve", 940.0, contents));
}

fn readable(library: &Library) -> impl Iterator<Item = &Shelf<Pack>> {
    library.shelves.iter().filter(|shelf| shelf.content.is_ok())
}

fn shelf_row(In((row, at)): In<(Entity, usize)>, mut commands: Commands, library: Res<Library>) {
    if let Some(shelf) = readable(&library).nth(at) {
        let (file, shown) = (shelf.file.clone(), shelf.file.clone());
        let choose = move |_: On<Activate>, mut page: ResMut<Page>| {
            (page.file, page.first) = (file.clone(), 0);
        };
        let title = (ui::body(ui::shorten(&shelf.title(), 24)), ui::one_line());
        let is_shown = live::selected(move |page: Res<Page>| page.file == shown);
        commands.spawn((line(), is_shown, observe(choose), children![title], ChildOf(row)));
    }
}

fn line() -> impl Bundle {
    let node =
        Node { height: px(30), flex_shrink: 0.0, padding: px(10).horizontal(), ..ui::row(8.0) };
    (ui::card_button(node), ui::tweak(|node| node.border_radius = BorderRadius::all(px(8))))
}

fn in_focus(page: Res<Page>, focus: Res<Focus>, rows: Query<&Row>) -> (PathBuf, usize) {
    let slot = focus.0.and_then(|row| rows.get(row).ok()).map_or(0, |row| row.0);
    (page.file.clone(), page.first + slot)
}

fn preview(
    In((frame, (_, index))): In<(Entity, (PathBuf, usize))>,
    mut commands: Commands,
    page: Res<Page>,
    library: Res<Library>,
) {
    if let Some(Ok(level)) = page.pack(&library).and_then(|pack| pack.collection.entries.get(index))
    {
        commands.spawn((board::view(), Tiles::of(&level.board), ChildOf(frame)));
    }
}

fn heading() -> impl Bundle {
    let first = (
        Spawn((cell(0.0, false, ui::caption("Level")), ui::grow())),
        Spawn(cell(96.0, false, ui::caption("Result"))),
    );
    let columns = COLUMNS.into_iter().map(|(name, width, _)| cell(width, true, ui::caption(name)));
    (
        Node { padding: px(11).horizontal(), ..ui::row(8.0) },
        Children::spawn((first, SpawnIter(columns))),
    )
}

fn row(slot: usize) -> impl Bundle {
    fn finding<'a>(page: &'a Page, library: &Library, slot: usize) -> Option<&'a Finding> {
        page.results(library)?.findings.get(page.first + slot)
    }
    let name = move |page: Res<Page>, library: Res<Library>| {
        let index = page.first + slot;
        let entry = page.pack(&library).and_then(|pack| pack.collection.entries.get(index));
        let title =
            entry.map(|entry| entry.as_ref().map_or_else(|bad| &bad.title, |level| &level.title));
        ui::shorten(&numbered(title.map_or("", String::as_str), index), 30)
    };
    let result = move |page: Res<Page>, library: Res<Library>| {
        let is_next = |it: &Results| it.is_running() && it.findings.len() == page.first + slot;
        let waiting = if page.results(&library).is_some_and(is_next) { "Searching…" } else { "" };
        finding(&page, &library, slot).map_or(waiting, Finding::name).to_owned()
    };
    let colour = move |page: Res<Page>, library: Res<Library>| {
        let ink = match finding(&page, &library, slot).map(|finding| &finding.ending) {
            None => Ink::Quiet,
            Some(Some(Ending::Solved(_))) => Ink::Home,
            Some(None | Some(Ending::Unsolvable)) => Ink::Dead,
            Some(_) => Ink::Warning,
        };
        Tint(ink.into())
    };
    let columns = COLUMNS.into_iter().map(move |(_, width, read)| {
        let words = move |page: Res<Page>, library: Res<Library>| {
            finding(&page, &library, slot).and_then(read).unwrap_or_default()
        };
        cell(width, true, (digits(), live::text(words)))
    });
    let open = move |_: On<Activate>,
                     mut commands: Commands,
                     page: Res<Page>,
                     library: Res<Library>| {
        let shelf = library.shelf(&page.file);
        if let Some(session) = shelf.and_then(|shelf| Session::of_shelf(shelf, page.first + slot)) {
            commands.trigger(Study(session));
        }
    };
    let exists =
        move |page: Res<Page>, library: Res<Library>| page.first + slot < page.levels(&library);
    let is_valid = move |page: Res<Page>, library: Res<Library>| {
        page.pack(&library).and_then(|pack| *pack.ids.get(page.first + slot)?).is_some()
    };
    let name = (cell(0.0, false, (ui::body(""), live::text(name))), ui::grow());
    let result = (
        ui::text("", Face::Regular, 13.0, Ink::Quiet),
        live::text(result),
        live::component(colour),
    );
    (
        (Row(slot), line(), live::shown(exists), live::enabled(is_valid), observe(open)),
        Children::spawn((Spawn(name), Spawn(cell(96.0, false, result)), SpawnIter(columns))),
    )
}

fn pager() -> impl Bundle {
    let turn = |icon, keys: &[&str], pages: isize| {
        let turn = move |_: On<Activate>, mut page: ResMut<Page>, library: Res<Library>| {
            page.scroll(pages * ROWS as isize, &library);
        };
        (ui::icon_button(icon), shortcut(keys), observe(turn))
    };
    let span = |page: &Page, library: &Library| page.last_first(library).max(1) as f32;
    let share =
        move |page: Res<Page>, library: Res<Library>| page.first as f32 / span(&page, &library);
    let step =
        move |page: Res<Page>, library: Res<Library>| SliderStep(span(&page, &library).recip());
    let drag = |change: On<ValueChange<f32>>, mut page: ResMut<Page>, library: Res<Library>| {
        page.first = (change.value * page.last_first(&library) as f32).round() as usize;
    };
    let place = |page: Res<Page>, library: Res<Library>| {
        let levels = page.levels(&library);
        format!("{}–{} of {levels}", (page.first + 1).min(levels), (page.first + ROWS).min(levels))
    };
    (
        ui::row(8.0),
        children![
            turn("chevron-left", &["PageUp", "Pad LB"], -1),
            (ui::slider(share, ()), live::component(step), observe(drag), ui::grow()),
            turn("chevron-right", &["PageDown", "Pad RB"], 1),
            cell(130.0, true, (ui::quiet(""), live::text(place))),
        ],
    )
}
