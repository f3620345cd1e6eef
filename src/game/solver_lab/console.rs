//! Everything that can be asked of the lab, by whichever key or button.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Lab, Moment, Run, Setup, Subject, View,
    compare::Summary,
    shelves,
    state::{Pick, Tab},
};
use crate::{
    game::{
        lab::Playback,
        motion::Motion,
        ui::{Activate, Modal, observe},
    },
    grid::Cell,
    sokoban::{
        Board, Moves,
        solver::Strategy,
        study::{Ending, Stride, Walkthrough},
    },
};

/// The search waits once it is this many samples ahead of the playback.
const LEAD: usize = 10;
/// A long solution is played faster, so as to take no longer than this many seconds.
const LONGEST_SHOWING: f64 = 60.0;

#[derive(SystemParam)]
pub struct Console<'w> {
    pub lab: ResMut<'w, Lab>,
    pub playback: ResMut<'w, Playback>,
    pub setup: ResMut<'w, Setup>,
}

/// Makes a button work the console.
pub fn pressing(act: impl Fn(&mut Console) + Send + Sync + 'static) -> impl Bundle {
    observe(move |_: On<Activate>, mut console: Console| act(&mut console))
}

pub fn is_full_speed(playback: &Playback) -> bool {
    playback.steps_per_second().is_infinite()
}

impl Console<'_> {
    /// Starts again at full speed, as the setup now says.
    pub fn search_again(&mut self) {
        let lab = &mut *self.lab;
        let fresh = Run::new(&lab.board, lab.start(), &self.setup);
        let old = std::mem::replace(&mut lab.run, fresh);
        if old.options != lab.run.options {
            lab.previous = Some(Summary::of(&old));
        }
        (lab.solution, lab.shortening) = (None, None);
        self.turn_to(View::Search);
        self.playback.change_speed(isize::MAX);
    }

    /// A textbook search is chosen in order to watch it, so it starts slowly.
    pub fn choose(&mut self, strategy: Strategy) {
        self.setup.options.strategy = strategy;
        self.search_again();
        if strategy != Strategy::Full {
            self.watch_slowly();
        }
    }

    /// Requires the keeper to end on `cell`, or lifts that again.
    pub fn toggle_finish(&mut self, cell: Cell) {
        let finish = Some(cell).filter(|&cell| self.lab.board.finish() != Some(cell));
        if let Ok(board) = Board::clone(&self.lab.board).with_finish(finish) {
            (self.lab.board, self.lab.previous, self.lab.cursor) = (Arc::new(board), None, None);
            self.search_again();
        }
    }

    pub fn watch_slowly(&mut self) {
        self.turn_to(View::Search);
        self.playback.pace(LONGEST_SHOWING);
        if self.lab.tab != Tab::Compare {
            self.lab.tab = Tab::Method;
        }
    }

    pub fn full_speed(&mut self) {
        self.playback.change_speed(isize::MAX);
        self.playback.playing = true;
    }

    pub fn stop(&mut self) {
        self.lab.run.stop();
        self.full_speed();
    }

    pub fn go_on(&mut self) {
        self.lab.run.go_on(self.setup.budget.time);
        self.full_speed();
    }

    pub fn pick(&mut self, pick: Pick) {
        self.playback.playing = false;
        self.lab.picked = Some((pick, self.playback.position()));
    }

    /// Plays the solution from its start.
    pub fn show_solution(&mut self) {
        let kept = self.lab.solution.as_ref().map(Walkthrough::moves);
        if let Some(moves) = kept.or(self.lab.run.ending.as_ref().and_then(Ending::moves)).cloned()
        {
            self.walk_through(moves, Stride::Push);
        }
    }

    pub fn walk_through(&mut self, moves: Moves, stride: Stride) {
        let walkthrough = Walkthrough::new(self.lab.board.clone(), self.lab.start(), moves, stride);
        self.turn_to(View::Solution);
        (self.playback.last, self.playback.growing) = (walkthrough.last_stop(), false);
        self.playback.pace(LONGEST_SHOWING);
        self.lab.solution = Some(walkthrough);
    }

    fn turn_to(&mut self, view: View) {
        let lab = &mut *self.lab;
        (lab.view, lab.picked, lab.was_playing) = (view, None, false);
        lab.edition += 1;
        lab.tab = match (lab.tab, view) {
            (Tab::Compare, _) => Tab::Compare,
            (_, View::Solution) => Tab::Solution,
            (Tab::Solution, View::Search) => Tab::Cuts,
            (tab, View::Search) => tab,
        };
        self.playback.restart();
    }
}

pub fn enter(mut commands: Commands, mut subject: ResMut<Subject>, setup: Res<Setup>) {
    let mut playback = Playback::default();
    playback.restart();
    playback.change_speed(isize::MAX);
    commands.insert_resource(playback);
    commands.insert_resource(Lab::new(subject.session.clone(), &setup));
    commands.insert_resource(Moment::default());
    if std::mem::take(&mut subject.is_choosing) {
        commands.run_system_cached(shelves::browse);
    }
}

pub fn leave(mut commands: Commands) {
    commands.remove_resource::<Lab>();
    commands.remove_resource::<Playback>();
}

/// Takes in what the search has done, and lets it run for as long as somebody keeps up with it.
pub fn tend(mut console: Console, mut motion: ResMut<Motion>, modals: Query<(), With<Modal>>) {
    let (lab, playback) = (&mut *console.lab, &mut *console.playback);
    lab.run.receive(&lab.board, lab.session.history.position());
    if lab.view == View::Search {
        playback.last = lab.run.recording.steps().len().saturating_sub(1);
        playback.growing = lab.run.is_recording();
    }
    let keeps_up = playback.playing && is_full_speed(playback);
    let is_near = lab.run.recording.samples_after(playback.position()) < LEAD;
    if modals.is_empty() && (keeps_up || is_near) {
        lab.run.work();
    } else {
        lab.run.pause();
    }
    lab.insight = lab.learning.result().or(lab.insight.take());
    lab.was_playing = playback.playing;
    if lab.run.is_working() || lab.shortening.is_some() || lab.insight.is_none() {
        motion.wake();
    }
}

/// A search that is played to its end runs on into its solution.
pub fn lead_on(mut console: Console) {
    if console.lab.view == View::Search && console.lab.was_playing && !console.playback.playing {
        console.show_solution();
    }
    let (position, is_playing) = (console.playback.position(), console.playback.playing);
    console.lab.picked.take_if(|&mut (_, at)| is_playing || at != position);
}
