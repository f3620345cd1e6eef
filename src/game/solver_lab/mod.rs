//! The solver lab: watch a search think, then go through its solution.
//!
//! [`Lab`] holds the level and the search, and the shared `Playback` says which step is shown.
//! From the two comes the [`Moment`], of which the board and every panel are a function.

mod collection;
mod compare;
mod console;
mod controls;
mod counters;
mod moment;
mod narration;
mod overlays;
mod run;
mod screen;
mod shelves;
mod solution;
mod stage;
mod state;
mod textbook;
mod tree;

use bevy::prelude::*;
pub use moment::Moment;
pub use run::Run;
pub use state::{Lab, Setup, View};
pub use tree::TreeView;

use super::{
    Navigate, Phase, Screen, input::Stroke, library::Library, menus::MenuEntry, play::Session,
    theme::Ink, ui::Toast,
};
use crate::profile::Action;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(MenuEntry {
        order: 20,
        title: "Solver lab",
        about: "Watch the solver think, and see why",
        icon: "git-fork",
        ink: Ink::Plan,
        open: |commands| commands.run_system_cached(open_from_menu),
    });
    let rules = (follow_file, controls::obey_keys, controls::obey_pointer, console::tend);
    let judge = (console::lead_on, solution::receive_shorter, moment::update);
    let show = (stage::move_pieces, (overlays::wash, overlays::pin, stage::number_boxes));
    app.init_resource::<Setup>()
        .init_resource::<shelves::Page>()
        .add_observer(open)
        .add_systems(OnEnter(Screen::SolverLab), (console::enter, screen::spawn).chain())
        .add_systems(OnExit(Screen::SolverLab), (console::leave, collection::stop_on_leaving))
        .add_systems(Update, open_from_play.in_set(Phase::Judge).run_if(in_state(Screen::Play)))
        .add_systems(
            Update,
            (
                (rules.chain(), collection::receive).in_set(Phase::Rules),
                (judge, show.0).chain().after(Phase::Judge).before(Phase::Stage),
                ((show.1, stage::size_lettering).chain(), (tree::draw, tree::grow_pool).chain())
                    .in_set(Phase::Present),
            )
                .run_if(in_state(Screen::SolverLab)),
        );
}

/// Opens the lab on the position that a session has reached.
#[derive(Event)]
pub struct Study(pub Session);

/// What the lab opens on.
#[derive(Resource)]
struct Subject {
    session: Session,
    /// With the list of levels up.
    is_choosing: bool,
}

fn open(study: On<Study>, mut commands: Commands) {
    commands.insert_resource(Subject { session: study.0.clone(), is_choosing: false });
    commands.go(Screen::SolverLab);
}

fn open_from_play(
    mut commands: Commands,
    mut strokes: MessageReader<Stroke>,
    mut setup: ResMut<Setup>,
    session: Res<Session>,
) {
    if strokes.read().filter(|stroke| stroke.action == Some(Action::WatchSolver)).count() > 0 {
        // A player who asks here wants the answer.
        setup.options = default();
        commands.trigger(Study(session.clone()));
    }
}

fn open_from_menu(mut commands: Commands, library: Res<Library>, played: Option<Res<Session>>) {
    let played = played.map(|last| Session::new(last.level.clone(), last.origin.clone()));
    let first = || library.shelves.iter().find_map(|shelf| Session::of_shelf(shelf, 0));
    match played.or_else(first) {
        Some(session) => {
            commands.insert_resource(Subject { session, is_choosing: true });
            commands.go(Screen::SolverLab);
        }
        None => commands.trigger(Toast::error("There is no level to solve.")),
    }
}

fn follow_file(mut commands: Commands, lab: Res<Lab>, library: Res<Library>) {
    if library.is_changed()
        && let Some(fresh) = lab.session.reloaded(&library)
        && fresh.level.board != lab.session.level.board
    {
        commands.trigger(Study(fresh));
    }
}
