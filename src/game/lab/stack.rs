//! The stack or queue itself. Only the rows in sight exist, so its depth does not matter.

use bevy::{picking::hover::Hovered, prelude::*};

use super::{Frame, Frames, Way};
use crate::game::{
    motion::Motion,
    theme::Ink,
    ui::{self, Edge, Face, Fill, Paint, Settle, Tint, observe},
};

const PITCH: f32 = 33.0;
const MOST_ROWS: usize = 24;
/// How quickly a row closes the distance to its place, a second.
const AGILITY: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (measure, add_rows, seat, (glide, write_rows, write_notes)).chain();
    app.add_systems(PostUpdate, systems.in_set(Settle::Style));
}

/// What the panel asks of whoever gives it [`Frames`].
#[derive(Component, Default, PartialEq)]
#[require(Frames)]
pub struct StackPanel {
    /// How far it is scrolled from the next frame to leave.
    pub skip: usize,
    pub take: usize,
    /// The id of the frame under the pointer.
    pub hovered: Option<u64>,
}

#[derive(Component)]
struct Well;

#[derive(Component, Clone, Copy)]
enum Note {
    Title,
    Verb,
    Before,
    After,
}

#[derive(Component, Default, PartialEq)]
#[require(Pose, Hovered)]
struct Row {
    frame: Option<Frame>,
    slot: usize,
    is_gone: bool,
}

/// Right, down and tilt.
#[derive(Component, Default)]
struct Pose(Vec3);

/// One to a screen. Add a `live::component` of [`Frames`], and give it a width.
pub fn stack_panel() -> impl Bundle {
    let note =
        |note: Note, node: Node| (note, ui::quiet(""), TextLayout::no_wrap(), node, ZIndex(1));
    let edge = Node { position_type: PositionType::Absolute, left: px(12), ..default() };
    let notes = (
        Spawn(note(Note::Before, Node { top: px(6), ..edge.clone() })),
        Spawn(note(Note::After, Node { bottom: px(6), ..edge })),
    );
    let heading = (
        Node { height: px(14), justify_content: JustifyContent::SpaceBetween, ..ui::row(0.0) },
        children![
            (Note::Title, ui::caption("")),
            (Note::Verb, ui::text("", Face::Strong, 12.0, Ink::Text))
        ],
    );
    let well = (Well, ui::grow(), Children::spawn(notes));
    (StackPanel::default(), ui::panel(), observe(scroll), children![heading, well])
}

fn row() -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: px(PITCH - 4.0),
        border: px(1).all(),
        border_radius: BorderRadius::all(px(8)),
        padding: px(6).right(),
        ..ui::row(0.0)
    };
    let bar = Node {
        width: px(6),
        flex_shrink: 0.0,
        height: percent(100),
        border_radius: BorderRadius::left(px(6)),
        ..default()
    };
    let mono = |size| (ui::text("", Face::Mono, size, Ink::Text), TextLayout::no_wrap());
    let number = Node { margin: px(6).horizontal(), ..default() };
    let label = Node { flex_grow: 1.0, margin: px(4).right(), ..default() };
    // These close up when the label needs the room.
    let way = || (mono(14.0), Node { width: px(19), ..default() });
    (
        (Row::default(), node, Fill(Paint::CLEAR), Edge(Paint::CLEAR)),
        children![
            (bar, Fill(Paint::CLEAR), Pickable::IGNORE),
            (mono(11.0), number),
            (mono(13.5), label),
            way(),
            way(),
            way(),
            way(),
            (mono(12.0), Node { margin: px(2).right(), ..default() }),
        ],
    )
}

/// Each notch goes further the deeper it is, so that a million frames take a few turns.
fn scroll(wheel: On<Pointer<Scroll>>, mut panel: Single<&mut StackPanel>) {
    let stride = (panel.skip / 5).max(1);
    if wheel.y < 0.0 {
        panel.skip += stride;
    } else if wheel.y > 0.0 {
        panel.skip = panel.skip.saturating_sub(stride);
    }
}

fn height_of(well: &ComputedNode) -> f32 {
    well.size().y * well.inverse_scale_factor() + 4.0
}

fn measure(
    panel: Single<(&mut StackPanel, &Frames)>,
    well: Single<&ComputedNode, With<Well>>,
    rows: Query<(&Row, &Hovered)>,
) {
    let (mut panel, frames) = panel.into_inner();
    // The first slot is for the frame that has just gone.
    let take = ((height_of(&well) / PITCH) as usize).clamp(3, MOST_ROWS) - 1;
    let skip = panel.skip.min(frames.total.saturating_sub(take));
    let hovered = rows.iter().filter(|(_, hovered)| hovered.get());
    let hovered = hovered.filter_map(|(row, _)| row.frame.as_ref()).map(|frame| frame.id).next();
    panel.set_if_neq(StackPanel { skip, take, hovered });
}

/// A panel has only as many rows as it has had frames to show.
fn add_rows(
    mut commands: Commands,
    frames: Single<&Frames>,
    well: Single<Entity, With<Well>>,
    rows: Query<(), With<Row>>,
) {
    for _ in rows.count()..frames.rows.len() + usize::from(frames.gone.is_some()) {
        commands.spawn((row(), ChildOf(*well)));
    }
}

/// The frames to draw, and how many lie beyond them. The count takes the last slot.
fn in_sight<'a>(panel: &StackPanel, frames: &'a Frames) -> (&'a [Frame], usize) {
    let rest = frames.total.saturating_sub(panel.skip);
    let room = if rest > panel.take { panel.take.saturating_sub(1) } else { panel.take };
    let shown = &frames.rows[..frames.rows.len().min(room)];
    (shown, rest.saturating_sub(shown.len()))
}

/// Gives each frame the row that already shows it, or else a free one.
fn seat(
    panel: Single<(&StackPanel, &Frames), Or<(Changed<StackPanel>, Changed<Frames>)>>,
    mut rows: Query<(&mut Row, &mut Pose)>,
) {
    let (panel, frames) = *panel;
    let (shown, beyond) = in_sight(panel, frames);
    let first = if frames.is_stack && beyond == 0 { panel.take - shown.len() } else { 0 };
    let gone = frames.gone.iter().filter(|_| panel.skip == 0).map(|frame| (frame, first, true));
    let held = shown.iter().zip(first + 1..).map(|(frame, slot)| (frame, slot, false));
    let mut wanted: Vec<Row> = gone
        .chain(held)
        .map(|(frame, slot, is_gone)| Row { frame: Some(frame.clone()), slot, is_gone })
        .collect();

    let id = |row: &Row| row.frame.as_ref().map(|frame| frame.id);
    let mut free = Vec::new();
    for (mut row, pose) in &mut rows {
        match wanted.iter().position(|new| id(new) == id(&row)) {
            Some(place) => drop(row.set_if_neq(wanted.swap_remove(place))),
            None => free.push((row, pose)),
        }
    }
    // Many new frames at once are a jump, and animating those would only blur them.
    let arrival = match (wanted.len(), frames.is_stack) {
        (3.., _) => Vec3::ZERO,
        (_, false) => Vec3::X * 14.0,
        _ if wanted.iter().any(|row| row.slot > first + 1) => Vec3::ZERO,
        (_, true) => Vec3::NEG_Y * PITCH,
    };
    for (mut row, mut pose) in free {
        row.set_if_neq(wanted.pop().unwrap_or_default());
        pose.0 = row.place() + arrival;
    }
}

impl Row {
    fn place(&self) -> Vec3 {
        let lift = if self.is_gone { Vec3::new(0.0, -7.0, -0.045) } else { Vec3::ZERO };
        Vec3::Y * self.slot as f32 * PITCH + lift
    }
}

fn glide(
    mut rows: Query<(&Row, &mut Pose, &mut UiTransform, &mut Node)>,
    mut motion: ResMut<Motion>,
    panel: Single<&StackPanel>,
    well: Single<&ComputedNode, With<Well>>,
) {
    let spare = height_of(&well) - (panel.take + 1) as f32 * PITCH;
    for (row, mut pose, mut transform, node) in &mut rows {
        let shown = row.frame.is_some();
        let display = if shown { Display::Flex } else { Display::None };
        node.map_unchanged(|node| &mut node.display).set_if_neq(display);
        // A row that is far behind would only cover others on its way.
        let is_near = (0.3..2.5 * PITCH).contains(&pose.0.distance(row.place()));
        pose.0 = match shown && is_near && !motion.is_reduced() {
            true => row.place().lerp(pose.0, (-AGILITY * motion.advance()).exp()),
            false => row.place(),
        };
        let translation = Val2::px(pose.0.x.round(), (pose.0.y + spare).round());
        transform.set_if_neq(UiTransform {
            translation,
            rotation: Rot2::radians(pose.0.z),
            ..default()
        });
    }
}

fn write_rows(
    mut rows: Query<
        (&Row, &Hovered, &Children, &mut Fill, &mut Edge),
        Or<(Changed<Row>, Changed<Hovered>)>,
    >,
    mut bars: Query<&mut Fill, Without<Row>>,
    mut texts: Query<(&mut Text, &mut Tint)>,
) {
    let faint = Ink::Quiet.mix(Ink::Panel, 0.6);
    for (row, hovered, children, mut fill, mut edge) in &mut rows {
        let Some(frame) = &row.frame else { continue };
        let (back, rim, words) = match (row.is_gone, frame.lit || hovered.get()) {
            (true, _) => (Ink::Panel.mix(Ink::Control, 0.4), frame.paint.alpha(0.25), Ink::Quiet),
            (_, true) => (Ink::Control.mix(Ink::Accent, 0.15), Ink::Accent.into(), Ink::Text),
            _ => (Ink::Control.into(), frame.paint.alpha(0.35), Ink::Text),
        };
        fill.set_if_neq(Fill(back));
        edge.set_if_neq(Edge(rim));
        if let Ok(mut bar) = bars.get_mut(children[0]) {
            bar.set_if_neq(Fill(frame.paint.alpha(if row.is_gone { 0.4 } else { 1.0 })));
        }
        let quiet = Paint::from(Ink::Quiet);
        let ends = match frame.ways {
            Some(ways) => ways.map(|(direction, way)| {
                let paint = match way {
                    Way::Tried => faint,
                    Way::Taken => frame.paint,
                    Way::Untried => Ink::Text.into(),
                };
                (direction.arrow().to_string(), paint)
            }),
            None => std::array::from_fn(|_| (String::new(), quiet)),
        };
        let number = frame.number.map(|number| format!("{number:>2}")).unwrap_or_default();
        let parts = [(number, quiet), (frame.label.clone(), words.into())].into_iter().chain(ends);
        let parts = parts.chain([(frame.detail.clone(), quiet)]);
        for (&child, (words, paint)) in children[1..].iter().zip(parts) {
            if let Ok((mut text, mut tint)) = texts.get_mut(child) {
                text.set_if_neq(Text(words));
                tint.set_if_neq(Tint(paint));
            }
        }
    }
}

fn write_notes(
    panel: Single<(&StackPanel, &Frames)>,
    mut notes: Query<(&Note, &mut Text, &mut Tint)>,
) {
    let (panel, frames) = *panel;
    let count = |count: usize, place: [&str; 2]| match count {
        0 => String::new(),
        _ => format!("{} more {}", ui::grouped(count), place[usize::from(frames.is_stack)]),
    };
    let is_emptied = frames.total == 0 && frames.verb.is_some();
    for (note, mut text, mut tint) in &mut notes {
        text.set_if_neq(Text(match note {
            Note::Title => frames.title.to_uppercase(),
            Note::Verb => frames.verb.map_or("", |(verb, _)| verb).into(),
            // At the end where the last frame to leave is not.
            Note::Before if is_emptied && frames.is_stack => "Empty".into(),
            Note::After if is_emptied && !frames.is_stack => "Empty".into(),
            Note::Before => count(panel.skip, ["ahead", "above"]),
            Note::After => count(in_sight(panel, frames).1, ["behind", "below"]),
        }));
        if let (Note::Verb, Some((_, ink))) = (note, frames.verb) {
            tint.set_if_neq(Tint(ink.into()));
        }
    }
}
