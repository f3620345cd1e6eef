//! Cards over the screen that take all input until they are closed.

use bevy::prelude::*;

use super::*;
use crate::game::{
    Phase, Screen,
    motion::{Motion, ease_out},
    theme::{Ink, Theme, Timing},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(stack)
        .add_systems(Update, slide_in.in_set(Phase::Present))
        .add_systems(PostUpdate, show_only_the_top.in_set(Settle::Style));
}

/// The shade behind a modal's card. Despawning it closes the modal, as leaving the screen does.
#[derive(Component, Default)]
pub struct Modal {
    arrived: f32,
}

/// A card of any `contents`, usually `children![..]`, in the middle of the window.
pub fn modal<C: Bundle>(width: f32, contents: C) -> impl Bundle + use<C> {
    let node = Node {
        width: px(width),
        max_width: percent(96),
        max_height: percent(95),
        padding: px(MARGIN).all(),
        ..column(GAP)
    };
    let shade = (centred(cover()), Fill(Ink::Shadow.alpha(0.7)), Layer::Modal.z());
    (Modal::default(), shade, children![(card(node), contents)])
}

/// A modal with a title and a close button, also on Esc. `contents` is one node.
pub fn dialog<S: Into<String>, C: Bundle>(
    title: S,
    width: f32,
    contents: C,
) -> impl Bundle + use<S, C> {
    let close = (icon_button("x"), shortcut(&["Esc", "Pad B", "Pad Start"]), observe(close_modal));
    let title = heading(shorten(&title.into(), (width / 13.0) as usize));
    modal(
        width,
        children![
            (Node { flex_shrink: 0.0, ..row(GAP) }, children![title, spacer(), close]),
            contents
        ],
    )
}

/// An observer for a button that closes the modal it is in.
pub fn close_modal(press: On<Activate>, mut commands: Commands, parents: Query<&ChildOf>) {
    if parents.contains(press.entity) {
        commands.entity(parents.root_ancestor(press.entity)).try_despawn();
    }
}

fn stack(
    added: On<Add, Modal>,
    mut commands: Commands,
    modals: Query<&GlobalZIndex, With<Modal>>,
    screen: Res<State<Screen>>,
) {
    let top = modals.iter().map(|z| z.0).max().unwrap_or(Layer::Modal as i32);
    commands.entity(added.entity).try_insert((GlobalZIndex(top + 1), DespawnOnExit(*screen.get())));
}

fn slide_in(
    mut modals: Query<(&mut Modal, &mut Fill, &Children)>,
    mut cards: Query<&mut UiTransform>,
    mut motion: ResMut<Motion>,
    theme: Res<Theme>,
) {
    for (mut modal, mut shade, children) in
        modals.iter_mut().filter(|(modal, ..)| modal.arrived < 1.0)
    {
        let step =
            if motion.is_reduced() { 1.0 } else { motion.advance() / theme.seconds(Timing::Fade) };
        modal.arrived += step;
        shade.0 = Ink::Shadow.alpha(0.7 * ease_out(modal.arrived));
        if let Ok(mut card) = cards.get_mut(children[0]) {
            card.translation.y = px((18.0 * (1.0 - ease_out(modal.arrived))).round());
        }
    }
}

fn show_only_the_top(mut modals: Query<(&GlobalZIndex, &mut Visibility), With<Modal>>) {
    let top = modals.iter().map(|(z, _)| z.0).max();
    for (z, mut visibility) in &mut modals {
        visibility.set_if_neq(if Some(z.0) == top {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}
