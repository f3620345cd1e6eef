//! The list of collections, with how much of each is solved.

use bevy::prelude::*;

use super::{Browser, Listed};
use crate::game::{
    library::{Library, Pack, Shelf},
    saves::Solved,
    theme::Ink,
    ui::{self, Activate, Face, live},
};

pub(super) fn column() -> impl Bundle {
    let version = |library: Res<Library>| library.version;
    let node = Node { width: px(250), flex_shrink: 0.0, margin: px(8).right(), ..ui::column(10.0) };
    (node, children![(ui::scrolling(10.0), ui::grow(), live::children(version, show)), warning()])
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

fn show(In(list): In<Entity>, mut commands: Commands, library: Res<Library>, solved: Res<Solved>) {
    let mut list = commands.entity(list);
    let mut group = None;
    for (at, shelf) in library.shelves.iter().enumerate() {
        if !shelf.is_shipped() && group.replace(&shelf.group) != Some(&shelf.group) {
            let name = if shelf.group.is_empty() { "My levels" } else { &shelf.group };
            list.with_child((
                ui::caption(ui::shorten(name, 26)),
                ui::tweak(|node| node.margin = px(6).top()),
            ));
        }
        list.with_child(card(at, shelf, &solved));
    }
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
        height: px(64),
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
