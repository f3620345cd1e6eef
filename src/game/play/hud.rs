//! The play screen's layout: header, board, notice line and toolbar.

use std::sync::Arc;

use bevy::{prelude::*, ui_widgets::SliderStep};
use itertools::Itertools;

use super::{
    Origin, Player, Playing, Session,
    controls::{action_button, repeating},
    notice, pause,
    session::Played,
};
use crate::{
    game::{
        Navigate, Phase, Screen,
        board::{self, Interactive, Viewport, Warehouse, centre_of},
        library::Library,
        saves::Solved,
        theme::Ink,
        ui::{self, Fill, ValueChange, live},
    },
    profile::{Action, LevelId},
};

/// The timeline has room for this many marks.
const MARK_SLOTS: usize = 120;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn)
        .add_systems(Update, show_moves.in_set(Playing(Phase::Judge)));
}

/// The board view of the level in play.
#[derive(Component)]
pub struct PlayView;

fn spawn(mut commands: Commands, mut played: ResMut<Messages<Played>>, session: Res<Session>) {
    played.clear();
    let history = &session.history;
    let mut viewport = Viewport::default();
    (viewport.reveal, viewport.start_playable) = (0.0, true);
    viewport.follow = Some(centre_of(history.position().keeper()));
    let warehouse = Warehouse::new(Arc::clone(history.board()), history.position()).audible();
    let screen = commands
        .spawn((ui::screen(Screen::Play), ui::tweak(|node| node.row_gap = px(4))))
        .with_child(header())
        .id();
    commands
        .spawn((board::view(), PlayView, warehouse, Interactive::default(), ChildOf(screen)))
        .insert(viewport);
    commands.entity(screen).with_child(notice::line()).with_child(toolbar());
}

fn header() -> impl Bundle {
    let title = |session: Res<Session>| ui::shorten(&session.title(), 44);
    let moves = |session: Res<Session>| ui::grouped(session.history.made().len());
    let pushes = |session: Res<Session>| ui::grouped(session.history.position().pushes());
    let par =
        |session: Res<Session>| session.level.par.map_or(String::new(), |par| format!(" / {par}"));
    let pushes_of_par = (
        Node {
            align_items: AlignItems::End,
            min_width: px(84),
            flex_shrink: 0.0,
            ..ui::column(1.0)
        },
        children![
            ui::caption("Pushes"),
            (
                Node { align_items: AlignItems::End, column_gap: px(2), ..default() },
                children![
                    (ui::heading(""), live::text(pushes)),
                    (
                        ui::quiet(""),
                        TextLayout::no_wrap(),
                        live::text(par),
                        ui::tweak(|node| node.margin.bottom = px(2))
                    ),
                ]
            ),
        ],
    );
    let back = |_: On<ui::Activate>, mut commands: Commands| commands.back();
    (
        ui::header(),
        children![
            (ui::icon_button("chevron-left"), ui::observe(back)),
            ui::titles(
                (ui::caption(""), live::text(caption)),
                (ui::heading(""), live::text(title))
            ),
            ui::figure("Moves", live::text(moves)),
            pushes_of_par,
            (
                Node { margin: px(8).horizontal(), ..default() },
                live::children(best_result, show_best_result)
            ),
            (
                ui::icon_button("menu"),
                ui::shortcut(&["Esc", "Pad Start"]),
                ui::observe(pause::open)
            ),
        ],
    )
}

fn caption(session: Res<Session>, library: Res<Library>) -> String {
    let caption = match &session.origin {
        Origin::Shelf(place) => library.shelf(&place.file).map_or(String::new(), |shelf| {
            let count =
                shelf.content.as_ref().map_or(0, |pack| pack.ids.len()).max(place.index + 1);
            format!(
                "{}  ·  {} of {}",
                ui::shorten(&shelf.title(), 40),
                ui::grouped(place.index + 1),
                ui::grouped(count)
            )
        }),
        Origin::Loose { caption, .. } => caption.clone(),
        Origin::Trial => "Test play".into(),
    };
    caption.to_uppercase()
}

fn best_result(
    session: Res<Session>,
    solved: Res<Solved>,
) -> (LevelId, Option<u32>, Option<Option<u8>>) {
    (
        session.id,
        session.level.par,
        solved.get(session.id).map(|record| record.stars(session.level.par)),
    )
}

fn show_best_result(
    In(parent): In<Entity>,
    mut commands: Commands,
    session: Res<Session>,
    solved: Res<Solved>,
) {
    ui::award(&mut commands, parent, solved.get(session.id), session.level.par, 22.0);
}

fn toolbar() -> impl Bundle {
    let can_undo = |session: Res<Session>| session.history.can_undo();
    let can_redo = |session: Res<Session>| session.history.can_redo();
    let can_restart = |session: Res<Session>| session.history.can_restart();
    (
        ui::toolbar(),
        children![
            (action_button("Undo", Action::Undo), repeating(Action::Undo), live::enabled(can_undo)),
            (action_button("Redo", Action::Redo), repeating(Action::Redo), live::enabled(can_redo)),
            (action_button("Restart", Action::Restart), live::enabled(can_restart)),
            timeline(),
            action_button("Watch solver", Action::WatchSolver),
            (
                action_button("Hint", Action::Hint),
                ui::Selected,
                ui::tweak(|node| node.min_width = px(96))
            ),
        ],
    )
}

fn timeline() -> impl Bundle {
    let length = |session: &Session| session.history.timeline().len().max(1) as f32;
    let share = move |session: Res<Session>| session.history.made().len() as f32 / length(&session);
    let one_move = move |session: Res<Session>| SliderStep(length(&session).recip());
    let scrub = move |change: On<ValueChange<f32>>, mut player: Player| {
        let done = change.value * length(&player.session);
        player.seek(done.round() as usize);
    };
    let marks = live::children_of(marks, show_marks);
    let room = ui::tweak(|node| (node.flex_grow, node.margin) = (1.0, px(12).horizontal()));
    (ui::slider(share, marks), live::component(one_move), ui::observe(scrub), room)
}

/// The slots of the timeline that hold a push (false) or a bookmark (true).
fn marks(session: Res<Session>, mut cached: Local<Vec<(usize, bool)>>) -> Vec<(usize, bool)> {
    if session.is_changed() {
        let timeline = session.history.timeline();
        let slot = |done: usize| (done * MARK_SLOTS + timeline.len() / 2) / timeline.len().max(1);
        let pushes =
            timeline.iter().positions(|step| step.push).map(|index| (slot(index + 1), false));
        let bookmarks =
            session.bookmarks.iter().filter(|bookmark| timeline.starts_with(&bookmark.moves));
        *cached = pushes
            .dedup()
            .chain(bookmarks.map(|bookmark| (slot(bookmark.moves.len()), true)))
            .collect();
    }
    cached.clone()
}

fn show_marks(In((parent, marks)): In<(Entity, Vec<(usize, bool)>)>, mut commands: Commands) {
    for (slot, is_bookmark) in marks {
        let (ink, width, height) =
            if is_bookmark { (Ink::Plan, 5.0, 30.0) } else { (Ink::Accent, 2.0, 16.0) };
        let node = Node {
            position_type: PositionType::Absolute,
            left: percent(slot as f32 * 100.0 / MARK_SLOTS as f32),
            margin: UiRect { left: px(-width / 2.0), top: px(3.0 - height / 2.0), ..default() },
            width: px(width),
            height: px(height),
            border_radius: BorderRadius::MAX,
            ..default()
        };
        commands.spawn((node, Fill(ink.into()), Pickable::IGNORE, ChildOf(parent)));
    }
}

pub(super) fn show_moves(
    mut played: MessageReader<Played>,
    view: Single<(&mut Warehouse, &mut Viewport), With<PlayView>>,
    session: Res<Session>,
) {
    let (mut warehouse, mut viewport) = view.into_inner();
    for change in played.read() {
        match change {
            Played::Made(step) => warehouse.make(*step),
            Played::Undone(step) => warehouse.undo(*step),
            Played::Blocked(direction) => warehouse.bump(*direction),
            Played::Jumped(position) => warehouse.jump(position),
        }
        viewport.follow = Some(centre_of(session.history.position().keeper()));
    }
}
