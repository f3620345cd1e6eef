//! Two lines on what is on show: what happened, and what it means.

use super::{
    Lab, Moment,
    console::is_full_speed,
    counters::leader,
    screen::{count, duration, memory},
    solution,
    state::Pick,
};
use crate::{
    game::lab::Playback,
    sokoban::{
        counted,
        solver::{Side, Strategy},
        study::{Act, Ending, Fate, Stride, TreeNode, Walkthrough},
    },
};

pub fn narrate(lab: &Lab, moment: &Moment, playback: &Playback) -> [String; 2] {
    if lab.cursor.is_some() {
        let how =
            "Click a cell, or steer the frame there and confirm. The same cell again lifts it.";
        return ["Where must the keeper finish?".into(), how.into()];
    }
    let nodes = lab.run.recording.nodes();
    match (lab.picked.map(|(pick, _)| pick), lab.walkthrough(), &lab.run.ending, moment.step) {
        (Some(Pick::BestOf { lane }), ..) => best_of(moment, lane),
        (Some(Pick::Node(node)), .., Some((index, _))) => picked(moment, &nodes[node], index),
        (_, Some(solution), ..) => solved(lab, solution),
        (.., Some(ending), _) if moment.is_latest => ended(lab, moment, ending),
        (.., Some(_)) if playback.playing && is_full_speed(playback) => racing(lab, moment),
        (.., Some((index, step))) => {
            let [deed, meaning] = stepped(lab, moment, step.act, &nodes[step.node]);
            let note =
                if lab.run.recording.is_sampled(index) { "A sample from later on. " } else { "" };
            [deed, format!("{note}{meaning}")]
        }
        (.., None) => ["Studying the level…".into(), String::new()],
    }
}

fn positions(moment: &Moment) -> String {
    let number = moment.figures.progress.positions;
    format!("{} {}", count(number), if number == 1 { "position" } else { "positions" })
}

fn in_place(moment: &Moment, home: usize, side: Side) -> String {
    let place = if side == Side::Forward { "home" } else { "back at the start" };
    format!("{home} of {} {place}", counted(moment.boxes.len(), "box", "boxes"))
}

/// Such as "Push box 2 left".
fn deed(node: &TreeNode, is_backward: bool) -> String {
    let verb = if is_backward { "Pull" } else { "Push" };
    match node.haul {
        Some(haul) => match haul.from.direction_to(haul.to) {
            Some(way) => format!("{verb} box {} {}", haul.number, way.name()),
            None => format!("{verb} box {} from {} to {}", haul.number, haul.from, haul.to),
        },
        None if node.depth != Some(0) => format!("{verb} a box"),
        None if is_backward => "Start from the solved board".into(),
        None => "Start here".into(),
    }
}

fn verdict(node: &TreeNode, is_backward: bool) -> (String, String) {
    let Some(deadlock) = &node.deadlock else { return Default::default() };
    let why = match is_backward {
        true => "No pushes from the start can leave the marked boxes like this.",
        false => deadlock.explanation(),
    };
    (deadlock.reason.name().to_lowercase(), why.into())
}

const SEEN_BEFORE: &str = "The same boxes, with the keeper in the same area, were reached already.";

fn stepped(lab: &Lab, moment: &Moment, act: Act, node: &TreeNode) -> [String; 2] {
    let (strategy, lanes) = (lab.run.options.strategy, &moment.figures.progress.lanes);
    let who = lanes.get(node.lane).filter(|_| strategy == Strategy::Full);
    let who = who.map_or(String::new(), |lane| format!("{}  ·  ", lane.name));
    let (deed, (reason, why)) = (deed(node, moment.is_backward), verdict(node, moment.is_backward));
    let [what, meaning] = match act {
        Act::Reached if node.depth == Some(0) && !moment.is_backward => [
            format!("{deed}."),
            "Walking is free, so the green cells count as one position. Arrows are pushes to try."
                .into(),
        ],
        Act::Reached => {
            let meaning = match strategy {
                Strategy::DepthFirst => {
                    "A new position. It goes on the stack, and is searched next."
                }
                Strategy::BreadthFirst => "A new position. It waits at the back of the queue.",
                _ if moment.is_backward => {
                    "Pulling from the goals, to meet a search that pushes from the start."
                }
                _ => "A new position. The more promising it looks, the sooner its turn comes.",
            };
            [format!("{deed}."), meaning.into()]
        }
        Act::Expanded => {
            let deep = node.depth.map(|depth| format!(", {} in", counted(depth, "push", "pushes")));
            let meaning = match strategy {
                Strategy::BreadthFirst => {
                    "It has waited longest, so no position with fewer pushes is left."
                }
                _ => {
                    "Its pushes so far, plus the fewest it could still need, are the lowest of all."
                }
            };
            [format!("Take up the next position{}.", deep.unwrap_or_default()), meaning.into()]
        }
        Act::BackedUp => [
            "A dead end: every push from here has been tried.".into(),
            "Pop it, and go back.".into(),
        ],
        Act::Repeated => [format!("{deed}? Seen before."), SEEN_BEFORE.into()],
        Act::Refused => [format!("{deed}? Ruled out: {reason}."), why],
        Act::Condemned => [format!("This position is lost: {reason}."), why],
    };
    [who + &what, meaning]
}

fn picked(moment: &Moment, node: &TreeNode, step: usize) -> [String; 2] {
    let (deed, (reason, why)) = (deed(node, moment.is_backward), verdict(node, moment.is_backward));
    let side = if moment.is_backward { Side::Backward } else { Side::Forward };
    match node.fate(step) {
        Fate::Open => [format!("{deed}: kept."), format!("{}.", in_place(moment, node.home, side))],
        Fate::DeadEnd => {
            [format!("{deed}: a dead end."), "Every push from here led nowhere.".into()]
        }
        Fate::Repeated => [format!("{deed}: seen before."), SEEN_BEFORE.into()],
        Fate::Cut(_) => [format!("{deed}: ruled out, {reason}."), why],
    }
}

fn best_of(moment: &Moment, lane: usize) -> [String; 2] {
    let Some(lane) = moment.figures.progress.lanes.get(lane) else { return Default::default() };
    let how = match lane.side {
        Side::Forward => "It pushes boxes from the start towards the goals.",
        Side::Backward => "It pulls boxes from the goals towards the start.",
    };
    let best = in_place(moment, lane.best_home, lane.side);
    [format!("The best that “{}” has found: {best}.", lane.name), how.into()]
}

fn racing(lab: &Lab, moment: &Moment) -> [String; 2] {
    let progress = &moment.figures.progress;
    let ahead = |side| {
        let (_, lane) = leader(progress, side)?;
        Some(format!("“{}” has {}.", lane.name, in_place(moment, lane.best_home, side)))
    };
    match (ahead(Side::Forward), ahead(Side::Backward)) {
        (Some(forward), Some(backward)) => [
            "Searching from both ends, until the two meet.".into(),
            format!("{forward} {backward}"),
        ],
        _ => [
            format!("{} is searching at full speed.", lab.run.options.strategy.name()),
            format!("The best so far is {}.", in_place(moment, progress.best_home, Side::Forward)),
        ],
    }
}

fn ended(lab: &Lab, moment: &Moment, ending: &Ending) -> [String; 2] {
    let (seen, figures) = (positions(moment), &moment.figures);
    let best = in_place(moment, figures.progress.best_home, Side::Forward);
    match ending {
        Ending::Solved(moves) => [format!("Solved: {}.", solution::length(moves)), found(lab)],
        Ending::Unsolvable => {
            let start = lab.run.recording.nodes().first().and_then(|root| root.deadlock.as_ref());
            let why = match start {
                Some(deadlock) => deadlock.explanation().into(),
                None => {
                    format!("Every way on was followed to its end, through {seen}, and none wins.")
                }
            };
            let flag = if lab.board.finish().is_some() {
                ", if the keeper must end on the flag"
            } else {
                ""
            };
            [format!("Proved unsolvable from this position{flag}."), why]
        }
        Ending::OutOfTime => [
            format!(
                "Out of time after {}. There may still be a solution.",
                duration(figures.elapsed)
            ),
            format!("This is the best of {seen}, with {best}. Go on to search further."),
        ],
        Ending::OutOfMemory => [
            format!(
                "Out of memory at {}. There may still be a solution.",
                memory(lab.run.budget.memory)
            ),
            format!("This is the best of {seen}, with {best}. Another strategy may need less."),
        ],
        Ending::Stopped => [
            format!("Stopped after {seen}."),
            format!("This is the best, with {best}. Click the tree to look around, or go on."),
        ],
    }
}

fn found(lab: &Lab) -> String {
    let (figures, strategy) = (&lab.run.figures, lab.run.options.strategy);
    let winner = figures.progress.winner.and_then(|lane| figures.progress.lanes.get(lane));
    let name = winner.map_or(strategy.name(), |lane| lane.name);
    let is_fewest = matches!(strategy, Strategy::BreadthFirst | Strategy::FewestPushes);
    let proof = if is_fewest { " No solution has fewer pushes." } else { "" };
    format!("“{name}” found it in {}.{proof}", duration(figures.elapsed))
}

fn solved(lab: &Lab, solution: &Walkthrough) -> [String; 2] {
    let moves = solution.moves();
    let pushed = solution.position().pushes() - lab.start().pushes();
    let place = match solution.stride() {
        Stride::Push => format!("push {pushed} of {}", moves.pushes()),
        Stride::Move => format!("move {} of {}", solution.done(), moves.len()),
    };
    [format!("Solved. This is {place}."), found(lab) + " Green is where the keeper can walk."]
}
