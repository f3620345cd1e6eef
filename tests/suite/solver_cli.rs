//! `pushpop solve`, `optimize` and `bench`.

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};
use predicates::str::contains;
use serde_json::{Value, json};

use crate::solver::HALL;

const CORRIDOR: &str = "######\n#@$ .#\n#    #\n######\n";
const STUCK: &str = "#####\n#$@.#\n#####\n";
const BOXLESS: &str = "#####\n#@ .#\n#####\n";

fn run(command: &str, levels: &str, flags: &[&str]) -> Assert {
    cargo_bin_cmd!("pushpop").args([command, "-"]).args(flags).write_stdin(levels).assert()
}

fn lines(assert: Assert) -> Vec<Value> {
    let output = String::from_utf8(assert.get_output().stdout.clone()).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_level_gets_a_line_and_any_failure_gives_exit_code_one() {
    let file = [CORRIDOR, STUCK, BOXLESS].join("\n");
    let reports = lines(run("solve", &file, &["--json"]).code(1));
    let statuses: Vec<_> = reports.iter().map(|report| &report["status"]).collect();
    assert_eq!(statuses, ["solved", "unsolvable", "invalid"]);
    let first = ["level", "solution", "moves", "pushes"].map(|key| reports[0][key].clone());
    assert_eq!(first, [json!(1), json!("RR"), json!(2), json!(2)]);
    run("solve", &file, &["--levels", "1"]).success().stdout(contains("solved in 2 moves"));
    assert_eq!(lines(run("solve", &file, &["--json", "--levels", "3,1-1"])).len(), 2);
}

#[test]
fn limits_have_their_own_statuses() {
    let status = |flags: &[&str]| {
        let flags = [&["--json", "--optimal", "moves"], flags].concat();
        lines(run("solve", HALL, &flags).code(1))[0]["status"].clone()
    };
    assert_eq!(status(&["--time-limit", "0.01"]), "timeout");
    assert_eq!(status(&["--memory", "1"]), "out-of-memory");
}

#[test]
fn the_player_ends_on_the_target() {
    let report = |target| lines(run("solve", CORRIDOR, &["--json", "--player-target", target]));
    assert_eq!(report("1,1")[0]["solution"], "RRll");
    assert_eq!(report("1,4")[0]["status"], "unsolvable");
    assert_eq!(report("0,0")[0]["status"], "invalid");
}

#[test]
fn bad_usage_gives_exit_code_two() {
    for flags in
        [["--levels", "2"], ["--levels", "3-1"], ["--time-limit", "nan"], ["--threads", "0"]]
    {
        run("solve", CORRIDOR, &flags).code(2);
    }
}

#[test]
fn optimize_shortens_a_solution_and_refuses_a_wrong_one() {
    let report = |moves| run("optimize", CORRIDOR, &["--json", "--solution", moves]);
    assert_eq!(lines(report("RdrruLdlluRR").success())[0]["solution"], "RR");
    report("R").code(1).stdout(contains("not a solution"));
}

#[test]
fn bench_sums_a_file_up() {
    let summary = &lines(run("bench", &[CORRIDOR, STUCK].join("\n"), &["--json"]).code(1))[0];
    let figures = ["levels", "solved", "pushes", "unsolved"].map(|key| summary[key].clone());
    assert_eq!(figures, [json!(2), json!(1), json!(2), json!([2])]);
}
