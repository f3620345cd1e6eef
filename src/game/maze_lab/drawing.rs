//! Drawing walls and moving the start and the exit, by pointer, keys or pad.

use bevy::prelude::*;

use super::{
    Lab, Main, Mode,
    controls::{pressing, shown_in},
    narration, saving,
    staging::in_slices,
};
use crate::{
    game::{
        board::{BoardPointer, Touch, Viewport, centre_of},
        input::Stroke,
        job::Job,
        motion::Motion,
        ui::{self, Activate, KeyHint, live, observe, shortcut},
    },
    grid::{Cell, Direction},
    maze::{Algorithm, Maze, MazeProblem, Run, Sketch},
    profile::Action,
};

#[derive(Resource, Default)]
pub struct Pen {
    cell: Option<Cell>,
    /// What the pointer is dragging.
    tool: Option<Tool>,
    /// Whether the drawing can be solved, and the search that is finding out.
    verdict: String,
    check: Option<Job<Option<usize>>>,
}

#[derive(Clone, Copy)]
enum Tool {
    Wall(bool),
    Start,
    Exit(usize),
}

impl Pen {
    pub fn at(&self, maze: &Maze) -> Cell {
        self.cell.filter(|&cell| maze.walls.contains(cell)).unwrap_or(maze.start)
    }
}

impl Tool {
    /// What a press on `cell` takes hold of.
    fn on(maze: &Maze, cell: Cell) -> Self {
        match maze.exits.iter().position(|&exit| exit == cell) {
            _ if cell == maze.start => Self::Start,
            Some(exit) => Self::Exit(exit),
            None => Self::Wall(maze.is_open(cell)),
        }
    }

    fn apply(self, sketch: &mut Sketch, maze: &mut Maze, cell: Cell) {
        match self {
            Self::Wall(wall) => sketch.set_wall(maze, cell, wall),
            Self::Start => sketch.move_start(maze, cell),
            Self::Exit(exit) => sketch.move_exit(maze, exit, cell),
        }
    }
}

/// Makes `change` a stroke of its own.
fn stroke(lab: &mut Lab, change: impl FnOnce(&mut Sketch, &mut Maze)) {
    lab.sketch.end_stroke();
    lab.edit(change);
    lab.sketch.end_stroke();
}

pub fn panel() -> impl Bundle {
    let wide = || ui::tweak(|node| (node.flex_grow, node.flex_basis) = (1.0, px(0)));
    let put = |label, keys: &[&str], tool: Tool| {
        let put = move |_: On<Activate>, mut lab: ResMut<Lab>, pen: Res<Pen>| {
            stroke(&mut lab, |sketch, maze| {
                let cell = pen.at(maze);
                sketch.set_wall(maze, cell, false);
                tool.apply(sketch, maze, cell);
            });
        };
        (ui::button(label), wide(), shortcut(keys), observe(put))
    };
    let hint = |keys: [&str; 2]| KeyHint(keys.map(String::from).into());
    let help = "Drag to build or clear walls, and drag the robot and the flag. \
                Or move the ring with the arrows and press Space.";
    let undo = (
        live::enabled(|lab: Res<Lab>| lab.sketch.can_undo()),
        pressing(|lab| lab.edit(Sketch::undo)),
    );
    let redo = (
        live::enabled(|lab: Res<Lab>| lab.sketch.can_redo()),
        pressing(|lab| lab.edit(Sketch::redo)),
    );
    (
        (ui::panel(), ui::grow(), shown_in(&[Mode::Draw])),
        children![
            ui::caption("Draw walls"),
            ui::quiet(help),
            (
                ui::row(6.0),
                children![
                    put("Start here", &["P", "Pad X"], Tool::Start),
                    put("Exit here", &["X", "Pad Start"], Tool::Exit(0)),
                ]
            ),
            (
                ui::row(6.0),
                children![
                    (ui::button("Undo"), wide(), hint(["Z", "Pad LB"]), undo),
                    (ui::button("Redo"), wide(), hint(["Y", "Pad RB"]), redo),
                    (ui::button("Clear"), wide(), pressing(|lab| stroke(lab, Sketch::clear))),
                ]
            ),
            saving::row(),
            (ui::body(""), live::text(|pen: Res<Pen>| pen.verdict.clone())),
        ],
    )
}

pub fn draw_by_keys(
    mut strokes: MessageReader<Stroke>,
    mut lab: ResMut<Lab>,
    mut pen: ResMut<Pen>,
    mut viewport: Single<&mut Viewport, With<Main>>,
) {
    for key in strokes.read() {
        let cell = pen.at(&lab.maze);
        match key.action {
            _ if lab.mode != Mode::Draw => {}
            Some(Action::Move(way)) if lab.maze.walls.contains(cell.step(way)) => {
                pen.cell = Some(cell.step(way));
                viewport.follow = pen.cell.map(centre_of);
            }
            Some(Action::Undo | Action::UndoPush) if lab.sketch.can_undo() => {
                lab.edit(Sketch::undo)
            }
            Some(Action::Redo | Action::RedoPush) if lab.sketch.can_redo() => {
                lab.edit(Sketch::redo)
            }
            _ if key.confirms() => {
                stroke(&mut lab, |sketch, maze| sketch.set_wall(maze, cell, maze.is_open(cell)));
            }
            _ => {}
        }
    }
}

pub fn draw_by_pointer(
    mut pointers: MessageReader<BoardPointer>,
    mut lab: ResMut<Lab>,
    mut pen: ResMut<Pen>,
) {
    for pointer in pointers.read() {
        let cell =
            pointer.cell.filter(|&cell| lab.mode == Mode::Draw && lab.maze.walls.contains(cell));
        match (pointer.touch, cell, pen.tool) {
            (Touch::Release(PointerButton::Primary), ..) => {
                pen.tool = None;
                lab.sketch.end_stroke();
            }
            (Touch::Press(PointerButton::Primary), Some(cell), _) => {
                let tool = *pen.tool.insert(Tool::on(&lab.maze, cell));
                lab.edit(|sketch, maze| tool.apply(sketch, maze, cell));
            }
            (Touch::Move(_), Some(cell), Some(tool)) if pen.cell != Some(cell) => {
                let cells = line(pen.at(&lab.maze), cell);
                lab.edit(|sketch, maze| cells.for_each(|cell| tool.apply(sketch, maze, cell)));
            }
            _ => {}
        }
        pen.cell = cell.or(pen.cell);
    }
}

pub fn check_route(mut pen: ResMut<Pen>, mut motion: ResMut<Motion>, lab: Res<Lab>) {
    if lab.is_stale && lab.mode == Mode::Draw {
        let maze = lab.maze.clone();
        let begin = move || {
            let problem = MazeProblem::new(&maze, Direction::ALL);
            (Run::new(Algorithm::Bfs, &problem), problem)
        };
        pen.check = Some(in_slices(
            begin,
            |(run, problem), steps| run.advance(problem, steps, &mut |_| {}),
            |(run, problem)| run.route(&problem).map(|route| route.len() - 1),
        ));
    }
    let Some(check) = &mut pen.check else { return };
    motion.wake();
    if let Some(steps) = check.result() {
        pen.check = None;
        pen.verdict = match steps {
            Some(steps) => format!("The shortest route has {}.", narration::steps(steps)),
            None => "There is no route to the exit.".into(),
        };
    }
}

/// The cells after `from` up to `to`, side by side, so that a quick drag leaves no gap.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let heading = centre_of(to) - centre_of(from);
    let next = move |&cell: &Cell| {
        let nearer = Direction::ALL.map(|way| cell.step(way)).into_iter();
        let nearer = nearer.filter(|next| next.distance(to) < cell.distance(to));
        nearer.min_by_key(|&next| heading.perp_dot(centre_of(next) - centre_of(from)).abs() as u32)
    };
    std::iter::successors(Some(from), next).skip(1)
}
