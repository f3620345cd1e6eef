use std::{collections::VecDeque, fmt, str::FromStr};

use super::{Position, Square};
use crate::grid::{Cell, Direction, Grid};

/// The most rows or columns a level may have.
pub const MAX_SIDE: usize = 256;

/// A valid puzzle as it starts: closed, with one keeper and as many boxes as goals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    squares: Grid<Square>,
    floor: Grid<bool>,
    keeper: Cell,
    finish: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("the level is {width}x{height} cells; the limit is {MAX_SIDE}x{MAX_SIDE}")]
    TooLarge { width: usize, height: usize },
    #[error("no player")]
    NoKeeper,
    #[error("{count} players, but a level has one")]
    ManyKeepers { count: usize, second: Cell },
    #[error("the walls are not closed: the player can walk out at {0}")]
    Open(Cell),
    #[error("the player cannot reach the {0} at {1}")]
    OutOfReach(&'static str, Cell),
    #[error("no boxes")]
    NoBoxes,
    #[error("{} but {}", counted(*boxes, "box", "boxes"), counted(*goals, "goal", "goals"))]
    Unbalanced { boxes: usize, goals: usize },
    #[error("the finishing cell {0} is not floor inside the walls")]
    BadFinish(Cell),
    #[error("{0:?} is not a board character")]
    BadCharacter(char),
}

impl BoardError {
    /// The cell at fault, where there is one.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::ManyKeepers { second: cell, .. }
            | Self::Open(cell)
            | Self::OutOfReach(_, cell) => Some(cell),
            _ => None,
        }
    }
}

/// "1 box", "2 boxes".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

impl Board {
    pub fn new(squares: Grid<Square>, finish: Option<Cell>) -> Result<Self, BoardError> {
        let (width, height) = (squares.width(), squares.height());
        if width.max(height) > MAX_SIDE {
            return Err(BoardError::TooLarge { width, height });
        }
        let keepers: Vec<Cell> = squares.cells_where(|square| square.has(Square::KEEPER)).collect();
        let keeper = match keepers[..] {
            [] => return Err(BoardError::NoKeeper),
            [keeper] => keeper,
            [_, second, ..] => {
                return Err(BoardError::ManyKeepers { count: keepers.len(), second });
            }
        };
        let floor = squares.flood(keeper, |cell| !squares[cell].has(Square::WALL));
        if touches_edge(&floor) {
            return Err(BoardError::Open(gap_in(&squares, keeper)));
        }
        let board = Self { squares, floor, keeper, finish: None };
        board.check_boxes()?;
        board.with_finish(finish)
    }

    fn check_boxes(&self) -> Result<(), BoardError> {
        let (mut boxes, mut goals) = (0, 0);
        let mut loose_outside = Vec::new();
        let squares = self.squares.values().iter().zip(self.floor.values());
        for (index, (&square, &inside)) in squares.enumerate() {
            boxes += usize::from(inside && square.has(Square::BOX));
            goals += usize::from(inside && square.has(Square::GOAL));
            if !inside && matches!(square, Square::BOX | Square::GOAL) {
                loose_outside.push(self.squares.cell_at(index));
            }
        }
        let out_of_reach = |cell: Cell| {
            let what = if self.squares[cell] == Square::BOX { "box" } else { "goal" };
            BoardError::OutOfReach(what, cell)
        };
        let wanting = if boxes < goals { Square::BOX } else { Square::GOAL };
        match loose_outside.iter().find(|&&cell| boxes == goals || self.squares[cell] == wanting) {
            Some(&cell) if boxes != goals || boxes == 0 => return Err(out_of_reach(cell)),
            _ if boxes != goals => return Err(BoardError::Unbalanced { boxes, goals }),
            _ if boxes == 0 => return Err(BoardError::NoBoxes),
            _ => {}
        }
        // Around the level a loose box is decoration. Sealed in a room, it can never get home.
        loose_outside.retain(|&cell| self.squares[cell] == Square::BOX);
        if !loose_outside.is_empty() {
            let outside = outside_of(&self.squares);
            if let Some(sealed) = loose_outside.into_iter().find(|&cell| !outside[cell]) {
                return Err(out_of_reach(sealed));
            }
        }
        Ok(())
    }

    /// The same puzzle, with the cell where the keeper must end.
    pub fn with_finish(self, finish: Option<Cell>) -> Result<Self, BoardError> {
        match finish {
            Some(cell) if !self.is_floor(cell) => Err(BoardError::BadFinish(cell)),
            _ => Ok(Self { finish, ..self }),
        }
    }

    /// A puzzle that starts from `position`.
    pub fn starting_from(&self, position: &Position) -> Self {
        let mut squares = self.squares.clone();
        for cell in self.floor.set_cells() {
            let bare = squares[cell].without(Square::BOX.with(Square::KEEPER));
            squares[cell] = if position.has_box(cell) { bare.with(Square::BOX) } else { bare };
        }
        let keeper = position.keeper();
        squares[keeper] = squares[keeper].with(Square::KEEPER);
        Self { squares, keeper, floor: self.floor.clone(), finish: self.finish }
    }

    /// Every square as written, decoration outside the walls included.
    pub fn squares(&self) -> &Grid<Square> {
        &self.squares
    }

    /// The cells inside the walls. None of them touches the edge of the grid.
    pub fn floor(&self) -> &Grid<bool> {
        &self.floor
    }

    pub fn width(&self) -> usize {
        self.squares.width()
    }

    pub fn height(&self) -> usize {
        self.squares.height()
    }

    pub fn keeper(&self) -> Cell {
        self.keeper
    }

    pub fn finish(&self) -> Option<Cell> {
        self.finish
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.has(cell)
    }

    pub fn is_goal(&self, cell: Cell) -> bool {
        self.is_floor(cell) && self.squares[cell].has(Square::GOAL)
    }

    /// Where the boxes in play start.
    pub fn boxes(&self) -> impl Iterator<Item = Cell> {
        self.in_play(Square::BOX)
    }

    pub fn goals(&self) -> impl Iterator<Item = Cell> {
        self.in_play(Square::GOAL)
    }

    fn in_play(&self, flag: Square) -> impl Iterator<Item = Cell> {
        self.squares.cells_where(move |square| square.has(flag)).filter(|&cell| self.floor[cell])
    }
}

/// The cells that no wall parts from the world around the grid.
pub fn outside_of(squares: &Grid<Square>) -> Grid<bool> {
    let padded = Grid::filled(squares.width() + 2, squares.height() + 2, ());
    let reached = padded.flood(Cell::default(), |cell| {
        squares.get(cell.step(Direction::Up).step(Direction::Left)) != Some(&Square::WALL)
    });
    Grid::from_fn(squares.width(), squares.height(), |cell| {
        reached[cell.step(Direction::Down).step(Direction::Right)]
    })
}

fn touches_edge(cells: &Grid<bool>) -> bool {
    let (last_row, last_col) = (cells.height() - 1, cells.width() - 1);
    cells.rows().enumerate().any(|(row, set)| {
        set[0] || set[last_col] || (row == 0 || row == last_row) && set.contains(&true)
    })
}

/// Where the keeper's shortest way out passes between the walls, or else leaves the grid.
fn gap_in(squares: &Grid<Square>, keeper: Cell) -> Cell {
    let is_wall = |cell: Cell| squares.get(cell) == Some(&Square::WALL);
    let mut unseen = squares.map(|&square| square != Square::WALL);
    let mut pending = VecDeque::from([keeper]);
    while let Some(cell) = pending.pop_front() {
        for way in Direction::ALL {
            let next = cell.step(way);
            if !squares.contains(next) {
                let inwards =
                    std::iter::successors(Some(cell), |cell| Some(cell.step(way.opposite())));
                let mut open = inwards.take_while(|&cell| squares.contains(cell) && !is_wall(cell));
                let is_pinched = |cell: &Cell| {
                    [1, 3].iter().all(|&turns| is_wall(cell.step(way.turned_clockwise(turns))))
                };
                return open.find(is_pinched).unwrap_or(cell);
            }
            if std::mem::take(&mut unseen[next]) {
                pending.push_back(next);
            }
        }
    }
    keeper
}

/// Bare XSB rows. Files go through `formats`.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let square =
            |symbol: char| Square::from_char(symbol).ok_or(BoardError::BadCharacter(symbol));
        let rows = text.trim_matches('\n').lines().map(|row| row.chars().map(square).collect());
        let rows: Vec<Vec<Square>> = rows.collect::<Result<_, _>>()?;
        Self::new(Grid::from_rows(&rows, Square::FLOOR), None)
    }
}

/// XSB rows, each ending in a newline.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.squares.rows() {
            let text: String = row.iter().map(|square| square.to_char()).collect();
            // A blank line would end the board.
            let text = Some(text.trim_end()).filter(|text| !text.is_empty()).unwrap_or("-");
            writeln!(formatter, "{text}")?;
        }
        Ok(())
    }
}
