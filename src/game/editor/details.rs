//! The text of the level and of the pack.

use bevy::prelude::*;

use super::Workbench;
use crate::{
    game::ui::{self, Edited, live, observe},
    sokoban::{Collection, Draft},
};

pub fn card() -> impl Bundle {
    let fill = |In(card): In<Entity>, mut commands: Commands, bench: Res<Workbench>| {
        let field = |text: &str, name: &'static str, place: fn(&mut Draft) -> &mut String| {
            let edit = move |edit: On<Edited>, mut bench: ResMut<Workbench>| {
                bench.document.type_in_level(name, |draft| place(draft).clone_from(&edit.text));
            };
            (ui::field(&on_one_line(text), name), observe(edit))
        };
        let Draft { title, author, text, .. } = bench.draft();
        commands.entity(card).insert(children![
            ui::caption("This level"),
            field(title, "Title", |draft| &mut draft.title),
            field(author, "Author", |draft| &mut draft.author),
            field(text, "A line shown in play", |draft| &mut draft.text),
        ]);
    };
    let tight = ui::tweak(|node| (node.flex_shrink, node.row_gap) = (0.0, px(8)));
    (ui::panel(), tight, live::children(|bench: Res<Workbench>| bench.refills, fill))
}

pub fn pack_fields(pack: &Collection) -> impl Bundle + use<> {
    let field = |text: &str, name: &'static str, set: fn(&mut Collection, &str)| {
        let edit = move |edit: On<Edited>, mut bench: ResMut<Workbench>| {
            bench.document.type_in_pack(name, |pack| set(pack, &edit.text));
            bench.refills += 1;
        };
        (ui::field(&on_one_line(text), name), ui::grow(), observe(edit))
    };
    let set_theme = |pack: &mut Collection, name: &str| {
        pack.theme = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
    };
    (
        Node { flex_shrink: 0.0, ..ui::row(8.0) },
        children![
            field(&pack.title, "Pack title", |pack, title| pack.title = title.into()),
            field(&pack.author, "Pack author", |pack, author| pack.author = author.into()),
            field(pack.theme.as_deref().unwrap_or_default(), "Theme, such as day", set_theme),
        ],
    )
}

fn on_one_line(text: &str) -> String {
    ui::shorten(text, 2000).replace('\n', " ")
}
