use bevy::prelude::*;
use itertools::Itertools;

use super::{credits::open_credits, open_controls, open_settings, show, title::logo};
use crate::game::{
    Navigate, Screen,
    campaign::Campaign,
    play::{Continue, title_of},
    theme::Ink,
    ui::{self, Activate, Face, Fill, live},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), spawn);
}

/// A card of the main menu. A feature spawns its own when its plugin is built.
#[derive(Component, Clone, Copy)]
pub struct MenuEntry {
    /// Lowest first.
    pub order: u8,
    pub title: &'static str,
    pub about: &'static str,
    pub icon: &'static str,
    pub ink: Ink,
    pub open: fn(&mut Commands),
}

fn card(entry: MenuEntry, about: String) -> impl Bundle {
    let node =
        Node { height: px(66), min_height: px(52), padding: px(12).horizontal(), ..ui::row(14.0) };
    let badge = Node {
        width: px(42),
        height: px(42),
        flex_shrink: 0.0,
        border_radius: BorderRadius::all(px(11)),
        ..ui::centred(default())
    };
    let words = children![
        ui::text(entry.title, Face::Strong, 17.0, Ink::Text),
        (ui::quiet(about), TextLayout::no_wrap())
    ];
    (
        ui::card_button(node),
        ui::observe(move |_: On<Activate>, mut commands: Commands| (entry.open)(&mut commands)),
        children![
            (
                badge,
                Fill(Ink::Panel.mix(entry.ink, 0.18)),
                children![ui::icon(entry.icon, 22.0, entry.ink)]
            ),
            (Node { overflow: Overflow::clip_x(), ..ui::column(1.0) }, ui::grow(), words),
            ui::icon("chevron-right", 18.0, Ink::Quiet),
        ],
    )
}

fn show_cards(
    In((list, resumed)): In<(Entity, Option<String>)>,
    mut commands: Commands,
    entries: Query<&MenuEntry>,
) {
    let resume = resumed.map(|title| {
        let open = |commands: &mut Commands| commands.run_system_cached(Continue::open);
        card(
            MenuEntry {
                order: 0,
                title: "Continue",
                about: "",
                icon: "play",
                ink: Ink::Home,
                open,
            },
            title,
        )
    });
    let others = entries
        .iter()
        .sorted_by_key(|entry| entry.order)
        .map(|&entry| card(entry, entry.about.into()));
    for (index, card) in resume.into_iter().chain(others).enumerate() {
        commands.spawn((card, ChildOf(list))).insert_if(ui::AutoFocus, || index == 0);
    }
}

fn spawn(mut commands: Commands) {
    let resumed = |saved: Res<Continue>| {
        let resume = saved.0.as_ref()?;
        Some(ui::shorten(
            &title_of(&resume.title, resume.shelf.as_ref().map(|place| place.index)),
            36,
        ))
    };
    let to_title = |_: On<Activate>, mut commands: Commands| commands.go(Screen::Title);
    let small = children![
        (ui::button("Settings"), ui::grow(), ui::runs(open_settings)),
        (ui::button("Controls"), ui::grow(), ui::runs(open_controls)),
        (ui::button("Credits"), ui::grow(), ui::runs(open_credits)),
        (ui::button("Quit"), ui::grow(), ui::observe(ui::quit)),
    ];
    let menu = (
        Node {
            width: px(420),
            flex_shrink: 0.0,
            justify_content: JustifyContent::Center,
            ..ui::column(8.0)
        },
        children![
            (Node { min_height: px(0), ..ui::column(8.0) }, live::children_of(resumed, show_cards)),
            (Node { margin: px(6).top(), ..ui::row(8.0) }, small),
        ],
    );
    let back =
        (ui::icon_button("chevron-left"), ui::shortcut(&["Esc", "Pad B"]), ui::observe(to_title));
    commands.spawn((
        ui::screen(Screen::Menu),
        children![
            (
                ui::header(),
                children![
                    back,
                    logo(30.0),
                    ui::spacer(),
                    ui::figure("Solved", live::text(campaign_solved))
                ]
            ),
            (
                Node { padding: px(56).horizontal(), column_gap: px(48), ..ui::content() },
                children![menu, show::stage(show::SQUARE)]
            ),
        ],
    ));
}

fn campaign_solved(campaign: Campaign) -> String {
    let (solved, all) = campaign.progress();
    format!("{solved} / {all}")
}
