//! The board: its pieces follow the [`Moment`], and the boxes carry their numbers.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Lab, Moment, Setup, state::Layer};
use crate::{
    game::{
        board::{self, Crate, Interactive, OnBoard, Viewport, Warehouse, centre_of},
        lab::Playback,
        theme::Ink,
        ui::{self, Face, Fill, Paint, Tint},
    },
    sokoban::{Board, Position},
};

/// With more boxes than this, their numbers could not be read.
pub const MOST_NUMBERED: usize = 99;
/// A longer stretch of a solution is shown as one glide.
const LONGEST_WALK: usize = 60;
/// In interface pixels.
const SMALLEST_LETTERS: f32 = 7.0;

/// What the board view was last told.
#[derive(Component)]
pub struct Stage {
    board: Arc<Board>,
    pub position: Position,
    /// The edition of the solution on show, and how many of its moves are made.
    walked: Option<(u32, usize)>,
}

/// The label of the box with this index.
#[derive(Component)]
pub struct Numeral(usize);

/// Text on the board, with its size in cells.
#[derive(Component)]
pub struct Lettering(f32);

pub fn lettering(words: String, size: f32, ink: Paint) -> impl Bundle {
    (ui::text(words, Face::Bold, 12.0, ink), ui::one_line(), Lettering(size))
}

pub fn view(lab: &Lab) -> impl Bundle + use<> {
    let count = lab.start().boxes().count();
    let numeral = |index: usize| {
        let disc = Node { border_radius: BorderRadius::MAX, ..default() };
        let words = lettering((index + 1).to_string(), 0.36, Paint::CLEAR);
        let pin = OnBoard { at: Vec2::ZERO, size: 0.0, nudge: Vec2::ZERO };
        (Numeral(index), disc, pin, Fill(Paint::CLEAR), ZIndex(2), children![words])
    };
    (
        (board::view(), Interactive::default(), Warehouse::new(lab.board.clone(), lab.start())),
        Stage { board: lab.board.clone(), position: lab.start().clone(), walked: None },
        ui::children_from((0..count).filter(|_| count <= MOST_NUMBERED).map(numeral)),
    )
}

pub fn shows_numbers(setup: &Setup, moment: &Moment) -> bool {
    setup.layers.contains(&Layer::Numbers) && moment.boxes.len() <= MOST_NUMBERED
}

pub fn move_pieces(
    view: Single<(&mut Stage, &mut Warehouse, &mut Viewport)>,
    moment: Res<Moment>,
    lab: Res<Lab>,
    setup: Res<Setup>,
    playback: Res<Playback>,
) {
    let (mut stage, mut warehouse, mut viewport) = view.into_inner();
    if moment.is_changed() {
        let position = Position::placed(&lab.board, moment.keeper, moment.boxes.iter().copied());
        let solution = lab.walkthrough().filter(|_| lab.picked.is_none());
        let walked = solution.map(|solution| (lab.edition, solution.done()));
        if !Arc::ptr_eq(&stage.board, &lab.board) {
            *warehouse = Warehouse::new(lab.board.clone(), &position);
        } else if let (Some(solution), Some((edition, before))) = (solution, stage.walked)
            && edition == lab.edition
            && before.abs_diff(solution.done()) <= LONGEST_WALK
        {
            let (moves, done) = (solution.moves(), solution.done());
            moves.iter().take(done).skip(before).for_each(|&step| warehouse.make(step));
            moves[done.min(before)..before].iter().rev().for_each(|&step| warehouse.undo(step));
        } else if position != stage.position {
            warehouse.jump(&position);
        }
        if position != stage.position || !Arc::ptr_eq(&stage.board, &lab.board) {
            viewport.follow = Some(centre_of(moment.keeper));
            stage.position = position;
            stage.board = lab.board.clone();
        }
        stage.bypass_change_detection().walked = walked;
    }
    warehouse.plain_boxes = shows_numbers(&setup, &moment);
    warehouse.pace = (playback.steps_per_second() as f32 / 4.0).clamp(1.0, 2.0);
}

pub fn number_boxes(
    mut numerals: Query<(&Numeral, &Children, &mut OnBoard, &mut Fill)>,
    mut tints: Query<&mut Tint>,
    warehouse: Single<&Warehouse, With<Stage>>,
    crates: Query<&Crate>,
    moment: Res<Moment>,
    lab: Res<Lab>,
) {
    // While the keeper is still walking up to a box, that box is the one left over.
    let late = std::cell::LazyCell::new(|| {
        warehouse.boxes().find(|(cell, _)| !moment.boxes.contains(cell))
    });
    for (&Numeral(index), children, mut pin, mut disc) in &mut numerals {
        let own = moment.boxes.get(index).and_then(|&cell| warehouse.box_at(cell));
        let own = own.or_else(|| Some((*late)?.1)).and_then(|own| crates.get(own).ok());
        let own = own.filter(|_| warehouse.plain_boxes);
        let (back, ink) = match own {
            None => (Paint::CLEAR, Paint::CLEAR),
            Some(own) if lab.board.is_goal(own.cell) => {
                (Ink::Home.mix(Ink::Shadow, 0.45), Ink::Text.into())
            }
            Some(_) => (Paint::CLEAR, Ink::OnAccent.mix(Ink::Accent, 0.15)),
        };
        if let Some(own) = own {
            pin.set_if_neq(OnBoard { at: own.at, size: 0.52, nudge: Vec2::NEG_Y * 0.1 });
        }
        disc.set_if_neq(Fill(back));
        if let Ok(mut tint) = tints.get_mut(children[0]) {
            tint.set_if_neq(Tint(ink));
        }
    }
}

pub fn size_lettering(
    mut texts: Query<(Ref<Lettering>, &mut TextFont, &mut Visibility)>,
    viewport: Single<Ref<Viewport>, With<Stage>>,
) {
    for (lettering, mut font, mut visibility) in &mut texts {
        if lettering.is_added() || viewport.is_changed() {
            let size = (lettering.0 * viewport.cell() / viewport.pixels_per_unit()).round();
            let is_legible = size >= SMALLEST_LETTERS;
            font.set_if_neq(Face::Bold.at(size.max(SMALLEST_LETTERS)));
            visibility.set_if_neq(if is_legible {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
        }
    }
}
