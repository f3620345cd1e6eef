//! The four levels on offer, side by side.

use bevy::prelude::*;

use super::{Endless, OFFERS, Order, Workshop};
use crate::{
    game::{
        Screen,
        board::{self, Tiles},
        saves::{Home, Solved},
        theme::Ink,
        ui::{self, Activate, Face, live},
    },
    sokoban::{counted, generator::Difficulty},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Endless), spawn);
}

fn spawn(mut commands: Commands, endless: Res<Endless>) {
    let titles = ui::titles(ui::caption("Endless"), ui::heading("Fresh from the workshop"));
    let screen = commands
        .spawn((ui::screen(Screen::Endless), ui::Menu))
        .with_child((ui::header(), children![ui::back_button(), titles]))
        .id();
    let row = Node { align_items: AlignItems::Center, ..ui::content() };
    let row = commands.spawn((row, ChildOf(screen))).id();

    for difficulty in OFFERS {
        let column = Node { height: percent(100), max_height: px(480), ..ui::column(10.0) };
        let column = commands.spawn((column, ui::grow(), ChildOf(row))).id();
        commands
            .spawn((card(difficulty), ChildOf(column)))
            .insert_if(ui::AutoFocus, || difficulty == endless.last_played);
        match difficulty {
            Some(difficulty) => commands.spawn((skip_button(difficulty), ChildOf(column))),
            None => commands.spawn((
                Node { height: px(ui::CONTROL_HEIGHT), ..ui::centred(default()) },
                ChildOf(column),
                children![ui::quiet("A new one every day")],
            )),
        };
    }
}

fn card(difficulty: Option<Difficulty>) -> impl Bundle {
    let open = move |_: On<Activate>, mut endless: ResMut<Endless>| {
        endless.awaited = Some(endless.offer(difficulty));
    };
    let state = move |endless: Res<Endless>, workshop: Res<Workshop>| {
        let order = endless.offer(difficulty);
        let waiting = match workshop.get(order) {
            Some(_) => None,
            None if workshop.has_failed(order) => Some("No level came of this one."),
            None if endless.awaited == Some(order) => Some("Opening in a moment…"),
            None => Some("Being made…"),
        };
        (order, waiting)
    };
    (
        ui::card_button(Node { padding: px(15).all(), ..ui::column(4.0) }),
        (ui::grow(), ui::observe(open), live::children_of(state, fill)),
    )
}

fn fill(
    In((card, (order, waiting))): In<(Entity, (Order, Option<&'static str>))>,
    mut commands: Commands,
    workshop: Res<Workshop>,
    solved: Res<Solved>,
) {
    let (ink, about) = match order {
        Order::Daily(_) => (Ink::Accent, "Today's puzzle, for everyone"),
        Order::Numbered(Difficulty::Easy, _) => (Ink::Home, "One small idea"),
        Order::Numbered(Difficulty::Medium, _) => (Ink::Keeper, "Boxes in each other's way"),
        Order::Numbered(Difficulty::Hard, _) => (Ink::Plan, "A long, tight tangle"),
    };
    let mut card = commands.entity(card);
    card.with_child(ui::text(order.title(), Face::Bold, 21.0, ink)).with_child(ui::quiet(about));
    let Some(made) = workshop.get(order) else {
        let words = children![ui::quiet(waiting.unwrap_or_default())];
        card.with_child((ui::centred(default()), ui::grow(), Pickable::IGNORE, words));
        return;
    };
    let level = &made.level;
    let facts = format!(
        "{}  ·  par {}  ·  rating {}",
        counted(level.board.boxes().count(), "box", "boxes"),
        level.par.unwrap_or_default(),
        made.rating
    );
    let card = card.with_child((board::view(), Tiles::of(&level.board))).id();
    let footer = commands.spawn((ui::centred(ui::column(8.0)), ChildOf(card))).id();
    ui::award(&mut commands, footer, solved.get(made.id), level.par, 20.0);
    commands.entity(footer).with_child(ui::quiet(facts));
}

fn skip_button(difficulty: Difficulty) -> impl Bundle {
    let skip = move |_: On<Activate>,
                     mut commands: Commands,
                     mut endless: ResMut<Endless>,
                     home: Res<Home>| {
        let order = endless.offer(Some(difficulty));
        endless.awaited = None;
        endless.pass(order, &mut commands, &home);
    };
    let label =
        move |endless: Res<Endless>| format!("Skip {}", endless.offer(Some(difficulty)).title());
    (ui::button(""), live::text(label), ui::observe(skip))
}
