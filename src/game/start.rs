//! Builds the app, and opens the window on whatever the command line asked for.

use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
};

use bevy::{
    app::PluginGroupBuilder,
    asset::{AssetMetaCheck, UnapprovedPathMode},
    ecs::schedule::SingleThreadedExecutor,
    log::{DEFAULT_FILTER, Level, LogPlugin},
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    window::WindowResizeConstraints,
};

use super::{Navigate, Screen, assets, desktop::Desktop, saves::Home};
use crate::profile::Folders;

#[derive(Resource)]
pub struct Launch {
    pub folders: Folders,
    /// `levels/` of a checkout, to use in place of the embedded copy.
    pub checkout_levels: Option<PathBuf>,
    /// Opens the first screen, once the assets are in.
    pub open: Box<dyn FnOnce(&mut World) + Send + Sync>,
}

impl Launch {
    /// With the user's own folders.
    pub fn opening(open: impl FnOnce(&mut World) + Send + Sync + 'static) -> Self {
        // `cargo run` names the checkout. An installed game must not look where it was built.
        let candidates =
            [std::env::current_dir().ok(), std::env::var_os("CARGO_MANIFEST_DIR").map(Into::into)];
        let is_checkout = |root: &PathBuf| root.join("assets/shaders/board.wgsl").exists();
        let checkout = candidates.into_iter().flatten().find(is_checkout);
        let checkout_levels =
            checkout.map(|root| root.join("levels")).filter(|levels| levels.is_dir());
        Self { folders: Folders::of_user(), checkout_levels, open: Box::new(open) }
    }

    pub fn title() -> Self {
        Self::opening(|world| world.commands().go(Screen::Title))
    }
}

/// Returns when the window is closed, or says why there can be none.
pub fn run(launch: Launch) -> Result<(), String> {
    // Bevy panics when it finds no display or no graphics driver, which is no fault of the game.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| app(launch, |plugins| plugins)));
    panic::set_hook(usual_hook);
    let mut app = built.map_err(|cause| {
        let detail = cause.downcast_ref::<String>().map_or("", String::as_str);
        format!("no window could be opened. The game needs a display and a graphics driver; --help lists the commands that need neither.\n{detail}")
    })?;
    // Tests panic on a failed command. A player is better served by a log line and an intact game.
    app.insert_resource(Desktop).set_error_handler(bevy::ecs::error::error).run();
    Ok(())
}

/// The whole game. `adjust` lets a test take the window and the graphics device away.
pub fn app(launch: Launch, adjust: impl FnOnce(PluginGroupBuilder) -> PluginGroupBuilder) -> App {
    let window = Window {
        title: "Pushpop".into(),
        name: Some("pushpop".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 480.0,
            min_height: 320.0,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin {
            level: Level::WARN,
            filter: format!("{DEFAULT_FILTER},winit=error"),
            ..default()
        })
        .set(AssetPlugin {
            meta_check: AssetMetaCheck::Never,
            // Users' files may be anywhere, and `watch::Watch` follows them.
            unapproved_path_mode: UnapprovedPathMode::Allow,
            ..default()
        })
        // It would show every key press a frame later.
        .disable::<PipelinedRenderingPlugin>();
    super::job::prepare_pool();
    let mut app = App::new();
    assets::register_sources(&mut app);
    app.insert_resource(Home(launch.folders.clone()))
        .insert_resource(launch)
        .add_plugins((adjust(plugins), super::plugin))
        .add_systems(OnEnter(Screen::Starting), open_first_screen);
    // The systems are many and tiny, so handing them to other threads costs more than it saves.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app
}

fn open_first_screen(world: &mut World) {
    if let Some(launch) = world.remove_resource::<Launch>() {
        (launch.open)(world);
        world.flush();
    }
}
