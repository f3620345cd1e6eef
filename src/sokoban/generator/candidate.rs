//! The best start in a room, and how good a level it makes.

use super::{
    atlas::Atlas,
    rating::Measures,
    room::{SMALL, Spread},
    sketch::Sketch,
    trail::Trail,
};
use crate::sokoban::{
    Board, Moves, Position,
    bitboard::{Layout, Push, Walker},
};

/// How many starts of each room get the closer look of following their solution.
const SHORTLIST: usize = 3;

/// Missing the wanted rating by this much costs nothing.
const RATING_SLACK: u32 = 3;

pub struct Candidate {
    pub sketch: Sketch,
    pub measures: Measures,
    pub score: i32,
    start: Spread<SMALL>,
    trail: Trail,
}

impl Candidate {
    /// The most interesting start near `rating` in which every box has to move.
    pub fn best(sketch: Sketch, atlas: &Atlas<SMALL>, rating: u32) -> Option<Self> {
        let mut starts: Vec<_> = atlas
            .nodes()
            .map(|node| {
                let at_home = (atlas.spread(node).boxes & sketch.room.goals).len() as u32;
                (-interest(atlas.measures(node), at_home, rating), node)
            })
            .collect();
        if starts.len() > SHORTLIST {
            starts.select_nth_unstable(SHORTLIST);
            starts.truncate(SHORTLIST);
        }
        starts.sort();
        let looks = looks(&sketch);
        let candidates = starts.into_iter().filter_map(|(dullness, node)| {
            let (start, trail) = (atlas.spread(node), Trail::follow(atlas, node));
            let tidy = if sketch.is_pattern(start.boxes) { 6 } else { 0 };
            let score = looks + tidy + 4 * trail.traps.min(10) as i32 - dullness;
            let measures = atlas.measures(node);
            (trail.idle_boxes == 0).then_some(Self { sketch, measures, score, start, trail })
        });
        candidates.max_by_key(|candidate| candidate.score)
    }

    /// The level and a fewest-push solution, replayed by the rules.
    pub fn level(&self) -> Option<(Board, Moves)> {
        let room = self.sketch.room;
        let place = room.placer()?;
        // Well away from the first push, so that the keeper's place gives nothing away.
        let opening = place(self.trail.pushes.first()?.from);
        let keeper = self.start.reach.iter();
        let keeper =
            keeper.max_by_key(|&cell| (!room.goals.has(cell), place(cell).distance(opening)))?;
        let board = room.board(self.start.boxes, keeper)?;

        let start = Position::start(&board);
        let layout = Layout::new(&board, &start);
        let pushes = self.trail.pushes.iter();
        let pushes: Vec<Push> = pushes
            .map(|push| Push { from: layout.spot(place(push.from)), direction: push.direction })
            .collect();
        let solution = start.verify(&board, Walker::spell_out(&layout, &pushes)?).ok()?;
        Some((board, solution))
    }
}

/// Boxes in each other's way and pushes away from home count for a start. Mere length, boxes
/// that begin at home and a rating other than the one asked for count against it.
fn interest(measures: Measures, at_home: u32, rating: u32) -> i32 {
    let miss = measures.rating().abs_diff(rating).saturating_sub(RATING_SLACK);
    let merits = 10 * measures.stints + 3 * measures.detours.min(2 * measures.stints);
    merits as i32 - (measures.pushes + 6 * at_home * at_home + 14 * miss) as i32
}

/// Every cell, wall corner and box has a price, so that only those that earn it stay.
fn looks(sketch: &Sketch) -> i32 {
    let room = sketch.room;
    let tidy = if sketch.is_pattern(room.goals) { 14 } else { 0 };
    tidy - (2 * room.floor.len() + 2 * sketch.raggedness() + 14 * room.goals.len()) as i32
}
