//! The animation clock. The game draws flat out only while something is asking it for time.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

use super::saves::Options;

/// After any input, frames keep coming this long, so that its results show without delay.
const ALERT_SECONDS: f32 = 0.3;
/// Then a few come each second, for timers and background work, until the game falls asleep.
const AWAKE_SECONDS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Motion>()
        .insert_resource(WinitSettings::desktop_app())
        .add_systems(PreUpdate, start_frame)
        .add_systems(Last, pace_frames);
}

#[derive(Resource, Default)]
pub struct Motion {
    delta: f32,
    reduced: bool,
    moving: bool,
    alert_for: f32,
    /// Seconds since anything last needed a frame.
    unneeded_for: f32,
}

impl Motion {
    /// The seconds to move an animation on by. Asking keeps the frames coming.
    pub fn advance(&mut self) -> f32 {
        self.moving = true;
        self.stay_up();
        self.delta
    }

    /// Keeps the frames coming for a moment, as input does.
    pub fn wake(&mut self) {
        self.alert_for = ALERT_SECONDS;
        self.stay_up();
    }

    /// Keeps a few frames a second coming, for something that changes slowly.
    pub fn stay_up(&mut self) {
        self.unneeded_for = 0.0;
    }

    /// Asleep, the game draws one frame a second.
    pub fn is_asleep(&self) -> bool {
        self.unneeded_for > AWAKE_SECONDS
    }

    /// Whether shake, particles and transitions are turned off.
    pub fn is_reduced(&self) -> bool {
        self.reduced
    }

    pub fn is_idle(&self) -> bool {
        !self.moving && self.alert_for <= 0.0
    }
}

/// Fast at first, then settling. Both ends are 0 and 1.
pub fn ease_out(progress: f32) -> f32 {
    EaseFunction::QuadraticOut.sample_clamped(progress)
}

fn start_frame(
    mut motion: ResMut<Motion>,
    mut events: MessageReader<WindowEvent>,
    time: Res<Time>,
    options: Res<Options>,
) {
    // The wait before an idle frame must not count, or a step that starts now would be skipped.
    let longest = if motion.is_idle() { 1.0 / 60.0 } else { 0.25 };
    motion.delta = time.delta_secs().min(longest);
    motion.reduced = options.reduced_motion;
    motion.moving = false;
    motion.alert_for -= motion.delta;
    motion.unneeded_for += time.delta_secs();
    if events.read().any(|event| !matches!(event, WindowEvent::RequestRedraw(_))) {
        motion.wake();
    }
}

fn pace_frames(
    motion: Res<Motion>,
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    windows: Query<&Window>,
    pads: Query<(), With<Gamepad>>,
) {
    let every = |milliseconds| UpdateMode::reactive_low_power(Duration::from_millis(milliseconds));
    // A pad cannot wake the window, so it has to be polled.
    let (focused, unfocused) = match (motion.is_asleep(), motion.is_idle()) {
        (true, _) => (1000, 1000),
        (_, true) => (125, 250),
        _ => (125, 50),
    };
    winit.focused_mode = every(if pads.is_empty() { focused } else { 33 });
    winit.unfocused_mode = every(unfocused);
    if !motion.is_idle() && windows.iter().any(|window| window.focused) {
        redraw.write(RequestRedraw);
    }
}
