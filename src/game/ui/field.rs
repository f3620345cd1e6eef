//! A line of text to type in.

use bevy::{
    input_focus::InputFocus,
    prelude::*,
    text::{EditableText, TextCursorStyle, TextEdit},
};

use super::*;
use crate::game::{Phase, motion::Motion, theme::Ink};

pub(super) fn plugin(app: &mut App) {
    let keep_blinking = |typing: Res<InputFocus>, mut motion: ResMut<Motion>| {
        if typing.get().is_some() {
            motion.stay_up();
        }
    };
    app.add_systems(Update, (report_edits, keep_blinking).in_set(Phase::Devices));
}

/// Triggered on a [`field`] when its text has changed.
#[derive(EntityEvent)]
pub struct Edited {
    pub entity: Entity,
    pub text: String,
}

/// The text as last reported.
#[derive(Component)]
struct Reported(String);

#[derive(Component)]
struct Placeholder(&'static str);

pub fn field(text: &str, placeholder: &'static str) -> impl Bundle + use<> {
    let input = Node {
        flex_grow: 1.0,
        padding: UiRect::axes(px(14), px(11)),
        border_radius: BorderRadius::all(px(10)),
        overflow: Overflow::clip_x(),
        ..default()
    };
    let mut editable = EditableText { max_characters: Some(200), ..EditableText::new(text) };
    editable.queue_edit(TextEdit::TextStart(false));
    let style = (Face::Regular.at(14.0), TextLayout::no_wrap(), TextCursorStyle::default());
    let paint = (Fill(Ink::Control.into()), Tint(Ink::Text.into()));
    let hint = Node { position_type: PositionType::Absolute, left: px(16), ..default() };
    (
        Node { height: px(CONTROL_HEIGHT), min_width: px(120), ..row(0.0) },
        children![
            (input, editable, style, paint, Focusable, Reported(text.into())),
            (hint, quiet(if text.is_empty() { placeholder } else { "" }), Placeholder(placeholder)),
        ],
    )
}

fn report_edits(
    mut commands: Commands,
    mut fields: Query<(&EditableText, &mut Reported, &ChildOf)>,
    mut placeholders: Query<(&Placeholder, &mut Text, &ChildOf)>,
) {
    for (editable, mut reported, field) in &mut fields {
        let text = editable.value().to_string();
        if reported.0 != text {
            for (hint, mut shown, _) in placeholders.iter_mut().filter(|(.., of)| *of == field) {
                shown.0 = if text.is_empty() { hint.0 } else { "" }.into();
            }
            reported.0.clone_from(&text);
            commands.trigger(Edited { entity: field.parent(), text });
        }
    }
}
