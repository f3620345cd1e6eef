//! The campaign's first levels each teach one control, in a bubble on the board.

use bevy::prelude::*;

use super::{
    PlayView, Playing, Session,
    mouse::Pointing,
    overlay::{Side, bubble},
};
use crate::{
    game::{
        Phase,
        input::Strokes,
        library::Library,
        saves::{Options, Solved},
        theme::Ink,
        ui::{self, Face},
    },
    grid::{Cell, Direction},
    profile::Action,
};

const MOVES: [Action; 4] = [
    Action::Move(Direction::Left),
    Action::Move(Direction::Up),
    Action::Move(Direction::Down),
    Action::Move(Direction::Right),
];

/// One a level: the actions whose keys are shown, and the words after them.
const TIPS: [(&[Action], &str); 7] = [
    (&MOVES, "walk and push, or click the box"),
    (&[Action::Undo], "takes back any move"),
    (&[], "Click the floor to walk there"),
    (&[], "Click a box, then where it should go"),
    (&[Action::Restart], "starts again, and can be undone"),
    (&[Action::Hint], "shows a good next push"),
    (&[Action::WatchSolver], "lets you watch the solver think"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Playing(Phase::Present)));
}

#[derive(Component, PartialEq, Clone, Copy)]
struct Tip {
    level: usize,
    for_pad: bool,
}

fn show(
    mut commands: Commands,
    view: Single<Entity, With<PlayView>>,
    shown: Query<(Entity, &Tip)>,
    session: Res<Session>,
    library: Res<Library>,
    solved: Res<Solved>,
    options: Res<Options>,
    strokes: Res<Strokes>,
    pointing: Res<Pointing>,
) {
    let first_pack = library.shelves.first().filter(|shelf| shelf.is_shipped());
    let place =
        session.place().filter(|place| first_pack.is_some_and(|shelf| shelf.file == place.file));
    let has_begun =
        session.history.can_undo() || session.history.can_redo() || pointing.selected.is_some();
    let level = place
        .map(|place| place.index)
        .filter(|&index| index < TIPS.len() && !has_begun && solved.get(session.id).is_none());
    let wanted = level.map(|level| Tip { level, for_pad: strokes.using_pad });
    if shown.iter().next().map(|(_, &tip)| tip) == wanted {
        return;
    }
    shown.iter().for_each(|(bubble, _)| commands.entity(bubble).despawn());
    let Some(tip) = wanted else { return };
    let (actions, words) = TIPS[tip.level];
    let key_of = |&action: &Action| {
        let button = action.pad_button().filter(|_| tip.for_pad);
        button.or(options.controls.keys(action).first().copied()).map(String::from)
    };
    let caps: Vec<_> = actions.iter().filter_map(key_of).map(ui::key_cap).collect();
    let words = (ui::text(words, Face::Strong, 13.0, Ink::Text), ui::one_line());
    let contents = Children::spawn((SpawnIter(caps.into_iter()), Spawn(words)));
    // Over the top wall, where it hides nothing.
    let under = Cell::new(1, session.level.board.width() / 2);
    commands.spawn((tip, bubble(under, Side::Above, contents), ChildOf(*view)));
}
