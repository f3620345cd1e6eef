//! Saves under the faults that real disks and real players bring.

use std::{fs, path::Path};

use pushpop::{
    grid::Cell,
    profile::{Folders, LevelId, Progress, Record, Settings, Solution},
    sokoban::Board,
};

fn level(number: usize) -> LevelId {
    let (wall, gap) = ("#".repeat(number + 5), " ".repeat(number));
    LevelId::of(&format!("{wall}\n#@${gap}.#\n{wall}").parse().unwrap())
}

fn win(number: usize, moves: &str) -> Record {
    let Solution(moves) = moves.to_owned().try_into().unwrap();
    Record::of_win(level(number), "A \"title\"\n推箱子", moves, false)
}

fn home() -> (tempfile::TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    (home, folders)
}

fn solved_count(folders: &Folders) -> usize {
    let (progress, problems) = Progress::load(folders);
    assert_eq!(problems, []);
    progress.records().count()
}

fn files_in(folder: &Path) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_best_by_pushes_and_by_moves_are_kept_apart() {
    let (_home, folders) = home();
    let mut progress = Progress::load(&folders).0;
    for moves in ["udududRR", "RRRR", "udRRR", "udududududRR"] {
        progress.add(win(1, moves)).unwrap();
    }
    let record = Progress::load(&folders).0.get(level(1)).unwrap().clone();
    assert_eq!([record.by_pushes, record.by_moves].map(String::from), ["udududRR", "RRRR"]);
    assert_eq!(record.title, "A \"title\"\n推箱子");
    assert_eq!(files_in(&folders.solved()).len(), 1);
}

#[test]
fn stars_go_by_par_and_hints() {
    let stars = |pushes: usize, hinted: bool| {
        let record = win(1, &"R".repeat(pushes));
        Record { unaided_pushes: record.unaided_pushes.filter(|_| !hinted), ..record }
            .stars(Some(8))
    };
    assert_eq!(
        [stars(8, false), stars(8, true), stars(10, false), stars(11, false)],
        [3, 2, 2, 1].map(Some)
    );
    assert_eq!(win(1, "R").stars(None), None);
}

#[test]
fn a_level_is_known_by_its_board_and_finishing_cell_alone() {
    let board = |rows: &str| rows.parse::<Board>().unwrap();
    let plain = board("######\n#@$ .#\n######");
    assert_eq!(LevelId::of(&plain), LevelId::of(&board("  ######\n  #@$ .# *\n########")));
    let finishing = plain.clone().with_finish(Some(Cell::new(1, 1))).unwrap();
    for other in [finishing, board("######\n#@ $.#\n######"), board("######\n#. $@#\n######")] {
        assert_ne!(LevelId::of(&plain), LevelId::of(&other));
    }
}

#[test]
fn two_copies_of_the_game_lose_nothing() {
    let (_home, folders) = home();
    Progress::load(&folders).0.add(win(0, "udududRRRR")).unwrap();
    let copies =
        [(1, "ududRR"), (2, "RRR")].map(|(copy, best)| (copy, best, Progress::load(&folders).0));
    std::thread::scope(|scope| {
        for (copy, best, mut progress) in copies {
            scope.spawn(move || {
                (0..10).for_each(|number| progress.add(win(number * 2 + copy, "R")).unwrap());
                progress.add(win(0, best)).unwrap();
            });
        }
    });
    assert_eq!(solved_count(&folders), 21);
    let record = Progress::load(&folders).0.get(level(0)).unwrap().clone();
    assert_eq!([record.by_pushes, record.by_moves].map(String::from), ["ududRR", "RRR"]);
}

#[test]
fn a_damaged_or_newer_record_is_reported_and_never_touched() {
    for damage in ["(version: 1, data: (lev", "(version: 2, data: Future)", "\0\0\0"] {
        let (_home, folders) = home();
        Progress::load(&folders).0.add(win(1, "R")).unwrap();
        let file = files_in(&folders.solved()).remove(0);
        Progress::load(&folders).0.add(win(2, "R")).unwrap();
        fs::write(&file, damage).unwrap();
        let (mut progress, problems) = Progress::load(&folders);
        assert_eq!((problems.len(), &problems[0].path), (1, &file));
        assert_eq!(problems[0].fault.cause.contains("is version 2"), damage.contains("Future"));
        progress.add(win(1, "RR")).unwrap();
        assert_eq!(Progress::load(&folders).0.records().count(), 2);
        assert_eq!(fs::read_to_string(&file).unwrap(), damage);
    }
}

#[test]
fn settings_that_cannot_be_read_are_kept_and_another_file_stands_in() {
    let (home, folders) = home();
    fs::write(home.path().join("settings.ron"), "(version: 2, data: (theme: \"day\"))").unwrap();
    let settings = Settings { key_repeat: 3, ..Settings::default() };
    folders.settings().save(&settings).unwrap();
    let (loaded, problems) = folders.settings().load();
    assert_eq!((loaded, problems.len()), (Some(settings), 1));
    assert!(fs::read_to_string(home.path().join("settings.ron")).unwrap().contains("day"));
}

/// Permissions do not bind an administrator, so a file in the folder's place makes it unwritable.
#[test]
fn a_win_waits_in_the_spare_folder_while_the_save_folder_cannot_be_written() {
    let (_home, folders) = home();
    fs::write(folders.solved(), "").unwrap();
    assert!(Progress::load(&folders).0.add(win(1, "R")).is_err());
    fs::remove_file(folders.solved()).unwrap();
    Progress::load(&folders).0.flush().unwrap();
    fs::remove_dir(folders.spare()).expect("the spare folder is empty again");
    assert_eq!(solved_count(&folders), 1);
}

#[cfg(unix)]
mod in_another_process {
    use std::{
        io::{BufRead, BufReader},
        process::{Child, Command, Stdio},
        time::Duration,
    };

    use super::*;

    const HOME: &str = "SAVER_HOME";

    /// Runs `test` again in a process of its own, where it finds `HOME` set and does the saving.
    fn saver(test: &str, home: &Path, set_up: &str) -> Child {
        let mut command = Command::new("sh");
        command
            .arg("-c")
            .arg(format!("{set_up} exec \"$0\" {test} --nocapture"))
            .arg(std::env::current_exe().unwrap());
        command.env(HOME, home).stdout(Stdio::piped()).spawn().unwrap()
    }

    #[test]
    fn being_killed_while_saving_loses_no_solved_level() {
        if let Some(home) = std::env::var_os(HOME) {
            let mut progress = Progress::load(&Folders::under(home)).0;
            loop {
                // Every win beats the last, so that files are being replaced all the time.
                for number in 0..5 {
                    let best = progress
                        .get(level(number))
                        .map_or(20_000, |record| record.by_moves.0.len() - 1);
                    progress.add(win(number, &"R".repeat(best))).unwrap();
                    println!("\nsaved {number} {best}");
                }
            }
        }
        let (home, folders) = home();
        for round in 0..200 {
            let mut child = saver("being_killed_while_saving", home.path(), "");
            let mut lines = BufReader::new(child.stdout.take().unwrap())
                .lines()
                .map(Result::unwrap)
                .filter(|line| line.starts_with("saved"));
            let first = lines.next().unwrap();
            std::thread::sleep(Duration::from_micros(round * 25));
            child.kill().unwrap();
            child.wait().unwrap();
            let (progress, problems) = Progress::load(&folders);
            assert_eq!(problems, []);
            for line in std::iter::once(first).chain(lines) {
                let numbers: Vec<usize> = line.split(' ').flat_map(str::parse).collect();
                assert!(progress.get(level(numbers[0])).unwrap().by_moves.0.len() <= numbers[1]);
            }
        }
    }

    /// A limit on the size of files makes writes fail part-way, as a full disk does.
    #[test]
    fn a_full_disk_loses_no_solved_level() {
        if let Some(home) = std::env::var_os(HOME) {
            let mut progress = Progress::load(&Folders::under(home)).0;
            assert!(progress.add(win(1, &"R".repeat(5000))).is_err());
            assert_eq!(
                progress.get(level(1)).unwrap().by_moves.0.len(),
                5000,
                "it is held for another try"
            );
            return;
        }
        let (home, folders) = home();
        Progress::load(&folders).0.add(win(1, &"R".repeat(6000))).unwrap();
        let child = saver("a_full_disk_loses", home.path(), "trap '' XFSZ; ulimit -f 1;");
        assert!(child.wait_with_output().unwrap().status.success());
        assert_eq!((solved_count(&folders), files_in(&folders.solved()).len()), (1, 1));
        fs::remove_dir(folders.spare()).unwrap();
    }
}
