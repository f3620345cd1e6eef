//! The effects. The more often one is heard, the shorter and quieter it is.

use crate::synth::{Track, bass, bell, keys, rustle, slide, wood};

pub fn all() -> [(&'static str, Track); 11] {
    [
        effect("step", 0.07, 0.14, |track| {
            track.play(0.0, 0.07, 1.0, slide(340.0, 190.0, 0.012));
            track.play(0.0, 0.05, 0.8, rustle(0.15, 0.012));
        }),
        effect("push", 0.16, 0.3, |track| {
            track.play(0.0, 0.12, 1.0, wood(52, 0.03));
            track.play(0.005, 0.15, 2.2, rustle(0.07, 0.05));
        }),
        effect("bump", 0.14, 0.28, |track| {
            track.play(0.0, 0.14, 1.0, slide(190.0, 85.0, 0.03));
            track.play(0.0, 0.06, 0.3, wood(55, 0.015));
        }),
        effect("undo", 0.1, 0.17, |track| track.play(0.0, 0.1, 1.0, slide(620.0, 280.0, 0.028))),
        effect("click", 0.05, 0.18, |track| track.play(0.0, 0.05, 1.0, wood(79, 0.009))),
        effect("pop", 0.09, 0.22, |track| track.play(0.0, 0.09, 1.0, slide(260.0, 900.0, 0.02))),
        effect("warn", 0.36, 0.26, |track| {
            track.play(0.0, 0.2, 1.0, wood(64, 0.06));
            track.play(0.12, 0.24, 1.0, wood(60, 0.08));
        }),
        ringing("home", 0.65, 0.36, |track| {
            track.play(0.0, 0.65, 1.0, bell(72, 0.2));
            track.play(0.03, 0.5, 0.25, bell(84, 0.12));
        }),
        ringing("star", 0.5, 0.3, |track| {
            track.play(0.0, 0.2, 0.5, bell(79, 0.05));
            track.play(0.045, 0.45, 1.0, bell(84, 0.13));
        }),
        ringing("win", 1.4, 0.42, |track| {
            run(track, 0.0, 0.075, &[67, 72, 76, 79, 84]);
            chord(track, 0.3, 1.1, &[48, 60, 64, 67, 74]);
        }),
        ringing("fanfare", 2.8, 0.5, |track| {
            run(track, 0.0, 0.1, &[69, 72, 77, 81]);
            chord(track, 0.0, 0.6, &[41, 57, 60, 64]);
            run(track, 0.5, 0.1, &[71, 74, 79, 83]);
            chord(track, 0.5, 0.6, &[43, 59, 62, 65]);
            run(track, 1.0, 0.07, &[84, 76, 79, 84, 88, 91]);
            chord(track, 1.0, 1.8, &[48, 55, 64, 67, 74]);
        }),
    ]
}

fn effect(name: &str, seconds: f64, peak: f64, score: fn(&mut Track)) -> (&str, Track) {
    (name, played(seconds, score).mastered(peak))
}

fn ringing(name: &str, seconds: f64, peak: f64, score: fn(&mut Track)) -> (&str, Track) {
    (name, played(seconds, score).in_hall(0.5, 0.9).mastered(peak))
}

fn played(seconds: f64, score: fn(&mut Track)) -> Track {
    let mut track = Track::effect(seconds);
    score(&mut track);
    track
}

fn run(track: &mut Track, at: f64, gap: f64, notes: &[u8]) {
    for (count, &note) in (0..).zip(notes) {
        track.play(at + gap * f64::from(count), 1.0, 1.0, bell(note, 0.22));
    }
}

/// The first note is the bass.
fn chord(track: &mut Track, at: f64, seconds: f64, notes: &[u8]) {
    track.play(at, seconds, 0.5, bass(notes[0]));
    notes[1..].iter().for_each(|&note| track.play(at, seconds, 0.28, keys(note)));
}
