//! The player's profile as resources, kept in step with the disk.

use std::{
    io,
    path::Path,
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::{prelude::*, time::common_conditions::on_real_timer, window::ExitSystems};

use super::ui::Toast;
use crate::{
    files,
    profile::{Folders, Progress, Settings},
};

#[derive(Resource, Deref)]
pub struct Home(pub Folders);

/// The settings. Any change is saved.
#[derive(Resource, Deref, DerefMut)]
pub struct Options(pub Settings);

#[derive(Resource, Deref, DerefMut)]
pub struct Solved(pub Progress);

pub(super) fn plugin(app: &mut App) {
    let home = app.world().resource::<Home>();
    let (settings, settings_problems) = home.settings().load();
    let (progress, progress_problems) = Progress::load(home);
    let settings = settings.unwrap_or_default();
    app.insert_resource(SavedSettings(settings.clone()))
        .insert_resource(Options(settings))
        .insert_resource(Solved(progress));
    for problem in settings_problems.into_iter().chain(progress_problems) {
        app.world_mut().trigger(Toast::error(problem));
    }
    let every = |period: Duration| on_real_timer(period).or_eager(on_message::<AppExit>);
    app.configure_sets(Last, Saving.after(ExitSystems).run_if(every(Duration::from_millis(300))))
        .add_systems(Last, save_settings.in_set(Saving))
        .add_systems(Last, retry_wins.after(ExitSystems).run_if(every(Duration::from_secs(5))));
}

/// Runs in `Last` a few times a second and on the way out, so that dragging a slider is not a
/// write a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Saving;

/// Writes a file on a thread of its own, since waiting for a disk takes longer than a frame.
#[derive(Default)]
pub struct Scribe(Option<JoinHandle<io::Result<()>>>);

impl Scribe {
    /// How the last write went, once, when it is over.
    pub fn outcome(&mut self, waits: bool) -> Option<io::Result<()>> {
        self.0.take_if(|writing| waits || writing.is_finished())?.join().ok()
    }

    /// For a system in [`Saving`]. Starts the write that `next` gives, if the last is over, and
    /// on the way out waits for both. Returns the outcome of the latest that has ended.
    pub fn tend<W: FnOnce() -> io::Result<()> + Send + 'static>(
        &mut self,
        is_leaving: bool,
        next: impl FnOnce() -> Option<W>,
    ) -> Option<io::Result<()>> {
        let last = self.outcome(is_leaving);
        if self.0.is_none() {
            self.0 = next().map(thread::spawn);
        }
        self.outcome(is_leaving).or(last)
    }
}

/// The settings as the file has them.
#[derive(Resource)]
struct SavedSettings(Settings);

fn save_settings(
    mut commands: Commands,
    mut scribe: Local<Scribe>,
    mut saved: ResMut<SavedSettings>,
    exits: MessageReader<AppExit>,
    options: Res<Options>,
    home: Res<Home>,
) {
    let write = || {
        (saved.0 != options.0).then(|| {
            saved.0 = options.0.clone();
            let (file, settings) = (home.settings(), options.0.clone());
            move || file.save(&settings)
        })
    };
    if let Some(Err(error)) = scribe.tend(!exits.is_empty(), write) {
        commands.trigger(Toast::error(format!("The settings could not be saved: {error}")));
    }
}

/// Writes a file that the player asked for, and says where it went.
pub fn export(path: &Path, text: &str) -> Toast {
    match files::write_atomically(path, text.as_bytes()) {
        Ok(()) => Toast::info(format!("Saved as {}", path.display())),
        Err(error) => Toast::error(format!("Could not save {}: {error}", path.display())),
    }
}

fn retry_wins(mut solved: ResMut<Solved>) {
    // The failure was reported at the win.
    let _ = solved.bypass_change_detection().flush();
}
