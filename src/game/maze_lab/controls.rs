//! Keys and the pointer while watching or walking, and the buttons that choose what to see.

use bevy::{clipboard::Clipboard, ecs::system::SystemParam, prelude::*};

use super::{Lab, Lane, Main, Mode, Subject, new_maze, numbers, order, shelf};
use crate::{
    game::{
        audio::PlaySound,
        board::{BoardPointer, Interactive, Touch, Viewport, centre_of},
        clipboard,
        input::Stroke,
        lab::Playback,
        theme::Sound,
        ui::{self, Activate, live, observe, shortcut},
    },
    grid::{Cell, Direction},
    maze::{Algorithm, route_text},
    profile::Action,
};

pub fn pressing(change: impl Fn(&mut Lab) + Send + Sync + 'static) -> impl Bundle {
    observe(move |_: On<Activate>, mut lab: ResMut<Lab>| change(&mut lab))
}

pub fn shown_in(modes: &'static [Mode]) -> impl Bundle {
    live::shown(move |lab: Res<Lab>| modes.contains(&lab.mode))
}

/// Lets the buttons of a row share its width.
pub fn snug() -> impl Bundle {
    ui::tweak(|node| {
        (node.flex_grow, node.padding, node.column_gap) = (1.0, px(5).horizontal(), px(6))
    })
}

/// The searches, then the other things to do.
pub fn panel() -> impl Bundle {
    let labels = ["DFS", "BFS", "A*", "Greedy", "2-way", "Wall"];
    let search = move |algorithm: Algorithm| {
        let is_chosen = move |lab: Res<Lab>| match lab.mode {
            Mode::Race => lab.racers.contains(&Subject::Search(algorithm)),
            mode => mode == Mode::Watch && lab.algorithm == algorithm,
        };
        let button = (ui::button(labels[algorithm as usize]), snug(), live::selected(is_chosen));
        (button, pressing(move |lab| lab.choose(algorithm)))
    };
    let roomy = || {
        ui::tweak(|node| {
            (node.flex_grow, node.padding, node.column_gap) = (1.0, px(10).horizontal(), px(4))
        })
    };
    let mode = |label, key, mode: Mode| {
        let is_chosen = live::selected(move |lab: Res<Lab>| lab.mode == mode);
        (
            ui::button(label),
            roomy(),
            shortcut(&[key]),
            is_chosen,
            pressing(move |lab| lab.toggle(mode)),
        )
    };
    let caption = |lab: Res<Lab>| match lab.mode {
        Mode::Race => "RACE TWO TO FOUR  ·  KEYS 1 TO 6".to_owned(),
        _ => "SEARCH WITH  ·  KEYS 1 TO 6".into(),
    };
    (
        ui::card(Node { padding: px(13).all(), flex_shrink: 0.0, ..ui::column(7.0) }),
        children![
            (ui::caption(""), live::text(caption)),
            (ui::row(6.0), ui::children_from(Algorithm::ALL.into_iter().map(search))),
            (
                ui::row(6.0),
                children![
                    mode("Race", "R", Mode::Race),
                    mode("Walk", "K", Mode::Walk),
                    mode("Draw", "E", Mode::Draw),
                    (
                        ui::button("New"),
                        roomy(),
                        shortcut(&["N", "Pad Y"]),
                        observe(new_maze::open)
                    ),
                ]
            ),
        ],
    )
}

/// The switches and small actions under the board.
pub fn options() -> impl Bundle {
    let small = || ui::tweak(|node| node.height = px(32));
    let numbers_label = |lab: Res<Lab>, view: Single<&Viewport, With<Main>>| {
        if lab.numbers && !numbers::is_legible(&view) { "Zoom in to read" } else { "Numbers" }
            .to_owned()
    };
    let order =
        |lab: Res<Lab>| format!("Order {}", String::from_iter(lab.order.map(Direction::arrow)));
    let has_route = |lane: Single<&Lane, With<Main>>| lane.route().is_some();
    (
        Node { flex_shrink: 0.0, flex_wrap: FlexWrap::Wrap, ..ui::centred(ui::row(6.0)) },
        shown_in(&[Mode::Watch, Mode::Race, Mode::Grow, Mode::Walk]),
        children![
            (
                (ui::button(""), small(), shortcut(&["G"]), live::text(numbers_label)),
                live::selected(|lab: Res<Lab>| lab.numbers),
                pressing(|lab| lab.numbers ^= true),
            ),
            (
                (ui::button(""), small(), shortcut(&["O"]), live::text(order)),
                (shown_in(&[Mode::Watch, Mode::Race]), observe(order::open)),
            ),
            (
                (ui::button("Fog"), small(), shortcut(&["F"]), shown_in(&[Mode::Walk])),
                live::selected(|lab: Res<Lab>| lab.fog),
                pressing(|lab| lab.fog ^= true),
            ),
            (
                (ui::button("Try again"), small(), shortcut(&["T"]), shown_in(&[Mode::Walk])),
                pressing(|lab| lab.enter(Mode::Walk)),
            ),
            (
                (
                    ui::button("Compare"),
                    small(),
                    shortcut(&["Enter", "Pad X"]),
                    shown_in(&[Mode::Walk])
                ),
                (live::enabled(has_route), live::selected(has_route), pressing(Lab::compare)),
            ),
            (
                (ui::button("Copy route"), small(), shortcut(&["C", "Ctrl+C"])),
                (shown_in(&[Mode::Watch]), live::enabled(has_route), observe(copy_route)),
            ),
        ],
    )
}

pub fn dead_end_button() -> impl Bundle {
    let jump =
        |_: On<Activate>, lane: Single<&Lane, With<Main>>, mut playback: ResMut<Playback>| {
            let next = lane.timeline().and_then(|timeline| timeline.next_dead_end());
            playback.seek(next.unwrap_or(usize::MAX));
        };
    let label = |lane: Single<&Lane, With<Main>>| {
        if lane.subject.walks() { "Next backtrack" } else { "Next dead end" }.to_owned()
    };
    let applies = |lab: Res<Lab>, lane: Single<&Lane, With<Main>>| {
        lab.mode == Mode::Watch || (lab.mode != Mode::Race && lane.subject.walks())
    };
    (
        ui::button(""),
        shortcut(&["B", "Pad X"]),
        live::text(label),
        live::shown(applies),
        observe(jump),
    )
}

fn copy_route(
    _: On<Activate>,
    mut commands: Commands,
    mut clipboard: ResMut<Clipboard>,
    lane: Single<&Lane, With<Main>>,
) {
    let Some(route) = lane.route() else { return };
    let what = format!("the route of {} cells", ui::grouped(route.len()));
    commands.trigger(clipboard::put(&mut clipboard, route_text(route), &what));
}

#[derive(SystemParam)]
pub struct Walker<'w, 's> {
    lab: ResMut<'w, Lab>,
    playback: ResMut<'w, Playback>,
    lane: Single<'w, 's, &'static mut Lane, With<Main>>,
    sounds: MessageWriter<'w, PlaySound>,
}

impl Walker<'_, '_> {
    fn go(&mut self, direction: Direction) -> bool {
        let moved = self.lane.go(direction);
        match self.lane.walk() {
            Some(walk) if moved => {
                self.playback.last = walk.timeline().last_position();
                self.playback.seek(usize::MAX);
                self.lab.walked = walk.route().map(|_| walk.clone()).or(self.lab.walked.take());
            }
            _ => drop(self.sounds.write(PlaySound::varied(Sound::Bump))),
        }
        moved
    }

    /// Walks to `cell` if it is in a straight line, as far as the walls allow.
    fn go_towards(&mut self, cell: Cell) {
        while let Some(here) = self.lane.walk().map(|walk| walk.here())
            && (here.row == cell.row) != (here.col == cell.col)
            && let Some(way) =
                Direction::ALL.into_iter().min_by_key(|&it| here.step(it).distance(cell))
            && self.lane.maze.is_open(here.step(way))
            && self.go(way)
        {}
    }
}

pub fn obey_keys(
    mut commands: Commands,
    mut strokes: MessageReader<Stroke>,
    mut walker: Walker,
    mut views: Query<&mut Viewport, With<Lane>>,
) {
    for stroke in strokes.read() {
        let number = stroke.place.strip_prefix("Digit").and_then(|it| it.parse::<usize>().ok());
        let chosen = number.and_then(|number| Algorithm::ALL.get(number.checked_sub(1)?));
        let next =
            |by: usize| Algorithm::ALL[(walker.lab.algorithm as usize + by) % Algorithm::ALL.len()];
        match (stroke.action, walker.lab.mode) {
            (Some(action), mode) if action.zooms() => {
                for mut viewport in &mut views {
                    viewport.zoom_as(action);
                    if mode != Mode::Draw {
                        viewport.follow = Some(centre_of(walker.lane.focus()));
                    }
                }
            }
            (Some(Action::PreviousLevel), _) => commands.run_system_cached_with(shelf::turn, -1),
            (Some(Action::NextLevel), _) => commands.run_system_cached_with(shelf::turn, 1),
            (Some(Action::Paste), _) => commands.run_system_cached(shelf::paste),
            (Some(Action::UndoPush), Mode::Watch) => {
                let algorithm = next(Algorithm::ALL.len() - 1);
                walker.lab.choose(algorithm);
            }
            (Some(Action::RedoPush), Mode::Watch) => {
                let algorithm = next(1);
                walker.lab.choose(algorithm);
            }
            (None, _) if let Some(&algorithm) = chosen => walker.lab.choose(algorithm),
            (Some(Action::Move(direction)), Mode::Walk) => drop(walker.go(direction)),
            (_, Mode::Draw) => {}
            _ => walker.playback.obey(stroke),
        }
    }
}

pub fn obey_pointer(
    mut pointers: MessageReader<BoardPointer>,
    mut walker: Walker,
    mut views: Query<(&Interactive, &mut Viewport)>,
) {
    for &BoardPointer { view, cell, touch } in pointers.read() {
        let Ok((pointer, mut viewport)) = views.get_mut(view) else { continue };
        let is_held = pointer.is_held(PointerButton::Primary);
        match (touch, walker.lab.mode) {
            (Touch::Move(pixels), _) if pointer.is_held(PointerButton::Secondary) => {
                viewport.pan(pixels)
            }
            (Touch::Press(PointerButton::Primary), Mode::Walk) => {
                cell.into_iter().for_each(|it| walker.go_towards(it))
            }
            (Touch::Move(_), Mode::Walk) if is_held => {
                cell.into_iter().for_each(|it| walker.go_towards(it))
            }
            (Touch::Move(pixels), Mode::Watch | Mode::Race | Mode::Grow) if is_held => {
                viewport.pan(pixels)
            }
            _ => {}
        }
    }
}
