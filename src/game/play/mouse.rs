//! Playing by pointing: click a cell to walk there; click or drag a box to push it somewhere.

use bevy::prelude::*;

use super::{PlayView, Player, Playing, Session, session::Played};
use crate::{
    game::{
        Phase, Screen,
        audio::PlaySound,
        board::{BoardPointer, Interactive, Touch, Viewport},
        theme::Sound,
    },
    grid::{Cell, Direction},
    sokoban::route::{self, BoxRoutes},
};

/// A press that moves further than this, in pixels, is a drag.
const SLOP: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointing>()
        .add_systems(OnEnter(Screen::Play), |mut pointing: ResMut<Pointing>| *pointing = default())
        .add_systems(Update, point.in_set(Playing(Phase::Rules)))
        .add_systems(Update, (drop_selection, preview).chain().in_set(Playing(Phase::Judge)));
}

#[derive(Resource, Default)]
pub(super) struct Pointing {
    /// The chosen box, and everywhere it can go.
    pub selected: Option<BoxRoutes>,
    /// The destination under the pointer, and the pushes that lead there.
    pub preview: Option<(Cell, Vec<Direction>)>,
    /// The cell on which the right button went down, while it is held.
    pub destination: Option<Cell>,
    press: Press,
}

/// What the primary button has been doing since it went down.
#[derive(Clone, Copy, Default, PartialEq)]
enum Press {
    #[default]
    None,
    OnBox {
        was_selected: bool,
    },
    OnFloor {
        travelled: f32,
    },
}

fn point(
    mut pointers: MessageReader<BoardPointer>,
    mut sounds: MessageWriter<PlaySound>,
    mut pointing: ResMut<Pointing>,
    mut player: Player,
    mut viewport: Single<&mut Viewport, With<PlayView>>,
    touches: Res<Touches>,
) {
    for &BoardPointer { cell, touch, .. } in pointers.read() {
        let history = &player.session.history;
        let (board, position) = (history.board(), history.position());
        let steps = match (touch, pointing.press) {
            _ if history.is_won() => continue,
            (Touch::Press(PointerButton::Secondary), _) => {
                *pointing = Pointing { destination: cell, ..default() };
                continue;
            }
            (Touch::Release(PointerButton::Secondary), _) => {
                pointing.destination = None;
                continue;
            }
            (Touch::Press(PointerButton::Primary), _) => {
                let Some(pressed) = cell.filter(|&cell| position.has_box(cell)) else {
                    pointing.press = Press::OnFloor { travelled: 0.0 };
                    continue;
                };
                let routes = BoxRoutes::new(board, position, pressed);
                if let Some(destination) = pointing.destination {
                    routes.steps_to(destination)
                } else {
                    let before = pointing.selected.replace(routes);
                    let was_selected = before.is_some_and(|before| before.origin() == pressed);
                    (pointing.press, pointing.preview) = (Press::OnBox { was_selected }, None);
                    sounds.write(PlaySound::varied(Sound::Pop));
                    continue;
                }
            }
            // A second finger makes it a pinch.
            (Touch::Move(_), _) if touches.iter().count() > 1 => {
                pointing.press = Press::None;
                continue;
            }
            (Touch::Move(pixels), Press::OnFloor { travelled }) if viewport.is_zoomed() => {
                pointing.bypass_change_detection().press =
                    Press::OnFloor { travelled: travelled + pixels.length() };
                if travelled > SLOP {
                    viewport.pan(pixels);
                }
                continue;
            }
            (Touch::Release(PointerButton::Primary), press) => {
                pointing.press = Press::None;
                let on_selected =
                    pointing.selected.as_ref().is_some_and(|routes| Some(routes.origin()) == cell);
                match press {
                    Press::None => continue,
                    Press::OnFloor { travelled } if travelled > SLOP => continue,
                    Press::OnBox { was_selected: false } if on_selected => continue,
                    _ => {}
                }
                match (
                    pointing.selected.take(),
                    cell.filter(|&cell| board.is_floor(cell) && !on_selected),
                ) {
                    (_, None) => continue,
                    (Some(routes), Some(cell)) => routes.steps_to(cell),
                    (None, Some(cell)) => route::walk(board, position, cell),
                }
            }
            _ => continue,
        };
        if steps.is_none_or(|steps| player.play(&steps).is_err()) {
            sounds.write(PlaySound::varied(Sound::Bump));
        }
    }
}

/// The routes were for the position before.
fn drop_selection(
    mut played: MessageReader<Played>,
    mut pointing: ResMut<Pointing>,
    session: Res<Session>,
) {
    let history = &session.history;
    if played.read().count() > 0
        && let Some(routes) = pointing.selected.take()
    {
        // A box picked in the same frame as the last route was played is still being held.
        let is_held = matches!(pointing.press, Press::OnBox { .. })
            && history.position().has_box(routes.origin());
        pointing.selected =
            is_held.then(|| BoxRoutes::new(history.board(), history.position(), routes.origin()));
        pointing.preview = None;
    }
}

fn preview(mut pointing: ResMut<Pointing>, view: Single<&Interactive, With<PlayView>>) {
    let aim = pointing
        .selected
        .as_ref()
        .zip(view.hovered)
        .filter(|(routes, cell)| routes.pushes_to(*cell).is_some());
    if aim.map(|(_, cell)| cell) != pointing.preview.as_ref().map(|&(cell, _)| cell) {
        pointing.preview =
            aim.and_then(|(routes, cell)| Some((cell, routes.pushes_towards(cell)?)));
    }
}
