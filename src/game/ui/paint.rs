//! Colours by role, so that everything on screen follows the theme.

use bevy::{
    camera::visibility::VisibilitySystems, prelude::*, text::TextCursorStyle, ui::UiSystems,
};

use super::Settle;
use crate::game::theme::{Ink, Theme};

pub(super) fn plugin(app: &mut App) {
    let stages = (Settle::Live, Settle::Focus, Settle::Style, Settle::Paint);
    app.configure_sets(
        PostUpdate,
        stages.chain().before(UiSystems::Prepare).before(VisibilitySystems::VisibilityPropagate),
    )
    .add_systems(PostUpdate, (fill, edge, tint, keep_hairlines).in_set(Settle::Paint));
}

/// An ink, perhaps see-through or mixed with another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    ink: Ink,
    other: Ink,
    share: f32,
    alpha: f32,
}

impl Paint {
    pub const CLEAR: Self = Ink::Panel.alpha(0.0);

    pub const fn alpha(self, alpha: f32) -> Self {
        Self { alpha, ..self }
    }

    pub fn colour(self, theme: &Theme) -> Color {
        let [own, other] = [self.ink, self.other].map(|ink| theme.colour(ink).to_srgba());
        own.mix(&other, self.share).with_alpha(self.alpha).into()
    }
}

impl Ink {
    /// Alpha blends in linear light and looks stronger than it sounds; on a known background,
    /// [`Self::mix`] gives what a drawing program would.
    pub const fn alpha(self, alpha: f32) -> Paint {
        self.mix(self, 0.0).alpha(alpha)
    }

    pub const fn mix(self, other: Ink, share: f32) -> Paint {
        Paint { ink: self, other, share, alpha: 1.0 }
    }
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        ink.alpha(1.0)
    }
}

/// A node's background.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Fill(pub Paint);

/// A node's border.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Edge(pub Paint);

/// The colour of text or an icon.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Tint(pub Paint);

fn fill(mut nodes: Query<(Ref<Fill>, &mut BackgroundColor)>, theme: Res<Theme>) {
    for (fill, mut background) in &mut nodes {
        if fill.is_changed() || theme.is_changed() {
            background.0 = fill.0.colour(&theme);
        }
    }
}

fn edge(mut nodes: Query<(Ref<Edge>, &mut BorderColor)>, theme: Res<Theme>) {
    for (edge, mut border) in &mut nodes {
        if edge.is_changed() || theme.is_changed() {
            border.set_all(edge.0.colour(&theme));
        }
    }
}

/// A border of one interface pixel.
#[derive(Component)]
struct Hairline;

/// At a fraction of a pixel, layout would round some sides of a border away and double others.
fn keep_hairlines(
    mut commands: Commands,
    mut nodes: Query<(Entity, &mut Node, Ref<Edge>, Has<Hairline>)>,
    window: Single<&Window>,
    scale: Res<UiScale>,
) {
    let pixels = scale.0 * window.scale_factor();
    let whole = px(pixels.round().max(1.0) / pixels).all();
    for (entity, node, edge, is_known) in &mut nodes {
        let is_new = edge.is_added() && node.border == px(1).all();
        if is_new {
            commands.entity(entity).try_insert(Hairline);
        }
        if is_new || is_known {
            node.map_unchanged(|node| &mut node.border).set_if_neq(whole);
        }
    }
}

fn tint(
    mut nodes: Query<(
        Ref<Tint>,
        Option<&mut TextColor>,
        Option<&mut ImageNode>,
        Option<&mut TextCursorStyle>,
    )>,
    theme: Res<Theme>,
) {
    for (tint, text, image, cursor) in &mut nodes {
        if tint.is_changed() || theme.is_changed() {
            let colour = tint.0.colour(&theme);
            if let Some(mut text) = text {
                text.0 = colour;
            }
            if let Some(mut image) = image {
                image.color = colour;
            }
            if let Some(mut cursor) = cursor {
                cursor.color = colour;
                cursor.selection_color = theme.colour(Ink::Keeper).with_alpha(0.3);
            }
        }
    }
}
