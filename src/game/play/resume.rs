//! Keeps the game in progress on disk, for Continue.

use bevy::prelude::*;

use super::{Origin, Play, Session};
use crate::{
    game::{
        Screen,
        library::Sources,
        saves::{Home, Saving, Scribe},
        ui::Toast,
    },
    profile::Resume,
};

/// A save waits for a pause in play, but no more ticks of the save timer than this.
const LONGEST_WAIT: u32 = 15;

pub(super) fn plugin(app: &mut App) {
    let (resume, problems) = app.world().resource::<Home>().resume().load();
    problems.into_iter().for_each(|problem| app.world_mut().trigger(Toast::error(problem)));
    app.insert_resource(Continue(resume))
        .init_resource::<Unwritten>()
        .add_systems(OnExit(Screen::Play), take_note)
        .add_systems(Last, (take_note, save).chain().in_set(Saving));
}

/// The game that Continue returns to.
#[derive(Resource)]
pub struct Continue(pub Option<Resume>);

impl Continue {
    pub fn session(&self) -> Option<Session> {
        let resume = self.0.clone()?;
        let (caption, has_next) = resume.series.clone().unwrap_or(("Continued".into(), false));
        let loose = Origin::Loose { caption, has_next };
        let origin = resume.shelf.clone().map_or(loose, Origin::Shelf);
        let (level, history, bookmarks) = resume.restore()?;
        Some(Session { history, bookmarks, ..Session::new(level, origin) })
    }

    /// `fresh`, with the moves of the saved game if that is the same level.
    pub fn taken_up(&self, fresh: Session) -> Session {
        match self.session().filter(|begun| begun.level.board == fresh.level.board) {
            Some(Session { history, bookmarks, .. }) => Session { history, bookmarks, ..fresh },
            None => fresh,
        }
    }

    pub fn open(mut commands: Commands, mut sources: ResMut<Sources>, saved: Res<Continue>) {
        let Some(session) = saved.session() else {
            return commands.trigger(Toast::error("The saved game does not fit its level."));
        };
        if let Some(place) = session.place().filter(|place| place.file.is_absolute()) {
            sources.open(&place.file, false);
        }
        commands.trigger(Play(session));
    }
}

/// Some while [`Continue`] is ahead of its file.
#[derive(Resource, Default)]
struct Unwritten(Option<Wait>);

#[derive(Default)]
struct Wait {
    ticks: u32,
    has_paused: bool,
}

/// Brings [`Continue`] up to date. Copying a long history is too slow for every move, so this runs
/// on the save timer, and before the level is left or replaced.
pub(super) fn take_note(mut commands: Commands) {
    commands.run_system_cached(note);
}

fn note(
    mut saved: ResMut<Continue>,
    mut unwritten: ResMut<Unwritten>,
    session: Option<Res<Session>>,
) {
    let Some(session) = session.filter(|session| session.is_changed()) else { return };
    let Session { level, history, bookmarks, origin, .. } = &*session;
    // A level that was only looked at, or a test in the editor, does not replace a real game.
    if *origin == Origin::Trial || !(history.can_undo() || history.can_redo()) {
        return;
    }
    saved.0 = (!history.is_won()).then(|| {
        let mut resume = Resume::of(level, session.place().cloned(), history, bookmarks);
        if let Origin::Loose { caption, has_next } = origin {
            resume.series = Some((caption.clone(), *has_next));
        }
        resume
    });
    unwritten.0.get_or_insert_default().has_paused = false;
}

fn save(
    mut commands: Commands,
    mut unwritten: ResMut<Unwritten>,
    mut scribe: Local<Scribe>,
    mut has_failed: Local<bool>,
    exits: MessageReader<AppExit>,
    saved: Res<Continue>,
    home: Res<Home>,
) {
    let is_leaving = !exits.is_empty();
    let is_due = |wait: &mut Wait| {
        wait.ticks += 1;
        std::mem::replace(&mut wait.has_paused, true) || wait.ticks >= LONGEST_WAIT || is_leaving
    };
    let write = || {
        unwritten.0.take_if(is_due)?;
        let (file, resume) = (home.resume(), saved.0.clone());
        Some(move || resume.map_or_else(|| file.remove(), |resume| file.save(&resume)))
    };
    let Some(outcome) = scribe.tend(is_leaving, write) else { return };
    if let (Err(error), false) = (&outcome, *has_failed) {
        commands.trigger(Toast::error(format!("The game in progress could not be saved: {error}")));
    }
    *has_failed = outcome.is_err();
}
