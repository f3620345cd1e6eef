//! Drives the game through its real systems, with no window and a clock that the test moves.

mod devices;
pub mod window;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{
    audio::{GlobalVolume, Volume},
    gilrs::GilrsPlugin,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use pushpop::{
    game::{
        self, Launch, Navigate, Screen,
        library::Library,
        play::{Origin, Play, Session},
    },
    profile::Folders,
    sokoban::{Level, Moves},
};
use tempfile::TempDir;

const FRAME: Duration = Duration::from_millis(20);
/// Only so that a fault fails instead of hanging.
const PATIENCE: Duration = Duration::from_secs(120);

/// Time by the clock, less what this thread spent waiting for a core, where the system tells that.
/// So a search in the background does not count, even on one core, but a wait for the disk does.
pub struct Stopwatch(Instant, Duration);

impl Stopwatch {
    pub fn start() -> Self {
        loop {
            let (waited, now) = (time_kept_waiting(), Instant::now());
            // Losing the core between the two readings would put them out of step.
            if waited == time_kept_waiting() {
                return Self(now, waited);
            }
        }
    }

    pub fn elapsed(&self) -> Duration {
        let now = Self::start();
        (now.0 - self.0).saturating_sub(now.1 - self.1)
    }
}

fn time_kept_waiting() -> Duration {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(figures.split(' ').nth(1).and_then(|it| it.parse().ok()).unwrap_or(0))
}

pub struct Game {
    pub app: App,
    pub home: TempDir,
    /// For benchmarks, which reset it. No test may depend on it.
    pub longest_frame: Duration,
    pad: Option<Entity>,
}

impl Game {
    /// Starts in an empty home folder, and returns once `open`'s screen is up.
    pub fn start(open: impl FnOnce(&mut World) + Send + Sync + 'static) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), open)
    }

    pub fn start_in(home: TempDir, open: impl FnOnce(&mut World) + Send + Sync + 'static) -> Self {
        let mut game = Self::unstarted(home, open);
        game.until("the first screen", |game| {
            !matches!(game.screen(), Screen::Loading | Screen::Starting)
                && !game.resource::<Library>().shelves.is_empty()
        });
        game.frames(3);
        game
    }

    /// Before its first frame.
    pub fn unstarted(home: TempDir, open: impl FnOnce(&mut World) + Send + Sync + 'static) -> Self {
        let launch = Launch {
            folders: Folders::under(home.path()),
            checkout_levels: None,
            open: Box::new(open),
        };
        let mut app = game::app(launch, |plugins| {
            let no_device = WgpuSettings { backends: None, ..default() };
            let render = RenderPlugin { render_creation: no_device.into(), ..default() };
            plugins
                .set(render)
                .disable::<WinitPlugin>()
                .disable::<LogPlugin>()
                .disable::<GilrsPlugin>()
        });
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        app.insert_resource(GlobalVolume::new(Volume::SILENT));
        app.finish();
        app.cleanup();
        Self { app, home, longest_frame: Duration::ZERO, pad: None }
    }

    pub fn on(screen: Screen) -> Self {
        Self::start(move |world| world.commands().go(screen))
    }

    /// Playing these XSB rows.
    pub fn playing(rows: &str) -> Self {
        let origin = Origin::Loose { caption: "Test".into(), has_next: false };
        let session = Session::new(Level::untitled(rows.parse().unwrap()), origin);
        Self::start(|world| world.trigger(Play(session)))
    }

    /// Quits as the window's close button does, and starts again on `screen`.
    pub fn restart_on(mut self, screen: Screen) -> Self {
        let window = self.window();
        self.world().write_message(bevy::window::WindowCloseRequested { window });
        self.until("the game quit", |game| game.app.should_exit().is_some());
        Self::start_in(self.home, move |world| world.commands().go(screen))
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn screen(&self) -> Screen {
        *self.resource::<State<Screen>>().get()
    }

    pub fn session(&self) -> &Session {
        self.resource()
    }

    /// The moves made in the level in play, as LURD.
    pub fn moves(&self) -> String {
        Moves(self.session().history.made().into()).to_string()
    }

    /// Writes a file under the home folder.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.home.path().join(name);
        pushpop::files::write_atomically(&path, text.as_bytes()).unwrap();
        path
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            let stopwatch = Stopwatch::start();
            self.app.update();
            self.longest_frame = self.longest_frame.max(stopwatch.elapsed());
        }
    }

    /// Runs frames until something that takes real time, such as a search or a load, is done.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < PATIENCE, "never saw {what}; on screen: {:?}", self.texts());
            self.frames(1);
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Every piece of text that has room on screen.
    pub fn texts(&mut self) -> Vec<String> {
        let mut texts = self.world().query::<(&Text, &ComputedNode)>();
        texts
            .iter(self.app.world())
            .filter(|(_, node)| !node.is_empty())
            .map(|(text, _)| text.0.clone())
            .collect()
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        self.until(words, |game| game.shows(words));
    }
}
