//! The search tree. A pool of dots and lines is moved about, so few frames lay anything out.

use bevy::{platform::collections::HashMap, prelude::*};
use itertools::Itertools;

use super::{Lab, Moment, console::Console, counters::paint_of, state::Pick};
use crate::{
    game::{
        motion::Motion,
        theme::Ink,
        ui::{self, Fill, Focusable, FocusedStroke, OwnsDirections, Paint, live, observe},
    },
    grid::Direction,
    sokoban::study::{Diagram, Dot, Fate},
};

/// The sizes that the pool's nodes have before they are scaled.
const DOT: f32 = 10.0;
const LINE: Vec2 = Vec2::new(40.0, 4.0);
/// The pool grows by at most this many dots a frame.
const GROWTH: usize = 40;
/// How near a click must be, in interface pixels.
const GRASP: f32 = 16.0;
/// How quickly a dot closes the distance to its place, a second.
const AGILITY: f32 = 14.0;

#[derive(Component, Default)]
pub struct TreeView {
    pub diagram: Diagram,
    /// Where each dot is now, in interface pixels from the middle of the view.
    pub points: Vec<Vec2>,
    /// The edition, step and tip that the diagram is of, and the node that is lit.
    drawn: Option<((u32, usize, Option<usize>), Option<usize>)>,
    size: Vec2,
}

/// A hidden line or dot of the pool.
fn part(size: Vec2, border: UiRect, radius: BorderRadius) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        left: percent(50),
        top: percent(50),
        width: px(size.x),
        height: px(size.y),
        margin: UiRect { left: px(-size.x / 2.0), top: px(-size.y / 2.0), ..default() },
        border,
        border_radius: radius,
        ..default()
    };
    (node, Fill(Paint::CLEAR), Visibility::Hidden, Pickable::IGNORE)
}

/// Adds a line and a dot for each dot that has none.
pub fn grow_pool(mut commands: Commands, view: Single<(Entity, &TreeView, Option<&Children>)>) {
    let (entity, view, pool) = *view;
    let missing = view.diagram.dots.len().saturating_sub(pool.map_or(0, |pool| pool.len() / 2));
    for _ in 0..missing.min(GROWTH) {
        // A clear border leaves a slanting line room for its soft edge.
        let line = part(LINE, px(1).vertical(), BorderRadius::ZERO);
        let dot = (part(Vec2::splat(DOT), UiRect::ZERO, BorderRadius::MAX), ZIndex(1));
        commands.entity(entity).with_child(line).with_child(dot);
    }
}

pub fn panel() -> impl Bundle {
    let note = |view: Single<&TreeView>| match (view.diagram.dots.len(), view.diagram.nodes) {
        (shown, all) if shown < all => format!("{shown} of {} recorded", ui::grouped(all)),
        _ => "Click a dot".into(),
    };
    let note = (
        ui::text("", ui::Face::Regular, 12.0, Ink::Quiet),
        TextLayout::no_wrap(),
        live::text(note),
    );
    let heading = (ui::row(0.0), children![ui::caption("Search tree"), ui::spacer(), note]);
    let view = (
        (TreeView::default(), ui::grow()),
        (Focusable, OwnsDirections(&[Direction::Left, Direction::Right])),
        (observe(pick_by_pointer), observe(pick_by_key)),
    );
    let node = Node { padding: UiRect::axes(px(15), px(11)), ..ui::column(4.0) };
    (ui::card(node), ui::grow(), children![heading, view])
}

fn pick_by_pointer(
    press: On<Pointer<Press>>,
    mut console: Console,
    view: Single<(&TreeView, &ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window>,
) {
    let (view, node, place) = *view;
    let pixel = press.pointer_location.position * window.scale_factor() - place.translation;
    let away = |dot: usize| view.points[dot].distance(pixel * node.inverse_scale_factor());
    let nearest = (0..view.points.len()).min_by(|&a, &b| away(a).total_cmp(&away(b)));
    if let Some(dot) = nearest.filter(|&dot| away(dot) < GRASP) {
        console.pick(Pick::Node(view.diagram.dots[dot].node));
    }
}

/// Goes through the dots in the order that the search made them.
fn pick_by_key(key: On<FocusedStroke>, mut console: Console, view: Single<&TreeView>) {
    let dots = &view.diagram.dots;
    let now = dots.iter().rposition(|dot| dot.on_path).unwrap_or(0);
    let is_back = key.stroke.direction() == Some(Direction::Left);
    if let Some(dot) = dots.get(if is_back { now.saturating_sub(1) } else { now + 1 }) {
        console.pick(Pick::Node(dot.node));
    }
}

impl TreeView {
    /// False if the diagram is already that of the moment.
    fn follow(&mut self, lab: &Lab, moment: &Moment) -> bool {
        let wanted =
            moment.step.map(|(index, _)| ((moment.edition, index, moment.tip), moment.node));
        let before = std::mem::replace(&mut self.drawn, wanted);
        let Some((shape @ (_, index, tip), focus)) = wanted else {
            (self.diagram, self.points) = default();
            return before.is_some();
        };
        // Picking a node must not move the others from under the pointer.
        if before.is_none_or(|before| before.0 != shape) {
            let diagram = Diagram::of(&lab.run.recording, index, tip);
            let old = std::mem::replace(&mut self.diagram, diagram);
            let known: HashMap<usize, Vec2> =
                old.dots.iter().map(|dot| dot.node).zip(self.points.drain(..)).collect();
            for dot in &self.diagram.dots {
                let sprouts_from = dot.parent.map(|parent| self.points[parent]);
                let point = known.get(&dot.node).copied().or(sprouts_from);
                self.points.push(point.unwrap_or(place_of(dot, self.size)));
            }
        }
        if before != wanted {
            self.diagram.trace(focus);
        }
        before != wanted
    }

    fn is_settled(&self) -> bool {
        let mut dots = self.diagram.dots.iter().zip(&self.points);
        dots.all(|(dot, &point)| point == place_of(dot, self.size))
    }

    fn glide(&mut self, left: f32) {
        for (dot, point) in self.diagram.dots.iter().zip(&mut self.points) {
            let place = place_of(dot, self.size);
            *point = if point.distance(place) < 0.4 { place } else { place.lerp(*point, left) };
        }
    }
}

fn place_of(dot: &Dot, size: Vec2) -> Vec2 {
    (Vec2::new(dot.x, dot.y) - 0.5) * (size - DOT).max(Vec2::ZERO)
}

pub fn draw(
    view: Single<(&mut TreeView, &ComputedNode, Option<Ref<Children>>)>,
    mut parts: Query<(&mut UiTransform, &mut Fill, &mut Visibility)>,
    mut motion: ResMut<Motion>,
    moment: Res<Moment>,
    lab: Res<Lab>,
) {
    let (mut view, node, pool) = view.into_inner();
    view.size = node.size() * node.inverse_scale_factor();
    let has_grown = pool.as_ref().is_some_and(Ref::is_changed);
    if !view.follow(&lab, &moment) && view.is_settled() && !has_grown {
        return;
    }
    let left = if motion.is_reduced() { 0.0 } else { (-AGILITY * motion.advance()).exp() };
    view.glide(left);

    let (dots, points) = (&view.diagram.dots, &view.points);
    let path = dots.iter().filter(|dot| dot.on_path).count() as f32;
    let (small, on_path) =
        (if dots.len() > 120 { 4.5 } else { 6.0 }, (view.size.x / path / 2.0).clamp(3.0, 9.0));
    let line = |&index: &usize| {
        let (from, to) = (points[dots[index].parent?], points[index]);
        let (paint, thickness) = match dots[index].on_path {
            true => (Ink::Keeper.into(), 1.25),
            false => (Ink::Wall.mix(Ink::Panel, 0.5), 0.6),
        };
        let scale = Vec2::new((from.distance(to) / LINE.x).max(1e-3), thickness);
        Some((from.midpoint(to), (to - from).to_angle(), scale, paint))
    };
    let dot = |&index: &usize| {
        let Dot { node, fate, .. } = dots[index];
        let (paint, size) = match fate {
            Fate::Open if moment.node == Some(node) => (Ink::Text.into(), 13.0),
            _ if moment.node == Some(node) => (paint_of(fate), 13.0),
            _ if dots[index].on_path => (Ink::Keeper.into(), on_path),
            Fate::Cut(_) => (paint_of(fate), small + 1.0),
            _ => (paint_of(fate), small),
        };
        (points[index], 0.0, Vec2::splat(size / DOT), paint)
    };
    // The path goes last, so that it lies on top.
    let order = (0..dots.len()).sorted_by_key(|&index| dots[index].on_path).collect_vec();
    let slots = (0..).map(|slot| order.get(slot));
    let looks = slots.flat_map(|slot| [slot.and_then(line), slot.map(dot)]);
    for (part, look) in pool.iter().flat_map(|pool| pool.iter()).zip(looks) {
        let Ok((mut transform, mut fill, mut visibility)) = parts.get_mut(part) else { continue };
        visibility.set_if_neq(if look.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if let Some((point, angle, scale, paint)) = look {
            let (translation, rotation) = (Val2::px(point.x, point.y), Rot2::radians(angle));
            transform.set_if_neq(UiTransform { translation, rotation, scale });
            fill.set_if_neq(Fill(paint));
        }
    }
}
