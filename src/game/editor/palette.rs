//! The brushes and tools.

use bevy::prelude::*;

use super::Workbench;
use crate::{
    game::{
        theme::{Art, Ink},
        ui::{self, Activate, Icon, Tint, live, observe, shortcut},
    },
    sokoban::editor::{Brush, Tool},
};

pub const BRUSHES: [(Brush, &str, &str, Icon); 6] = [
    (Brush::Wall, "Wall", "1", Icon::Line("brick-wall")),
    (Brush::Box, "Box", "2", Icon::Art(Art::Box)),
    (Brush::Goal, "Goal", "3", Icon::Art(Art::Goal)),
    (Brush::Keeper, "Keeper", "4", Icon::Art(Art::Keeper)),
    (Brush::Finish, "Finish", "5", Icon::Art(Art::Flag)),
    (Brush::Floor, "Erase", "6", Icon::Line("eraser")),
];

const TOOLS: [(Tool, &str, &str, &str); 4] = [
    (Tool::Paint, "Paint", "P", "paintbrush"),
    (Tool::Rectangle, "Room", "B", "square"),
    (Tool::Fill, "Fill", "F", "paint-bucket"),
    (Tool::Move, "Move", "V", "move"),
];

pub fn panel() -> impl Bundle {
    let brushes = BRUSHES.into_iter().map(|(brush, name, key, icon)| {
        let choose =
            move |_: On<Activate>, mut bench: ResMut<Workbench>| choose_brush(&mut bench, brush);
        let is_chosen = move |bench: Res<Workbench>| {
            bench.tools.brush == brush && bench.tools.tool != Tool::Move
        };
        (choice(name, key, icon), live::selected(is_chosen), observe(choose))
    });
    let tools = TOOLS.into_iter().map(|(tool, name, key, icon)| {
        let choose = move |_: On<Activate>, mut bench: ResMut<Workbench>| {
            bench.tools.cancel();
            bench.tools.tool = tool;
        };
        let is_chosen = move |bench: Res<Workbench>| bench.tools.tool == tool;
        (choice(name, key, Icon::Line(icon)), live::selected(is_chosen), observe(choose))
    });
    let heading = |name| {
        Spawn((ui::caption(name), ui::tweak(|node| node.margin = UiRect::axes(px(6), px(4)))))
    };
    let node = Node { width: px(156), flex_shrink: 0.0, padding: px(8).all(), ..ui::column(4.0) };
    let contents = (heading("Draw with"), SpawnIter(brushes), heading("Tool"), SpawnIter(tools));
    (ui::card(node), Children::spawn(contents))
}

pub fn choose_brush(bench: &mut Workbench, brush: Brush) {
    bench.tools.cancel();
    bench.tools.brush = brush;
    if bench.tools.tool == Tool::Move {
        bench.tools.tool = Tool::Paint;
    }
}

/// One row, which gives up height in a low window.
fn choice(name: &'static str, key: &'static str, icon: Icon) -> impl Bundle {
    let node = Node {
        height: px(ui::CONTROL_HEIGHT),
        min_height: px(28),
        padding: px(8).horizontal(),
        ..ui::row(7.0)
    };
    let (size, tint) = match icon {
        Icon::Art(_) => (28.0, None),
        _ => (20.0, Some(Tint(Ink::Quiet.into()))),
    };
    let picture = SpawnWith(move |slot: &mut ChildSpawner| {
        let mut picture = slot.spawn(icon.at(size));
        if let Some(tint) = tint {
            picture.insert(tint);
        }
    });
    let slot = Node { width: px(28), flex_shrink: 0.0, ..ui::centred(default()) };
    let slot = (slot, Pickable::IGNORE, Children::spawn(picture));
    (
        ui::card_button(node),
        ui::tweak(|node| node.border_radius = BorderRadius::all(px(10))),
        shortcut(&[key]),
        children![slot, (ui::body(name), ui::one_line()), ui::spacer(), ui::key_cap(key.into())],
    )
}

/// A line under the board on what a press will do.
pub fn advice() -> impl Bundle {
    let words = |bench: Res<Workbench>| {
        match (bench.tools.tool, bench.tools.brush) {
            (Tool::Move, _) if bench.tools.selection.is_some() => {
                "Drag the selection. Delete clears it, M mirrors it."
            }
            (Tool::Move, _) => "Drag a piece, or drag over cells to select them.",
            (_, Brush::Finish) => "Click where the keeper must end. Right-click erases.",
            (Tool::Rectangle, Brush::Wall) => "Drag from corner to corner to wall a room.",
            (Tool::Rectangle, _) => "Drag from corner to corner to cover a rectangle.",
            (Tool::Fill, _) => "Click to fill all joined cells of one kind.",
            (Tool::Paint, _) => "Click or drag, or use the arrows and Space. Right-click erases.",
        }
        .to_owned()
    };
    (ui::quiet(""), TextLayout::justify(Justify::Center), live::text(words))
}
