//! Keys, the mouse, fingers and a pad, as the messages that the real devices send.

use bevy::{
    input::{
        ButtonState,
        gamepad::{RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent},
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::{WindowEvent, WindowResized},
};
use pushpop::{
    game::{
        board::{Interactive, Viewport, centre_of},
        input::Strokes,
    },
    grid::Cell,
};

use super::Game;

/// A key of a US keyboard, by the name that strokes use.
fn key_named(name: &str) -> (KeyCode, Key) {
    let name = match name {
        "Up" | "Down" | "Left" | "Right" => &format!("Arrow{name}"),
        "Esc" => "Escape",
        "Ctrl" => return (KeyCode::ControlLeft, Key::Control),
        "Shift" => return (KeyCode::ShiftLeft, Key::Shift),
        name => name,
    };
    if name.chars().count() > 1 {
        return (ron::from_str(name).unwrap(), ron::from_str(name).unwrap());
    }
    let code = ron::from_str(&format!("Key{}", name.to_uppercase())).unwrap_or(KeyCode::IntlRo);
    (code, Key::Character(name.to_lowercase().into()))
}

impl Game {
    pub fn window(&mut self) -> Entity {
        self.world().query_filtered::<Entity, With<Window>>().single(self.app.world()).unwrap()
    }

    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.world().write_message::<WindowEvent>(message.clone().into());
        self.world().write_message(message);
    }

    /// Sends one event and runs no frame.
    pub fn send_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = match &logical_key {
            Key::Character(text) => Some(text.clone()),
            Key::Space => Some(" ".into()),
            _ => None,
        };
        let window = self.window();
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
    }

    pub fn key(&mut self, name: &str, state: ButtonState) {
        let (code, key) = key_named(name);
        self.send_key(code, key, state);
    }

    /// Taps keys such as `"Right Right Ctrl+Z Enter"`, all within one frame, and lets them act.
    pub fn press(&mut self, keys: &str) {
        self.tap(keys);
        self.settle();
    }

    /// As [`Self::press`], but runs no frame.
    pub fn tap(&mut self, keys: &str) {
        for chord in keys.split_whitespace() {
            let names: Vec<&str> =
                if chord == "+" { vec![chord] } else { chord.split('+').collect() };
            names.iter().for_each(|name| self.key(name, ButtonState::Pressed));
            names.iter().rev().for_each(|name| self.key(name, ButtonState::Released));
        }
    }

    /// Taps the arrows for LURD moves.
    pub fn walk(&mut self, moves: &str) {
        let arrow = |letter| ["Left ", "Up ", "Right ", "Down "]["lurd".find(letter).unwrap()];
        self.press(&moves.to_lowercase().chars().map(arrow).collect::<String>());
    }

    /// Runs frames until every stroke has been handled and laid out.
    pub fn settle(&mut self) {
        self.frames(1);
        self.until("the strokes handled", |game| game.resource::<Strokes>().queue.is_empty());
        self.frames(3);
    }

    pub fn point_at(&mut self, position: Vec2) {
        let window = self.window();
        self.send(CursorMoved { window, position, delta: None });
        self.frames(2);
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) {
        let window = self.window();
        self.send(MouseButtonInput { button, state, window });
        self.frames(1);
    }

    pub fn click_at(&mut self, position: Vec2) {
        self.point_at(position);
        self.button(MouseButton::Left, ButtonState::Pressed);
        self.button(MouseButton::Left, ButtonState::Released);
        self.settle();
    }

    /// Moves to each place and clicks there, all within one frame.
    pub fn click_in_a_burst(&mut self, positions: &[Vec2]) {
        let (window, button) = (self.window(), MouseButton::Left);
        for &position in positions {
            self.send(CursorMoved { window, position, delta: None });
            self.send(MouseButtonInput { button, state: ButtonState::Pressed, window });
            self.send(MouseButtonInput { button, state: ButtonState::Released, window });
        }
        self.frames(positions.len() * 2 + 3);
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        self.point_at(from);
        self.button(MouseButton::Left, ButtonState::Pressed);
        self.point_at(from.midpoint(to));
        self.point_at(to);
        self.button(MouseButton::Left, ButtonState::Released);
        self.settle();
    }

    pub fn scroll(&mut self, notches: f32) {
        let (window, unit) = (self.window(), MouseScrollUnit::Line);
        self.send(MouseWheel { unit, x: 0.0, y: notches, window, phase: TouchPhase::Moved });
        self.frames(3);
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        let window = self.window();
        self.send(TouchInput { phase, position, window, force: None, id });
        self.frames(2);
    }

    /// Clicks the topmost text that reads exactly `label`.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let position = self.place_of(label);
        self.click_at(position);
    }

    #[track_caller]
    pub fn place_of(&mut self, label: &str) -> Vec2 {
        let mut texts =
            self.world()
                .query::<(&Text, &ComputedNode, &bevy::ui::ComputedStackIndex, &UiGlobalTransform)>(
                );
        let matching = texts
            .iter(self.app.world())
            .filter(|(text, node, ..)| text.0 == label && !node.is_empty());
        match matching.max_by_key(|(_, _, index, _)| index.0) {
            Some((.., place)) => place.translation,
            None => panic!("no {label:?} among {:?}", self.texts()),
        }
    }

    /// Where a cell of the interactive board is in the window.
    pub fn cell(&mut self, row: usize, col: usize) -> Vec2 {
        let mut views =
            self.world().query_filtered::<(&Viewport, &UiGlobalTransform), With<Interactive>>();
        let in_use = |(viewport, _): &(&Viewport, _)| viewport.size() != Vec2::ZERO;
        let (viewport, place) = views.iter(self.app.world()).find(in_use).unwrap();
        place.translation - viewport.size() / 2.0
            + viewport.pixel_of(centre_of(Cell::new(row, col)))
    }

    pub fn click_cell(&mut self, row: usize, col: usize) {
        let position = self.cell(row, col);
        self.click_at(position);
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        let window = self.window();
        self.world().get_mut::<Window>(window).unwrap().resolution.set(width, height);
        self.send(WindowResized { window, width, height });
        self.frames(5);
    }

    fn pad(&mut self) -> Entity {
        let world = self.app.world_mut();
        *self.pad.get_or_insert_with(|| world.spawn(Gamepad::default()).id())
    }

    pub fn pad_button(&mut self, button: GamepadButton, state: ButtonState) {
        let change =
            RawGamepadButtonChangedEvent::new(self.pad(), button, state.is_pressed().into());
        self.world().write_message(RawGamepadEvent::Button(change));
        self.frames(1);
    }

    pub fn pad_press(&mut self, buttons: &[GamepadButton]) {
        for &button in buttons {
            self.pad_button(button, ButtonState::Pressed);
            self.pad_button(button, ButtonState::Released);
            self.settle();
        }
    }

    pub fn pad_axis(&mut self, axis: GamepadAxis, value: f32) {
        let change = RawGamepadAxisChangedEvent::new(self.pad(), axis, value);
        self.world().write_message(RawGamepadEvent::Axis(change));
        self.frames(2);
    }
}
