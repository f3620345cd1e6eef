//! Two lines on the step that is showing: what happened, then why or what it means.

use bevy::prelude::*;

use crate::game::{
    theme::Ink,
    ui::{self, Face, live},
};

/// `narrate` is a system that gives both lines.
pub fn explanation<M>(narrate: impl IntoSystem<(), [String; 2], M>) -> impl Bundle {
    let write = |card: EntityWorldMut, words: [String; 2]| {
        let lines = card.get::<Children>().map_or(Vec::new(), |lines| lines.to_vec());
        let world = card.into_world_mut();
        for (line, words) in lines.into_iter().zip(words) {
            if let Some(mut shown) = world.get_mut::<Text>(line) {
                shown.set_if_neq(Text(words));
            }
        }
    };
    let node = Node {
        height: px(70),
        flex_shrink: 0.0,
        padding: px(15).horizontal(),
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        ..ui::column(3.0)
    };
    let lines = children![ui::text("", Face::Strong, 14.0, Ink::Text), ui::quiet("")];
    (ui::card(node), live::apply::<Text, _, _>(narrate, write), lines)
}
