//! Pseudo-code with the line that just ran lit.

use bevy::prelude::*;
use itertools::Itertools;

use crate::game::{
    theme::Ink,
    ui::{self, Face, Fill, Paint, Settle, Tint},
};

const MOST_LINES: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, show.in_set(Settle::Style));
}

#[derive(Component, Clone, Default, PartialEq)]
pub struct Listing {
    /// Up to twelve lines of about 38 characters.
    pub code: String,
    /// A line, from 0, and its colour.
    pub lit: Option<(usize, Ink)>,
}

impl Listing {
    /// Each line of `source` is `LETTERS|code`. The first whose letters hold `lit`'s is lit.
    pub fn of(source: &str, lit: Option<(char, Ink)>) -> Self {
        let lines = || source.lines().filter_map(|line| line.split_once('|'));
        let line_of =
            |(letter, ink)| Some((lines().position(|(acts, _)| acts.contains(letter))?, ink));
        Self { code: lines().map(|(_, code)| code).join("\n"), lit: lit.and_then(line_of) }
    }
}

#[derive(Component)]
struct Line(usize);

/// A panel that takes the room left in its column. Add a `live::component` of [`Listing`].
pub fn code_panel() -> impl Bundle {
    let line = |number| {
        let node = Node {
            height: px(26),
            min_height: px(0),
            margin: px(-6).horizontal(),
            padding: px(12).left(),
            border_radius: BorderRadius::all(px(7)),
            ..ui::row(0.0)
        };
        let words = (ui::text("", Face::Mono, 13.5, Ink::Quiet), ui::one_line());
        (Line(number), node, Fill(Paint::CLEAR), children![words])
    };
    let node = Node {
        padding: UiRect::new(px(15), px(15), px(15), px(10)),
        overflow: Overflow::clip(),
        ..ui::column(0.0)
    };
    let caption = (ui::caption("Algorithm"), Node { margin: px(8).bottom(), ..default() });
    let lines = SpawnIter((0..MOST_LINES).map(line));
    (ui::card(node), ui::grow(), Children::spawn((Spawn(caption), lines)))
}

fn show(
    listings: Query<&Listing, Changed<Listing>>,
    mut lines: Query<(&Line, &ChildOf, &Children, &mut Node, &mut Fill)>,
    mut texts: Query<(&mut Text, &mut Tint)>,
) {
    for (&Line(number), panel, children, node, mut fill) in &mut lines {
        let Ok(listing) = listings.get(panel.parent()) else { continue };
        let Ok((mut text, mut tint)) = texts.get_mut(children[0]) else { continue };
        let code = listing.code.lines().nth(number);
        let lit = listing.lit.filter(|&(lit, _)| lit == number);
        let display = if code.is_some() { Display::Flex } else { Display::None };
        node.map_unchanged(|node| &mut node.display).set_if_neq(display);
        fill.set_if_neq(Fill(lit.map_or(Paint::CLEAR, |(_, ink)| Ink::Panel.mix(ink, 0.2))));
        text.set_if_neq(Text(code.unwrap_or("").into()));
        tint.set_if_neq(Tint(if lit.is_some() { Ink::Text } else { Ink::Quiet }.into()));
    }
}
