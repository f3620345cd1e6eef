//! New levels from a seed, and a rating of how hard a level is.
//!
//! The generator draws rooms, searches each backward from its solved position, and keeps
//! changing the room that holds the most interesting start. Work is counted in positions and
//! scores are whole numbers, so a seed gives the same level on every machine.

mod atlas;
mod candidate;
mod rating;
mod request;
mod room;
mod sketch;
mod trail;

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand_pcg::Pcg32;

pub use rating::Measures;
pub use request::{BOXES, Difficulty, GenerateError, Request, SIDES};

use super::{Board, Level, Moves, Snapshot};
use atlas::Atlas;
use candidate::{Candidate, Taste};
use sketch::{MAX_FLOOR_SIDE, Sketch, Symmetry, below};

/// A level outside the wanted ratings is returned only after this many fresh starts.
const ATTEMPTS: usize = 3;
/// A room that would use more than one part in this many of the effort is too loose to pursue.
const ROOMS_AT_LEAST: usize = 50;
/// What drawing and judging a room costs, in positions.
const ROOM_COST: usize = 60;
/// How much worse a change may be and still be kept, early in an attempt.
const PATIENCE: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Generated {
    pub board: Board,
    /// Replayed, and proved to have the fewest pushes.
    pub solution: Moves,
    pub measures: Measures,
}

impl Generated {
    pub fn into_level(self, title: String) -> Level {
        let (par, snapshots) =
            (Some(self.measures.pushes), vec![Snapshot::solution(self.solution)]);
        Level { title, par, snapshots, ..Level::untitled(self.board) }
    }
}

/// Runs a [`Generator`] to its end.
pub fn generate(request: Request) -> Result<Generated, GenerateError> {
    let mut generator = Generator::new(request)?;
    loop {
        if let Some(result) = generator.step() {
            return result;
        }
    }
}

/// One level in the making.
pub struct Generator {
    request: Request,
    random: Pcg32,
    taste: Taste,
    attempt: Attempt,
    attempts_made: usize,
    best: Option<Candidate>,
    /// Once the attempts are over: the smaller versions of `best` not yet tried.
    cuts: Option<Vec<Sketch>>,
}

/// A search for one kind of room. The first quarter draws rooms; the rest refines the best.
struct Attempt {
    blank: Sketch,
    boxes: usize,
    effort: usize,
    work: usize,
    current: Option<(Sketch, i32)>,
}

impl Generator {
    pub fn new(request: Request) -> Result<Self, GenerateError> {
        request.check()?;
        let mut random = Pcg32::seed_from_u64(request.seed);
        let ratings = request.difficulty.ratings();
        let rating = pick(&mut random, *ratings.start() as usize + 6..=*ratings.end() as usize - 4);
        let tastes = Taste::kinds(rating as u32);
        let taste = tastes[below(&mut random, tastes.len())];
        let attempt = Attempt::new(&request, &mut random);
        Ok(Self { request, random, taste, attempt, attempts_made: 0, best: None, cuts: None })
    }

    /// Judges one room, which takes milliseconds. Returns the result once there is one.
    pub fn step(&mut self) -> Option<Result<Generated, GenerateError>> {
        match self.cuts.as_mut().map(Vec::pop) {
            None if self.attempt.work < self.attempt.effort => self.explore(),
            None => self.end_attempt(),
            Some(Some(cut)) => {
                if self.judge(cut).is_some_and(|candidate| self.keep_if_best(candidate)) {
                    self.start_cutting();
                }
            }
            Some(None) => return Some(self.result().ok_or(GenerateError::NothingFound)),
        }
        None
    }

    fn explore(&mut self) {
        let Attempt { blank, boxes, effort, work, current } = self.attempt;
        self.attempt.work += ROOM_COST;
        let (sketch, patience) = match current {
            Some((sketch, _)) if work > effort / 4 => {
                (sketch.varied(&mut self.random), PATIENCE * effort.saturating_sub(work) / effort)
            }
            _ => {
                let area = pick(&mut self.random, 18 + boxes..=26 + 2 * boxes);
                (blank.drawn(&mut self.random, area, boxes), 0)
            }
        };
        let Some(candidate) = sketch.and_then(|sketch| self.judge(sketch)) else { return };
        if current.is_none_or(|(_, score)| candidate.score + patience as i32 >= score) {
            self.attempt.current = Some((candidate.sketch, candidate.score));
        }
        self.keep_if_best(candidate);
    }

    fn judge(&mut self, sketch: Sketch) -> Option<Candidate> {
        let atlas = Atlas::of(sketch.room, self.attempt.effort / ROOMS_AT_LEAST);
        self.attempt.work += atlas.size();
        atlas.complete.then(|| Candidate::best(sketch, &atlas, self.taste))?
    }

    fn keep_if_best(&mut self, candidate: Candidate) -> bool {
        let rank = |candidate: &Candidate| (self.fits(candidate), candidate.score);
        let better = self.best.as_ref().is_none_or(|best| rank(&candidate) > rank(best));
        if better {
            self.best = Some(candidate);
        }
        better
    }

    fn fits(&self, candidate: &Candidate) -> bool {
        self.request.difficulty.ratings().contains(&candidate.measures.rating())
    }

    fn end_attempt(&mut self) {
        self.attempts_made += 1;
        if self.attempts_made == ATTEMPTS || self.best.as_ref().is_some_and(|best| self.fits(best))
        {
            self.start_cutting();
        } else {
            self.attempt = Attempt::new(&self.request, &mut self.random);
        }
    }

    /// Lists the best room with each piece of floor walled up and, if allowed, each box taken out.
    fn start_cutting(&mut self) {
        let cuts = self.best.iter().flat_map(|&Candidate { sketch, .. }| {
            let goals = sketch.room.goals;
            let spare = self.request.boxes.is_none() && goals.len() > 2;
            let fewer_boxes = goals.iter().filter(move |_| spare);
            sketch
                .shrunk()
                .chain(fewer_boxes.map(move |goal| sketch.with_goals(goals.without(goal))))
        });
        self.cuts = Some(cuts.collect());
    }

    fn result(&self) -> Option<Generated> {
        let best = self.best.as_ref()?;
        let (board, solution) = best.level()?;
        Some(Generated { board, solution, measures: best.measures })
    }
}

impl Attempt {
    fn new(request: &Request, random: &mut Pcg32) -> Self {
        let boxes = request.boxes.unwrap_or_else(|| pick(random, request.difficulty.usual_boxes()));
        let inside = |side: usize| (side - 2).min(MAX_FLOOR_SIDE);
        let (width, height) = match request.size {
            Some((width, height)) => (inside(width), inside(height)),
            None => (pick(random, 6..=9), pick(random, 5..=7)),
        };
        let symmetries = [Symmetry::None, Symmetry::None, Symmetry::Mirror, Symmetry::HalfTurn];
        let blank = Sketch::blank(width, height, symmetries[below(random, symmetries.len())]);
        Self { blank, boxes, effort: request.difficulty.effort(boxes), work: 0, current: None }
    }
}

fn pick(random: &mut Pcg32, range: RangeInclusive<usize>) -> usize {
    range.start() + below(random, range.end() + 1 - range.start())
}
