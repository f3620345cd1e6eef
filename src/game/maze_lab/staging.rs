//! Keeps the lanes in step with the [`Lab`] and the playback. Runs are recorded off the frame.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Lab, Lane, Mode, Subject,
    lane::{Look, Reel, Slot},
    scenery::Highlight,
};
use crate::{
    game::{
        board::Viewport,
        job::{Job, Slice},
        lab::Playback,
        motion::Motion,
    },
    maze::{Algorithm, Maze, Order, Recording, Timeline, Walk},
};

/// A few milliseconds of work.
const STEPS_A_SLICE: usize = 50_000;
/// A new maze gets a speed at which its run takes no longer than this.
const RUN_SECONDS: f64 = 40.0;

/// The recording for a lane. Replacing it cancels it.
#[derive(Component, Default)]
pub struct Pending(Option<Job<Reel>>);

/// Begins, advances and finishes steppable work as a job.
pub fn in_slices<W: Send + 'static, T: Send + 'static>(
    mut begin: impl FnMut() -> W + Send + 'static,
    advance: fn(&mut W, usize) -> bool,
    finish: fn(W) -> T,
) -> Job<T> {
    let mut begun = None;
    Job::spawn(move || {
        let mut work = begun.take().unwrap_or_else(&mut begin);
        if !advance(&mut work, STEPS_A_SLICE) {
            return Slice::Done(finish(work));
        }
        begun = Some(work);
        Slice::Working(())
    })
}

fn record(maze: Arc<Maze>, algorithm: Algorithm, order: Order) -> Job<Reel> {
    let begin = move || Recording::new(&maze, algorithm, order);
    in_slices(begin, Recording::advance, |recording| {
        let (timeline, route) = recording.finish();
        Reel::recorded(timeline, route)
    })
}

pub fn receive_maze(mut lab: ResMut<Lab>, mut motion: ResMut<Motion>) {
    let Some(making) = &mut lab.bypass_change_detection().making else { return };
    motion.wake();
    let Some(made) = making.result() else { return };
    (lab.making, lab.is_stale) = (None, true);
    if let Some((maze, film)) = made {
        lab.load(Arc::new(maze), None);
        if film.is_some() {
            (lab.film, lab.mode) = (film, Mode::Grow);
        }
    }
}

pub fn restage(
    mut lab: ResMut<Lab>,
    mut lanes: Query<(&Slot, &mut Lane, &mut Pending, &mut Viewport)>,
    mut playback: ResMut<Playback>,
) {
    if !lab.is_stale {
        return;
    }
    lab.is_stale = false;
    playback.restart();
    for (&Slot(slot), mut lane, mut pending, mut viewport) in &mut lanes {
        if lane.maze.walls.width() != lab.maze.walls.width() {
            viewport.fit();
        }
        *lane = Lane::new(lab.maze.clone(), lab.subject(slot).unwrap_or(Subject::Nothing));
        pending.0 = None;
        match lane.subject {
            Subject::Generator(_) => lane.reel = lab.film.take().map(|it| Reel::recorded(it, None)),
            Subject::You => {
                let finished = lab.walked.clone().filter(|_| lab.mode == Mode::Race);
                lane.reel = Some(Reel::walked(finished.unwrap_or_else(|| Walk::new(&lab.maze))));
                viewport.start_playable = lab.mode == Mode::Walk;
            }
            Subject::Search(_) | Subject::Nothing => {}
        }
    }
}

/// Records one lane at a time, which keeps the peak of memory down. Playing begins once every
/// lane has its run, so that a race is fair.
pub fn receive_reels(
    mut lab: ResMut<Lab>,
    mut lanes: Query<(&mut Lane, &mut Pending)>,
    mut playback: ResMut<Playback>,
    mut motion: ResMut<Motion>,
) {
    if !playback.growing {
        return;
    }
    motion.wake();
    for (mut lane, mut pending) in &mut lanes {
        if let Some(reel) = pending.0.as_mut().and_then(Job::result) {
            (lane.reel, pending.0) = (Some(reel), None);
        }
        if let (Subject::Search(algorithm), None) = (lane.subject, &lane.reel) {
            pending.0.get_or_insert_with(|| record(lane.maze.clone(), algorithm, lab.order));
            return;
        }
    }
    let timelines = lanes.iter().filter_map(|(lane, _)| lane.timeline());
    playback.last = timelines.map(Timeline::last_position).max().unwrap_or(0);
    playback.growing = false;
    if playback.last > 0 && std::mem::take(&mut lab.is_new) {
        playback.pace(RUN_SECONDS);
    }
}

pub fn seek(
    mut lanes: Query<(&mut Lane, &Viewport, Has<Slot>)>,
    playback: Res<Playback>,
    lab: Res<Lab>,
) {
    for (mut lane, viewport, is_on_stage) in &mut lanes {
        let is_behind =
            |it: &Timeline| it.position() != playback.position().min(it.last_position());
        if lane.timeline().is_some_and(is_behind) {
            lane.seek(playback.position());
        }
        let look = Look {
            numbers: is_on_stage && lab.numbers && lab.mode != Mode::Draw,
            fog: lab.fog,
            distant: viewport.is_flat(),
            sampled: viewport.stride() > 1,
        };
        lane.reborrow().map_unchanged(|lane| &mut lane.look).set_if_neq(look);
        if lane.is_changed() {
            lane.highlight = Highlight::of(&lane);
        }
    }
}
