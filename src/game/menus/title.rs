use bevy::prelude::*;

use super::show;
use crate::game::{
    Navigate, Screen,
    theme::Ink,
    ui::{self, Activate, Face},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn);
}

/// The game's name, half in white and half in the colour of the boxes.
pub fn logo(size: f32) -> impl Bundle {
    let half = |word: &'static str, ink: Ink| {
        (ui::text(word, Face::Bold, size, ink), bevy::text::LetterSpacing::Px(-size / 36.0))
    };
    (Node::default(), children![half("Push", Ink::Text), half("pop", Ink::Accent)])
}

fn spawn(mut commands: Commands) {
    let go_in = |_: On<Activate>, mut commands: Commands| commands.go(Screen::Menu);
    let wide = || ui::tweak(|node| (node.min_width, node.height) = (px(150), px(46)));
    let words = children![
        logo(92.0),
        ui::text("Push boxes. Pop stacks. Watch a solver think.", Face::Regular, 18.0, Ink::Quiet)
    ];
    let buttons = children![
        (
            ui::button("Go in"),
            ui::shortcut(&["Enter", "Y", "Pad A", "Pad Start"]),
            ui::Selected,
            ui::AutoFocus,
            wide(),
            ui::observe(go_in)
        ),
        (ui::button("Quit"), ui::shortcut(&["N"]), wide(), ui::observe(ui::quit)),
    ];
    commands.spawn((
        ui::screen(Screen::Title),
        ui::tweak(|node| node.padding = px(36).all()),
        children![
            (ui::centred(ui::column(4.0)), words),
            show::stage(show::WIDE),
            (ui::centred(ui::row(12.0)), buttons)
        ],
    ));
}
