//! A board view's camera: fit, zoom, pan, follow, rotation and mirroring.
//!
//! A *point* is in cells from the board's top left corner, x across and y down. A *pixel* is a
//! physical one, from the view's top left corner.

use bevy::prelude::*;

use super::Drawing;
use crate::{
    game::motion::Motion,
    grid::{Cell, Direction},
    profile::Action,
};

/// Room round a fitted board for its raised tops and shadow, in cells.
const PADDING: Vec2 = Vec2::new(0.7, 0.8);
/// These three are in interface pixels.
const LARGEST_FITTED: f32 = 84.0;
pub(super) const LARGEST_CELL: f32 = 128.0;
const SMALLEST_PLAYABLE: f32 = 14.0;

/// Below this many pixels a cell is drawn as one flat colour.
const DETAIL: f32 = 4.0;
/// The most flat cells drawn across or down, however large the board and the screen.
const MOST_FLAT_CELLS: f32 = 600.0;
/// The same once cells are skipped, where more would only be finer noise.
const MOST_SAMPLES: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, frame.in_set(Drawing::Frame));
}

#[derive(Component, Clone, Debug, PartialEq)]
#[require(Node)]
pub struct Viewport {
    /// Quarter turns clockwise, made after mirroring.
    pub turns: u8,
    pub mirrored: bool,
    /// A point to keep in sight. Panning lets go of it until it is set again.
    pub follow: Option<Vec2>,
    /// A board too large to play when it is fitted starts zoomed in.
    pub start_playable: bool,
    /// From 0 to 1 while the board assembles. Set it to 0 to see that.
    pub reveal: f32,
    /// 1 fits the board.
    zoom: f32,
    /// The point in the middle of the view.
    centre: Vec2,
    board: Vec2,
    size: Vec2,
    pixels_per_unit: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            turns: 0,
            mirrored: false,
            follow: None,
            start_playable: false,
            reveal: 1.0,
            zoom: 1.0,
            centre: Vec2::ZERO,
            board: Vec2::ONE,
            size: Vec2::ZERO,
            pixels_per_unit: 1.0,
        }
    }
}

impl Viewport {
    /// The side of a cell in pixels. Whole when cells are large, so that all lines look alike.
    pub fn cell(&self) -> f32 {
        let exact = self.fitted_cell() * self.zoom;
        if exact >= 8.0 { exact.floor() } else { exact }
    }

    pub fn is_flat(&self) -> bool {
        self.cell() < DETAIL
    }

    /// Far out, only one cell in so many is drawn, across and down.
    pub fn stride(&self) -> i32 {
        let in_sight = (self.size / self.cell()).min(self.shown_size()).max_element();
        let crowding = (0.8 / self.cell()).max(in_sight / MOST_FLAT_CELLS);
        let crowding = if crowding > 1.0 { crowding.max(in_sight / MOST_SAMPLES) } else { 1.0 };
        // An odd stride meets a maze's walls and corridors in turn; an even one would see only one.
        if self.is_flat() { crowding.ceil() as i32 | 1 } else { 1 }
    }

    /// Pixels to one interface pixel.
    pub fn pixels_per_unit(&self) -> f32 {
        self.pixels_per_unit
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom > 1.0
    }

    pub fn pixel_of(&self, point: Vec2) -> Vec2 {
        self.origin() + self.to_shown(point) * self.cell()
    }

    pub fn point_at(&self, pixel: Vec2) -> Vec2 {
        self.to_point((pixel - self.origin()) / self.cell())
    }

    pub fn cell_at(&self, pixel: Vec2) -> Option<Cell> {
        let point = self.point_at(pixel);
        let is_on_board = point.cmpge(Vec2::ZERO).all() && point.cmplt(self.board).all();
        is_on_board.then(|| Cell::new(point.y as usize, point.x as usize))
    }

    /// The cells in sight, as points.
    pub fn visible(&self) -> URect {
        let seen = Rect::from_corners(self.point_at(Vec2::ZERO), self.point_at(self.size));
        let within = |point: Vec2| point.clamp(Vec2::ZERO, self.board).as_uvec2();
        URect::from_corners(within(seen.min.floor()), within(seen.max.ceil()))
    }

    /// How a direction on the board looks on the screen.
    pub fn shown_direction(&self, direction: Direction) -> Direction {
        let flips = self.mirrored && matches!(direction, Direction::Left | Direction::Right);
        direction.turned_clockwise(usize::from(self.turns) + if flips { 2 } else { 0 })
    }

    /// The direction on the board that looks like `shown`.
    pub fn board_direction(&self, shown: Direction) -> Direction {
        let looks_so = |&direction: &Direction| self.shown_direction(direction) == shown;
        Direction::ALL.into_iter().find(looks_so).unwrap_or(shown)
    }

    pub fn rotate(&mut self) {
        self.turns = (self.turns + 1) % 4;
    }

    /// Swaps the screen's left and right, however the board is turned.
    pub fn mirror(&mut self) {
        (self.mirrored, self.turns) = (!self.mirrored, (4 - self.turns) % 4);
    }

    pub fn fit(&mut self) {
        self.zoom = 1.0;
    }

    /// Does what one of the zoom actions asks.
    pub fn zoom_as(&mut self, action: Action) {
        // A large board has further to go.
        let step: f32 = if self.is_flat() { 1.5 } else { 1.25 };
        match action {
            Action::ZoomIn => self.zoom_by(step, None),
            Action::ZoomOut => self.zoom_by(step.recip(), None),
            _ => self.fit(),
        }
    }

    /// Keeps what is at `pixel`, or in the middle, where it is.
    pub fn zoom_by(&mut self, factor: f32, pixel: Option<Vec2>) {
        let pixel = pixel.unwrap_or(self.size / 2.0);
        let held = self.point_at(pixel);
        self.zoom = (self.zoom * factor).clamp(1.0, self.closest_zoom());
        self.centre += held - self.point_at(pixel);
    }

    /// Drags the board by `pixels`.
    pub fn pan(&mut self, pixels: Vec2) {
        self.centre -= self.unturn(pixels) / self.cell();
        self.follow = None;
    }

    pub(super) fn set_board(&mut self, board: Vec2) {
        self.board = board;
    }

    pub(super) fn board(&self) -> Vec2 {
        self.board
    }

    /// The board's columns and rows as they are shown.
    pub(super) fn shown_size(&self) -> Vec2 {
        self.turn(self.board).abs()
    }

    /// The pixel of the shown board's top left corner.
    pub(super) fn origin(&self) -> Vec2 {
        (self.size / 2.0 - self.to_shown(self.centre) * self.cell()).round()
    }

    /// From cells of the shown board to a point.
    pub(super) fn to_point(&self, shown: Vec2) -> Vec2 {
        self.unturn(shown - self.shown_size() / 2.0) + self.board / 2.0
    }

    fn to_shown(&self, point: Vec2) -> Vec2 {
        self.turn(point - self.board / 2.0) + self.shown_size() / 2.0
    }

    fn turn(&self, vector: Vec2) -> Vec2 {
        let mirrored = if self.mirrored { vector.with_x(-vector.x) } else { vector };
        (0..self.turns).fold(mirrored, |turned, _| turned.perp())
    }

    fn unturn(&self, vector: Vec2) -> Vec2 {
        let turned = (0..self.turns).fold(vector, |turned, _| -turned.perp());
        if self.mirrored { turned.with_x(-turned.x) } else { turned }
    }

    fn fitted_cell(&self) -> f32 {
        let fitting = (self.size / (self.shown_size() + PADDING)).min_element();
        fitting.clamp(0.001, LARGEST_FITTED * self.pixels_per_unit)
    }

    fn closest_zoom(&self) -> f32 {
        LARGEST_CELL * self.pixels_per_unit / self.fitted_cell()
    }

    /// Half of what is in sight, in cells along the board's own axes.
    fn half_sight(&self) -> Vec2 {
        self.unturn(self.size).abs() / (2.0 * self.cell())
    }

    /// The nearest centre that wastes no room beside the board.
    fn clamped(&self, centre: Vec2) -> Vec2 {
        let slack = ((self.board + PADDING) / 2.0 - self.half_sight()).max(Vec2::ZERO);
        centre.clamp(self.board / 2.0 - slack, self.board / 2.0 + slack)
    }
}

fn frame(mut views: Query<(&mut Viewport, &ComputedNode)>, mut motion: ResMut<Motion>) {
    for (mut viewport, node) in &mut views {
        if node.is_empty() {
            continue;
        }
        let mut next = viewport.clone();
        next.size = node.size();
        next.pixels_per_unit = node.inverse_scale_factor().recip();
        let is_first = std::mem::take(&mut next.start_playable);
        if is_first && next.cell() < SMALLEST_PLAYABLE * next.pixels_per_unit {
            next.zoom = 32.0 * next.pixels_per_unit / next.fitted_cell();
            next.centre = next.follow.unwrap_or(next.centre);
        }
        next.zoom = next.zoom.min(next.closest_zoom());
        next.centre = next.clamped(next.centre);
        if let Some(point) = next.follow {
            let leeway = next.half_sight() * 0.5;
            let wanted = next.clamped(next.centre.clamp(point - leeway, point + leeway));
            let is_near = wanted.distance(next.centre) * next.cell() < 1.0;
            let share = if is_near || motion.is_reduced() { 1.0 } else { motion.advance() * 12.0 };
            next.centre = next.centre.lerp(wanted, share.min(1.0));
        }
        if viewport.set_if_neq(next) {
            motion.wake();
        }
    }
}
