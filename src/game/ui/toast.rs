//! Short notices. `commands.trigger(Toast::info(..))` shows one.

use std::fmt::Display;

use bevy::prelude::*;

use super::*;
use crate::game::{Phase, Screen, assets::GameAssets, motion::Motion, theme::Ink};

const MOST_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toasts>()
        .add_observer(add)
        .add_observer(withdraw)
        .add_systems(Update, show.in_set(Phase::Present).run_if(resource_exists::<GameAssets>));
}

#[derive(Event, Clone, Debug, PartialEq)]
pub struct Toast {
    text: String,
    is_error: bool,
}

impl Toast {
    pub fn info(text: impl Display) -> Self {
        Self { text: text.to_string(), is_error: false }
    }

    /// Stays longer, and goes to the log too.
    pub fn error(text: impl Display) -> Self {
        Self { text: text.to_string(), is_error: true }
    }

    /// The first of some errors, and how many follow it.
    pub fn first_of<E: Display>(errors: impl IntoIterator<Item = E>) -> Option<Self> {
        let mut errors = errors.into_iter();
        let first = errors.next()?;
        Some(match errors.count() {
            0 => Self::error(first),
            more => Self::error(format!("{first} (and {more} more)")),
        })
    }
}

/// Takes down the errors that begin with these words, since their file has been changed.
#[derive(Event)]
pub struct Outdated(pub String);

/// Each notice with the seconds it has left, the newest last.
#[derive(Resource, Default)]
struct Toasts(Vec<(Toast, f32)>);

#[derive(Component)]
struct Stack;

fn add(toast: On<Toast>, mut toasts: ResMut<Toasts>) {
    if toast.is_error {
        warn!("{}", toast.text);
    }
    toasts.0.retain(|(old, _)| old.is_error && *old != *toast);
    toasts.0.push((toast.clone(), if toast.is_error { 9.0 } else { 2.5 }));
    let extra = toasts.0.len().saturating_sub(MOST_SHOWN);
    toasts.0.drain(..extra);
}

fn withdraw(outdated: On<Outdated>, mut toasts: ResMut<Toasts>) {
    toasts.0.retain(|(toast, _)| !(toast.is_error && toast.text.starts_with(&outdated.0)));
}

fn show(
    mut commands: Commands,
    mut toasts: ResMut<Toasts>,
    stacks: Query<Entity, With<Stack>>,
    mut motion: ResMut<Motion>,
    screen: Res<State<Screen>>,
    time: Res<Time>,
) {
    let count = toasts.0.len();
    toasts.bypass_change_detection().0.retain_mut(|(_, left)| {
        *left -= time.delta_secs();
        *left > 0.0
    });
    if count > 0 {
        motion.stay_up();
    }
    if !toasts.is_changed() && !screen.is_changed() && count == toasts.0.len() {
        return;
    }
    stacks.iter().for_each(|stack| commands.entity(stack).despawn());
    // Wherever the screen has no buttons.
    let (top, bottom) = match screen.get() {
        Screen::Levels => (auto(), px(MARGIN)),
        Screen::SolverLab => (px(126), auto()),
        Screen::MazeLab => (px(84), auto()),
        _ => (px(14), auto()),
    };
    let node = Node {
        position_type: PositionType::Absolute,
        top,
        bottom,
        width: percent(100),
        ..centred(column(8.0))
    };
    commands.spawn((Stack, node, Layer::Toast.z(), Pickable::IGNORE)).with_children(|stack| {
        for (toast, _) in &toasts.0 {
            let (name, ink) =
                if toast.is_error { ("triangle-alert", Ink::Dead) } else { ("check", Ink::Home) };
            let node =
                Node { max_width: px(600), padding: UiRect::axes(px(16), px(10)), ..row(10.0) };
            let words = (
                body(shorten(&toast.text, 400)),
                TextLayout::linebreak(LineBreak::WordOrCharacter),
            );
            stack
                .spawn((card(node), Pickable::IGNORE, children![icon(name, 18.0, ink), words]))
                .insert(Edge(Ink::Line.mix(ink, 0.6)));
        }
    });
}
