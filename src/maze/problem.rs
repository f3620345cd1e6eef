use super::Maze;
use crate::{
    grid::{Cell, Direction},
    search::{Edge, Node, Problem},
};

/// The order in which a search tries the four directions.
pub type Order = [Direction; 4];

const EXIT: u8 = 0x10;
const WAYS: u8 = 0x0f;

/// A maze as the shared search sees it. A node is a tile's place in reading order.
#[derive(Clone, Debug)]
pub struct MazeProblem {
    /// For each tile, a bit for each open neighbour in the order to try them, and [`EXIT`].
    ways: Vec<u8>,
    order: Order,
    /// What a step in each direction of `order` adds to a node, wrapping.
    offsets: [Node; 4],
    width: u32,
    /// Multiplying by this and shifting divides by `width`, which A* does for every push.
    width_reciprocal: u64,
    start: Node,
    exits: Vec<Node>,
    target: Target,
}

/// The smallest rectangle around the exits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Target {
    first: Cell,
    last: Cell,
}

impl Target {
    pub fn around(exits: &[Cell]) -> Self {
        let corner = |pick: fn(u16, u16) -> u16| {
            let both = |a: Cell, b: Cell| Cell { row: pick(a.row, b.row), col: pick(a.col, b.col) };
            exits.iter().copied().reduce(both).unwrap_or_default()
        };
        Self { first: corner(u16::min), last: corner(u16::max) }
    }

    /// Steps from `cell` if there were no walls.
    #[inline]
    pub fn distance(self, cell: Cell) -> u32 {
        let row = cell.row.max(self.first.row).min(self.last.row);
        let col = cell.col.max(self.first.col).min(self.last.col);
        cell.distance(Cell { row, col })
    }
}

impl MazeProblem {
    pub fn new(maze: &Maze, order: Order) -> Self {
        let width = maze.walls.width() as u32;
        let offsets = order.map(|direction| {
            let (rows, cols) = direction.offset();
            (i32::from(rows) * width as i32 + i32::from(cols)) as Node
        });
        let mut problem = Self {
            ways: ways_of(maze, order),
            order,
            offsets,
            width,
            width_reciprocal: (1u64 << 38).div_ceil(width.into()),
            start: 0,
            exits: Vec::new(),
            target: Target::default(),
        };
        problem.aim(maze.start, &maze.exits);
        problem
    }

    /// Sets another start and other exits, all of them open tiles, among the same walls.
    pub fn aim(&mut self, start: Cell, exits: &[Cell]) {
        for &exit in &self.exits {
            self.ways[exit as usize] &= !EXIT;
        }
        self.start = self.node(start);
        self.exits = exits.iter().map(|&exit| self.node(exit)).collect();
        self.target = Target::around(exits);
        for &exit in &self.exits {
            self.ways[exit as usize] |= EXIT;
        }
    }

    pub fn node(&self, cell: Cell) -> Node {
        Node::from(cell.row) * self.width + Node::from(cell.col)
    }

    #[inline]
    pub fn cell(&self, node: Node) -> Cell {
        let row = ((u64::from(node) * self.width_reciprocal) >> 38) as u32;
        Cell { row: row as u16, col: (node - row * self.width) as u16 }
    }

    pub fn exits(&self) -> &[Node] {
        &self.exits
    }

    pub fn order(&self) -> Order {
        self.order
    }

    /// The next tile that way, if it is open.
    pub fn neighbour(&self, node: Node, direction: Direction) -> Option<Node> {
        let way = self.order.iter().position(|&other| other == direction)?;
        (self.ways[node as usize] & 1 << way != 0).then(|| node.wrapping_add(self.offsets[way]))
    }

    #[inline]
    fn offer_ways(&self, node: Node, mut ways: u8, mut offer: impl FnMut(Edge)) {
        while ways != 0 {
            let offset = self.offsets[ways.trailing_zeros() as usize % 4];
            offer(Edge { to: node.wrapping_add(offset), cost: 1 });
            ways &= ways - 1;
        }
    }
}

/// Works on whole shifted rows, which the compiler turns into vector code.
fn ways_of(maze: &Maze, order: Order) -> Vec<u8> {
    let rows: Vec<&[bool]> = maze.walls.rows().collect();
    let mut ways = vec![0; maze.walls.values().len()];
    for (row, ways) in ways.chunks_mut(maze.walls.width()).enumerate() {
        for (way, direction) in order.into_iter().enumerate() {
            let (down, right) = direction.offset();
            let Some(walls) = rows.get(row.wrapping_add_signed(down.into())) else { continue };
            let walls = &walls[usize::from(right > 0)..];
            for (ways, &wall) in ways[usize::from(right < 0)..].iter_mut().zip(walls) {
                *ways |= u8::from(!wall) << way;
            }
        }
    }
    ways
}

impl Problem for MazeProblem {
    fn start(&self) -> Node {
        self.start
    }

    #[inline]
    fn is_goal(&self, node: Node) -> bool {
        self.ways[node as usize] & EXIT != 0
    }

    #[inline]
    fn expand(&mut self, node: Node, offer: impl FnMut(Edge)) {
        self.offer_ways(node, self.ways[node as usize] & WAYS, offer);
    }

    /// In a corridor this leaves exactly one way, so the processor guesses the branches right.
    #[inline]
    fn expand_onward(&mut self, node: Node, parent: Node, offer: impl FnMut(Edge)) {
        let back = parent.wrapping_sub(node);
        let onward = (0..4).fold(0, |ways, way| ways | u8::from(self.offsets[way] != back) << way);
        self.offer_ways(node, self.ways[node as usize] & onward, offer);
    }

    fn size_hint(&self) -> usize {
        self.ways.len()
    }

    #[inline]
    fn estimate(&self, node: Node) -> u32 {
        self.target.distance(self.cell(node))
    }

    fn memory(&self) -> usize {
        self.ways.capacity()
    }
}
