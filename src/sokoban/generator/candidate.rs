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

/// What one level is after: a rating, and the points that each kind of difficulty earns.
#[derive(Clone, Copy)]
pub struct Taste {
    rating: u32,
    stint: u32,
    detour: u32,
    trap: u32,
}

impl Taste {
    /// Tangled boxes, roundabout routes or false leads. One taste alone would keep finding the
    /// same few best rooms.
    pub fn kinds(rating: u32) -> [Self; 3] {
        [(7, 3, 4), (2, 8, 4), (2, 4, 9)].map(|(stint, detour, trap)| Self {
            rating,
            stint,
            detour,
            trap,
        })
    }

    /// Mere length, boxes that begin at home and a rating not asked for count against a start.
    fn interest(&self, measures: Measures, at_home: u32) -> i32 {
        let miss = measures.rating().abs_diff(self.rating).saturating_sub(RATING_SLACK);
        let detours = measures.detours.min(2 * measures.stints);
        let merits = self.stint * measures.stints + self.detour * detours;
        merits as i32 - (measures.pushes + 8 * at_home * at_home + 14 * miss) as i32
    }
}

pub struct Candidate {
    pub sketch: Sketch,
    pub measures: Measures,
    pub score: i32,
    start: Spread<SMALL>,
    trail: Trail,
}

impl Candidate {
    /// The most interesting start in which every box has to move.
    pub fn best(sketch: Sketch, atlas: &Atlas<SMALL>, taste: Taste) -> Option<Self> {
        let mut starts: Vec<_> = atlas
            .nodes()
            .filter(|&node| atlas.measures(node).stints as usize >= sketch.room.goals.len())
            .map(|node| {
                let at_home = (atlas.spread(node).boxes & sketch.room.goals).len() as u32;
                (-taste.interest(atlas.measures(node), at_home), node)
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
            let tidy = if sketch.is_pattern(start.boxes) { 10 } else { 0 };
            let score = looks + tidy + (taste.trap * trail.traps.min(10) as u32) as i32 - dullness;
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

/// Every cell, wall corner and box has a price, so that only those that earn it stay.
fn looks(sketch: &Sketch) -> i32 {
    let room = sketch.room;
    let tidy = if sketch.is_pattern(room.goals) { 20 } else { 0 };
    tidy - (room.floor.len() + 3 * sketch.raggedness() + 14 * room.goals.len()) as i32
}
