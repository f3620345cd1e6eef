//! Plays the theme's effects and music. Without a sound device Bevy plays nothing.

use bevy::{audio::Volume, prelude::*};

use super::{
    Phase,
    saves::Options,
    theme::{Sound, Theme},
};

/// No effect is longer, and without a device nothing else would remove them.
const EFFECT_SECONDS: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PlaySound>()
        .add_systems(Update, (play_effects, play_music).after(Phase::Present));
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct PlaySound {
    pub sound: Sound,
    pub semitones: f32,
}

impl PlaySound {
    /// Slightly higher or lower each time, so that repeats do not tire the ear.
    pub fn varied(sound: Sound) -> Self {
        Self { sound, semitones: rand::random_range(-1.0..1.0) }
    }

    /// The `degree`th note of a pentatonic scale, from 0, so that any of them suits the music.
    pub fn note(sound: Sound, degree: usize) -> Self {
        const SCALE: [f32; 8] = [0., 2., 4., 7., 9., 12., 14., 16.];
        Self { sound, semitones: SCALE[degree.min(SCALE.len() - 1)] }
    }
}

#[derive(Component)]
struct Effect {
    started: f32,
}

#[derive(Component)]
struct Music;

/// Ears hear loudness roughly by its square root.
fn volume(percent: u8) -> Volume {
    Volume::Linear((f32::from(percent.min(100)) / 100.0).powi(2))
}

fn play_effects(
    mut commands: Commands,
    mut requests: MessageReader<PlaySound>,
    playing: Query<(Entity, &Effect)>,
    theme: Res<Theme>,
    options: Res<Options>,
    time: Res<Time>,
) {
    let now = time.elapsed_secs();
    for (entity, _) in playing.iter().filter(|(_, effect)| now - effect.started > EFFECT_SECONDS) {
        commands.entity(entity).try_despawn();
    }
    // Copies of one sound started together would add up and clip.
    let mut started: Vec<Sound> = Vec::new();
    for request in requests.read().filter(|_| options.sound_volume > 0) {
        if let Some(source) = theme.sound(request.sound)
            && !started.contains(&request.sound)
        {
            started.push(request.sound);
            let settings = PlaybackSettings::DESPAWN
                .with_volume(volume(options.sound_volume))
                .with_speed((request.semitones / 12.0).exp2());
            commands.spawn((AudioPlayer(source.clone()), settings, Effect { started: now }));
        }
    }
}

fn play_music(
    mut commands: Commands,
    mut playing: Query<(Entity, &AudioPlayer, Option<&mut AudioSink>), With<Music>>,
    theme: Res<Theme>,
    options: Res<Options>,
) {
    let wanted = theme.sound(Sound::Music).filter(|_| options.music_volume > 0);
    let loudness = volume(options.music_volume);
    match (playing.single_mut(), wanted) {
        (Ok((entity, player, _)), _) if wanted != Some(&player.0) => {
            commands.entity(entity).despawn()
        }
        (Ok((_, _, Some(mut sink))), _) if options.is_changed() => sink.set_volume(loudness),
        (Err(_), Some(source)) => {
            let settings = PlaybackSettings::LOOP.with_volume(loudness);
            commands.spawn((Music, AudioPlayer(source.clone()), settings));
        }
        _ => {}
    }
}
