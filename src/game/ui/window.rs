//! The window, its backdrop, and the scale of the interface in it.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::NonSendMarker,
    prelude::*,
    window::{WindowCreated, WindowMode},
    winit::WINIT_WINDOWS,
};

use super::{Layer, cover};
use crate::{
    game::{
        Phase,
        assets::GameAssets,
        input::Stroke,
        saves::Options,
        theme::{Art, Ink, Theme, blank, to_image},
    },
    profile::Action,
};

/// The least room, in interface pixels, that a screen is ever given.
pub const SMALLEST: Vec2 = Vec2::new(1000.0, 600.0);
const DESIGNED: Vec2 = Vec2::new(1280.0, 720.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_backdrop)
        .add_systems(Update, (toggle_full_screen, fit_window).chain().in_set(Phase::Rules))
        .add_systems(
            PostUpdate,
            (paint_backdrop.run_if(resource_changed::<Theme>), set_icon)
                .run_if(resource_exists::<GameAssets>),
        );
}

#[derive(Component)]
struct Backdrop;

fn spawn_backdrop(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
    commands.spawn((Backdrop, cover(), Layer::Backdrop.z(), Pickable::IGNORE));
}

/// A small image stretched over the window, which draws faster than a gradient.
fn paint_backdrop(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    backdrop: Single<Entity, With<Backdrop>>,
    theme: Res<Theme>,
) {
    const SIZE: u32 = 128;
    let [middle, edge] = [Ink::Backdrop, Ink::BackdropEdge].map(|ink| theme.colour(ink).to_srgba());
    let mut pixmap = blank(SIZE, SIZE);
    for (index, pixel) in (0..).zip(pixmap.data_mut().chunks_mut(4)) {
        let place = UVec2::new(index % SIZE, index / SIZE).as_vec2() / SIZE as f32;
        let outward = (place.distance(Vec2::new(0.5, 0.42)) / 0.78).min(1.0);
        pixel.copy_from_slice(&middle.mix(&edge, outward).with_alpha(1.0).to_u8_array());
    }
    let image = ImageNode::new(images.add(to_image(pixmap))).with_mode(NodeImageMode::Stretch);
    commands.entity(*backdrop).insert(image);
}

fn toggle_full_screen(mut strokes: MessageReader<Stroke>, mut options: ResMut<Options>) {
    for _ in strokes.read().filter(|stroke| stroke.action == Some(Action::FullScreen)) {
        options.full_screen = !options.full_screen;
    }
}

fn fit_window(mut window: Single<&mut Window>, mut scale: ResMut<UiScale>, options: Res<Options>) {
    let largest = (window.size() / SMALLEST).min_element();
    let natural = (window.size() / DESIGNED).min_element().max(largest.min(1.0));
    let chosen = natural * f32::from(options.interface_scale.max(50)) / 100.0;
    // Every scale needs its own glyphs, so a window being dragged goes through only a few.
    let wanted = ((chosen.min(largest) * 20.0 + 0.001).floor() / 20.0).max(0.1);
    if scale.0 != wanted {
        scale.0 = wanted;
    }
    if options.is_changed() && options.full_screen != (window.mode != WindowMode::Windowed) {
        window.mode = match options.full_screen {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
    }
}

fn set_icon(
    mut created: MessageReader<WindowCreated>,
    theme: Res<Theme>,
    _main_thread: NonSendMarker,
) {
    const SIZE: u32 = 128;
    if created.read().count() == 0 && !theme.is_changed() {
        return;
    }
    let pixels = theme.picture(Art::Keeper).map(|keeper| keeper.draw(SIZE).take_demultiplied());
    let icon = pixels.and_then(|pixels| winit::window::Icon::from_rgba(pixels, SIZE, SIZE).ok());
    WINIT_WINDOWS.with_borrow(|windows| {
        windows.windows.values().for_each(|window| window.set_window_icon(icon.clone()));
    });
}
