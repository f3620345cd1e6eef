//! The editor's layout, header and toolbar.

use bevy::prelude::*;

use super::{Workbench, canvas, changes, details, levels, packs, palette, review, saving};
use crate::{
    game::{
        Screen,
        play::{Origin, Play, Session},
        ui::{self, Activate, Toast, live, observe, shortcut},
    },
    sokoban::{
        Draft,
        editor::{Axis, Document},
    },
};

pub fn spawn(mut commands: Commands) {
    let above_board = Node { flex_shrink: 0.0, ..ui::centred(ui::row(28.0)) };
    let sizes =
        (above_board, children![stepper("Width", Axis::Width), stepper("Height", Axis::Height)]);
    let middle = (ui::column(6.0), ui::grow(), children![sizes, canvas::view(), palette::advice()]);
    let side = Node { width: px(290), flex_shrink: 0.0, ..ui::column(12.0) };
    commands.spawn((
        ui::screen(Screen::Editor),
        children![
            header(),
            (
                ui::content(),
                children![
                    palette::panel(),
                    middle,
                    (side, children![review::card(), details::card()])
                ]
            ),
            toolbar(),
        ],
    ));
}

fn header() -> impl Bundle {
    let place = |bench: Res<Workbench>| {
        let document = &bench.document;
        let pack = ui::shorten(&packs::name_of(document), 28);
        let (number, count) = (document.current() + 1, document.levels().len());
        let unsaved = if document.is_saved() { "" } else { "  ·  unsaved" };
        format!("Editor  ·  {pack}  ·  {number} of {count}{unsaved}").to_uppercase()
    };
    let title = |bench: Res<Workbench>| ui::shorten(levels::title_of(bench.draft()), 60);
    let has_earlier = |bench: Res<Workbench>| bench.document.current() > 0;
    let has_later =
        |bench: Res<Workbench>| bench.document.current() + 1 < bench.document.levels().len();
    let earlier = changes(|document| document.choose(document.current().saturating_sub(1)));
    let later = changes(|document| document.choose(document.current() + 1));
    (
        ui::header(),
        children![
            ui::back_button(),
            ui::titles((ui::caption(""), live::text(place)), (ui::heading(""), live::text(title))),
            (
                ui::row(8.0),
                children![
                    (
                        ui::icon_button("chevron-left"),
                        shortcut(&["PageUp", "Pad LT"]),
                        live::enabled(has_earlier),
                        earlier
                    ),
                    (
                        ui::icon_button("chevron-right"),
                        shortcut(&["PageDown", "Pad RT"]),
                        live::enabled(has_later),
                        later
                    ),
                    (ui::button("Levels"), shortcut(&["L"]), observe(levels::open)),
                    (ui::button("Packs"), shortcut(&["O", "Ctrl+O"]), observe(packs::open)),
                ],
            ),
        ],
    )
}

fn stepper(name: &'static str, axis: Axis) -> impl Bundle {
    let button = move |icon, larger| {
        let resize = move |_: On<Activate>, mut bench: ResMut<Workbench>| {
            bench.change(|document| document.edit(|draft| draft.resize(axis, larger)));
        };
        let small = ui::tweak(|node| (node.height, node.min_width) = (px(30), px(34)));
        (ui::icon_button(icon), small, observe(resize))
    };
    let length = move |review: Res<review::Latest>| match axis {
        Axis::Width => review.size.0.to_string(),
        Axis::Height => review.size.1.to_string(),
    };
    let figure = (ui::body(""), TextLayout::justify(Justify::Center), live::text(length));
    let figure = (figure, ui::tweak(|node| node.min_width = px(26)));
    (
        ui::row(6.0),
        children![ui::caption(name), button("minus", false), figure, button("plus", true)],
    )
}

fn toolbar() -> impl Bundle {
    let can_undo = live::enabled(|bench: Res<Workbench>| bench.document.can_undo());
    let can_redo = live::enabled(|bench: Res<Workbench>| bench.document.can_redo());
    let rotate = changes(|document| _ = document.edit(Draft::rotate));
    let mirror = |_: On<Activate>, bench: ResMut<Workbench>| {
        let Workbench { document, tools, .. } = bench.into_inner();
        tools.mirror(document);
    };
    (
        ui::toolbar(),
        children![
            (
                ui::button("Undo"),
                shortcut(&["Z", "Ctrl+Z", "Pad X"]),
                can_undo,
                changes(Document::undo)
            ),
            (
                ui::button("Redo"),
                shortcut(&["Y", "Ctrl+Y", "Ctrl+Shift+Z", "Pad Y"]),
                can_redo,
                changes(Document::redo)
            ),
            (ui::button("Rotate"), shortcut(&["R"]), rotate),
            (ui::button("Mirror"), shortcut(&["M"]), observe(mirror)),
            ui::spacer(),
            (ui::button("Copy"), shortcut(&["Ctrl+C"]), observe(levels::copy)),
            (ui::button("Save"), shortcut(&["Ctrl+S"]), observe(saving::save)),
            (
                ui::button("Test play"),
                shortcut(&["T", "Pad Start"]),
                ui::Selected,
                observe(test_play)
            ),
        ],
    )
}

fn test_play(_: On<Activate>, mut commands: Commands, mut bench: ResMut<Workbench>) {
    bench.tools.cancel();
    match bench.draft().board() {
        Ok(board) => commands
            .trigger(Play(Session::new(bench.draft().clone().into_level(board), Origin::Trial))),
        Err(error) => {
            commands.trigger(Toast::error(format!("This cannot be played yet: {error}.")))
        }
    }
}
