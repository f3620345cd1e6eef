#![cfg(target_os = "linux")]

use crate::harness::window::{RealWindow, progress};

#[test]
fn thirty_fast_key_presses_win_a_level_and_it_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("lap.xsb");
    std::fs::write(&file, "#######\n#@ $ .#\n#  ####\n####\nTitle: Lap\n").unwrap();
    let mut window = RealWindow::open(home.path(), &["play", file.to_str().unwrap()]);
    window.press(&("Down Right Up Left ".repeat(7) + "Right Right Right"));
    window.until("the win saved", |_| !progress(home.path()).is_empty());
    let saved: serde_json::Value = serde_json::from_str(&progress(home.path())).unwrap();
    assert_eq!(saved["title"], "Lap");
    assert_eq!(saved["solution"], "drul".repeat(7) + "rRR");
    assert_eq!((&saved["moves"], &saved["pushes"]), (&31.into(), &2.into()));
}

#[test]
fn n_on_the_title_screen_quits() {
    let home = tempfile::tempdir().unwrap();
    let mut window = RealWindow::open(home.path(), &[]);
    window.press("n");
    window.until("the game quit", RealWindow::has_quit);
}

/// An exit code, where the signal would leave none, shows that it took the way out that saves.
#[test]
fn ctrl_c_in_the_terminal_quits_in_good_order() {
    let home = tempfile::tempdir().unwrap();
    let mut window = RealWindow::open(home.path(), &[]);
    window.interrupt();
    window.until("the game quit", RealWindow::has_quit);
    assert_eq!(window.exit_code(), Some(0));
}

/// The clipboard belongs to the display, so this needs the real window.
#[test]
fn moves_levels_and_positions_go_through_the_clipboard() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("hall.xsb");
    std::fs::write(&file, "#########\n#@  $  .#\n#########\nTitle: Hall\n").unwrap();
    let mut window = RealWindow::open(home.path(), &["play", file.to_str().unwrap()]);
    // Pasting `rrRR` a second time is blocked at its second move, and must leave no trace.
    window.press("Right Right Right Right ctrl+m ctrl+v Home ctrl+v ctrl+c Right");
    window.until("the first win", |_| progress(home.path()).contains(r#""rrRRR""#));
    window.press("z ctrl+v ctrl+l Left ctrl+v Right");
    window.until("the pasted position won", |_| progress(home.path()).contains(r#""R""#));
}

#[test]
fn the_solver_labs_solution_is_copied_from_the_levels_start() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("hall.xsb");
    std::fs::write(&file, "#########\n#@  $  .#\n#########\n").unwrap();
    let mut window = RealWindow::open(home.path(), &["play", file.to_str().unwrap()]);
    window.press("Right");
    // Copy does nothing until the search is over, so it may take another try.
    window.until("the pasted solution won", |window| {
        window.press("v");
        std::thread::sleep(std::time::Duration::from_secs(1));
        window.press("c Escape ctrl+v");
        progress(home.path()).contains(r#""rrRRR""#)
    });
}

#[test]
fn no_display_is_a_message_and_not_a_panic() {
    let home = tempfile::tempdir().unwrap();
    let mut game = assert_cmd::cargo::cargo_bin_cmd!("pushpop");
    game.env("PUSHPOP_HOME", home.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = game.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(message.contains("needs a display") && !message.contains("panicked"), "{message}");
}
