//! Where a recorded run stands, and the buttons and keys that move it.

use bevy::prelude::*;

use crate::{
    game::{
        Phase,
        input::Stroke,
        motion::Motion,
        ui::{self, Activate, Icon, KeyHint, Selected, live, observe},
    },
    grid::Direction,
    profile::Action,
};

/// In steps a second.
const SPEEDS: [f64; 13] = [1., 2., 4., 8., 15., 30., 60., 250., 1e3, 1e4, 1e5, 1e6, f64::INFINITY];
const USUAL_SPEED: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, tick.in_set(Phase::Judge).run_if(resource_exists::<Playback>));
}

/// A lab inserts this, keeps `last` up to date, and shows whatever step `position` names.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Playback {
    pub last: usize,
    /// While more steps are still being recorded, playing waits at `last` instead of stopping.
    pub growing: bool,
    pub playing: bool,
    position: usize,
    speed: usize,
    /// The part of a step that is due but not yet taken.
    due: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self { last: 0, growing: false, playing: false, position: 0, speed: USUAL_SPEED, due: 0.0 }
    }
}

impl Playback {
    pub fn position(&self) -> usize {
        self.position.min(self.last)
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        self.position() as f32 / self.last.max(1) as f32
    }

    /// Plays a run that is yet to be recorded, at the same speed.
    pub fn restart(&mut self) {
        *self = Self { growing: true, playing: true, speed: self.speed, ..default() };
    }

    /// Goes there and pauses.
    pub fn seek(&mut self, position: usize) {
        (self.position, self.playing, self.due) = (position.min(self.last), false, 0.0);
    }

    pub fn step(&mut self, steps: isize) {
        self.seek(self.position().saturating_add_signed(steps));
    }

    /// Playing from the end starts again.
    pub fn toggle(&mut self) {
        self.playing = !self.playing;
        if self.playing && self.position >= self.last && !self.growing {
            self.position = 0;
        }
    }

    pub fn steps_per_second(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, notches: isize) {
        self.speed = self.speed.saturating_add_signed(notches).min(SPEEDS.len() - 1);
    }

    /// Takes the gentlest speed that plays the whole run in `seconds`.
    pub fn pace(&mut self, seconds: f64) {
        let too_slow = |&speed: &f64| speed * seconds < self.last as f64;
        self.speed = SPEEDS.partition_point(too_slow).max(USUAL_SPEED);
    }

    /// Does what a stroke asks, if it is one for playback: Space plays, left and right (or undo
    /// and redo) step, up and down set the speed, Home and End jump.
    pub fn obey(&mut self, stroke: &Stroke) {
        match stroke.action {
            Some(Action::Move(Direction::Left) | Action::Undo) => self.step(-1),
            Some(Action::Move(Direction::Right) | Action::Redo) => self.step(1),
            Some(Action::Move(Direction::Up)) => self.change_speed(1),
            Some(Action::Move(Direction::Down)) => self.change_speed(-1),
            Some(Action::ToStart) => self.seek(0),
            Some(Action::ToEnd) => self.seek(usize::MAX),
            _ if matches!(stroke.name.as_str(), "Space" | "Pad A") => self.toggle(),
            _ => {}
        }
    }
}

fn tick(mut playback: ResMut<Playback>, mut motion: ResMut<Motion>) {
    if playback.playing {
        let due =
            playback.due + playback.steps_per_second() * f64::from(motion.advance().max(1e-6));
        playback.position = playback.position.saturating_add(due as usize).min(playback.last);
        playback.due = if playback.position < playback.last { due.fract() } else { 0.0 };
        playback.playing = playback.position < playback.last || playback.growing;
    }
}

fn pressing(change: fn(&mut Playback)) -> impl Bundle {
    observe(move |_: On<Activate>, mut playback: ResMut<Playback>| change(&mut playback))
}

/// The card along the bottom, for [`transport`], a chart and [`speed_control`].
pub fn playback_bar() -> impl Bundle {
    let node = Node {
        height: vh(12),
        min_height: px(64),
        max_height: px(92),
        flex_shrink: 0.0,
        padding: UiRect::axes(px(15), px(9)),
        ..ui::row(16.0)
    };
    ui::card(node)
}

/// Step back, play or pause, step forward.
pub fn transport() -> impl Bundle {
    let picture = |now: Res<Playback>| Icon::Solid(if now.playing { "pause" } else { "play" });
    let step = |name, change| (ui::icon_button(name), Icon::Solid(name), pressing(change));
    let play = (ui::icon_button("play"), Selected, live::component(picture));
    (
        Node { flex_shrink: 0.0, ..ui::row(8.0) },
        children![
            step("skip-back", |playback| playback.step(-1)),
            (play, KeyHint(vec!["Space".into()]), pressing(Playback::toggle)),
            step("skip-forward", |playback| playback.step(1)),
        ],
    )
}

/// The speed between a slower and a faster button.
pub fn speed_control() -> impl Bundle {
    let words = |playback: Res<Playback>| match playback.steps_per_second() {
        1.0 => "1 step/s".into(),
        f64::INFINITY => "Instant".into(),
        speed @ 1e6.. => format!("{}M steps/s", speed / 1e6),
        speed @ 1e3.. => format!("{}k steps/s", speed / 1e3),
        speed => format!("{speed} steps/s"),
    };
    let label = (ui::body(""), TextLayout::no_wrap(), live::text(words));
    (
        Node { flex_shrink: 0.0, ..ui::row(0.0) },
        children![
            (ui::icon_button("minus"), pressing(|playback| playback.change_speed(-1))),
            (Node { width: px(104), ..ui::centred(default()) }, children![label]),
            (ui::icon_button("plus"), pressing(|playback| playback.change_speed(1))),
        ],
    )
}
