//! The source of the game's sounds. `cargo run --no-default-features --example sounds` writes
//! them into the default theme. Everything is in C major, so effects sit well on the music.

mod effects;
mod music;
mod synth;

use std::{error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/themes/night/sounds");
    fs::create_dir_all(&folder)?;
    for (name, track) in effects::all().into_iter().chain([("music", music::night_shift())]) {
        track.save(&folder.join(name).with_extension("wav"))?;
    }
    Ok(())
}
