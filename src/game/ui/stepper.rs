use bevy::prelude::*;

use super::*;
use crate::game::theme::Ink;

/// Triggered on a [`stepper`] when one of its arrows is pressed.
#[derive(EntityEvent)]
pub struct Stepped {
    pub entity: Entity,
    /// 1 or -1.
    pub by: isize,
}

/// A value between two arrows. `value` is usually a [`live::text`].
pub fn stepper<V: Bundle>(value: V) -> impl Bundle + use<V> {
    let arrow = |name: &'static str, by: isize| {
        let press = move |press: On<Activate>, mut commands: Commands, parents: Query<&ChildOf>| {
            if let Ok(stepper) = parents.get(press.entity) {
                commands.trigger(Stepped { entity: stepper.parent(), by });
            }
        };
        (icon_button(name), observe(press))
    };
    let label = (text("", Face::Strong, 14.0, Ink::Text), TextLayout::no_wrap(), value);
    let node = Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) };
    (node, children![arrow("chevron-left", -1), label, arrow("chevron-right", 1)])
}
