//! `pushpop maze solve` and `pushpop maze generate`.

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};
use predicates::str::contains;
use serde_json::{Value, json};

const TEXTBOOK: &str = include_str!("../../levels/mazes/01-textbook.ron");

fn solve(maze: &str, flags: &[&str]) -> Assert {
    cargo_bin_cmd!("pushpop").args(["maze", "solve", "-"]).args(flags).write_stdin(maze).assert()
}

fn printed(assert: Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

fn json_of(assert: Assert) -> Value {
    serde_json::from_str(&printed(assert)).unwrap()
}

#[test]
fn the_textbook_maze_gives_the_textbook_trace() {
    let output = printed(solve(TEXTBOOK, &["--trace"]).success());
    let route = output.strip_prefix(include_str!("textbook.trace")).unwrap();
    assert!(route.starts_with("(1,1)-->(1,2)-->") && route.ends_with("-->(8,8)\n"));
    assert_eq!(route.split("-->").count(), 17);
}

#[test]
fn json_reports_the_route_and_the_work() {
    let path = json!([[0, 0], [1, 0]]);
    assert_eq!(
        json_of(solve("S.\nE#", &["--json"]).success()),
        json!({"status": "solved", "steps": 1, "path": path, "visited": 3, "max_depth": 2}),
    );
    assert_eq!(json_of(solve("S.\nE#", &["--json", "--order", "dlur"]))["visited"], 2);
    assert_eq!(json_of(solve("S#E", &["--json"]).code(1))["status"], "unsolvable");
}

#[test]
fn a_wall_follower_that_circles_does_not_call_the_maze_unsolvable() {
    let flags = ["--json", "--algorithm", "wall-follower"];
    assert_eq!(json_of(solve("S..\n.E.\n...", &flags).code(1))["status"], "gave-up");
}

#[test]
fn show_prints_the_grid_after_every_step() {
    solve("S.#E", &["--show"])
        .code(1)
        .stdout(contains("2 0 1 0\n\n2 2 1 0\n\n2 8 1 0\n\n8 8 1 0\n"));
}

#[test]
fn a_start_on_the_exit_is_a_route_of_one_cell() {
    solve(TEXTBOOK, &["--start", "8,8"]).success().stdout("(8,8)\n");
}

#[test]
fn an_invalid_maze_exits_with_1_and_no_maze_with_2() {
    solve("###\n#S#\n#E#", &["--start", "2,0"]).code(1).stderr(contains("line 3: the start (2,0)"));
    solve("Nothing but words.\n", &[]).code(2).stderr(contains("no maze"));
}

#[test]
fn scenarios_give_a_line_each_and_no_path() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "version 1\n0\tm\t3\t1\t0\t0\t2\t0\t2\n0\tm\t3\t1\t1\t0\t0\t0\t1\n")
        .unwrap();
    let flags = ["--json", "--algorithm", "astar", "--scenarios", file.path().to_str().unwrap()];
    let output = printed(solve("000", &flags).success());
    let lines: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| &line["steps"]).collect::<Vec<_>>(), [2, 1]);
    assert!(!output.contains("path"));
}

#[test]
fn generate_writes_what_solve_reads() {
    let generate = |flags: &str| {
        cargo_bin_cmd!("pushpop").args(["maze", "generate"]).args(flags.split(' ')).assert()
    };
    let maze = printed(generate("--size 21x9 --algorithm wilson --seed 4").success());
    assert_eq!(maze.lines().map(str::len).collect::<Vec<_>>(), [21; 9]);
    assert_eq!(maze, printed(generate("--size 21x9 --algorithm wilson --seed 4")));
    assert_ne!(maze, printed(generate("--size 21x9 --algorithm wilson --seed 5")));
    solve(&maze, &[]).success();
    solve(&printed(generate("--ron --loops 20")), &[]).success();
    generate("--size 5000x9").code(2).stderr(contains("4097x4097"));
}
