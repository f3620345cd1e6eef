//! Warns as soon as a push has made the level impossible.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Playing, Session, session::Played};
use crate::{
    game::{Phase, Screen, audio::PlaySound, job::Job, saves::Options, theme::Sound},
    grid::Cell,
    sokoban::deadlock::{Deadlock, Detector},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Warning>()
        .add_systems(OnEnter(Screen::Play), |mut warning: ResMut<Warning>| *warning = default())
        .add_systems(Update, check.in_set(Playing(Phase::Judge)));
}

#[derive(Resource, Default)]
pub struct Warning {
    pub deadlock: Option<Deadlock>,
    detector: Option<Arc<Detector>>,
    /// On a huge level even these rules can take longer than a frame.
    checking: Option<Job<(Arc<Detector>, Option<Deadlock>)>>,
    is_current: bool,
}

impl Warning {
    pub fn boxes(&self) -> &[Cell] {
        self.deadlock.as_ref().map_or(&[], |deadlock| &deadlock.boxes)
    }

    pub fn is_checking(&self) -> bool {
        !self.is_current || self.checking.is_some()
    }
}

fn check(
    mut warning: ResMut<Warning>,
    mut played: MessageReader<Played>,
    mut sounds: MessageWriter<PlaySound>,
    session: Res<Session>,
    options: Res<Options>,
) {
    let (mut boxes_moved, mut went_back) = (false, false);
    for change in played.read() {
        boxes_moved |= change.moves_boxes();
        went_back |= change.moves_boxes() && !matches!(change, Played::Made(_));
    }
    let position = session.history.position();
    if boxes_moved || options.is_changed() || !warning.is_current {
        // A lost position stays lost after more pushes, so its warning can wait for the new one.
        let still_holds = !went_back && warning.boxes().iter().all(|&cell| position.has_box(cell));
        warning.deadlock.take_if(|_| !still_holds || !options.deadlock_warnings);
        warning.is_current = true;
        let (board, position, known) =
            (Arc::clone(session.history.board()), position.clone(), warning.detector.clone());
        warning.checking = options.deadlock_warnings.then(|| {
            Job::once(move || {
                let detector = known.clone().unwrap_or_else(|| Arc::new(Detector::new(&board)));
                let deadlock = detector.check(&position);
                (detector, deadlock)
            })
        });
    }
    if let Some((detector, deadlock)) =
        warning.bypass_change_detection().checking.as_mut().and_then(Job::result)
    {
        if deadlock.is_some() && warning.deadlock.is_none() {
            sounds.write(PlaySound::note(Sound::Warn, 0));
        }
        *warning = Warning { deadlock, detector: Some(detector), checking: None, is_current: true };
    }
}
