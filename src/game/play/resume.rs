//! Keeps the game in progress on disk, for Continue.

use bevy::prelude::*;

use super::{Origin, Play, Session};
use crate::{
    game::{
        library::Sources,
        saves::{Home, Saving},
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
        .add_systems(Last, save.in_set(Saving).run_if(resource_exists::<Session>));
}

/// The game that Continue returns to.
#[derive(Resource)]
pub struct Continue(pub Option<Resume>);

impl Continue {
    pub fn session(&self) -> Option<Session> {
        let resume = self.0.clone()?;
        let loose = Origin::Loose { caption: "Continued".into(), has_next: false };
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

fn save(
    mut commands: Commands,
    mut saved: ResMut<Continue>,
    mut waited: Local<Option<u32>>,
    mut has_failed: Local<bool>,
    exits: MessageReader<AppExit>,
    session: Res<Session>,
    home: Res<Home>,
) {
    let Session { level, history, bookmarks, .. } = &*session;
    // A level that was only looked at, or a test in the editor, does not replace a real game.
    if session.is_changed()
        && session.origin != Origin::Trial
        && (history.can_undo() || history.can_redo())
    {
        saved.0 = (!history.is_won())
            .then(|| Resume::of(level, session.place().cloned(), history, bookmarks));
        *waited = Some(waited.unwrap_or(0) + 1);
        if exits.is_empty() && *waited < Some(LONGEST_WAIT) {
            return;
        }
    }
    if waited.take().is_some() {
        let file = home.resume();
        let outcome = saved.0.as_ref().map_or_else(|| file.remove(), |resume| file.save(resume));
        if let (Err(error), false) = (&outcome, *has_failed) {
            commands
                .trigger(Toast::error(format!("The game in progress could not be saved: {error}")));
        }
        *has_failed = outcome.is_err();
    }
}
