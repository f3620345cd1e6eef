//! A fewest-push solution read from an [`Atlas`], and the temptations along it.

use super::{
    atlas::Atlas,
    room::{Cells, SMALL, Spread},
};
use crate::{grid::Direction, search::Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    /// Where the box stands before the push.
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
}

pub struct Trail {
    pub pushes: Vec<Push>,
    /// Different pushes on offer along the way that look like progress, jam nothing, and lose.
    pub traps: usize,
    /// Boxes that the solution never moves.
    pub idle_boxes: usize,
}

impl Trail {
    /// `atlas` must be complete: a position that it lacks counts as lost.
    pub fn follow(atlas: &Atlas<SMALL>, start: Node) -> Self {
        let mut pushes: Vec<Push> = Vec::new();
        let mut traps = [Cells::EMPTY; 4];
        let (mut node, mut idle) = (start, atlas.spread(start).boxes);
        loop {
            let mut onward = Vec::new();
            for (push, after) in options(atlas, atlas.spread(node)) {
                let closer = atlas.goal_distances[push.to] <= atlas.goal_distances[push.from];
                match atlas.find(after) {
                    Some(next) if atlas.measures(next).pushes < atlas.measures(node).pushes => {
                        onward.push((push, next));
                    }
                    None if closer && !atlas.room.is_jammed(after.boxes) => {
                        traps[push.direction as usize].insert(push.from);
                    }
                    _ => {}
                }
            }
            // Stay with the same box where that is as good, as a person would.
            let fuss = |(push, next): &(Push, Node)| {
                let stays = pushes.last().is_some_and(|last| last.to == push.from);
                (!stays, atlas.measures(*next).lines)
            };
            let Some((push, next)) = onward.into_iter().min_by_key(fuss) else { break };
            idle = idle.without(push.from);
            pushes.push(push);
            node = next;
        }
        let traps = traps.iter().map(|cells| cells.len()).sum();
        Self { pushes, traps, idle_boxes: idle.len() }
    }
}

fn options(
    atlas: &Atlas<SMALL>,
    spread: Spread<SMALL>,
) -> impl Iterator<Item = (Push, Spread<SMALL>)> {
    let (room, Spread { boxes, reach }) = (atlas.room, spread);
    Direction::ALL.into_iter().flat_map(move |direction| {
        let offset = room.offset(direction);
        let pushable = boxes & reach.shifted(offset) & (room.floor - boxes).shifted(-offset);
        pushable.iter().map(move |from| {
            let to = from.wrapping_add_signed(offset);
            let after = room.spread(boxes.without(from).with(to), from);
            (Push { from, to, direction }, after)
        })
    })
}
