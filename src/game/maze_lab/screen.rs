//! The lab's layout. It is spawned once, and each mode shows its own parts of it.

use bevy::prelude::*;

use super::{
    Lab, Lane, Main, Mode, Subject,
    controls::{self, shown_in},
    drawing,
    lane::{Lanes, Slot, lane_in},
    listings, markers,
    narration::narrate,
    numbers, race, shelf, stack,
    staging::Pending,
    state::MOST_RACERS,
};
use crate::{
    game::{
        Screen,
        board::{self, Interactive},
        lab::{self, Curve, Curves, Playback},
        ui::{self, live, observe, shortcut},
    },
    maze::{Mark, Timeline},
};

/// The modes with one run to explain.
const EXPLAINED: &[Mode] = &[Mode::Watch, Mode::Grow, Mode::Walk];

pub fn spawn(mut commands: Commands, mut lab: ResMut<Lab>) {
    let mode = if lab.mode == Mode::Grow { Mode::Watch } else { lab.mode };
    lab.enter(mode);
    lab.is_new = true;
    commands.insert_resource(Playback::default());

    let boards =
        Node { flex_wrap: FlexWrap::Wrap, align_content: AlignContent::Stretch, ..default() };
    let boards = commands.spawn((boards, ui::grow())).id();
    for slot in 0..MOST_RACERS {
        spawn_lane(&mut commands, boards, slot, &lab);
    }
    let stage = commands
        .spawn((ui::column(4.0), ui::grow()))
        .add_child(boards)
        .with_child(controls::options())
        .id();
    let stack = (
        (lab::stack_panel(), live::component(stack::frames), shown_in(EXPLAINED)),
        ui::tweak(|node| (node.width, node.min_width) = (percent(20.5), px(228))),
    );
    let side = (
        Node { width: percent(31.2), min_width: px(364), max_width: px(420), ..ui::column(12.0) },
        children![
            (lab::code_panel(), live::component(listings::listing), shown_in(EXPLAINED)),
            (
                lab::explanation(|lane: Single<&Lane, With<Main>>| narrate(&lane)),
                shown_in(EXPLAINED)
            ),
            race::table(),
            drawing::panel(),
            controls::panel(),
        ],
    );
    let content =
        commands.spawn(ui::content()).add_child(stage).with_child(stack).with_child(side).id();
    commands
        .spawn(ui::screen(Screen::MazeLab))
        .with_child(header())
        .add_child(content)
        .with_child(timeline_bar());
}

pub fn leave(mut commands: Commands) {
    commands.remove_resource::<Playback>();
}

fn spawn_lane(commands: &mut Commands, boards: Entity, slot: usize, lab: &Lab) {
    let is_used = live::shown(move |lab: Res<Lab>| lab.subject(slot).is_some());
    let node = Node { width: percent(50), flex_grow: 1.0, ..ui::column(0.0) };
    let name = (ui::centred(default()), shown_in(&[Mode::Race]), children![race::name(slot)]);
    let frame = commands.spawn((node, is_used, ChildOf(boards), children![name])).id();
    let mut view = commands.spawn((
        (board::view(), Interactive::default(), ChildOf(frame)),
        (Lane::new(lab.maze.clone(), Subject::Nothing), Slot(slot), Pending::default()),
        Children::spawn((
            SpawnIter(numbers::blocks()),
            Spawn(board::keeper(lab.maze.start)),
            Spawn(markers::distant_flag(slot)),
            Spawn(markers::focus_ring(slot)),
        )),
    ));
    if slot == 0 {
        view.insert(Main).with_child(markers::pointer_ring());
    }
}

fn header() -> impl Bundle {
    let above = |lab: Res<Lab>, lane: Single<&Lane, With<Main>>| {
        let doing = match lab.mode {
            _ if lab.making.is_some() => "Making a maze…",
            Mode::Race => "Race",
            Mode::Walk => "Your walk",
            Mode::Draw => "Drawing",
            Mode::Watch | Mode::Grow => lane.subject.name(),
        };
        format!("Maze lab  ·  {doing}").to_uppercase()
    };
    let title = |lab: Res<Lab>| ui::shorten(&lab.title(), 28);
    let titles = children![
        (ui::caption(""), live::text(above)),
        (ui::heading(""), TextLayout::no_wrap(), live::text(title)),
    ];
    let note = (
        Node { max_height: percent(100), overflow: Overflow::clip(), ..ui::row(0.0) },
        children![(ui::quiet(""), live::text(|lab: Res<Lab>| ui::shorten(&lab.maze.note, 130)))],
    );
    let step =
        |now: Res<Playback>| format!("{} / {}", ui::grouped(now.position()), ui::grouped(now.last));
    let figure = |name, walks: bool, count: fn(&Timeline) -> usize| {
        let value =
            move |lane: Single<&Lane, With<Main>>| ui::grouped(lane.timeline().map_or(0, count));
        let applies = move |lab: Res<Lab>, lane: Single<&Lane, With<Main>>| {
            matches!(lab.mode, Mode::Watch | Mode::Walk) && lane.subject.walks() == walks
        };
        (ui::figure(name, live::text(value)), live::shown(applies))
    };
    (
        ui::header(),
        children![
            ui::back_button(),
            (Node { flex_shrink: 0.0, ..ui::column(1.0) }, titles),
            (ui::button("Mazes"), shortcut(&["L", "Pad L3"]), observe(shelf::browse)),
            (note, ui::grow()),
            (
                ui::figure("Step", live::text(step)),
                live::shown(|lab: Res<Lab>| lab.mode != Mode::Draw)
            ),
            figure("Depth", true, Timeline::depth),
            figure("Dead ends", true, |timeline| timeline.count(Mark::Done)),
            figure("Queued", false, Timeline::depth),
            figure("Visited", false, Timeline::visited),
        ],
    )
}

fn timeline_bar() -> impl Bundle {
    let caption =
        |lab: Res<Lab>, lane: Single<&Lane, With<Main>>| match listings::container(lane.subject) {
            _ if lab.mode == Mode::Race => "CELLS HELD".to_owned(),
            "Stack" => "STACK DEPTH".into(),
            container => container.to_uppercase(),
        };
    let curves = |lanes: Lanes, playback: Res<Playback>| {
        let curve = |slot| {
            let lane = lane_in(&lanes, slot).filter(|_| !playback.growing)?;
            let extent = lane.timeline()?.last_position() as f32 / playback.last.max(1) as f32;
            Some(Curve {
                values: lane.reel.as_ref()?.depths.clone(),
                extent,
                ink: race::INKS[slot],
            })
        };
        Curves((0..MOST_RACERS).filter_map(curve).collect())
    };
    (
        (lab::playback_bar(), live::shown(|lab: Res<Lab>| lab.mode != Mode::Draw)),
        children![
            lab::transport(),
            controls::dead_end_button(),
            lab::chart(live::text(caption), live::component(curves)),
            lab::speed_control(),
        ],
    )
}
