//! The shipped sound files, measured.

use std::path::Path;

const EFFECTS: [&str; 11] =
    ["step", "push", "bump", "home", "undo", "win", "star", "click", "warn", "fanfare", "pop"];

/// The samples, from -1 to 1, and how many make a second.
fn sound(name: &str) -> (Vec<f32>, usize) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/themes/night/sounds");
    let mut reader = hound::WavReader::open(folder.join(name).with_extension("wav")).unwrap();
    assert_eq!(reader.spec().channels, 1, "{name}");
    let samples = reader.samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32_768.0);
    (samples.collect(), reader.spec().sample_rate as usize)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

#[test]
fn every_sound_is_audible_and_far_from_clipping() {
    for name in EFFECTS.into_iter().chain(["music"]) {
        let peak = peak(&sound(name).0);
        assert!((0.1..0.6).contains(&peak), "{name} peaks at {peak}");
    }
}

#[test]
fn effects_start_at_once_and_begin_and_end_in_silence() {
    for name in EFFECTS {
        let (samples, rate) = sound(name);
        assert!(peak(&[samples[0], samples[samples.len() - 1]]) < 0.001, "{name} clicks");
        assert!(peak(&samples[..rate / 100]) > 0.05, "{name} starts late");
    }
}

#[test]
fn the_music_loops_with_no_click_and_no_gap() {
    let (samples, rate) = sound("music");
    assert!((30..=60).contains(&(samples.len() / rate)));
    // A click is a kink in the wave, so compare the bends at the seam with those before it.
    let bends = |wave: &[f32]| -> Vec<f32> {
        wave.windows(3).map(|three| three[0] - 2.0 * three[1] + three[2]).collect()
    };
    let ending = &samples[samples.len() - rate / 20..];
    let seam = [&ending[ending.len() - 2..], &samples[..2]].concat();
    assert!(peak(&bends(&seam)) <= peak(&bends(ending)) * 1.5);
    assert!(peak(ending) > 0.01, "the music falls silent before it repeats");
}
