//! A scrolling column in which only the rows in sight exist, so its length does not matter.

use std::collections::BTreeMap;

use bevy::{ecs::system::BoxedSystem, prelude::*};

use super::{live, scrolling};

/// Rows are built this far beyond each end, so that the focus has somewhere to move to.
const OVERSCAN: f32 = 150.0;

/// `rows` gives a key, on whose change the rows are built afresh, and each row's height with its
/// gap. `build` is given a row's place and an empty column to fill.
pub fn long_list<K: PartialEq + Send + Sync + 'static, M, N>(
    rows: impl IntoSystem<(), (K, Vec<f32>), M>,
    build: impl IntoSystem<In<(Entity, usize)>, (), N>,
) -> impl Bundle {
    let mut build: BoxedSystem<In<(Entity, usize)>> = Box::new(IntoSystem::into_system(build));
    let (mut built_for, mut built) = (None, BTreeMap::<usize, Entity>::new());
    let update = move |list: EntityWorldMut, (key, heights): (K, Vec<f32>)| {
        let Some((node, scroll, children)) =
            list.get_components::<(&ComputedNode, &ScrollPosition, &Children)>().ok()
        else {
            return;
        };
        let (sheet, room) = (children[0], node.size().y * node.inverse_scale_factor());
        let whole: f32 = heights.iter().sum();
        let top = scroll.y.min(whole - room).max(0.0);
        // Before its first layout, it may be as tall as the window.
        let sight = top - OVERSCAN..top + OVERSCAN + if room > 0.0 { room } else { 600.0 };
        let tops =
            heights.iter().scan(0.0, |top, height| Some(std::mem::replace(top, *top + height)));
        let wanted: BTreeMap<usize, f32> =
            tops.enumerate().filter(|(_, top)| sight.contains(top)).collect();

        let world = list.into_world_mut();
        if built_for.is_none() {
            build.initialize(world);
        }
        let is_stale = built_for.as_ref() != Some(&key);
        built_for = Some(key);
        for (_, row) in built.extract_if(.., |place, _| is_stale || !wanted.contains_key(place)) {
            world.despawn(row);
        }
        if let Some(node) = world.get_mut::<Node>(sheet) {
            node.map_unchanged(|node| &mut node.height).set_if_neq(px(whole));
        }
        for (place, top) in wanted {
            built.entry(place).or_insert_with(|| {
                let node = Node {
                    position_type: PositionType::Absolute,
                    top: px(top),
                    width: percent(100),
                    flex_direction: FlexDirection::Column,
                    ..default()
                };
                let row = world.spawn((node, ChildOf(sheet))).id();
                // A resource is missing only while the screen is being left.
                let _ = build.run((row, place), world);
                row
            });
        }
    };
    let sheet = Node { flex_shrink: 0.0, ..default() };
    (scrolling(0.0), live::apply::<ScrollPosition, _, _>(rows, update), children![sheet])
}
