//! What is on show: the position, the step that led to it, and the figures at that step.

use bevy::prelude::*;

use super::{Lab, View, state::Pick};
use crate::{
    game::lab::Playback,
    grid::Cell,
    sokoban::{
        solver::Side,
        study::{Ending, Fate, Figures, Step},
    },
};

#[derive(Resource, Default, PartialEq)]
pub struct Moment {
    /// Box number N stands on `boxes[N - 1]`.
    pub boxes: Vec<Cell>,
    pub keeper: Cell,
    /// The boxes for which the position was cut.
    pub at_fault: Vec<Cell>,
    pub is_backward: bool,
    /// How far the recording has been played, and that step. None before the first.
    pub step: Option<(usize, Step)>,
    /// The last node that the search touched or, once it has won, the winning one.
    pub tip: Option<usize>,
    /// The tree node on the board. During the solution it is the tip.
    pub node: Option<usize>,
    /// Nothing later is recorded, so the figures are the search's own.
    pub is_latest: bool,
    pub figures: Figures,
    pub(super) edition: u32,
}

pub fn update(mut moment: ResMut<Moment>, mut lab: ResMut<Lab>, playback: Res<Playback>) {
    if lab.view == View::Solution
        && let Some(solution) = &mut lab.solution
    {
        solution.seek(playback.position());
    }
    let (run, recording) = (&lab.run, &lab.run.recording);
    let last = recording.steps().len().saturating_sub(1);
    let index = if lab.view == View::Search { playback.position().min(last) } else { last };
    let is_latest = index == last;
    let has_figures = !run.figures.progress.lanes.is_empty();
    let figures =
        if is_latest && has_figures { run.figures.clone() } else { recording.figures_at(index) };
    let step = recording.steps().get(index).map(|&step| (index, step));
    let tip = run.winner.filter(|_| is_latest).or(step.map(|(_, step)| step.node));
    let mut now =
        Moment { node: tip, tip, step, is_latest, figures, edition: lab.edition, ..default() };

    // A search that was cut short is summed up by the nearest that it came.
    let is_cut_short = !matches!(run.ending, None | Some(Ending::Solved(_) | Ending::Unsolvable));
    let lanes = now.figures.progress.lanes.iter().enumerate();
    let forward = lanes.filter(|(_, lane)| lane.side == Side::Forward && is_cut_short && is_latest);
    let nearest =
        forward.max_by_key(|(_, lane)| lane.best_home).map(|(lane, _)| Pick::BestOf { lane });
    let pick = lab.picked.map(|(pick, _)| pick).or(nearest);
    let best = |lane: usize| {
        let lane = now.figures.progress.lanes.get(lane)?;
        Some((lane.best.clone()?, lane.side))
    };
    if let Some(Pick::BestOf { lane }) = pick
        && let Some((placement, side)) = best(lane)
    {
        (now.boxes, now.keeper, now.node) = (placement.boxes, placement.keeper, None);
        now.is_backward = side == Side::Backward;
    } else if let (None, Some(solution)) = (pick, lab.walkthrough()) {
        (now.boxes, now.keeper) = (solution.boxes().into(), solution.position().keeper());
    } else {
        if let Some(Pick::Node(picked)) = pick {
            now.node = Some(picked);
        }
        match now.node.and_then(|node| recording.nodes().get(node)) {
            Some(node) => {
                (now.boxes, now.keeper) = (node.boxes.clone(), node.keeper);
                now.is_backward = recording.side(node) == Side::Backward;
                if let (Fate::Cut(_), Some(deadlock)) = (node.fate(index), &node.deadlock) {
                    now.at_fault.clone_from(&deadlock.boxes);
                }
            }
            None => (now.boxes, now.keeper) = (lab.start().boxes().collect(), lab.start().keeper()),
        }
    }
    moment.set_if_neq(now);
}
