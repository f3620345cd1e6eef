//! A few instruments, and a track to play them on.

use std::{f64::consts::TAU, path::Path};

/// Mono samples. In a looping track, whatever rings past the end comes in at the start.
pub struct Track {
    rate: f64,
    samples: Vec<f64>,
    looping: bool,
}

impl Track {
    pub fn effect(seconds: f64) -> Self {
        Self::silence(44_100.0, seconds, false)
    }

    /// The music has no high notes, so half the rate and half the size lose nothing.
    pub fn looping(seconds: f64) -> Self {
        Self::silence(22_050.0, seconds, true)
    }

    fn silence(rate: f64, seconds: f64, looping: bool) -> Self {
        Self { rate, samples: vec![0.0; (rate * seconds).round() as usize], looping }
    }

    /// Mixes in `voice`, a function of the seconds since it began, faded at both ends.
    pub fn play(&mut self, at: f64, seconds: f64, gain: f64, mut voice: impl FnMut(f64) -> f64) {
        let (start, length) = ((at * self.rate) as usize, self.samples.len());
        for step in 0..(seconds * self.rate) as usize {
            let index = if self.looping { (start + step) % length } else { start + step };
            let Some(sample) = self.samples.get_mut(index) else { break };
            let time = step as f64 / self.rate;
            *sample += gain * voice(time) * ease(time / 0.002) * ease(4.0 - 4.0 * time / seconds);
        }
    }

    /// Adds the ring of a large room, from dull echoes whose delays share no rhythm.
    pub fn in_hall(mut self, wet: f64, seconds: f64) -> Self {
        let dry = self.samples.clone();
        for delay in [0.0371, 0.0467, 0.0593, 0.0719, 0.0887, 0.1051] {
            let feedback = 0.001_f64.powf(delay / seconds);
            let mut line = vec![0.0; (delay * self.rate) as usize];
            let mut dulled = 0.0;
            // A loop goes round once unheard, so that it starts with the ring of its own end.
            let unheard = if self.looping { dry.len() } else { 0 };
            for step in 0..unheard + dry.len() {
                let slot = step % line.len();
                dulled += (line[slot] - dulled) * 9_000.0 / self.rate;
                line[slot] = dry[step % dry.len()] + dulled * feedback;
                if step >= unheard {
                    self.samples[step - unheard] += wet * dulled / 6.0;
                }
            }
        }
        self
    }

    /// Scales the loudest sample to `peak`, and lets an effect end in silence.
    pub fn mastered(mut self, peak: f64) -> Self {
        let loudest = self.samples.iter().fold(0.0, |most: f64, sample| most.max(sample.abs()));
        let length = self.samples.len() as f64;
        for (index, sample) in self.samples.iter_mut().enumerate() {
            let fade = if self.looping { 1.0 } else { ease(5.0 - 5.0 * index as f64 / length) };
            *sample *= fade * peak / loudest;
        }
        self
    }

    pub fn save(&self, path: &Path) -> hound::Result<()> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: self.rate as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::create(path, spec)?;
        for sample in &self.samples {
            writer.write_sample((sample * f64::from(i16::MAX)).round() as i16)?;
        }
        writer.finalize()
    }
}

/// A smooth rise from 0 to 1.
fn ease(progress: f64) -> f64 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

fn sine(hertz: f64, time: f64) -> f64 {
    (TAU * hertz * time).sin()
}

/// Notes are MIDI numbers: 60 is middle C.
fn hertz(note: u8) -> f64 {
    440.0 * ((f64::from(note) - 69.0) / 12.0).exp2()
}

/// Partials as (multiple of the pitch, loudness, seconds to fade).
fn struck(note: u8, partials: [(f64, f64, f64); 3]) -> impl Fn(f64) -> f64 {
    move |time| {
        let partial = |&(multiple, gain, fade): &(f64, f64, f64)| {
            gain * sine(hertz(note) * multiple, time) * (-time / fade).exp()
        };
        partials.iter().map(partial).sum()
    }
}

pub fn bell(note: u8, fade: f64) -> impl Fn(f64) -> f64 {
    struck(note, [(1.0, 1.0, fade), (2.0, 0.25, fade / 2.0), (4.02, 0.08, fade / 5.0)])
}

pub fn wood(note: u8, fade: f64) -> impl Fn(f64) -> f64 {
    struck(note, [(1.0, 1.0, fade), (2.7, 0.35, fade / 2.5), (5.1, 0.1, fade / 5.0)])
}

pub fn bass(note: u8) -> impl Fn(f64) -> f64 {
    let string = struck(note, [(1.0, 1.0, 1.1), (2.0, 0.4, 0.6), (3.0, 0.12, 0.3)]);
    move |time| string(time) * ease(time / 0.02)
}

/// An electric piano: bright when struck, mellow as it fades, with a slow tremolo.
pub fn keys(note: u8) -> impl Fn(f64) -> f64 {
    move |time| {
        let bark = (0.3 + 0.8 * (-time / 0.25).exp()) * sine(hertz(note), time);
        let swell = ease(time / 0.012) * (-time / 1.5).exp() * (1.0 + 0.08 * sine(4.5, time));
        (TAU * hertz(note) * time + bark).sin() * swell
    }
}

/// Two slightly detuned tones that swell in slowly.
pub fn pad(note: u8) -> impl Fn(f64) -> f64 {
    let pitch = hertz(note);
    move |time| (sine(pitch, time) + 0.5 * sine(pitch * 1.003, time)) * ease(time / 1.5)
}

/// A tone that slides from one pitch to another as it fades.
pub fn slide(from: f64, to: f64, fade: f64) -> impl Fn(f64) -> f64 {
    move |time| {
        let left = (-time / fade).exp();
        (TAU * (to * time + (from - to) * fade * (1.0 - left))).sin() * left
    }
}

/// Filtered noise, from a dull rub at `brightness` 0.02 to a brush at 0.5.
pub fn rustle(brightness: f64, fade: f64) -> impl FnMut(f64) -> f64 {
    use rand::{RngExt, SeedableRng};
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let (mut once, mut twice, mut rumble) = (0.0, 0.0, 0.0);
    move |time| {
        once += (random.random_range(-1.0..1.0) - once) * brightness;
        twice += (once - twice) * brightness;
        rumble += (twice - rumble) * brightness / 4.0;
        (twice - rumble) / brightness.sqrt() * ease(4.0 * time / fade) * (-time / fade).exp()
    }
}
