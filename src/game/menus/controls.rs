//! The controls sheet, where pressing a row gives its action another key.

use bevy::prelude::*;

use crate::{
    game::{
        saves::Options,
        theme::Ink,
        ui::{self, Activate, Captures, Face, FocusedStroke, Toast, live},
    },
    profile::{Action, Controls},
};

const POINTER: &str = "Click the floor to walk. Click a box and then a cell, or drag it, to push it there; \
    or hold the right button on the cell and click the box. The wheel zooms, and dragging the floor pans.";
const FIXED: &str =
    "Ctrl+Z and Backspace always undo. Esc or Start pauses. Tab or Select reaches the buttons.";

pub fn open_controls(mut commands: Commands) {
    let grid = Node {
        display: Display::Grid,
        grid_auto_flow: GridAutoFlow::Column,
        grid_template_rows: RepeatedGridTrack::auto(10),
        grid_template_columns: RepeatedGridTrack::flex(3, 1.0),
        column_gap: px(10),
        row_gap: px(4),
        ..default()
    };
    let reset =
        |_: On<Activate>, mut options: ResMut<Options>| options.controls = Controls::default();
    let footer = children![
        (ui::column(4.0), ui::grow(), children![ui::quiet(POINTER), ui::quiet(FIXED)]),
        (ui::button("Usual keys"), ui::observe(reset)),
    ];
    let rows = ui::children_from(Action::all().map(row));
    let contents = (ui::column(14.0), children![(grid, rows), (ui::row(ui::MARGIN), footer)]);
    commands.spawn(ui::dialog("Controls: press a row to change its key", 950.0, contents));
}

fn row(action: Action) -> impl Bundle {
    let node = Node { height: px(32), padding: px(10).horizontal(), ..ui::row(4.0) };
    let keys = move |options: Res<Options>, waiting: Query<&Binds, With<Captures>>| {
        let keys: Vec<String> =
            options.controls.keys(action).into_iter().map(String::from).collect();
        (action, Some(keys).filter(|_| !waiting.iter().any(|binds| binds.0 == action)))
    };
    let wait = |press: On<Activate>,
                mut commands: Commands,
                mut focus: ResMut<ui::Focus>,
                others: Query<Entity, With<Captures>>| {
        others.iter().for_each(|other| _ = commands.entity(other).remove::<Captures>());
        commands.entity(press.entity).insert(Captures);
        focus.0 = Some(press.entity);
    };
    (
        ui::card_button(node),
        ui::tweak(|node| node.border_radius = BorderRadius::all(px(8))),
        (Binds(action), ui::observe(wait), ui::observe(bind), live::children_of(keys, show_keys)),
    )
}

#[derive(Component)]
struct Binds(Action);

fn show_keys(
    In((row, (action, keys))): In<(Entity, (Action, Option<Vec<String>>))>,
    mut commands: Commands,
) {
    let mut row = commands.entity(row);
    row.with_child((
        ui::text(action.name(), Face::Regular, 13.0, Ink::Text),
        TextLayout::no_wrap(),
    ))
    .with_child(ui::spacer());
    let Some(keys) = keys else {
        row.with_child(ui::text("Press a key…", Face::Strong, 13.0, Ink::Accent));
        return;
    };
    for key in keys {
        row.with_child(ui::key_cap(key));
    }
    if let Some(button) = action.pad_button() {
        row.with_child((
            ui::icon("gamepad-2", 14.0, Ink::Quiet),
            ui::tweak(|node| node.margin.left = px(6)),
        ));
        row.with_child(ui::key_cap(button.into()));
    }
}

fn bind(
    key: On<FocusedStroke>,
    mut commands: Commands,
    mut options: ResMut<Options>,
    rows: Query<&Binds>,
) {
    let (Ok(&Binds(action)), stroke) = (rows.get(key.entity), &key.stroke) else { return };
    commands.entity(key.entity).remove::<Captures>();
    let is_cancelled = stroke.name == "Esc" || stroke.is_from_pad();
    if !is_cancelled && !options.controls.bind(action, &stroke.place, &stroke.name) {
        commands.trigger(Toast::info(format!("{} is reserved", stroke.name)));
    }
}
