//! The player's profile as resources, kept in step with the disk.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer, window::ExitSystems};

use super::ui::Toast;
use crate::profile::{Folders, Progress, Settings};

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
    app.insert_resource(Options(settings.unwrap_or_default())).insert_resource(Solved(progress));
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

fn save_settings(
    mut commands: Commands,
    mut saved: Local<Option<Settings>>,
    options: Res<Options>,
    home: Res<Home>,
) {
    let saved = saved.get_or_insert_with(|| home.settings().load().0.unwrap_or_default());
    if *saved != options.0 {
        *saved = options.0.clone();
        if let Err(error) = home.settings().save(saved) {
            commands.trigger(Toast::error(format!("The settings could not be saved: {error}")));
        }
    }
}

fn retry_wins(mut solved: ResMut<Solved>) {
    // The failure was reported at the win.
    let _ = solved.bypass_change_detection().flush();
}
