//! What the solver knows of a level before it searches, for showing on the board.

use super::{
    Side,
    full::{BreakPoint, Packing},
};
use crate::{
    grid::{Cell, Grid},
    sokoban::{
        Board, Position,
        bitboard::{Distances, Layout, Terrain, sized},
    },
};

pub struct Insight {
    /// The fewest pushes from each cell to a goal, were there no other boxes. None on dead squares
    /// and off the floor.
    pub distances: Grid<Option<u16>>,
    /// The doorway with every box on one side and every goal on the other.
    pub break_point: Option<Cell>,
    /// The goals in the order that the packing plan fills them for good. Goals that the plan
    /// leaves in any order are not listed.
    pub goal_order: Vec<Cell>,
    layout: Layout,
    to_goals: Distances,
}

impl Insight {
    /// Looks for a packing plan, which can take some tens of milliseconds.
    pub fn new(board: &Board, position: &Position) -> Self {
        let layout = Layout::new(board, position);
        let to_goals = Distances::new(&layout, Side::Forward, &layout.goals);
        let distance =
            |cell| board.is_floor(cell).then(|| to_goals.nearest(layout.spot(cell))).flatten();
        let distances = Grid::from_fn(board.width(), board.height(), distance);
        let (break_point, goal_order) = sized!(layout, survey(&layout));
        Self { distances, break_point, goal_order, layout, to_goals }
    }

    /// Each box with its goal in the cheapest matching. Empty if there is none, or if the level is
    /// too large for the solver to use one.
    pub fn matching(&self, position: &Position) -> Vec<(Cell, Cell)> {
        let layout = &self.layout;
        let assignment = self.to_goals.assign(position.boxes().map(|cell| layout.spot(cell)));
        let boxes = assignment.into_iter().flat_map(|(boxes, _)| boxes);
        boxes
            .zip(&layout.goals)
            .map(|(spot, &goal)| (layout.cell(spot.into()), layout.cell(goal)))
            .collect()
    }
}

fn survey<const N: usize>(layout: &Layout) -> (Option<Cell>, Vec<Cell>) {
    let terrain = Terrain::<N>::new(layout.clone());
    let break_point = BreakPoint::find(&terrain).map(|point| layout.cell(point.spot));
    if const { Terrain::<N>::HUGE } {
        return (break_point, Vec::new());
    }
    let mut packing = Packing::new(&terrain, 0);
    while packing.work * Terrain::<N>::COST < 100_000 && packing.step(&terrain) {}
    let stages = packing.stages(&terrain);
    let last_empty = |&goal| Some((stages.iter().rposition(|stage| !stage.has(goal))?, goal));
    let mut order: Vec<_> = layout.goals.iter().filter_map(last_empty).collect();
    order.sort_unstable();
    (break_point, layout.cells(order.into_iter().map(|(_, goal)| goal)))
}
