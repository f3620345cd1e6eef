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
}

impl Motion {
    /// The seconds to move an animation on by. Asking keeps the frames coming.
    pub fn advance(&mut self) -> f32 {
        self.moving = true;
        self.delta
    }

    /// Keeps the frames coming for a moment, as input does.
    pub fn wake(&mut self) {
        self.alert_for = ALERT_SECONDS;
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
    winit.focused_mode = every(if pads.is_empty() { 125 } else { 33 });
    winit.unfocused_mode = every(if motion.is_idle() { 250 } else { 50 });
    if !motion.is_idle() && windows.iter().any(|window| window.focused) {
        redraw.write(RequestRedraw);
    }
}
