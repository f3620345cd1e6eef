//! Input past a limit is refused by name.

use pushpop::{files, sokoban::formats};

use super::{ROOM, only_level, read, refusal, verdicts};

fn room_of(side: usize) -> String {
    format!("{side}#|#@$.{}-#|{}(#{}-#|){side}#\n", side - 5, side - 3, side - 2)
}

#[test]
fn a_level_may_be_256_cells_a_side() {
    assert_eq!(only_level(room_of(256)).board.height(), 256);
    let found = verdicts(format!("{}\n{ROOM}", room_of(257)));
    assert_eq!(found, ["line 1: the level is 257x257 cells; the limit is 256x256", "ok"]);
}

#[test]
fn run_lengths_are_capped_in_size_and_depth() {
    let deep = format!("#@{}${}#", "2(".repeat(17), ")".repeat(17));
    let found = verdicts(format!("#@99999999999999999999999$#\n\n{deep}\n\n{ROOM}"));
    assert!(found[0].contains("past the limit of 131072"), "{found:?}");
    assert!(found[1].contains("nested past the limit of 16"), "{found:?}");
    assert_eq!(found[2], "ok");
    assert!(formats::read_moves("9999(9999(lr))").unwrap_err().cause.contains("limit"));
}

#[test]
fn a_small_file_cannot_unfold_without_end() {
    assert!(refusal(format!("{}\n", room_of(256)).repeat(300)).contains("unfolds past the limit"));
    let sequences = format!("{ROOM}{}", "\nSolution\n9000000u\n".repeat(3));
    assert!(refusal(sequences).contains("unfolds past the limit"));
}

#[test]
fn a_file_past_64_mib_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(files::MAX_FILE_BYTES + 1).unwrap();
    assert!(files::read(file.path()).unwrap_err().cause.contains("64 MiB"));
}

#[test]
fn a_hundred_thousand_levels_are_read() {
    assert_eq!(read(format!("{ROOM}\n").repeat(100_000)).levels().count(), 100_000);
}
