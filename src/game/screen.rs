//! The screens, the way back through them, and the fade between them.

use bevy::prelude::*;

use super::{
    Phase,
    motion::Motion,
    theme::{Ink, Theme, Timing},
    ui::{self, Layer},
};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    LoadFailed,
    /// The assets are in, and what the command line asked for is about to open.
    Starting,
    Title,
    Menu,
    Levels,
    Play,
    SolverLab,
    MazeLab,
    Editor,
    Endless,
}

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<Trail>()
        .add_systems(Startup, spawn_curtain)
        .add_systems(Update, fade_in.in_set(Phase::Present));
}

/// The screens that Back returns to, the nearest last.
#[derive(Resource, Default)]
pub struct Trail(pub Vec<Screen>);

pub trait Navigate {
    /// Opens `screen`, afresh if it is already open. Back then returns to the present one.
    fn go(&mut self, screen: Screen);

    /// Returns to the screen before, or to the main menu.
    fn back(&mut self);
}

impl Navigate for Commands<'_, '_> {
    fn go(&mut self, screen: Screen) {
        self.queue(move |world: &mut World| {
            let present = *world.resource::<State<Screen>>().get();
            let Trail(trail) = &mut *world.resource_mut::<Trail>();
            if present != Screen::Starting {
                trail.push(present);
            }
            // Going to a screen on the trail is going back to it, so the trail never loops.
            trail.truncate(trail.iter().position(|&passed| passed == screen).unwrap_or(usize::MAX));
            world.resource_mut::<NextState<Screen>>().set(screen);
        });
    }

    fn back(&mut self) {
        self.queue(|world: &mut World| {
            let screen = world.resource_mut::<Trail>().0.pop().unwrap_or(Screen::Menu);
            world.resource_mut::<NextState<Screen>>().set(screen);
        });
    }
}

/// Covers a new screen and clears, so that the screen takes input from its first frame.
#[derive(Component, Default)]
struct Curtain {
    opacity: f32,
}

fn spawn_curtain(mut commands: Commands) {
    commands.spawn((Curtain::default(), ui::cover(), Layer::Curtain.z(), Pickable::IGNORE));
}

fn fade_in(
    curtain: Single<(&mut Curtain, &mut BackgroundColor)>,
    mut entered: MessageReader<StateTransitionEvent<Screen>>,
    mut motion: ResMut<Motion>,
    theme: Res<Theme>,
) {
    let (mut curtain, mut colour) = curtain.into_inner();
    if entered.read().any(|change| change.entered != change.exited) && !motion.is_reduced() {
        curtain.opacity = 1.0;
    }
    if curtain.opacity > 0.0 {
        curtain.opacity =
            (curtain.opacity - motion.advance() / theme.seconds(Timing::Fade)).max(0.0);
        colour.0 = theme.colour(Ink::BackdropEdge).with_alpha(curtain.opacity);
    }
}
