//! Every command that needs no display, with its output cut off or Ctrl-C pressed.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

const COMMANDS: [&str; 15] = [
    "--help",
    "check level.xsb",
    "check level.xsb --json",
    "solve level.xsb",
    "optimize level.xsb --solution R",
    "bench level.xsb",
    "verify level.xsb --solution R",
    "convert level.xsb --to ron",
    "generate --difficulty easy --size 5x5 --boxes 1 --seed 1 --count 1000000",
    "rate level.xsb",
    "progress",
    "completions bash",
    "maze generate",
    "maze solve maze.txt --trace --show",
    "maze solve maze.txt --scenarios maze.scen",
];

fn folder_of_inputs() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let record = r#"(version: 1, data: (level: "1", title: "", by_pushes: "R", by_moves: "R"))"#;
    let scenarios = format!("version 1\n{}", "0 m 3 1 0 0 2 0 2\n".repeat(1000));
    fs::create_dir(folder.path().join("solved")).unwrap();
    for (name, text) in [
        ("level.xsb", "#####\n#@$.#\n#####\n"),
        ("maze.txt", "S.E"),
        ("maze.scen", &scenarios),
        ("solved/1.ron", record),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn pushpop(arguments: &str, folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pushpop"));
    command.args(arguments.split(' ')).current_dir(folder).env("PUSHPOP_HOME", folder);
    command.stdin(Stdio::null());
    command
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    let folder = folder_of_inputs();
    for arguments in COMMANDS {
        let (_, writer) = std::io::pipe().unwrap();
        let output = pushpop(arguments, folder.path()).stdout(writer).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !message.contains("error"), "{arguments}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let folder = folder_of_inputs();
    for arguments in &COMMANDS[1..] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = pushpop(arguments, folder.path()).stdout(full).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
        assert!(message.contains("No space left"), "{arguments}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn optimize_prints_its_best_solution_before_ctrl_c_ends_it() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hall.xsb"), crate::solver::HALL).unwrap();
    let solution_in = |output: &[u8]| {
        let report: serde_json::Value = serde_json::from_slice(output).unwrap();
        report["solution"].as_str().unwrap().to_owned()
    };
    let run = |arguments: &str| pushpop(arguments, folder.path()).output().unwrap();
    let given = solution_in(&run("solve hall.xsb --json --threads 1").stdout);
    let arguments = format!("optimize hall.xsb --json --for moves --solution {given}");
    let search = pushpop(&arguments, folder.path()).stdout(Stdio::piped()).spawn().unwrap();
    // Once it has used a fifth of a second of the processor, it is searching.
    let ticks = || {
        let figures = fs::read_to_string(format!("/proc/{}/stat", search.id())).unwrap();
        assert_ne!(figures.split(' ').nth(2), Some("Z"), "it ended by itself");
        figures.split(' ').nth(13).unwrap().parse::<u32>().unwrap()
    };
    while ticks() < 20 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", search.id())).status().unwrap();
    let output = search.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(2));
    let best = solution_in(&output.stdout);
    assert!(run(&format!("verify hall.xsb --solution {best}")).status.success());
}
