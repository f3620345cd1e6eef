//! Containers: the screen, its header and toolbar, panels, rows and columns.

use bevy::{ecs::spawn::SpawnRelatedBundle, prelude::*, ui_widgets::ScrollArea};

use super::*;
use crate::game::{Screen, theme::Ink};

pub const MARGIN: f32 = 24.0;
pub const GAP: f32 = 16.0;
pub const CARD_RADIUS: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(apply_tweak);
}

#[derive(Component)]
#[require(Node)]
pub struct Tweak(Box<dyn Fn(&mut Node) + Send + Sync>);

/// Changes the `Node` of the widget it is spawned with, since a bundle cannot hold two.
pub fn tweak(change: impl Fn(&mut Node) + Send + Sync + 'static) -> Tweak {
    Tweak(Box::new(change))
}

/// Takes up the room that is left, and gives way when there is too little.
pub fn grow() -> Tweak {
    tweak(|node| {
        (node.flex_grow, node.flex_shrink, node.flex_basis) = (1.0, 1.0, px(0));
        (node.min_width, node.min_height) = (px(0), px(0));
    })
}

fn apply_tweak(added: On<Insert, Tweak>, mut nodes: Query<(&Tweak, &mut Node)>) {
    if let Ok((tweak, mut node)) = nodes.get_mut(added.entity) {
        tweak.0(&mut node);
    }
}

/// Fills its parent, or the window, without taking room from anything.
pub fn cover() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    }
}

pub fn row(gap: f32) -> Node {
    Node { column_gap: px(gap), row_gap: px(gap), align_items: AlignItems::Center, ..default() }
}

pub fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

pub fn centred(node: Node) -> Node {
    Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..node }
}

/// As `children![..]`, for any number of bundles of one type.
pub fn children_from<B: Bundle, I: IntoIterator<Item = B>>(
    children: I,
) -> SpawnRelatedBundle<ChildOf, SpawnIter<std::vec::IntoIter<B>>> {
    Children::spawn(SpawnIter(Vec::from_iter(children).into_iter()))
}

pub fn spacer() -> impl Bundle {
    (Node { flex_grow: 1.0, ..default() }, Pickable::IGNORE)
}

/// The root of a screen: a column with margins, gone when the screen is left.
pub fn screen(screen: Screen) -> impl Bundle {
    let padding = UiRect::axes(px(MARGIN), px(20));
    let node = Node { width: percent(100), height: percent(100), padding, ..column(GAP) };
    (node, DespawnOnExit(screen))
}

/// The row between a screen's header and toolbar, which takes all the height that is left.
pub fn content() -> Node {
    Node { flex_grow: 1.0, flex_basis: px(0), min_height: px(0), column_gap: px(GAP), ..default() }
}

/// The top row: usually [`back_button`], [`titles`], then figures.
pub fn header() -> Node {
    Node { height: px(48), flex_shrink: 0.0, ..row(GAP) }
}

/// A [`caption`] over a [`heading`], taking the header's spare width.
pub fn titles(above: impl Bundle, title: impl Bundle) -> impl Bundle {
    let node = Node { overflow: Overflow::clip_x(), ..column(1.0) };
    (node, grow(), children![above, (title, TextLayout::no_wrap())])
}

/// A named number for the header. `value` is usually a [`live::text`].
pub fn figure<V: Bundle>(name: &'static str, value: V) -> impl Bundle + use<V> {
    let node =
        Node { align_items: AlignItems::End, min_width: px(72), flex_shrink: 0.0, ..column(1.0) };
    (node, children![caption(name), (heading(""), TextLayout::no_wrap(), value)])
}

/// A large named number, to share a row of a modal with others.
pub fn result(name: &'static str, value: String) -> impl Bundle {
    let node = Node {
        padding: px(12).vertical(),
        border_radius: BorderRadius::all(px(10)),
        ..centred(column(2.0))
    };
    (
        node,
        grow(),
        Fill(Ink::Panel.mix(Ink::Control, 0.6)),
        children![caption(name), text(value, Face::Bold, 26.0, Ink::Text)],
    )
}

pub fn card(node: Node) -> (Node, Fill, Edge) {
    let node =
        Node { border: px(1).all(), border_radius: BorderRadius::all(px(CARD_RADIUS)), ..node };
    (node, Fill(Ink::Panel.into()), Edge(Ink::Line.into()))
}

/// A padded column on a card.
pub fn panel() -> (Node, Fill, Edge) {
    card(Node { padding: px(15).all(), ..column(10.0) })
}

/// The row of controls along the bottom.
pub fn toolbar() -> (Node, Fill, Edge) {
    card(Node { padding: px(9).all(), flex_shrink: 0.0, ..row(8.0) })
}

/// A column that scrolls with the wheel, a drag or the focus.
pub fn scrolling(gap: f32) -> impl Bundle {
    let drag =
        |drag: On<Pointer<Drag>>, mut areas: Query<&mut ScrollPosition>, scale: Res<UiScale>| {
            if let Ok(mut position) = areas.get_mut(drag.entity) {
                position.y = (position.y - drag.delta.y / scale.0).max(0.0);
            }
        };
    let node = Node { overflow: Overflow::scroll_y(), min_height: px(0), ..column(gap) };
    (node, ScrollArea, observe(drag))
}

/// A rounded bar. Set the width of its only child, as `length` does if it is a [`live::width`].
pub fn meter<L: Bundle>(ink: Ink, length: L) -> impl Bundle + use<L> {
    let bar =
        Node { height: px(6), border_radius: BorderRadius::MAX, flex_shrink: 0.0, ..default() };
    let track = (bar.clone(), Fill(Ink::Panel.mix(Ink::Shadow, 0.5)), Pickable::IGNORE);
    (track, children![(bar, Fill(ink.into()), Pickable::IGNORE, length)])
}
