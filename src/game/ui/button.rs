//! Buttons. Pressing one, by any device or its shortcut, triggers `Activate` on it.

use bevy::{
    picking::hover::Hovered,
    prelude::*,
    ui::{InteractionDisabled, Pressed},
    ui_widgets::Button,
};

use super::*;
use crate::game::{
    Navigate,
    audio::PlaySound,
    input::Strokes,
    theme::{Ink, Sound},
};

pub const CONTROL_HEIGHT: f32 = 40.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(click)
        .add_systems(PostUpdate, (show_shortcuts, style).chain().in_set(Settle::Style));
}

/// Anything that can be pressed, coloured by its state.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Button, Hovered, Focusable, Fill(Paint::CLEAR), Edge(Paint::CLEAR))]
pub enum Control {
    Button,
    /// A pill that is on while [`Selected`].
    Chip,
    /// A card whose contents keep their own colours.
    Card,
}

/// The screen's main action, or the chosen one of a set.
#[derive(Component, Default)]
pub struct Selected;

/// The stroke names that press this button. It shows the first that suits the device in use.
#[derive(Component, Clone, Default, PartialEq)]
pub struct Shortcut(pub Vec<String>);

/// Shows keys as a [`Shortcut`] does, for a button whose keys the screen handles itself.
#[derive(Component, Clone, Default, PartialEq)]
pub struct KeyHint(pub Vec<String>);

/// Makes whatever key the player has bound to an action press this button.
#[derive(Component)]
#[require(Shortcut)]
pub struct Answers(pub crate::profile::Action);

pub fn shortcut(names: &[&str]) -> Shortcut {
    Shortcut(names.iter().map(|&name| name.into()).collect())
}

/// Text or an icon that takes the colour of the button it is on.
#[derive(Component)]
struct OnButton;

#[derive(Component)]
struct KeyCap;

fn control_node(width: Val, sides: f32) -> Node {
    Node {
        height: px(CONTROL_HEIGHT),
        min_width: width,
        flex_shrink: 0.0,
        padding: px(sides).horizontal(),
        border: px(1).all(),
        border_radius: BorderRadius::all(px(10)),
        ..centred(row(10.0))
    }
}

pub fn button<S: Into<String>>(label: S) -> impl Bundle + use<S> {
    let label = (text(label, Face::Strong, 14.0, Ink::Text), TextLayout::no_wrap(), OnButton);
    let cap = (key_cap(String::new()), KeyCap, tweak(|node| node.display = Display::None));
    (Control::Button, control_node(auto(), 13.0), children![label, cap])
}

/// A square button. Set an [`Icon`] on the button itself to change its picture.
pub fn icon_button(name: &'static str) -> impl Bundle {
    let picture = (icon(name, 20.0, Ink::Text), OnButton);
    (Control::Button, control_node(px(CONTROL_HEIGHT), 0.0), children![picture])
}

/// A switch with a coloured dot. Give it a [`live::selected`].
pub fn chip<S: Into<String>>(label: S, ink: Ink) -> impl Bundle + use<S> {
    let round = BorderRadius::MAX;
    let node = Node { height: px(30), border_radius: round, ..control_node(auto(), 11.0) };
    let dot = Node { width: px(10), height: px(10), border_radius: round, ..default() };
    let label = (text(label, Face::Regular, 13.0, Ink::Text), TextLayout::no_wrap(), OnButton);
    let node = Node { flex_direction: FlexDirection::RowReverse, column_gap: px(8), ..node };
    (Control::Chip, node, children![label, (dot, Fill(ink.into()), Dot(ink), Pickable::IGNORE)])
}

#[derive(Component)]
struct Dot(Ink);

/// A card that can be pressed.
pub fn card_button(node: Node) -> impl Bundle {
    (Control::Card, card(node).0)
}

/// The header's first button: back to the screen before, also on Esc.
pub fn back_button() -> impl Bundle {
    let back = |_: On<Activate>, mut commands: Commands| commands.back();
    (icon_button("chevron-left"), shortcut(&["Esc", "Pad B"]), observe(back))
}

/// Makes a button run a system.
pub fn runs<M: 'static, S: IntoSystem<(), (), M> + Copy + Send + Sync + 'static>(
    system: S,
) -> impl Bundle + use<M, S> {
    observe(move |_: On<Activate>, mut commands: Commands| commands.run_system_cached(system))
}

pub fn quit(_: On<Activate>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

/// A key's name as it is shown on buttons and in the controls sheet.
pub fn key_cap(name: String) -> impl Bundle {
    let node = Node {
        min_width: px(20),
        height: px(20),
        flex_shrink: 0.0,
        padding: px(6).horizontal(),
        border_radius: BorderRadius::all(px(5)),
        ..centred(default())
    };
    let label = (text(key_label(&name), Face::Mono, 11.5, Ink::Text), TextLayout::no_wrap());
    (node, Fill(Ink::Control.mix(Ink::Quiet, 0.12)), Pickable::IGNORE, children![label])
}

fn key_label(name: &str) -> String {
    let arrows = [("Up", "↑"), ("Right", "→"), ("Down", "↓"), ("Left", "←")];
    let name = ["Key", "Digit", "Arrow", "Pad "]
        .iter()
        .find_map(|kind| name.strip_prefix(kind))
        .unwrap_or(name);
    arrows.iter().find(|(word, _)| *word == name).map_or(name, |(_, arrow)| arrow).into()
}

fn click(_: On<Activate>, mut sounds: MessageWriter<PlaySound>) {
    sounds.write(PlaySound::varied(Sound::Click));
}

fn show_shortcuts(
    mut caps: Query<(&ChildOf, &Children, &mut Node), With<KeyCap>>,
    mut texts: Query<&mut Text>,
    mut buttons: Query<(Option<&Shortcut>, Option<&KeyHint>, &mut Node), Without<KeyCap>>,
    strokes: Res<Strokes>,
) {
    for (button, label, mut node) in &mut caps {
        let Ok((shortcut, hint, mut frame)) = buttons.get_mut(button.parent()) else { continue };
        let mut names =
            shortcut.iter().flat_map(|keys| &keys.0).chain(hint.iter().flat_map(|keys| &keys.0));
        let name = names.find(|name| name.starts_with("Pad ") == strokes.using_pad);
        let display = if name.is_some() { Display::Flex } else { Display::None };
        if node.display != display {
            node.display = display;
            let spread =
                if name.is_some() { JustifyContent::SpaceBetween } else { JustifyContent::Center };
            (frame.justify_content, frame.padding.right) =
                (spread, px(if name.is_some() { 9 } else { 13 }));
        }
        if let (Some(name), Ok(mut text)) = (name, texts.get_mut(label[0])) {
            text.set_if_neq(Text(key_label(name)));
        }
    }
}

fn style(
    mut controls: Query<(
        (&Control, &Hovered, Option<&Children>),
        (Has<Pressed>, Has<Selected>, Has<InteractionDisabled>),
        (&mut Fill, &mut Edge),
    )>,
    mut labels: Query<&mut Tint>,
    mut parts: Query<
        (&mut Fill, Option<&Dot>, Option<&Children>),
        (Without<Control>, Or<(With<Dot>, With<KeyCap>)>),
    >,
    on_button: Query<(), With<OnButton>>,
) {
    for ((&control, hovered, children), (pressed, selected, disabled), (mut fill, mut edge)) in
        &mut controls
    {
        let is_main = selected && control == Control::Button && !disabled;
        let base = match control {
            Control::Card if !selected => Ink::Panel,
            _ if is_main => Ink::Accent,
            _ => Ink::Control,
        };
        fill.set_if_neq(Fill(match (disabled, pressed, hovered.get()) {
            (true, ..) => base.mix(Ink::Panel, 0.5),
            (_, true, _) => base.mix(Ink::Shadow, 0.22),
            (_, _, true) => base.mix(Ink::Text, if is_main { 0.25 } else { 0.08 }),
            _ => base.into(),
        }));
        edge.set_if_neq(Edge(match control {
            Control::Card => if selected { Ink::Accent } else { Ink::Line }.into(),
            _ if is_main => fill.0,
            _ => Ink::Control.mix(Ink::Line, 0.6),
        }));
        let label = match control {
            _ if disabled => Ink::Quiet.mix(Ink::Panel, 0.45),
            Control::Chip if !selected => Ink::Quiet.into(),
            _ if is_main => Ink::OnAccent.into(),
            _ => Ink::Text.into(),
        };
        let mut tint = |entity: Entity, paint: Paint| {
            if let Ok(mut tint) = labels.get_mut(entity) {
                tint.set_if_neq(Tint(paint));
            }
        };
        for &child in children.into_iter().flatten() {
            match parts.get_mut(child) {
                Ok((mut dot, Some(&Dot(ink)), _)) => {
                    dot.set_if_neq(Fill(if selected {
                        ink.into()
                    } else {
                        Ink::Control.mix(ink, 0.2)
                    }));
                }
                Ok((mut cap, None, Some(name))) => {
                    cap.set_if_neq(Fill(base.mix(Ink::Shadow, if is_main { 0.18 } else { 0.25 })));
                    tint(name[0], if is_main || disabled { label } else { Ink::Quiet.into() });
                }
                _ if on_button.contains(child) => tint(child, label),
                _ => {}
            }
        }
    }
}
