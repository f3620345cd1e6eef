//! The textbook searches in the maze lab's own stack panel and pseudo-code panel.

use bevy::prelude::*;

use super::{Lab, Moment, View};
use crate::{
    game::{
        lab::{self, Frame, Frames, Listing, StackPanel},
        theme::Ink,
        ui::{self, Paint, live},
    },
    sokoban::{
        solver::Strategy,
        study::{Act, Ending, TreeNode},
    },
};

/// Each line starts with the letter of the step that lights it.
const DEPTH_FIRST: &str = "\
S|push(start)
F|while top is not solved:
 |  try each box and side of top
x|  skip what is lost or visited
+|  if one is left: push(it)
 |  else:
!|    mark top as a dead end
-|    pop()";

const BREADTH_FIRST: &str = "\
S|enqueue(start)
 |while the queue is not empty:
e|  position = dequeue()
F|  if it is solved: stop
!|  if it is lost: go on to the next
 |  for each box and side:
x|    skip what is lost or visited
+|    enqueue(the new position)";

const A_STAR: &str = "\
S|insert(start)
 |while the queue is not empty:
e|  take the lowest pushes + bound
F|  if it is solved: stop
!|  if it is lost: go on to the next
 |  for each box and side:
x|    skip what is lost or no shorter
+|    insert(the new position)";

fn ink_of(act: Act) -> Ink {
    match act {
        Act::Reached => Ink::Keeper,
        Act::Expanded => Ink::Accent,
        Act::Repeated => Ink::Wall,
        Act::BackedUp | Act::Refused | Act::Condemned => Ink::Dead,
    }
}

pub fn code() -> impl Bundle {
    (lab::code_panel(), live::component(listing))
}

fn listing(lab: Res<Lab>, moment: Res<Moment>) -> Listing {
    let source = match lab.run.options.strategy {
        Strategy::DepthFirst => DEPTH_FIRST,
        Strategy::BreadthFirst => BREADTH_FIRST,
        _ => A_STAR,
    };
    let is_solved = moment.is_latest && matches!(lab.run.ending, Some(Ending::Solved(_)));
    let lit = moment.step.map(|(index, step)| {
        let letter = match step.act {
            _ if is_solved => 'F',
            _ if index == 0 => 'S',
            Act::Reached => '+',
            Act::Expanded => 'e',
            Act::BackedUp => '-',
            Act::Repeated | Act::Refused => 'x',
            Act::Condemned => '!',
        };
        (letter, if is_solved { Ink::Home } else { ink_of(step.act) })
    });
    Listing::of(source, lit)
}

pub fn stack() -> impl Bundle {
    let applies = |lab: Res<Lab>| {
        lab.run.options.strategy == Strategy::DepthFirst && lab.view == View::Search
    };
    let width = ui::tweak(|node| (node.width, node.flex_shrink) = (px(212), 0.0));
    (lab::stack_panel(), live::component(frames), live::shown(applies), width)
}

fn frames(lab: Res<Lab>, moment: Res<Moment>, panel: Single<&StackPanel>) -> Frames {
    let empty = Frames { title: "Stack", is_stack: true, ..default() };
    let is_deep_first = lab.run.options.strategy == Strategy::DepthFirst;
    let Some((_, step)) = moment.step.filter(|_| is_deep_first) else { return empty };
    let (recording, nodes) = (&lab.run.recording, lab.run.recording.nodes());
    let top = recording.top_after(step);
    let total = top.and_then(|top| nodes[top].depth).map_or(0, |depth| depth + 1);
    let row = |index: usize| {
        let share = nodes[index].depth.unwrap_or(0) as f32 / total.max(1) as f32;
        let paint =
            if Some(index) == top { Ink::Text.into() } else { Ink::Keeper.mix(Ink::Plan, share) };
        frame(index, &nodes[index], paint)
    };
    let held = top.into_iter().flat_map(|top| recording.ancestry(top)).take(total);
    let verb = match step.act {
        Act::Reached => "push",
        Act::BackedUp => "pop",
        Act::Condemned => "dead end",
        _ => "skip",
    };
    let is_gone = top.is_some_and(|top| top != step.node);
    Frames {
        verb: Some((verb, ink_of(step.act))),
        total,
        rows: held.skip(panel.skip).take(panel.take).map(row).collect(),
        gone: is_gone.then(|| frame(step.node, &nodes[step.node], ink_of(step.act).into())),
        ..empty
    }
}

fn frame(index: usize, node: &TreeNode, paint: Paint) -> Frame {
    let way = node.haul.and_then(|haul| haul.from.direction_to(haul.to));
    let label = match node.haul {
        Some(haul) => format!("box {}", haul.number),
        None if node.depth == Some(0) => "start".into(),
        None => "…".into(),
    };
    let (number, detail) = (node.depth.map(|depth| depth + 1), way.map(|way| way.arrow().into()));
    Frame {
        id: index as u64,
        number,
        label,
        detail: detail.unwrap_or_default(),
        ways: None,
        paint,
        lit: false,
    }
}
