//! Turns actions, from whichever device or button, into changes of the level and its view.

use bevy::{prelude::*, ui_widgets::ActivateOnPress};

use super::{Continue, Play, PlayView, Player, Playing, clipboard};
use crate::{
    game::{
        Phase,
        board::Viewport,
        campaign::Campaign,
        input::{Stroke, Strokes},
        menus,
        motion::Motion,
        saves::Options,
        ui::{self, Activate, KeyHint, Toast, live},
    },
    grid::Direction,
    profile::Action,
    sokoban::{Attempt, History, Moves},
};

const MOST_BOOKMARKS: usize = 9;
/// Stands for the place of a key while an on-screen button is held.
const BUTTON: &str = "button";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (act, pan_by_stick).in_set(Playing(Phase::Rules)));
}

/// A button that does what the action's key does, and shows that key.
pub(super) fn action_button(label: &'static str, action: Action) -> impl Bundle {
    let keys = move |options: Res<Options>| {
        let names = options.controls.keys(action).into_iter().chain(action.pad_button());
        KeyHint(names.map(String::from).collect())
    };
    let press = move |press: On<Activate>,
                      mut commands: Commands,
                      mut strokes: MessageWriter<Stroke>,
                      modals: Query<(), With<ui::Modal>>,
                      parents: Query<&ChildOf>| {
        let root = parents.root_ancestor(press.entity);
        if modals.contains(root) {
            commands.entity(root).despawn();
        }
        strokes.write(Stroke::of(action));
    };
    (ui::button(label), live::component(keys), ui::observe(press))
}

/// An [`action_button`] in a modal, where keys no longer reach the level.
pub(super) fn answering(label: &'static str, action: Action) -> impl Bundle {
    (action_button(label, action), ui::Answers(action))
}

/// Makes an action's button repeat while it is held down.
pub(super) fn repeating(action: Action) -> impl Bundle {
    let hold =
        move |_: On<Pointer<Press>>, mut strokes: ResMut<Strokes>| strokes.hold(BUTTON, action);
    let release = |_: On<Pointer<Release>>, mut strokes: ResMut<Strokes>| strokes.release(BUTTON);
    let leave = |_: On<Pointer<Out>>, mut strokes: ResMut<Strokes>| strokes.release(BUTTON);
    (ActivateOnPress, ui::observe(hold), ui::observe(release), ui::observe(leave))
}

fn act(
    mut commands: Commands,
    mut strokes: MessageReader<Stroke>,
    mut player: Player,
    mut view: Single<&mut Viewport, With<PlayView>>,
    campaign: Campaign,
    saved: Res<Continue>,
) {
    for action in strokes.read().filter_map(|stroke| stroke.action) {
        match action {
            Action::Move(shown) => player.step(view.board_direction(shown)),
            Action::Undo => player.change(History::undo),
            Action::Redo => player.change(History::redo),
            Action::UndoPush => player.change(History::undo_push),
            Action::RedoPush => player.change(History::redo_push),
            Action::Restart => player.change(History::restart),
            Action::ToStart => player.seek(0),
            Action::ToEnd => player.seek(usize::MAX),
            Action::Bookmark => commands.trigger(toggle_bookmark(&mut player)),
            Action::NextBookmark => commands.trigger(go_to_bookmark(&mut player)),
            Action::ZoomIn | Action::ZoomOut | Action::ZoomFit => view.zoom_as(action),
            Action::Rotate => view.rotate(),
            Action::Mirror => view.mirror(),
            Action::CopyMoves | Action::CopyPosition | Action::CopyLevel => {
                commands.run_system_cached_with(clipboard::copy, action);
            }
            Action::Paste => commands.run_system_cached(clipboard::paste),
            Action::PreviousLevel | Action::NextLevel => {
                if let Some(other) =
                    player.session.neighbour(&campaign, action == Action::NextLevel)
                {
                    commands.trigger(Play(saved.taken_up(other)));
                }
            }
            Action::ShowControls => commands.run_system_cached(menus::open_controls),
            // These have systems of their own.
            Action::Hint | Action::WatchSolver | Action::FullScreen => {}
        }
    }
}

fn bookmark_here(player: &Player) -> Option<usize> {
    let made = player.session.history.made();
    player.session.bookmarks.iter().position(|bookmark| *bookmark.moves == *made)
}

fn toggle_bookmark(player: &mut Player) -> Toast {
    if let Some(index) = bookmark_here(player) {
        player.session.bookmarks.remove(index);
        return Toast::info("Bookmark removed");
    }
    let session = &mut *player.session;
    if session.bookmarks.len() == MOST_BOOKMARKS {
        return Toast::error(format!(
            "There are {MOST_BOOKMARKS} bookmarks already. Go to one and set it again to remove it."
        ));
    }
    session
        .bookmarks
        .push(Attempt { moves: Moves(session.history.made().into()), aid: session.history.aid() });
    Toast::info(format!("Bookmark {} set", session.bookmarks.len()))
}

fn go_to_bookmark(player: &mut Player) -> Toast {
    let count = player.session.bookmarks.len();
    let Some(last) = count.checked_sub(1) else { return Toast::info("No bookmark is set") };
    let index = bookmark_here(player).map_or(last, |here| (here + last) % count);
    let Attempt { moves, aid } = player.session.bookmarks[index].clone();
    if player.session.history.timeline().starts_with(&moves) {
        player.seek(moves.len());
    } else if let Err(bad) =
        player.start_over(&moves.directions().collect::<Vec<Direction>>(), usize::MAX, aid)
    {
        return Toast::error(format!("The bookmark does not fit this level: {bad}"));
    }
    Toast::info(format!("Bookmark {} of {count}", index + 1))
}

fn pan_by_stick(
    mut view: Single<&mut Viewport, With<PlayView>>,
    mut motion: ResMut<Motion>,
    pads: Query<&Gamepad>,
) {
    let stick: Vec2 = pads.iter().map(Gamepad::right_stick).sum();
    if stick.length() > 0.2 && view.is_zoomed() {
        let pixels = Vec2::new(-stick.x, stick.y) * view.size().y * motion.advance();
        view.pan(pixels);
    }
}
