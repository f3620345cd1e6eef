use super::{blocks::Blocks, shortest_walk};
use crate::{
    grid::{Cell, Direction, Grid},
    sokoban::{Board, Position},
};

const UNREACHED: u32 = u32::MAX;

/// The box on a cell, just pushed there in a direction, with the keeper behind it.
type Arrival = (Cell, Direction);

/// Everywhere one box can be pushed while the others stay put.
pub struct BoxRoutes {
    origin: Cell,
    keeper: Cell,
    /// Free floor, and the cell the box leaves.
    open: Grid<bool>,
    blocks: Blocks,
    /// The fewest pushes for each arrival.
    pushes: Grid<[u32; 4]>,
}

impl BoxRoutes {
    pub fn new(board: &Board, position: &Position, origin: Cell) -> Self {
        let is_open = |cell: Cell| cell == origin || position.is_free(board, cell);
        let open = Grid::from_fn(board.width(), board.height(), is_open);
        let mut routes = Self {
            origin,
            keeper: position.keeper(),
            blocks: Blocks::new(&open, origin),
            pushes: open.map(|_| [UNREACHED; 4]),
            open,
        };
        let reach = position.reach(board);
        let can_start = |&way: &Direction| {
            reach.has(origin.step(way.opposite())) && routes.open.has(origin.step(way))
        };
        let mut layer: Vec<Arrival> = Direction::ALL
            .into_iter()
            .filter(can_start)
            .map(|way| (origin.step(way), way))
            .collect();
        layer.iter().for_each(|&(cell, way)| routes.pushes[cell][way as usize] = 1);
        let mut pushes = 1;
        while !layer.is_empty() {
            pushes += 1;
            for (cell, came) in std::mem::take(&mut layer) {
                for way in Direction::ALL {
                    let next = cell.step(way);
                    let is_new = routes
                        .pushes
                        .get(next)
                        .is_some_and(|known| known[way as usize] == UNREACHED);
                    if is_new && routes.can_turn(cell, came, way) {
                        routes.pushes[next][way as usize] = pushes;
                        layer.push((next, way));
                    }
                }
            }
        }
        routes
    }

    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// The fewest pushes that take the box to another cell.
    pub fn pushes_to(&self, cell: Cell) -> Option<u32> {
        let fewest = *self.pushes.get(cell)?.iter().min()?;
        (fewest != UNREACHED && cell != self.origin).then_some(fewest)
    }

    pub fn destinations(&self) -> impl Iterator<Item = Cell> {
        self.open.cells().filter(|&cell| self.pushes_to(cell).is_some())
    }

    /// The keeper's steps that take the box to `target` in the fewest pushes, then moves.
    pub fn steps_to(&self, target: Cell) -> Option<Vec<Direction>> {
        let mut steps = Vec::new();
        let (mut keeper, mut cell) = (self.keeper, self.origin);
        for way in self.pushes_towards(target)? {
            steps.extend(self.walk_behind(keeper, cell, way)?);
            steps.push(way);
            (keeper, cell) = (cell, cell.step(way));
        }
        Some(steps)
    }

    /// The direction of each push on the route to `target`.
    pub fn pushes_towards(&self, target: Cell) -> Option<Vec<Direction>> {
        // Working back from the target touches only arrivals on some fewest-push route.
        let fewest = self.pushes_to(target)?;
        let mut remaining: Grid<[Option<(usize, Direction)>; 4]> = self.open.map(|_| [None; 4]);
        let mut layer: Vec<Arrival> = self.arrivals(target, fewest).collect();
        for &(cell, way) in &layer {
            remaining[cell][way as usize] = Some((0, way));
        }
        for pushes in (1..fewest).rev() {
            let mut earlier = Vec::new();
            for (to, way) in layer {
                let (walked, _) = remaining[to][way as usize]?;
                for (cell, came) in self.arrivals(to.step(way.opposite()), pushes) {
                    if self.can_turn(cell, came, way) {
                        let option = (walked + self.turning_walk(cell, came, way)?, way);
                        let best = &mut remaining[cell][came as usize];
                        earlier.extend(best.is_none().then_some((cell, came)));
                        *best = Some(best.map_or(option, |known| known.min(option)));
                    }
                }
            }
            layer = earlier;
        }
        let total = |&(cell, way): &Arrival| {
            let approach = self.walk_behind(self.keeper, self.origin, way)?;
            Some(approach.len() + remaining[cell][way as usize]?.0)
        };
        let first = layer.into_iter().min_by_key(total)?;
        let route = std::iter::successors(Some(first), |&(cell, came)| {
            remaining[cell][came as usize].map(|(_, way)| (cell.step(way), way))
        });
        Some(route.take(fewest as usize).map(|(_, way)| way).collect())
    }

    fn arrivals(&self, cell: Cell, pushes: u32) -> impl Iterator<Item = Arrival> {
        let ways = Direction::ALL.into_iter();
        ways.filter(move |&way| self.pushes[cell][way as usize] == pushes)
            .map(move |way| (cell, way))
    }

    fn can_turn(&self, cell: Cell, came: Direction, way: Direction) -> bool {
        let behind = cell.step(way.opposite());
        self.open.has(cell.step(way))
            && self.open.has(behind)
            && self.blocks.joins(cell, cell.step(came.opposite()), behind)
    }

    /// How far the keeper walks between two pushes.
    fn turning_walk(&self, cell: Cell, came: Direction, way: Direction) -> Option<usize> {
        let keeper = cell.step(came.opposite());
        if way == came {
            Some(0)
        } else if way != came.opposite() && self.open.has(keeper.step(way.opposite())) {
            Some(2)
        } else {
            self.walk_behind(keeper, cell, way).map(|steps| steps.len())
        }
    }

    fn walk_behind(&self, keeper: Cell, cell: Cell, way: Direction) -> Option<Vec<Direction>> {
        shortest_walk(keeper, cell.step(way.opposite()), |next| next != cell && self.open.has(next))
    }
}
