//! The list of collections, with how much of each is solved.

use bevy::prelude::*;

use super::{Browser, Listed};
use crate::game::{
    library::{Library, Pack, Shelf},
    saves::Solved,
    theme::Ink,
    ui::{self, Activate, Face, live},
};

const CARD: f32 = 64.0;
const HEADING: f32 = 30.0;

pub(super) fn column() -> impl Bundle {
    let rows = |library: Res<Library>| {
        let height = |at| CARD + 10.0 + heading(&library, at).map_or(0.0, |_| HEADING);
        (library.version, (0..library.shelves.len()).map(height).collect())
    };
    let node = Node { width: px(250), flex_shrink: 0.0, margin: px(8).right(), ..ui::column(10.0) };
    (node, children![(ui::long_list(rows, show), ui::grow()), warning()])
}

/// What the reader had to guess or leave out in the file that is shown, such as its encoding.
fn warning() -> impl Bundle {
    fn first(library: Res<Library>, listed: Res<Listed>) -> Option<String> {
        let pack = library.shelves.get(listed.shelf?)?.content.as_ref().ok()?;
        Some(ui::shorten(&format!("Note, {}", pack.collection.warnings.first()?), 140))
    }
    (
        ui::text("", Face::Regular, 12.0, Ink::Warning),
        live::text(first.map(Option::unwrap_or_default)),
        live::shown(first.map(|warning: Option<String>| warning.is_some())),
    )
}

/// The name of the group that a shelf is the first of.
fn heading(library: &Library, at: usize) -> Option<&str> {
    let (shelf, before) = (&library.shelves[at], library.shelves[..at].last());
    let is_first = before.is_none_or(|before| before.is_shipped() || before.group != shelf.group);
    let name = if shelf.group.is_empty() { "My levels" } else { &shelf.group };
    (is_first && !shelf.is_shipped()).then_some(name)
}

fn show(
    In((row, at)): In<(Entity, usize)>,
    mut commands: Commands,
    library: Res<Library>,
    solved: Res<Solved>,
) {
    let mut row = commands.entity(row);
    if let Some(name) = heading(&library, at) {
        let node = Node { height: px(HEADING), padding: px(6).top(), ..default() };
        row.with_child((ui::caption(ui::shorten(name, 26)), node));
    }
    row.with_child(card(at, &library.shelves[at], &solved));
}

fn card(at: usize, shelf: &Shelf<Pack>, solved: &Solved) -> impl Bundle + use<> {
    let ids = shelf.content.as_ref().map_or(&[][..], |pack| &pack.ids);
    let done = ids.iter().flatten().filter(|&&id| solved.get(id).is_some()).count();
    let share = done as f32 / ids.len().max(1) as f32;
    let count = match shelf.first_fault() {
        _ if ids.is_empty() => ui::text("Broken", Face::Regular, 13.0, Ink::Dead),
        fault => ui::text(
            format!("{done}/{}", ids.len()),
            Face::Regular,
            13.0,
            if fault.is_some() { Ink::Dead } else { Ink::Quiet },
        ),
    };
    let title =
        (ui::text(ui::shorten(&shelf.title(), 20), Face::Strong, 15.0, Ink::Text), ui::one_line());
    let file = shelf.file.clone();
    let choose =
        move |_: On<Activate>, mut browser: ResMut<Browser>| browser.file.clone_from(&file);
    let node = Node {
        height: px(CARD),
        flex_shrink: 0.0,
        padding: px(15).horizontal(),
        justify_content: JustifyContent::Center,
        ..ui::column(9.0)
    };
    (
        ui::card_button(node),
        (ui::observe(choose), live::selected(move |listed: Res<Listed>| listed.shelf == Some(at))),
        children![
            (
                ui::row(6.0),
                children![
                    (
                        Node { overflow: Overflow::clip_x(), ..default() },
                        ui::grow(),
                        children![title]
                    ),
                    count
                ]
            ),
            ui::meter(Ink::Home, ui::tweak(move |node| node.width = percent(share * 100.0))),
        ],
    )
}
