//! Rooms with goals but no boxes yet: drawn at random, then changed a little at a time.

use rand::RngExt;
use rand_pcg::Pcg32;

use super::room::{Cells, Room, SMALL};

/// The widest and tallest floor. With a spare row and column, it fits in [`Cells`].
pub const MAX_FLOOR_SIDE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    None,
    Mirror,
    HalfTurn,
}

/// The floor stays inside `width` by `height`, in one piece, and keeps its symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub room: Room<SMALL>,
    pub width: usize,
    pub height: usize,
    pub symmetry: Symmetry,
}

/// A number below `bound`, drawn the same way whatever the size of `usize`.
pub fn below(random: &mut Pcg32, bound: usize) -> usize {
    random.random_range(0..bound.max(1) as u32) as usize
}

pub fn any_of(random: &mut Pcg32, cells: Cells) -> Option<usize> {
    cells.iter().nth(below(random, cells.len()))
}

impl Sketch {
    pub fn blank(width: usize, height: usize, symmetry: Symmetry) -> Self {
        let room =
            Room { stride: width + 1, floor: Cells::EMPTY, goals: Cells::EMPTY, finish: None };
        Self { room, width, height, symmetry }
    }

    /// Overlapping bays of about `area` cells in all, with a few pillars and `boxes` goals.
    pub fn drawn(mut self, random: &mut Pcg32, area: usize, boxes: usize) -> Option<Self> {
        let area = area.min(self.width * self.height * 4 / 5);
        self.room.floor = Cells::EMPTY;
        while self.room.floor.len() < area {
            let (width, height) = (2 + below(random, 3), 2 + below(random, 3));
            self.room.floor |= self.block(random, width, height);
        }
        for _ in 0..below(random, 4) {
            self.room.floor -= self.block(random, 1, 1);
        }
        self.with_new_goals(random, boxes)?.joined()
    }

    /// One small random change. None if it broke the room or changed nothing.
    pub fn varied(self, random: &mut Pcg32) -> Option<Self> {
        let Room { floor, goals, .. } = self.room;
        let rim = (self.room.beside(floor) & self.frame()) - floor;
        let (width, height) = [(2, 1), (1, 2), (2, 2)][below(random, 3)];
        let varied = match below(random, 12) {
            0..3 => self.without(any_of(random, floor - goals)?)?,
            3..5 => self.with(any_of(random, rim)?),
            5..7 => self.with(any_of(random, rim)?).without(any_of(random, floor - goals)?)?,
            7 => self.on_floor(floor | self.block(random, width, height)),
            8 => self.on_floor(floor - self.block(random, width, height)),
            9..11 => {
                let (from, to) = (any_of(random, goals)?, any_of(random, floor - goals)?);
                self.with_goals(goals.without(from).with(to))
            }
            _ => self.with_new_goals(random, goals.len())?,
        };
        varied.joined().filter(|&varied| varied != self)
    }

    /// The room with each cell, row and column of floor walled up in turn.
    pub fn shrunk(self) -> impl Iterator<Item = Self> {
        let Room { floor, stride, .. } = self.room;
        let rows = (0..self.height).map(move |row| self.rectangle(row * stride, self.width, 1));
        let columns = (0..self.width).map(move |col| self.rectangle(col, 1, self.height));
        let cuts = floor.iter().map(Cells::only).chain(rows).chain(columns);
        cuts.filter_map(move |cut| self.on_floor(floor - self.with_twins(cut)).joined())
            .filter(move |&smaller| smaller != self)
    }

    fn without(self, cell: usize) -> Option<Self> {
        self.on_floor(self.room.floor - self.with_twins(Cells::only(cell))).joined()
    }

    pub fn with_goals(self, goals: Cells) -> Self {
        Self { room: Room { goals, ..self.room }, ..self }
    }

    /// How ragged the walls are: their corners, and more where two touch only at a point.
    pub fn raggedness(&self) -> usize {
        let (here, row) = (self.room.floor, self.room.stride as isize);
        let (left, above, diagonal) = (here.shifted(1), here.shifted(row), here.shifted(row + 1));
        let pinches = (here ^ left) & (here ^ above) & (left ^ diagonal);
        (here ^ left ^ above ^ diagonal).len() + 4 * pinches.len()
    }

    /// Whether `cells` look arranged: all in one piece, or as symmetric as the room.
    pub fn is_pattern(&self, cells: Cells) -> bool {
        let piece = |first| self.room.flood(Cells::only(first), cells);
        cells.first().map(piece) == Some(cells)
            || self.symmetry != Symmetry::None && self.with_twins(cells) == cells
    }

    fn with(self, cell: usize) -> Self {
        self.on_floor(self.room.floor | self.with_twins(Cells::only(cell)))
    }

    fn on_floor(self, floor: Cells) -> Self {
        Self { room: Room { floor, ..self.room }, ..self }
    }

    /// Goals in a cluster, or scattered in step with the room's symmetry.
    fn with_new_goals(self, random: &mut Pcg32, count: usize) -> Option<Self> {
        let (floor, clustered) = (self.room.floor, below(random, 3) > 0);
        let mut goals = Cells::EMPTY;
        while goals.len() < count {
            let near = clustered && !goals.is_empty();
            let choices = if near { self.room.beside(goals) & floor } else { floor };
            let goal = Cells::only(any_of(random, choices - goals)?);
            let paired = goals | self.with_twins(goal);
            goals = if near || paired.len() > count { goals | goal } else { paired };
        }
        Some(self.with_goals(goals))
    }

    /// Drops floor that is cut off. None unless one symmetric piece holds every goal.
    fn joined(self) -> Option<Self> {
        let Room { floor, goals, .. } = self.room;
        let piece = self.room.flood(Cells::only(goals.first()?) & floor, floor);
        ((goals - piece).is_empty() && self.with_twins(piece) == piece)
            .then(|| self.on_floor(piece))
    }

    fn frame(&self) -> Cells {
        self.rectangle(0, self.width, self.height)
    }

    /// A rectangle somewhere in the frame, with its twin.
    fn block(&self, random: &mut Pcg32, width: usize, height: usize) -> Cells {
        let (width, height) = (width.min(self.width), height.min(self.height));
        let row = below(random, self.height - height + 1);
        let corner = row * self.room.stride + below(random, self.width - width + 1);
        self.with_twins(self.rectangle(corner, width, height))
    }

    fn rectangle(&self, corner: usize, width: usize, height: usize) -> Cells {
        let starts = (0..height).map(|row| corner + row * self.room.stride);
        starts.flat_map(|start| start..start + width).collect()
    }

    fn with_twins(&self, cells: Cells) -> Cells {
        let stride = self.room.stride;
        let twin = |index: usize| {
            let (row, mirrored) = (index / stride, self.width - 1 - index % stride);
            match self.symmetry {
                Symmetry::None => index,
                Symmetry::Mirror => row * stride + mirrored,
                Symmetry::HalfTurn => (self.height - 1 - row) * stride + mirrored,
            }
        };
        cells | cells.iter().map(twin).collect()
    }
}
