//! `check`, `verify` and `convert`, run as a user runs them.

use std::fs;

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};
use predicates::str::contains;
use serde_json::{Value, json};

use super::{HALL, ROOM};

const UNBALANCED: &str = "######\n#@$$.#\n######\n";

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Assert {
    cargo_bin_cmd!("pushpop").args(arguments).write_stdin(input).assert()
}

fn objects(run: &Assert) -> Vec<Value> {
    let stream = serde_json::Deserializer::from_slice(&run.get_output().stdout).into_iter();
    stream.map(Result::unwrap).collect()
}

#[test]
fn check_reports_each_level() {
    let found =
        objects(&run(&["check", "-", "--json"], format!("{UNBALANCED}\nB\n{ROOM}")).code(1));
    assert_eq!(found[0]["status"], "invalid");
    assert_eq!(found[0]["error"], "line 1: 2 boxes but 1 goal");
    let expected = json!({
        "file": "-", "level": 2, "title": "B", "author": "", "status": "ok", "boxes": 1,
        "solutions": 0, "saved_games": 0, "error": null,
    });
    assert_eq!(found[1], expected);
}

#[test]
fn check_shows_the_faulty_lines() {
    run(&["check", "-"], format!("{ROOM}\n{UNBALANCED}"))
        .code(1)
        .stdout("-: 1 level ok, 1 invalid\n")
        .stderr(contains("level 2: 2 boxes but 1 goal"))
        .stderr(contains("6 | #@$$.#"));
}

#[test]
fn check_goes_on_after_a_file_it_cannot_read() {
    run(&["check", "absent.xsb", "-"], ROOM).code(2).stdout("-: 1 level ok\n");
    run(&["check", "-"], "no boards here").code(2).stderr(contains("no level found"));
}

#[test]
fn verify_names_the_first_bad_move() {
    let verify = |level, moves| {
        run(
            &["verify", "-", "--json", "--level", level, "--solution", moves],
            format!("{ROOM}\n{HALL}"),
        )
    };
    let valid = json!({ "valid": true, "moves": 2, "pushes": 2, "error": null });
    assert_eq!(objects(&verify("2", "2r").code(0)), [valid]);
    verify("2", "Ru").code(1).stdout(contains("move 2 (up) is blocked"));
    verify("2", "R").code(1).stdout(contains("\"valid\":false"));
    verify("3", "R").code(2).stderr(contains("there is no level 3"));
}

#[test]
fn convert_writes_sok_in_the_usual_layout() {
    let sok = format!("First\n\n{HALL}Title: First\n\nSolution\nRR\n");
    run(&["convert", "-", "--to", "sok"], format!("; First\n{HALL}\n2r")).code(0).stdout(sok);
}

#[test]
fn convert_never_loses_a_level_or_a_title_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("levels.xsb");
    let (name, text) = (path.to_str().unwrap(), format!("{UNBALANCED}\n{ROOM}"));
    fs::write(&path, &text).unwrap();
    run(&["convert", name, "--to", "xsb"], "").code(1).stdout(ROOM).stderr(contains("left out"));
    run(&["convert", name, "--to", "xsb", "-o", name], "").code(2);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);

    let latin = [b"Caf\xe9\n", ROOM.as_bytes()].concat();
    let convert = |name| run(&["convert", "-", "--to", "ron", "--encoding", name], latin.clone());
    convert("utf-8").code(2).stdout("").stderr(contains("damaged"));
    convert("latin1").code(0).stdout(contains("Café"));
}

#[cfg(unix)]
#[test]
fn convert_writes_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.xsb"), folder.path().join("link.xsb"));
    fs::write(&real, HALL).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    run(&["convert", "-", "--to", "xsb", "-o", link.to_str().unwrap()], ROOM).code(0);
    assert_eq!(fs::read_to_string(real).unwrap(), ROOM);
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let printed = run(&["solve", "-"], format!("{ROOM}Title: a\x1b[2Jb\n")).code(0);
    printed.stdout(contains("level 1 (a [2Jb)"));
}

#[test]
fn an_excerpt_is_shown_in_the_encoding_that_was_named() {
    let text = [b"\xe9\n", UNBALANCED.as_bytes()].concat();
    run(&["check", "-", "--encoding", "koi8-r"], text).code(1).stderr(contains("1 | И"));
}
