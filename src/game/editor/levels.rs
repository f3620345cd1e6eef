//! The dialog that manages the levels of the pack, and copying one.

use bevy::prelude::*;

use super::{Workbench, canvas::tiles_of, changes, details};
use crate::{
    game::{
        board, clipboard,
        play::numbered,
        ui::{self, Activate, Toast, live, observe, shortcut},
    },
    sokoban::{
        Collection, Draft,
        editor::Document,
        formats::{self, Format},
    },
};

const COLUMNS: usize = 5;
const PAGE: usize = 2 * COLUMNS;

pub fn title_of(draft: &Draft) -> &str {
    if draft.title.trim().is_empty() { "Untitled level" } else { &draft.title }
}

fn page_of(document: &Document) -> usize {
    document.current() / PAGE
}

pub fn open(_: On<Activate>, mut commands: Commands, bench: Res<Workbench>) {
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::flex(COLUMNS as u16, 1.0),
        grid_template_rows: RepeatedGridTrack::px(2, 140.0),
        ..ui::row(10.0)
    };
    let grid = Node { align_items: AlignItems::Stretch, ..grid };
    let shown = |bench: Res<Workbench>| {
        let on_page =
            bench.document.levels().iter().skip(page_of(&bench.document) * PAGE).take(PAGE);
        let levels = on_page.map(|draft| (draft.title.clone(), draft.squares.clone()));
        (page_of(&bench.document), levels.collect::<Vec<_>>())
    };
    let contents = children![
        details::pack_fields(bench.document.details()),
        (grid, live::children(shown, fill_page)),
        actions(),
    ];
    commands.spawn(ui::dialog("Levels in this pack", 900.0, (ui::column(ui::GAP), contents)));
}

fn fill_page(In(grid): In<Entity>, mut commands: Commands, bench: Res<Workbench>) {
    let document = &bench.document;
    for (index, draft) in
        document.levels().iter().enumerate().skip(page_of(document) * PAGE).take(PAGE)
    {
        // A press chooses a level, and one more goes to it.
        let choose = move |press: On<Activate>,
                           mut bench: ResMut<Workbench>,
                           commands: Commands,
                           parents: Query<&ChildOf>| {
            match bench.document.current() == index {
                true => ui::close_modal(press, commands, parents),
                false => bench.change(|document| document.choose(index)),
            }
        };
        let node = Node { padding: px(8).all(), overflow: Overflow::clip(), ..ui::column(4.0) };
        let name = ui::body(ui::shorten(&numbered(&draft.title, index), 18));
        let mut card = commands.spawn((
            ChildOf(grid),
            ui::card_button(node),
            live::selected(move |bench: Res<Workbench>| bench.document.current() == index),
            observe(choose),
            children![(board::view(), tiles_of(draft), Pickable::IGNORE), (name, ui::one_line())],
        ));
        card.insert_if(ui::AutoFocus, || index == document.current());
    }
}

fn actions() -> impl Bundle {
    let add = changes(|document| {
        let author = document.details().author.clone();
        document.insert(vec![Draft { author, ..Draft::starter() }]);
    });
    let duplicate = changes(|document| _ = document.insert(vec![Draft::clone(document.draft())]));
    let has_others = live::enabled(|bench: Res<Workbench>| bench.document.levels().len() > 1);
    let page = |bench: Res<Workbench>| {
        format!(
            "{} / {}",
            page_of(&bench.document) + 1,
            bench.document.levels().len().div_ceil(PAGE)
        )
    };
    let page_back = changes(|document| document.choose(document.current().saturating_sub(PAGE)));
    let page_on = changes(|document| document.choose(document.current() + PAGE));
    let pages = (
        ui::row(8.0),
        live::shown(|bench: Res<Workbench>| bench.document.levels().len() > PAGE),
        children![
            (ui::icon_button("chevron-left"), shortcut(&["PageUp"]), page_back),
            (ui::quiet(""), TextLayout::no_wrap(), live::text(page)),
            (ui::icon_button("chevron-right"), shortcut(&["PageDown"]), page_on),
        ],
    );
    let can_undo = live::enabled(|bench: Res<Workbench>| bench.document.can_undo());
    (
        ui::row(8.0),
        children![
            (ui::button("New"), shortcut(&["N"]), ui::Selected, add),
            (ui::button("Duplicate"), shortcut(&["C"]), duplicate),
            (ui::button("Earlier"), shortcut(&["["]), changes(|document| document.move_level(-1))),
            (ui::button("Later"), shortcut(&["]"]), changes(|document| document.move_level(1))),
            (
                ui::button("Delete"),
                shortcut(&["Delete"]),
                has_others,
                changes(Document::remove_level)
            ),
            (ui::button("Undo"), shortcut(&["Z", "Ctrl+Z"]), can_undo, changes(Document::undo)),
            ui::spacer(),
            pages,
        ],
    )
}

pub fn copy(
    _: On<Activate>,
    mut commands: Commands,
    mut clipboard: ResMut<Clipboard>,
    bench: Res<Workbench>,
) {
    commands.trigger(match bench.draft().board() {
        Ok(board) => {
            let level = bench.draft().clone().into_level(board);
            let text = formats::write(&Collection::of([level]), Format::Sok);
            clipboard::put(&mut clipboard, text, "the level")
        }
        Err(error) => Toast::error(format!("The level was not copied: {error}.")),
    });
}

/// Adds the levels in `text` to the open pack.
pub fn paste(text: String) -> impl FnOnce(&mut World) + Send {
    move |world| match formats::read(text.as_bytes()) {
        Ok(Collection { entries, .. }) => {
            let unreadable = entries
                .iter()
                .filter_map(|entry| entry.as_ref().err())
                .find(|bad| bad.draft.is_none());
            if let Some(bad) = unreadable {
                world.trigger(Toast::error(format!("The clipboard: {}", bad.fault)));
            }
            add(world, entries.into_iter().filter_map(Draft::of).collect());
        }
        Err(fault) => world.trigger(Toast::error(format!("The clipboard: {fault}"))),
    }
}

pub fn add(world: &mut World, drafts: Vec<Draft>) {
    if !drafts.is_empty()
        && !world.resource_mut::<Workbench>().change(|document| document.receive(drafts))
    {
        let most = Document::MOST_LEVELS;
        world.trigger(Toast::error(format!("A pack in the editor holds up to {most} levels.")));
    }
}
