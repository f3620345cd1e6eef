//! Keys and pad buttons as one queue of strokes, in the order they happened.
//!
//! The interface takes the strokes meant for it. The rest reach the screen as [`Stroke`] messages.

use std::collections::VecDeque;

use bevy::{
    input::{
        ButtonState,
        gamepad::GamepadButtonStateChangedEvent,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
};

use super::{Phase, motion::Motion, saves::Options};
use crate::{grid::Direction, profile::Action};

const REPEAT_DELAY: f32 = 0.24;
const STICK_THRESHOLD: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Stroke>()
        .init_resource::<Strokes>()
        .add_systems(Update, (read_keys, read_pads, repeat_held).chain().in_set(Phase::Devices));
}

/// One press of a key or a pad button, or one repeat of it.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Stroke {
    /// What is printed on it: `Z`, `Ctrl+S`, `Shift+Tab`, `Space`, `Esc`, `+`, `Pad A`.
    pub name: String,
    /// Where it is on the keyboard, whatever the layout: `KeyW`.
    pub place: String,
    /// What the player's controls make of it.
    pub action: Option<Action>,
    pub repeat: bool,
}

impl Stroke {
    /// An action that comes from no key, such as from a button on screen.
    pub fn of(action: Action) -> Self {
        Self { name: String::new(), place: String::new(), action: Some(action), repeat: false }
    }

    /// For the arrows, WASD, the pad and whatever else is bound to movement.
    pub fn direction(&self) -> Option<Direction> {
        match self.action {
            Some(Action::Move(direction)) => Some(direction),
            _ => None,
        }
    }

    /// Whether it presses whatever has the focus.
    pub fn confirms(&self) -> bool {
        matches!(self.name.as_str(), "Enter" | "Space" | "Pad A")
    }

    pub fn is_from_pad(&self) -> bool {
        self.name.starts_with("Pad ")
    }
}

#[derive(Resource, Default)]
pub struct Strokes {
    pub queue: VecDeque<Stroke>,
    held: Option<Held>,
    /// Whether the last stroke came from a pad, so that buttons can show its names.
    pub using_pad: bool,
}

struct Held {
    stroke: Stroke,
    seconds: f32,
    next_repeat: f32,
}

impl Strokes {
    /// Repeats `action` until it is released, as if a key at `place` were held.
    pub fn hold(&mut self, place: &str, action: Action) {
        let stroke = Stroke { place: place.into(), repeat: true, ..Stroke::of(action) };
        self.held = Some(Held { stroke, seconds: 0.0, next_repeat: REPEAT_DELAY });
    }

    pub fn release(&mut self, place: &str) {
        self.held.take_if(|held| held.stroke.place == place);
    }

    /// A key that is still down does nothing more until it is pressed again.
    pub fn release_all(&mut self) {
        self.held = None;
    }

    fn press(&mut self, name: String, place: String, options: &Options) {
        let action = options.controls.action(&place, &name);
        let stroke = Stroke { name, place, action, repeat: false };
        self.using_pad = stroke.is_from_pad();
        self.held = action.is_some_and(Action::repeats).then(|| {
            let stroke = Stroke { repeat: true, ..stroke.clone() };
            Held { stroke, seconds: 0.0, next_repeat: REPEAT_DELAY }
        });
        self.queue.push_back(stroke);
    }
}

/// When the window loses the focus, Bevy releases its keys, in order with the rest. Its
/// `KeyboardFocusLost` comes a frame late, and would cancel keys pressed since.
fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    // Followed here, since a whole chord can come and go within one frame.
    mut modifiers: Local<Vec<(KeyCode, Key)>>,
    mut strokes: ResMut<Strokes>,
    options: Res<Options>,
) {
    for key in keys.read().filter(|key| !key.repeat) {
        let place = format!("{:?}", key.key_code);
        if key.state == ButtonState::Released {
            modifiers.retain(|(code, _)| *code != key.key_code);
            strokes.release(&place);
        } else if [Key::Control, Key::Super, Key::Shift, Key::Alt].contains(&key.logical_key) {
            modifiers.push((key.key_code, key.logical_key.clone()));
        } else {
            let is_down = |wanted: Key| modifiers.iter().any(|(_, key)| *key == wanted);
            let control = is_down(Key::Control) || is_down(Key::Super);
            let name = printed_name(&key.logical_key, &place);
            // Shift is already part of a printed character.
            let shift = is_down(Key::Shift) && (control || name.chars().count() > 1);
            let prefixes = [(control, "Ctrl+"), (is_down(Key::Alt), "Alt+"), (shift, "Shift+")];
            let prefix: String = prefixes.iter().filter(|held| held.0).map(|held| held.1).collect();
            strokes.press(prefix + &name, place, &options);
        }
    }
}

fn printed_name(key: &Key, place: &str) -> String {
    match key {
        Key::Character(text) if text.is_ascii() => text.to_uppercase(),
        // A layout without Latin letters has the usual ones printed beside its own.
        Key::Character(text) => place.strip_prefix("Key").unwrap_or(text).to_uppercase(),
        Key::Escape => "Esc".into(),
        Key::Dead(_) | Key::Unidentified(_) => place.into(),
        named => format!("{named:?}"),
    }
}

fn read_pads(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut leaning: Local<Option<&'static str>>,
    mut strokes: ResMut<Strokes>,
    mut motion: ResMut<Motion>,
    pads: Query<&Gamepad>,
    options: Res<Options>,
) {
    let mut changes: Vec<(&str, ButtonState)> =
        buttons.read().filter_map(|event| Some((pad_name(event.button)?, event.state))).collect();
    let stick: Vec2 = pads.iter().map(Gamepad::left_stick).sum();
    let lean = match *leaning {
        // A lean lasts until the stick comes well back, so a shaky thumb gives one step.
        Some(name) if stick.dot(lean_axis(name)) > STICK_THRESHOLD * 0.6 => Some(name),
        _ => ["Pad Up", "Pad Right", "Pad Down", "Pad Left"]
            .into_iter()
            .max_by(|a, b| stick.dot(lean_axis(a)).total_cmp(&stick.dot(lean_axis(b))))
            .filter(|name| stick.dot(lean_axis(name)) > STICK_THRESHOLD),
    };
    if lean != *leaning {
        changes.extend(leaning.map(|name| (name, ButtonState::Released)));
        changes.extend(lean.map(|name| (name, ButtonState::Pressed)));
        *leaning = lean;
    }
    for (name, state) in changes {
        motion.wake();
        match state {
            ButtonState::Pressed => strokes.press(name.into(), name.into(), &options),
            ButtonState::Released => strokes.release(name),
        }
    }
}

fn lean_axis(name: &str) -> Vec2 {
    match name {
        "Pad Up" => Vec2::Y,
        "Pad Right" => Vec2::X,
        "Pad Down" => Vec2::NEG_Y,
        _ => Vec2::NEG_X,
    }
}

fn pad_name(button: GamepadButton) -> Option<&'static str> {
    Some(match button {
        GamepadButton::South => "Pad A",
        GamepadButton::East => "Pad B",
        GamepadButton::West => "Pad X",
        GamepadButton::North => "Pad Y",
        GamepadButton::LeftTrigger => "Pad LB",
        GamepadButton::RightTrigger => "Pad RB",
        GamepadButton::LeftTrigger2 => "Pad LT",
        GamepadButton::RightTrigger2 => "Pad RT",
        GamepadButton::LeftThumb => "Pad L3",
        GamepadButton::RightThumb => "Pad R3",
        GamepadButton::Select => "Pad Select",
        GamepadButton::Start => "Pad Start",
        GamepadButton::DPadUp => "Pad Up",
        GamepadButton::DPadRight => "Pad Right",
        GamepadButton::DPadDown => "Pad Down",
        GamepadButton::DPadLeft => "Pad Left",
        _ => return None,
    })
}

fn repeat_held(mut strokes: ResMut<Strokes>, mut motion: ResMut<Motion>, options: Res<Options>) {
    let Strokes { queue, held: Some(held), .. } = &mut *strokes else { return };
    if options.key_repeat == 0 {
        return;
    }
    while held.seconds >= held.next_repeat {
        // Walking keeps its pace; undo and redo speed up.
        let haste =
            if held.stroke.direction().is_some() { 1.0 } else { 1.0 + held.next_repeat.powi(2) };
        held.next_repeat += 1.0 / (f32::from(options.key_repeat) * haste.min(12.0));
        queue.push_back(held.stroke.clone());
    }
    // One slow frame must not turn a tap into a hold.
    held.seconds += motion.advance().min(0.05);
}
