//! The hint key: the next box move from here, or the way back when there is none.

use std::time::Duration;

use bevy::prelude::*;

use super::{Player, Playing, session::Played};
use crate::{
    game::{
        Phase, Screen,
        audio::PlaySound,
        input::Stroke,
        job::{Job, Slice},
        motion::Motion,
        theme::Sound,
    },
    profile::Action,
    sokoban::{
        Aid,
        advice::{Advice, Adviser, NextMove, Plan},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hint>()
        .insert_resource(Patience(Duration::from_secs(20)))
        .add_systems(OnExit(Screen::Play), |mut hint: ResMut<Hint>| *hint = default())
        .add_systems(Update, (forget, ask, listen).chain().in_set(Playing(Phase::Judge)));
}

/// How long a hint may search the present position.
#[derive(Resource)]
pub struct Patience(pub Duration);

#[derive(Resource, Default)]
pub struct Hint {
    pub state: HintState,
    /// Kept between hints, so that asking again never sends the player another way.
    plan: Option<Plan>,
}

#[derive(Default)]
pub enum HintState {
    #[default]
    Unasked,
    Thinking {
        job: Job<Advice, (u64, bool)>,
        positions: u64,
        is_lost: bool,
    },
    Showing(NextMove),
    /// Any advice but a plan to follow.
    Told(Advice),
}

impl Hint {
    pub fn next_move(&self) -> Option<&NextMove> {
        if let HintState::Showing(next) = &self.state { Some(next) } else { None }
    }

    /// False if the plan does not pass through the position.
    fn show_plan(&mut self, player: &mut Player) -> bool {
        let history = &mut player.session.history;
        let next =
            self.plan.as_ref().and_then(|plan| plan.next_move(history.board(), history.position()));
        next.map(|next| {
            history.accept(Aid::Hint);
            self.state = HintState::Showing(next);
        })
        .is_some()
    }
}

/// A search or a verdict is for one position. A route stays up while the player follows it.
fn forget(mut hint: ResMut<Hint>, mut played: MessageReader<Played>) {
    for change in played.read().filter(|change| !matches!(change, Played::Blocked(_))) {
        match (&mut hint.state, change) {
            (HintState::Unasked, _) => {}
            (HintState::Showing(next), Played::Made(step)) if step.push || next.is_walk => {
                if next.steps.len() > 1 && next.steps[0] == step.direction {
                    next.from = next.from.step(next.steps.remove(0));
                } else {
                    hint.state = HintState::Unasked;
                }
            }
            (HintState::Showing(next), _) if !change.moves_boxes() && !next.is_walk => {}
            _ => hint.state = HintState::Unasked,
        }
    }
}

fn ask(
    mut hint: ResMut<Hint>,
    mut strokes: MessageReader<Stroke>,
    mut player: Player,
    patience: Res<Patience>,
) {
    // The push that matched the route may have been another box's.
    let position = player.session.history.position();
    if hint.next_move().is_some_and(|next| !next.is_walk && !position.has_box(next.from)) {
        hint.state = HintState::Unasked;
    }
    let is_asked = strokes.read().filter(|stroke| stroke.action == Some(Action::Hint)).count() > 0;
    if !is_asked || player.session.history.is_won() {
        return;
    }
    match std::mem::take(&mut hint.state) {
        HintState::Thinking { .. } => {}
        HintState::Told(Advice::Rewind { moves, plan }) => {
            player.seek(moves);
            player.session.history.accept(Aid::Hint);
            hint.plan = Some(plan);
        }
        _ if hint.show_plan(&mut player) => {}
        _ => {
            let mut adviser = Adviser::new(&player.session.history, patience.0);
            let job = Job::spawn(move || match adviser.advance() {
                Some(advice) => Slice::Done(advice),
                None => Slice::Working((adviser.positions(), adviser.is_looking_back())),
            });
            hint.state = HintState::Thinking { job, positions: 0, is_lost: false };
        }
    }
}

fn listen(
    mut hint: ResMut<Hint>,
    mut player: Player,
    mut sounds: MessageWriter<PlaySound>,
    mut motion: ResMut<Motion>,
) {
    // Progress only shows in the notice line, so the board need not be drawn again for it.
    let HintState::Thinking { job, positions, is_lost } = &mut hint.bypass_change_detection().state
    else {
        return;
    };
    motion.stay_up();
    (*positions, *is_lost) = job.progress().unwrap_or((*positions, *is_lost));
    match job.result() {
        Some(Advice::Follow(plan)) => {
            *hint = Hint { state: HintState::Unasked, plan: Some(plan) };
            hint.show_plan(&mut player);
            sounds.write(PlaySound::note(Sound::Pop, 2));
        }
        Some(advice) => hint.state = HintState::Told(advice),
        None => {}
    }
}
