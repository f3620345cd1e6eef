use std::fs;

use crate::harness::window::{RealWindow, progress};

#[test]
fn a_level_file_that_is_edited_changes_in_the_window() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("level.xsb");
    fs::write(&file, "#######\n#@$  .#\n#######\nTitle: Before\n").unwrap();
    let mut window = RealWindow::open(home.path(), &["play", file.to_str().unwrap()]);
    fs::write(&file, "#####\n#.$@#\n#####\nTitle: After\n").unwrap();
    // Left does nothing in the old level, and wins the new one.
    window.until("the new level won", |window| {
        window.press("Left");
        !progress(home.path()).is_empty()
    });
    let saved: serde_json::Value = serde_json::from_str(&progress(home.path())).unwrap();
    assert_eq!((&saved["title"], &saved["solution"]), (&"After".into(), &"L".into()));
}
