//! Drawing on a maze, with undo. The start and the exits always stay on open tiles.

use super::Maze;
use crate::grid::{Cell, Grid};

/// Each edit undoes itself when it is applied again.
#[derive(Clone, Debug)]
enum Edit {
    Toggle(Cell),
    Start(Cell),
    /// Which exit, and where.
    Exit(usize, Cell),
    Walls(Box<Grid<bool>>),
}

/// The history of the edits to one maze, a stroke at a time.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    done: Vec<Vec<Edit>>,
    undone: Vec<Vec<Edit>>,
    /// Whether the next edit joins the last stroke.
    in_stroke: bool,
}

impl Edit {
    fn apply(&mut self, maze: &mut Maze) {
        match self {
            Self::Toggle(cell) => maze.walls[*cell] ^= true,
            Self::Start(cell) => std::mem::swap(cell, &mut maze.start),
            Self::Exit(exit, cell) => std::mem::swap(cell, &mut maze.exits[*exit]),
            Self::Walls(walls) => std::mem::swap(&mut **walls, &mut maze.walls),
        }
    }
}

impl Sketch {
    /// Later edits are undone apart from earlier ones.
    pub fn end_stroke(&mut self) {
        self.in_stroke = false;
    }

    pub fn set_wall(&mut self, maze: &mut Maze, cell: Cell, wall: bool) {
        let buries_an_end = wall && (cell == maze.start || maze.exits.contains(&cell));
        if maze.walls.get(cell) == Some(&!wall) && !buries_an_end {
            self.edit(maze, Edit::Toggle(cell));
        }
    }

    pub fn move_start(&mut self, maze: &mut Maze, cell: Cell) {
        if maze.is_open(cell) && cell != maze.start {
            self.edit(maze, Edit::Start(cell));
        }
    }

    pub fn move_exit(&mut self, maze: &mut Maze, exit: usize, cell: Cell) {
        if maze.is_open(cell) && !maze.exits.contains(&cell) && exit < maze.exits.len() {
            self.edit(maze, Edit::Exit(exit, cell));
        }
    }

    /// Removes every wall but the border.
    pub fn clear(&mut self, maze: &mut Maze) {
        let (width, height) = (maze.walls.width(), maze.walls.height());
        let mut walls = Grid::filled(width, height, false);
        let sides = itertools::iproduct!(0..height, [0, width - 1]);
        for (row, col) in itertools::iproduct!([0, height - 1], 0..width).chain(sides) {
            walls[Cell::new(row, col)] = maze.walls[Cell::new(row, col)];
        }
        if walls != maze.walls {
            self.edit(maze, Edit::Walls(Box::new(walls)));
        }
    }

    fn edit(&mut self, maze: &mut Maze, mut edit: Edit) {
        edit.apply(maze);
        self.undone.clear();
        match self.done.last_mut().filter(|_| self.in_stroke) {
            Some(stroke) => stroke.push(edit),
            None => self.done.push(vec![edit]),
        }
        self.in_stroke = true;
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, maze: &mut Maze) {
        self.end_stroke();
        self.undone.extend(self.done.pop().map(|stroke| reverse(stroke, maze)));
    }

    pub fn redo(&mut self, maze: &mut Maze) {
        self.end_stroke();
        self.done.extend(self.undone.pop().map(|stroke| reverse(stroke, maze)));
    }
}

fn reverse(mut stroke: Vec<Edit>, maze: &mut Maze) -> Vec<Edit> {
    stroke.reverse();
    stroke.iter_mut().for_each(|edit| edit.apply(maze));
    stroke
}
