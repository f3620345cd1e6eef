//! What pressing, dragging and letting go on a cell do.

use super::{
    Area, Brush, Document,
    area::{Shift, shift_between, shifted},
};
use crate::{
    grid::{Cell, Direction},
    sokoban::Draft,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Paint,
    Rectangle,
    Fill,
    /// Drags a piece, draws a selection, or drags the selection.
    Move,
}

#[derive(Debug, Default)]
pub struct Tools {
    pub tool: Tool,
    pub brush: Brush,
    /// The cell under the pointer, or where the keys have got to.
    pub cursor: Option<Cell>,
    pub selection: Option<Area>,
    gesture: Option<Gesture>,
}

/// From a press to its release, which is one step of undo.
#[derive(Debug)]
struct Gesture {
    kind: Kind,
    start: Cell,
    latest: Cell,
    /// The level as it would be if the gesture ended now.
    preview: Draft,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Paint(Brush),
    Rectangle(Brush),
    Fill(Brush),
    Carry,
    Select,
    Shift(Area),
}

impl Tools {
    /// The level with the gesture under way.
    pub fn shown<'a>(&'a self, document: &'a Document) -> &'a Draft {
        self.gesture.as_ref().map_or(document.draft(), |gesture| &gesture.preview)
    }

    pub fn is_pressed(&self) -> bool {
        self.gesture.is_some()
    }

    /// `erasing` uses the floor brush, whichever is chosen.
    pub fn press(&mut self, document: &Document, cell: Cell, erasing: bool) {
        let draft = document.draft();
        if !draft.squares.contains(cell) {
            return;
        }
        let brush = if erasing { Brush::Floor } else { self.brush };
        let kind = match (self.tool, self.selection.take()) {
            (Tool::Rectangle, _) => Kind::Rectangle(brush),
            (Tool::Fill, _) => Kind::Fill(brush),
            (tool, _) if tool == Tool::Paint || erasing => Kind::Paint(brush),
            (_, Some(area)) if area.contains(cell) => Kind::Shift(area),
            _ if draft.piece_at(cell).is_some() => Kind::Carry,
            _ => Kind::Select,
        };
        self.gesture =
            Some(Gesture { kind, start: cell, latest: cell, preview: Draft::clone(draft) });
        self.drag(document, cell);
    }

    /// Moves the cursor, and the gesture with it if there is one.
    pub fn drag(&mut self, document: &Document, cell: Cell) {
        let draft = document.draft();
        if !draft.squares.contains(cell) {
            return;
        }
        self.cursor = Some(cell);
        let Some(Gesture { kind, start, latest, preview }) = &mut self.gesture else { return };
        // Only a stroke builds on what it has done so far.
        if !matches!(kind, Kind::Paint(Brush::Wall | Brush::Floor | Brush::Box | Brush::Goal)) {
            (preview.squares, preview.finish) = (draft.squares.clone(), draft.finish);
        }
        match *kind {
            Kind::Paint(single @ (Brush::Keeper | Brush::Finish)) => preview.paint(cell, single),
            Kind::Paint(brush) => line(*latest, cell).for_each(|on| preview.paint(on, brush)),
            Kind::Rectangle(brush) => preview.draw_frame(Area::between(*start, cell), brush),
            Kind::Fill(brush) => preview.fill(*start, brush),
            Kind::Carry => preview.carry(*start, cell),
            Kind::Select => self.selection = Some(Area::between(*start, cell)),
            Kind::Shift(area) => {
                let shift = kept_on_grid(area, shift_between(*start, cell), draft);
                preview.rearrange(area, |cell| shifted(cell, shift));
                self.selection = Some(area.shifted(shift));
            }
        }
        *latest = cell;
    }

    pub fn release(&mut self, document: &mut Document) {
        if let Some(gesture) = self.gesture.take() {
            self.edit(document, |draft| {
                (draft.squares, draft.finish) = (gesture.preview.squares, gesture.preview.finish);
            });
        }
    }

    /// Drops the gesture and the selection, as when the level changes under them.
    pub fn cancel(&mut self) {
        (self.gesture, self.selection) = (None, None);
    }

    /// An arrow key. The first one shows the cursor in the middle.
    pub fn step(&mut self, document: &Document, direction: Direction) {
        let squares = &document.draft().squares;
        let middle = Cell::new(squares.height() / 2, squares.width() / 2);
        let cursor = self.cursor.filter(|&cell| squares.contains(cell));
        self.drag(document, cursor.map_or(middle, |cell| cell.step(direction)));
    }

    /// The key that stands for a click. A tool that drags takes one to begin and one to end.
    pub fn tap(&mut self, document: &mut Document) {
        if let Some(cell) = self.cursor.filter(|_| !self.is_pressed()) {
            self.press(document, cell, false);
            if matches!(self.tool, Tool::Rectangle | Tool::Move) {
                return;
            }
        }
        self.release(document);
    }

    /// Clears the selection, or else the cell under the cursor.
    pub fn erase(&mut self, document: &mut Document) {
        self.gesture = None;
        if let Some(area) = self.selection.or(self.cursor.map(|cell| Area::between(cell, cell))) {
            self.edit(document, |draft| draft.draw_frame(area, Brush::Floor));
        }
    }

    /// Mirrors the selection, or else the level.
    pub fn mirror(&mut self, document: &mut Document) {
        self.gesture = None;
        if let Some(area) = self.selection.or(document.draft().drawn_area()) {
            self.edit(document, |draft| draft.mirror(area));
        }
    }

    fn edit(&mut self, document: &mut Document, change: impl FnOnce(&mut Draft)) {
        let shift = document.edit(change);
        self.cursor = self.cursor.map(|cell| shifted(cell, shift));
        self.selection = self.selection.map(|area| area.shifted(shift));
    }
}

/// Cells that share sides, so that a quick stroke of wall leaves no gap.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (rows, cols) = shift_between(from, to);
    let steps = i32::from(rows.abs() + cols.abs());
    (0..=steps).map(move |step| {
        let down = ((i32::from(rows.abs()) * step + steps / 2) / steps.max(1)) as i16;
        shifted(from, (down * rows.signum(), (step as i16 - down) * cols.signum()))
    })
}

fn kept_on_grid(area: Area, (rows, cols): Shift, draft: &Draft) -> Shift {
    let corner = Cell::new(draft.squares.height() - 1, draft.squares.width() - 1);
    let (least, most) =
        (shift_between(area.first, Cell::default()), shift_between(area.last, corner));
    (rows.clamp(least.0, most.0), cols.clamp(least.1, most.1))
}
