//! One level in the grid: a thumbnail and its stars, or what is wrong with it.

use bevy::prelude::*;

use crate::{
    files::Fault,
    game::{
        board::{self, Tiles},
        campaign::Campaign,
        library::{Library, Pack, Shelf},
        play::{Continue, Play, Session, numbered},
        theme::Ink,
        ui::{self, Activate, Face, Fill, Toast},
    },
};

/// Spawns the card of a shelf's level in `node`, which is `width` wide.
pub(super) fn spawn(
    commands: &mut Commands,
    node: Node,
    width: f32,
    shelf: &Shelf<Pack>,
    index: usize,
    campaign: &Campaign,
) -> Option<Entity> {
    let pack = shelf.content.as_ref().ok()?;
    let entry = pack.collection.entries.get(index)?;
    let padding = UiRect { left: px(15), right: px(15), top: px(6), bottom: px(13) };
    let card = commands
        .spawn(ui::card_button(Node {
            padding,
            flex_direction: FlexDirection::Column,
            row_gap: px(4),
            ..node
        }))
        .id();
    let title = entry.as_ref().map_or_else(|invalid| &invalid.title, |level| &level.title);
    let name = numbered(title, index);
    let name = (
        ui::text(
            ui::shorten(&name, ((width - 84.0) / 7.2) as usize),
            Face::Strong,
            14.0,
            Ink::Text,
        ),
        ui::one_line(),
    );
    let name = (Node { overflow: Overflow::clip_x(), ..default() }, ui::grow(), children![name]);
    let footer = commands.spawn((ui::row(4.0), children![name])).id();
    match entry {
        Ok(level) if !campaign.is_open(&shelf.file, index) => {
            let explain = |_: On<Activate>, mut commands: Commands| {
                commands.trigger(Toast::info(
                    "Each level you solve opens another. \"Open all levels\" in Settings opens them all.",
                ));
            };
            // Over the whole card, or its edge would show when the pointer lights the card.
            let border_radius = BorderRadius::all(px(ui::CARD_RADIUS - 1.0));
            let veil = Node { left: px(0), top: px(0), border_radius, ..ui::cover() };
            commands
                .entity(card)
                .with_child((board::view(), Tiles::of(&level.board)))
                .with_child((veil, Fill(Ink::Panel.alpha(0.72)), Pickable::IGNORE))
                .observe(explain);
            commands.entity(footer).with_child(ui::icon("lock", 16.0, Ink::Quiet));
        }
        Ok(level) => {
            let file = shelf.file.clone();
            let open = move |_: On<Activate>,
                             mut commands: Commands,
                             library: Res<Library>,
                             saved: Res<Continue>| {
                if let Some(fresh) =
                    library.shelf(&file).and_then(|shelf| Session::of_shelf(shelf, index))
                {
                    commands.trigger(Play(saved.taken_up(fresh)));
                }
            };
            commands
                .entity(card)
                .with_child((board::view(), Tiles::of(&level.board)))
                .observe(open);
            ui::award(
                commands,
                footer,
                pack.ids[index].and_then(|id| campaign.solved.get(id)),
                level.par,
                16.0,
            );
        }
        Err(invalid) => {
            _ = commands.entity(card).with_child(fault(&shelf.file_name(), &invalid.fault, 130))
        }
    }
    Some(commands.entity(card).add_child(footer).id())
}

/// A fault's file, line and cause, cut to about `letters`.
pub(super) fn fault(file: &str, fault: &Fault, letters: usize) -> impl Bundle + use<> {
    let line = fault.line.map_or(String::new(), |line| format!(", line {line}"));
    let wrapped = TextLayout::new(Justify::Center, LineBreak::WordOrCharacter);
    (
        Node { overflow: Overflow::clip(), ..ui::centred(ui::column(6.0)) },
        ui::grow(),
        children![
            ui::icon("triangle-alert", 24.0, Ink::Dead),
            (ui::text(ui::shorten(&fault.cause, letters), Face::Regular, 13.0, Ink::Text), wrapped),
            (
                ui::text(ui::shorten(file, letters / 4) + &line, Face::Mono, 11.0, Ink::Quiet),
                wrapped
            ),
        ],
    )
}
