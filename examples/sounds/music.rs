//! Sixteen slow bars to think by: piano chords, a bass, brushes and a sparse tune.

use crate::synth::{Track, bass, bell, keys, pad, rustle};

const BEAT: f64 = 60.0 / 88.0;
const BARS_A_CHORD: f64 = 2.0;

/// The bass note and the voicing of each chord.
const CHORDS: [(u8, [u8; 4]); 8] = [
    (41, [57, 60, 64, 67]),
    (40, [55, 59, 62, 67]),
    (38, [53, 57, 60, 64]),
    (36, [55, 59, 62, 64]),
    (41, [57, 60, 64, 67]),
    (45, [55, 59, 60, 64]),
    (38, [53, 57, 60, 64]),
    (43, [53, 57, 60, 62]),
];

/// Over each chord: (beat, note).
const TUNE: [&[(f64, u8)]; 8] = [
    &[(2.0, 72), (2.6, 76), (4.0, 79)],
    &[(1.0, 76), (2.0, 74), (4.6, 71), (5.0, 74)],
    &[(2.0, 69), (2.6, 72), (4.0, 76), (7.0, 74)],
    &[(0.0, 67)],
    &[(2.0, 72), (2.6, 76), (4.0, 81), (6.6, 79)],
    &[(1.0, 76), (3.6, 79), (4.0, 76), (6.0, 72)],
    &[(0.6, 74), (2.0, 69), (5.0, 72), (6.0, 76)],
    &[(0.0, 74)],
];

pub fn night_shift() -> Track {
    let span = BARS_A_CHORD * 4.0 * BEAT;
    let mut track = Track::looping(span * CHORDS.len() as f64);
    for (count, ((root, voicing), phrase)) in (0..).zip(CHORDS.into_iter().zip(TUNE)) {
        let at = |beat: f64| span * f64::from(count) + beat * BEAT;
        for (finger, note) in (0..).zip(voicing) {
            let roll = 0.04 * f64::from(finger);
            track.play(at(roll), 4.0, 0.2, keys(note));
            track.play(at(3.6 + roll), 3.0, 0.1, keys(note));
            track.play(at(0.0), span * 1.25, 0.035, pad(note));
        }
        for (beat, beats, note, gain) in
            [(0.0, 3.6, root, 0.4), (3.6, 2.4, root, 0.26), (6.0, 2.0, root + 7, 0.22)]
        {
            track.play(at(beat), beats * BEAT, gain, bass(note));
        }
        for (beat, gain) in [(1.0, 0.05), (3.0, 0.05), (5.0, 0.05), (6.6, 0.025), (7.0, 0.05)] {
            track.play(at(beat), 0.3, gain, rustle(0.5, 0.05));
        }
        for &(beat, note) in phrase {
            track.play(at(beat), 3.0, 0.24, bell(note, 0.7));
            track.play(at(beat + 1.6), 2.0, 0.05, bell(note, 0.5));
        }
    }
    track.in_hall(0.6, 2.4).mastered(0.3)
}
