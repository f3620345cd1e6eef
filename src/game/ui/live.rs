//! Keeps a widget in step with the game. Each function takes a small system, run every frame while
//! the widget exists and skipped while a resource it needs is missing.
//!
//! `(ui::body(""), live::text(|session: Res<Session>| session.title()))`

use std::marker::PhantomData;

use bevy::{
    ecs::{component::Mutable, system::BoxedSystem},
    prelude::*,
    ui::InteractionDisabled,
};

use super::{Selected, Settle};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, run_all.in_set(Settle::Live));
}

type Update = Box<dyn FnMut(&mut World, Entity) + Send + Sync>;

/// Hands its update over to [`Updates`]. `Kind` lets one bundle hold several.
#[derive(Component)]
#[require(Updates)]
#[component(on_insert = hand_over::<Kind>)]
pub struct Live<Kind: 'static>(Option<Update>, PhantomData<fn() -> Kind>);

#[derive(Component, Default)]
struct Updates(Vec<Update>);

fn hand_over<Kind: 'static>(
    mut world: bevy::ecs::world::DeferredWorld,
    context: bevy::ecs::lifecycle::HookContext,
) {
    let update = world.get_mut::<Live<Kind>>(context.entity).and_then(|mut live| live.0.take());
    if let Some(mut updates) = world.get_mut::<Updates>(context.entity) {
        updates.0.extend(update);
    }
}

/// Gives `change` the widget and whatever `source` returns.
pub fn apply<Kind, T: 'static, M>(
    source: impl IntoSystem<(), T, M>,
    mut change: impl FnMut(EntityWorldMut, T) + Send + Sync + 'static,
) -> Live<Kind> {
    let mut source: BoxedSystem<(), T> = Box::new(IntoSystem::into_system(source));
    let mut ready = false;
    let update = move |world: &mut World, entity: Entity| {
        if !std::mem::replace(&mut ready, true) {
            source.initialize(world);
        }
        if let (Ok(value), Ok(widget)) = (source.run((), world), world.get_entity_mut(entity)) {
            change(widget, value);
        }
    };
    Live(Some(Box::new(update)), PhantomData)
}

/// Sets any component, such as a `Fill`, `Tint`, `Icon` or `Shortcut`.
pub fn component<C, M>(source: impl IntoSystem<(), C, M>) -> Live<C>
where
    C: Component + PartialEq,
{
    apply(source, |mut widget, value: C| {
        if widget.get::<C>() != Some(&value) {
            widget.insert(value);
        }
    })
}

/// On a button, this sets its label.
pub fn text<M>(source: impl IntoSystem<(), String, M>) -> Live<Text> {
    apply(source, |mut widget, text: String| {
        let first_child = widget.get::<Children>().and_then(|children| children.first().copied());
        let label = first_child.filter(|_| !widget.contains::<Text>()).unwrap_or(widget.id());
        widget.world_scope(|world| {
            if let Some(mut shown) = world.get_mut::<Text>(label) {
                shown.set_if_neq(Text(text));
            }
        });
    })
}

pub fn shown<M>(source: impl IntoSystem<(), bool, M>) -> Live<Display> {
    apply(source, |widget, shown: bool| {
        let display = if shown { Display::Flex } else { Display::None };
        set_field(widget, display, |node: &mut Node| &mut node.display);
    })
}

/// A share of the parent's width, from 0 to 1.
pub fn width<M>(source: impl IntoSystem<(), f32, M>) -> Live<Val> {
    apply(source, |widget, share: f32| {
        set_field(widget, percent(share.clamp(0.0, 1.0) * 100.0), |node: &mut Node| {
            &mut node.width
        });
    })
}

pub fn enabled<M>(source: impl IntoSystem<(), bool, M>) -> Live<InteractionDisabled> {
    apply(source, |widget, enabled: bool| set_marker::<InteractionDisabled>(widget, !enabled))
}

pub fn selected<M>(source: impl IntoSystem<(), bool, M>) -> Live<Selected> {
    apply(source, set_marker::<Selected>)
}

/// Replaces the widget's children whenever `key` changes. `build` is a system given the widget.
pub fn children<K: Clone + PartialEq + Send + Sync + 'static, M, N>(
    key: impl IntoSystem<(), K, M>,
    build: impl IntoSystem<In<Entity>, (), N>,
) -> Live<Children> {
    children_of(key, (|In((widget, _)): In<(Entity, K)>| widget).pipe(build))
}

/// As [`children`], where `build` is given the key too.
pub fn children_of<K: Clone + PartialEq + Send + Sync + 'static, M, N>(
    key: impl IntoSystem<(), K, M>,
    build: impl IntoSystem<In<(Entity, K)>, (), N>,
) -> Live<Children> {
    let mut build: BoxedSystem<In<(Entity, K)>> = Box::new(IntoSystem::into_system(build));
    let mut built: Option<K> = None;
    apply(key, move |mut widget, key: K| {
        if built.as_ref() != Some(&key) {
            let entity = widget.despawn_children().id();
            let world = widget.into_world_mut();
            if built.replace(key.clone()).is_none() {
                build.initialize(world);
            }
            // A resource is missing only while the screen is being left.
            let _ = build.run((entity, key), world);
        }
    })
}

fn set_field<C: Component<Mutability = Mutable>, T: PartialEq>(
    mut widget: EntityWorldMut,
    value: T,
    field: fn(&mut C) -> &mut T,
) {
    if let Some(component) = widget.get_mut::<C>() {
        component.map_unchanged(field).set_if_neq(value);
    }
}

fn set_marker<C: Component + Default>(mut widget: EntityWorldMut, present: bool) {
    if present && !widget.contains::<C>() {
        widget.insert(C::default());
    } else if !present && widget.contains::<C>() {
        widget.remove::<C>();
    }
}

fn run_all(world: &mut World, widgets: &mut QueryState<Entity, With<Updates>>) {
    // Updates may build widgets that have updates, and those must not show a frame without them.
    let mut done = bevy::ecs::entity::EntityHashSet::default();
    loop {
        let due: Vec<Entity> = widgets.iter(world).filter(|&widget| done.insert(widget)).collect();
        if due.is_empty() {
            return;
        }
        for widget in due {
            let taken = world.get_mut::<Updates>(widget).map(|mut own| std::mem::take(&mut own.0));
            let mut updates = taken.unwrap_or_default();
            updates.iter_mut().for_each(|update| update(world, widget));
            if let Some(mut own) = world.get_mut::<Updates>(widget) {
                own.0.append(&mut updates);
            }
        }
    }
}
