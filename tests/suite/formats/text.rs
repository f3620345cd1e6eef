//! XSB and SOK, as people really write them.

use encoding_rs::{GBK, WINDOWS_1252};
use pushpop::sokoban::{Position, formats};

use super::{HALL, ROOM, only_level, read, refusal, titles, verdicts};

#[test]
fn every_spelling_of_a_board_is_the_same_board() {
    let plain = " #####\n##@$.#\n#  * #\n######\n";
    for spelling in [
        "-#####\n##pb.#\n#__B=#\n######",
        "-5#|2#@$.#|#2-*-#|6#",
        "-5#|\n##@$.#\n#2(-)*-#|3(2#)|",
        "     #####\n    ##@$.#\n    #  * #\n    ######",
        "\t #####\n\t##@$.#\n        #  * #  \n\t######\t",
        "> >  #####\n> > ##@$.#\n> > #  * #\n> > ######",
        "\u{a0}#####\n##@$.#\n#\u{a0}\u{a0}*\u{a0}#\n######\n\u{1a}",
        "------\n #####\n##@$.#\n#  * #\n######\n------",
    ] {
        assert_eq!(only_level(spelling).board.to_string(), plain, "{spelling}");
    }
}

#[test]
fn the_equals_dialect_is_read() {
    let level = only_level(include_str!("../../files/equals_and_percent.txt"));
    assert_eq!(level.board.to_string(), "#######\n#     #\n# $+$ #\n#  .  #\n#     #\n#######\n");
}

#[test]
fn empty_rows_and_decoration_stay_in_the_board() {
    let board = format!("* *\n-\n{ROOM}-\n #$\n  .\n");
    assert_eq!(only_level(&board).board.to_string(), board);
}

#[test]
fn rulers_and_scraps_of_wall_are_not_levels() {
    let text = format!("*******\n\n####\n#  #\n\n* * *\n\nFirst\n-----\n{ROOM}\n:: #@$.#\n");
    assert_eq!(titles(text), ["First"]);
}

#[test]
fn a_bad_level_takes_a_number_and_hides_no_other() {
    let text = format!(
        "######\n#@$$.#\n######\n\n#####\n#@$.\n#####\n\n#####\n#@$.#\n# @ #\n#####\n\n\
         #####\n#@$.#\n# x #\n#####\n\n#####\n# $.#\n#####\n\n########\n#@$.#$.#\n########\n\n{ROOM}"
    );
    let expected = [
        "line 1: 2 boxes but 1 goal",
        "line 6: the walls are not closed: the player can walk out at (1,4)",
        "line 11: 2 players, but a level has one",
        "line 16: 'x' is not a board character",
        "line 19: no player",
        "line 24: the player cannot reach the box at (1,5)",
        "ok",
    ];
    assert_eq!(verdicts(text), expected);
}

#[test]
fn an_open_level_is_blamed_on_its_gap() {
    let found = verdicts("  ####\n  #@ #\n  #$ #\n  #  #\n   . #\n######");
    assert_eq!(found, ["line 5: the walls are not closed: the player can walk out at (4,2)"]);
}

#[test]
fn capital_b_is_a_plain_box_only_where_nothing_else_fits() {
    let collection = read("#####\n#@B.#\n#####");
    assert_eq!(collection.level(1).unwrap().board.to_string(), ROOM);
    assert!(collection.warnings[0].cause.contains("B was read as a plain box"));
}

#[test]
fn titles_are_found_wherever_files_put_them() {
    for text in [
        format!("; A\n\n{ROOM}\n; B\n\n{HALL}"),
        format!("Notes\nof two lines\n\nA\n{ROOM}B\n{HALL}"),
        format!("; 1\n{ROOM}TITLE : A\n\n; 2\n{HALL};title:B\n"),
        format!("Title: A\n{ROOM}\nTitle: B\nAuthor: me\n{HALL}"),
        format!("{ROOM}; A\n\n{HALL}; B\n"),
        format!("A\n\n{ROOM}Comment:\n\nTitle: no\n{HALL}\nComment_end:\n\nB\n\n{HALL}"),
    ] {
        assert_eq!(titles(&text), ["A", "B"], "{text}");
    }
}

#[test]
fn titles_that_look_like_boards_or_moves_stay_titles() {
    let traps = ["#50 (3)", "12", "Dull", "B", "3D", "# 7", "(1)", "1."];
    let text: String = traps.iter().map(|title| format!("{title}\n{ROOM}\n")).collect();
    assert_eq!(titles(text), traps);
}

#[test]
fn notes_stay_with_the_block_above() {
    let text = format!("Title: Pack\nAuthor: Ann\nAbout\n\n{ROOM}one\ntwo\n\n{HALL}Author: Bo\n");
    let collection = read(text);
    assert_eq!((&*collection.title, &*collection.description), ("Pack", "About"));
    let levels: Vec<_> = collection.levels().map(|l| (&*l.title, &*l.author, &*l.notes)).collect();
    assert_eq!(levels, [("", "Ann", "one\ntwo"), ("", "Bo", "")]);
}

#[test]
fn only_a_replay_tells_a_solution() {
    let text = format!(
        "{HALL}\nSolution\nrr\n\nSolution too short\nR\n\nSaved\nR*R\n\nSaved\n[]RR\n\n\
         Solution into a wall\nRu\n\n2R\n\nSolution: R R\n"
    );
    let collection = read(text);
    let snapshots = &collection.level(1).unwrap().snapshots;
    let found: Vec<_> = snapshots.iter().map(|s| format!("{} {}", s.moves, s.solves)).collect();
    assert_eq!(found, ["RR true", "R false", "R false", " false", "R false", "RR true", "RR true"]);
    let warned: Vec<_> = collection.warnings.iter().map(|warning| warning.line).collect();
    assert_eq!(warned, [Some(9), Some(18)]);
}

#[test]
fn a_count_may_be_cut_by_the_line_break() {
    let level = only_level("15#|#@$10-.#|15#\n\nSolution\nr1\n0R\n");
    let solution = level.solutions().next().unwrap();
    assert_eq!(solution.to_string(), "R".repeat(11));
    assert!(Position::start(&level.board).verify(&level.board, solution.directions()).is_ok());
}

#[test]
fn moves_name_what_is_wrong_with_them() {
    assert_eq!(formats::read_moves(" 2(u 2R)\r\nd").unwrap().len(), 7);
    for (moves, cause) in [
        ("rx", "'x' is not a move"),
        ("r3", "nothing to repeat"),
        ("2(r", "brackets"),
        ("[]r", "reverse"),
    ] {
        assert!(formats::read_moves(moves).unwrap_err().cause.contains(cause), "{moves}");
    }
}

#[test]
fn line_ends_and_encodings_make_no_difference() {
    let text = format!("Crème brûlée à côté\n\n{ROOM}\nSolution\nR\n");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
    };
    for bytes in [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \t\r\r\n").into(),
        format!("\u{feff}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        WINDOWS_1252.encode(&text).0.into(),
    ] {
        assert_eq!(read(bytes).entries, read(&text).entries);
    }
}

#[test]
fn a_guessed_encoding_is_named() {
    // In GBK the second bytes of the last two characters are `@` and `|`.
    let title = "推箱子的第一个关卡丂亅";
    let collection = read(GBK.encode(&format!("{title}\n{ROOM}")).0);
    assert_eq!(collection.level(1).unwrap().title, title);
    assert!(collection.warnings[0].cause.contains("GBK"));
}

#[test]
fn text_without_a_board_is_refused() {
    assert_eq!(refusal("Dear diary\n"), "no level found");
    assert!(refusal(b"#\0@\0").contains("UTF-16"));
}

#[test]
fn a_remark_after_a_row_does_not_hide_the_level() {
    let remarked = "##### ; by Bob.\n#@$.#;easy\n#####\n";
    assert_eq!(only_level(remarked).board, only_level(ROOM).board);
    assert_eq!(titles(format!("#50; hard\n{ROOM}")), ["#50; hard"]);
}

#[test]
fn a_code_fence_around_any_format_is_no_part_of_it() {
    use pushpop::sokoban::formats::{Format, write};
    for format in [Format::Xsb, Format::Slc, Format::Ron, Format::Letters] {
        let text = write(&read(ROOM), format);
        assert_eq!(read(format!("```text\n{text}```\n")), read(ROOM), "{format:?}");
    }
    assert_eq!(titles(format!("Try this\n```\n{ROOM}```\nGood luck")), ["Try this"]);
}
