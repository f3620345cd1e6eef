use crate::grid::Direction;

/// What a search or a generator has made of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Wall,
    Open,
    /// On the stack or in the queue.
    Held,
    /// Taken off again: a dead end, or a cell whose neighbours have been queued.
    Done,
    Route,
}

/// How a tile looks at one moment, packed so that millions can be replayed quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub(super) u16);

const MARK: u16 = 0b111;
const LINKED: u16 = 1 << 5;
const FROM_EXIT: u16 = 1 << 6;

impl Tile {
    pub const WALL: Self = Self(Mark::Wall as u16);
    pub const OPEN: Self = Self(Mark::Open as u16);

    pub fn of_wall(wall: bool) -> Self {
        if wall { Self::WALL } else { Self::OPEN }
    }

    pub fn held(link: Option<Direction>, shade: u8, from_exit: bool) -> Self {
        let link = link.map_or(0, |direction| LINKED | (direction as u16) << 3);
        let side = if from_exit { FROM_EXIT } else { 0 };
        Self(Mark::Held as u16 | link | side | u16::from(shade) << 8)
    }

    pub fn marked(self, mark: Mark) -> Self {
        Self(self.0 & !MARK | mark as u16)
    }

    pub fn mark(self) -> Mark {
        match self.mark_number() {
            0 => Mark::Wall,
            1 => Mark::Open,
            2 => Mark::Held,
            3 => Mark::Done,
            _ => Mark::Route,
        }
    }

    #[inline]
    pub(super) fn mark_number(self) -> usize {
        usize::from(self.0 & MARK)
    }

    /// Towards the tile that this one was reached from.
    pub fn link(self) -> Option<Direction> {
        (self.0 & LINKED != 0).then(|| Direction::ALL[usize::from(self.0 >> 3 & 3)])
    }

    /// Rises and falls with the distance walked, to colour paths and waves.
    pub fn shade(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// Whether the wave from the exit reached it, in a bidirectional search.
    pub fn is_from_exit(self) -> bool {
        self.0 & FROM_EXIT != 0
    }

    /// The textbook's notation: 1 wall, 0 open, 2 on the stack, 8 dead end.
    pub fn digit(self) -> char {
        ['1', '0', '2', '8', '2'][self.mark() as usize]
    }
}
