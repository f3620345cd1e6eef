//! Icons and theme art in the interface, drawn at exactly the size they are shown.

use bevy::{
    asset::AssetEventSystems,
    platform::collections::{HashMap, HashSet},
    prelude::*,
    ui::UiSystems,
};

use super::{Control, Paint, Settle, Tint, row};
use crate::{
    game::{
        assets::ASSETS,
        theme::{Art, Ink, Picture, Theme, to_image},
    },
    profile::Record,
};

const MOST_KEPT: usize = 96;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, pass_to_child.in_set(Settle::Style))
        .add_systems(PostUpdate, draw.after(UiSystems::Layout).before(AssetEventSystems));
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    /// A file in `assets/icons`, by its name without `.svg`.
    Line(&'static str),
    /// The same, filled in.
    Solid(&'static str),
    Art(Art),
}

impl Icon {
    pub fn at(self, size: f32) -> impl Bundle {
        let node = Node { width: px(size), height: px(size), flex_shrink: 0.0, ..default() };
        (self, node, ImageNode::default().with_mode(NodeImageMode::Stretch), Pickable::IGNORE)
    }

    fn picture(self, theme: &Theme) -> Option<Picture> {
        let (name, fill) = match self {
            Self::Art(art) => return theme.picture(art).cloned(),
            Self::Line(name) => (name, "fill=\"none\""),
            Self::Solid(name) => (name, "fill=\"white\""),
        };
        let source = ASSETS.get_file(format!("icons/{name}.svg"))?.contents_utf8()?;
        let white = source.replace("currentColor", "white").replace("fill=\"none\"", fill);
        Picture::from_svg(white.as_bytes()).ok()
    }
}

pub fn icon<P: Into<Paint>>(name: &'static str, size: f32, ink: P) -> impl Bundle + use<P> {
    (Icon::Line(name).at(size), Tint(ink.into()))
}

/// Three stars, `earned` of them lit.
pub fn stars(earned: u8, size: f32) -> impl Bundle {
    let star = move |number: u8| {
        let ink = if number < earned { Ink::Accent.into() } else { Ink::Line.mix(Ink::Panel, 0.1) };
        (Icon::Solid("star").at(size), Tint(ink))
    };
    let node = Node { flex_shrink: 0.0, ..row(size / 7.0) };
    (node, Pickable::IGNORE, children![star(0), star(1), star(2)])
}

/// Spawns a level's stars, or just a tick for a solved level with no par.
pub fn award(
    commands: &mut Commands,
    parent: Entity,
    record: Option<&Record>,
    par: Option<u32>,
    size: f32,
) {
    match record.map(|record| record.stars(par)) {
        Some(None) => commands.spawn((icon("check", size, Ink::Home), ChildOf(parent))),
        None if par.is_none() => return,
        earned => commands.spawn((stars(earned.flatten().unwrap_or(0), size), ChildOf(parent))),
    };
}

fn pass_to_child(
    buttons: Query<(&Icon, &Children), (With<Control>, Changed<Icon>)>,
    mut icons: Query<&mut Icon, Without<Control>>,
) {
    for (&wanted, children) in &buttons {
        if let Ok(mut icon) = icons.get_mut(children[0]) {
            *icon = wanted;
        }
    }
}

fn draw(
    mut icons: Query<(&Icon, &ComputedNode, &mut ImageNode)>,
    mut drawn: Local<HashMap<(Icon, u32), Handle<Image>>>,
    mut images: ResMut<Assets<Image>>,
    theme: Res<Theme>,
) {
    if theme.is_changed() {
        drawn.retain(|(icon, _), _| !matches!(icon, Icon::Art(_)));
    }
    // Zooming goes through many sizes.
    if drawn.len() > MOST_KEPT {
        let shown: HashSet<_> = icons.iter().map(|(.., image)| image.image.id()).collect();
        drawn.retain(|_, handle| shown.contains(&handle.id()));
    }
    for (&icon, node, mut image) in &mut icons {
        let size = node.unrounded_size().max_element().round() as u32;
        if size == 0 {
            continue;
        }
        let handle = drawn.entry((icon, size)).or_insert_with(|| match icon.picture(&theme) {
            Some(picture) => images.add(to_image(picture.draw(size))),
            None => bevy::image::TRANSPARENT_IMAGE_HANDLE,
        });
        if image.image != *handle {
            image.image = handle.clone();
        }
    }
}
