//! Modding through the running game: the editor, importing and themes.

mod editor;
mod import;
#[cfg(target_os = "linux")]
mod real_window;
mod themes;

const ROOM: &str = "#####\n#@$.#\n#####\n";
