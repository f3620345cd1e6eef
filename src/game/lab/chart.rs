//! A chart over the steps of a run. Pressing or dragging on it moves the [`Playback`].

use bevy::{prelude::*, ui::UiSystems};
use resvg::tiny_skia::{self, FillRule, PathBuilder, Pixmap};

use super::Playback;
use crate::{
    game::{
        theme::{Ink, Theme, blank, to_image},
        ui::{self, Fill, Focusable, FocusedStroke, OwnsDirections, live, observe},
    },
    grid::Direction,
};

const KNOB: f32 = 12.0;
/// The share of the chart's height that is left for its caption.
const HEADROOM: f32 = 0.28;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw.after(UiSystems::Layout));
}

/// What a [`chart`] shows. The knob rides on the first curve that goes that far.
#[derive(Component, Clone, Default, PartialEq)]
pub struct Curves(pub Vec<Curve>);

#[derive(Clone, PartialEq)]
pub struct Curve {
    /// Evenly spaced. A few hundred are plenty.
    pub values: Vec<u32>,
    /// How much of the chart's width they take, from 0 to 1.
    pub extent: f32,
    pub ink: Ink,
}

impl Curves {
    /// The points of each curve in the unit square, y down.
    fn lines(&self) -> impl Iterator<Item = (Ink, Vec<Vec2>)> {
        let top = self.0.iter().flat_map(|curve| &curve.values).fold(1, |top, &it| top.max(it));
        self.0.iter().map(move |curve| {
            let spacing = curve.extent / (curve.values.len().max(2) - 1) as f32;
            let point = |(place, &value): (usize, &u32)| {
                let height = value as f32 / top as f32 * (0.96 - HEADROOM);
                Vec2::new(place as f32 * spacing, 0.96 - height)
            };
            (curve.ink, curve.values.iter().enumerate().map(point).collect())
        })
    }

    fn height_at(&self, share: f32) -> f32 {
        let goes_on =
            |(_, points): &(Ink, Vec<Vec2>)| points.last().is_some_and(|end| end.x + 0.01 >= share);
        let Some((_, points)) = self.lines().find(goes_on) else { return 1.0 };
        let nearness = |point: &&Vec2| ((point.x - share).abs() * 1e6) as u32;
        points.iter().min_by_key(nearness).map_or(1.0, |point| point.y)
    }
}

/// One to a screen. `caption` is usually a [`live::text`], and `curves` a [`live::component`] of
/// [`Curves`].
pub fn chart<C: Bundle, S: Bundle>(caption: C, curves: S) -> impl Bundle + use<C, S> {
    let absolute = Node { position_type: PositionType::Absolute, ..default() };
    let future = Node { right: px(0), height: percent(100), ..absolute.clone() };
    let line = Node {
        left: px(-1),
        width: px(2),
        top: percent(HEADROOM * 100.0),
        bottom: px(0),
        ..absolute.clone()
    };
    let knob = Node {
        left: px(-KNOB / 2.0),
        width: px(KNOB),
        height: px(KNOB),
        margin: px(-KNOB / 2.0).top(),
        border_radius: BorderRadius::MAX,
        ..absolute.clone()
    };
    let ride = live::apply::<Curves, _, _>(
        |curves: Single<&Curves>, playback: Res<Playback>| curves.height_at(playback.share()),
        |mut knob, height: f32| {
            if let Some(node) = knob.get_mut::<Node>() {
                node.map_unchanged(|node| &mut node.top).set_if_neq(percent(height * 100.0));
            }
        },
    );
    let white = (Fill(Ink::Text.into()), Pickable::IGNORE);
    (
        Node { flex_grow: 1.0, align_self: AlignSelf::Stretch, ..default() },
        (Chart, curves, Focusable, OwnsDirections(&[Direction::Left, Direction::Right])),
        (observe(scrub::<Press>), observe(scrub::<Drag>), observe(leap)),
        children![
            (ui::cover(), ImageNode::default().with_mode(NodeImageMode::Stretch), Pickable::IGNORE),
            (
                (future, Fill(Ink::Panel.alpha(0.86)), Pickable::IGNORE),
                live::width(|playback: Res<Playback>| 1.0 - playback.share()),
                children![(line, white), (knob, white, ride)],
            ),
            (Node { left: px(10), ..absolute }, ui::caption(""), caption),
        ],
    )
}

#[derive(Component)]
#[require(Curves)]
struct Chart;

fn scrub<E: std::fmt::Debug + Clone + Reflect>(
    pointer: On<Pointer<E>>,
    mut playback: ResMut<Playback>,
    charts: Query<(&ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window>,
) {
    if let Ok((node, place)) = charts.get(pointer.entity) {
        let x = pointer.pointer_location.position.x * window.scale_factor();
        let share = (x - place.translation.x) / node.size().x + 0.5;
        let position = (f64::from(share) * playback.last as f64).round() as usize;
        playback.seek(position);
    }
}

fn leap(key: On<FocusedStroke>, mut playback: ResMut<Playback>) {
    let steps = playback.last.div_ceil(50) as isize;
    playback.step(if key.stroke.direction() == Some(Direction::Left) { -steps } else { steps });
}

fn draw(
    charts: Query<(Ref<Curves>, &ComputedNode, &Children)>,
    mut pictures: Query<&mut ImageNode>,
    mut images: ResMut<Assets<Image>>,
    theme: Res<Theme>,
) {
    for (curves, node, children) in &charts {
        let Ok(mut picture) = pictures.get_mut(children[0]) else { continue };
        let size = node.size().as_uvec2();
        let drawn = images.get(&picture.image).map(Image::size);
        if node.is_empty() || !(curves.is_changed() || theme.is_changed() || drawn != Some(size)) {
            continue;
        }
        let mut pixmap = blank(size.x, size.y);
        for (ink, points) in curves.lines() {
            let points: Vec<Vec2> = points.iter().map(|point| point * node.size()).collect();
            let thickness = 2.0 / node.inverse_scale_factor();
            let opacity = 0.2 / curves.0.len().pow(2) as f32;
            draw_curve(&mut pixmap, &points, theme.colour(ink), thickness, opacity);
        }
        picture.image = images.add(to_image(pixmap));
    }
}

fn draw_curve(pixmap: &mut Pixmap, points: &[Vec2], colour: Color, width: f32, opacity: f32) {
    let [first, rest @ ..] = points else { return };
    let mut line = PathBuilder::new();
    line.move_to(first.x, first.y);
    rest.iter().for_each(|point| line.line_to(point.x, point.y));
    let mut area = line.clone();
    area.line_to(rest.last().unwrap_or(first).x, pixmap.height() as f32);
    area.line_to(first.x, pixmap.height() as f32);
    let paint = |opacity: f32| {
        let [red, green, blue, alpha] = colour.to_srgba().with_alpha(opacity).to_u8_array();
        let mut paint = tiny_skia::Paint { anti_alias: opacity == 1.0, ..default() };
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    };
    if let Some((area, line)) = area.finish().zip(line.finish()) {
        let pen = tiny_skia::Stroke { width, line_join: tiny_skia::LineJoin::Bevel, ..default() };
        pixmap.fill_path(&area, &paint(opacity), FillRule::Winding, default(), None);
        pixmap.stroke_path(&line, &paint(1.0), &pen, default(), None);
    }
}
