//! Text in the interface's few styles.

use bevy::{
    platform::collections::HashSet,
    prelude::*,
    text::{FontAtlasSet, LetterSpacing, TextLayoutInfo},
};

use super::{Paint, Tint, tweak};
use crate::game::{assets::GameAssets, theme::Ink};

/// More than any screen can show. Shaping a file's megabyte title would stall a frame.
const MOST_CHARACTERS: usize = 2000;

/// About twice what the busiest screen uses.
const MOST_ATLASES: usize = 40;

pub(super) fn plugin(app: &mut App) {
    let has_too_many = |atlases: Res<FontAtlasSet>| atlases.len() > MOST_ATLASES;
    app.add_systems(Last, free_unused_atlases.run_if(has_too_many))
        .add_systems(Update, prepare_a_style.run_if(resource_exists::<GameAssets>));
}

/// The first text in a style takes milliseconds, and a screen may bring ten new ones. So the usual
/// styles are each laid out unseen, one a frame, as soon as the fonts are in.
fn prepare_a_style(
    mut commands: Commands,
    mut done: Local<usize>,
    mut sample: Local<Option<Entity>>,
) {
    const SIZES: [(Face, &[f32]); 4] = [
        (Face::Regular, &[13.0, 14.0, 15.0, 12.0]),
        (Face::Strong, &[11.0, 14.0, 17.0, 15.0, 13.0, 12.0]),
        (Face::Bold, &[21.0, 30.0, 26.0, 32.0]),
        (Face::Mono, &[11.5, 11.0, 12.0, 13.5, 14.0]),
    ];
    sample.take().into_iter().for_each(|old| commands.entity(old).despawn());
    let mut styles =
        SIZES.iter().flat_map(|&(face, sizes)| sizes.iter().map(move |&size| face.at(size)));
    if let Some(style) = styles.nth(*done) {
        let letters = Text((' '..='~').collect());
        let node = Node { position_type: PositionType::Absolute, ..default() };
        *sample = Some(commands.spawn((letters, style, node, Visibility::Hidden)).id());
        *done += 1;
    }
}

/// Bevy keeps a megabyte of glyphs for every size that a face was ever shown in, and each zoom and
/// each size of the window brings new ones.
fn free_unused_atlases(mut atlases: ResMut<FontAtlasSet>, texts: Query<&TextLayoutInfo>) {
    let glyphs = texts.iter().flat_map(|text| &text.glyphs);
    let used: HashSet<_> = glyphs.map(|glyph| glyph.atlas_info.texture).collect();
    atlases.retain(|_, pages| pages.iter().any(|page| used.contains(&page.texture.id())));
}

#[derive(Clone, Copy)]
pub enum Face {
    Regular,
    Strong,
    Bold,
    Mono,
}

impl Face {
    pub fn at(self, size: f32) -> TextFont {
        let (family, weight) = match self {
            Self::Regular => ("Inter", 400),
            Self::Strong => ("Inter", 600),
            Self::Bold => ("Inter", 700),
            Self::Mono => ("JetBrains Mono", 400),
        };
        let font = FontSource::Family(family.into());
        TextFont { font, font_size: FontSize::Px(size), weight: FontWeight(weight), ..default() }
    }
}

/// Text that wraps, unless [`one_line`] is added. Arguments are concrete so that the bundle
/// borrows nothing.
#[derive(Bundle)]
pub struct Label(Text, TextFont, Tint, Pickable);

pub fn text(text: impl Into<String>, face: Face, size: f32, ink: impl Into<Paint>) -> Label {
    let text = shorten(&text.into(), MOST_CHARACTERS);
    Label(Text(text), face.at(size), Tint(ink.into()), Pickable::IGNORE)
}

pub fn heading(words: impl Into<String>) -> Label {
    text(words, Face::Bold, 21.0, Ink::Text)
}

pub fn body(words: impl Into<String>) -> Label {
    text(words, Face::Regular, 14.0, Ink::Text)
}

pub fn quiet(words: impl Into<String>) -> Label {
    text(words, Face::Regular, 13.0, Ink::Quiet)
}

/// Small spaced capitals, as above a panel or a figure.
pub fn caption(words: impl Into<String>) -> (Label, LetterSpacing, TextLayout) {
    let label = text(words.into().to_uppercase(), Face::Strong, 11.0, Ink::Quiet);
    (label, LetterSpacing::Px(1.0), TextLayout::no_wrap())
}

/// Keeps text on one line. A parent that clips cuts off what does not fit.
pub fn one_line() -> impl Bundle {
    (TextLayout::no_wrap(), tweak(|node| node.flex_shrink = 0.0))
}

/// At most about `columns` Latin letters wide, ending in an ellipsis if cut.
pub fn shorten(text: &str, columns: usize) -> String {
    let mut used = 0;
    let too_far = |&(_, letter): &(usize, char)| {
        used += if letter >= '\u{2e80}' { 2 } else { 1 };
        used > columns
    };
    match text.char_indices().find(too_far) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.into(),
    }
}

/// `18204` as `18,204`.
pub fn grouped(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}
