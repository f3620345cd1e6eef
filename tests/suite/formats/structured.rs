//! SLC, the letters format and RON packs.

use encoding_rs::WINDOWS_1251;
use pushpop::grid::Cell;

use super::{ROOM, only_level, read, refusal, titles, verdicts};

const SLC_ROOM: &str = "<L>#####</L><L>#@$.#</L><L>#####</L>";
const RON_ROOM: &str = r######"board: ["#####", "#@$.#", "#####"]"######;

fn slc(prologue: &str, levels: &str) -> String {
    format!(
        "{prologue}<SokobanLevels><LevelCollection Copyright='Ann'>\n{levels}</LevelCollection></SokobanLevels>"
    )
}

#[test]
fn slc_keeps_whitespace_entities_and_empty_rows() {
    let rows = format!("<L> &#35;</L><L/>{SLC_ROOM}<L></L>");
    let prologue = "<?xml version='1.0'?><!DOCTYPE SokobanLevels SYSTEM 'absent.dtd'>";
    let level =
        only_level(slc(prologue, &format!("<Level Id='R&amp;D' Width='99'>{rows}</Level>")));
    assert_eq!((&*level.title, &*level.author), ("R&D", "Ann"));
    assert_eq!(level.board.to_string(), format!(" #\n-\n{ROOM}"));
}

#[test]
fn slc_is_read_in_the_encoding_it_declares_unless_saved_again_as_utf8() {
    let prologue = "<?xml version='1.0' encoding='windows-1251'?>";
    let text = slc(prologue, &format!("<Level Id='Я'>{SLC_ROOM}</Level>"));
    assert_eq!(titles(WINDOWS_1251.encode(&text).0), ["Я"]);
    assert_eq!(titles(text), ["Я"]);
}

#[test]
fn slc_entities_of_its_own_are_never_expanded() {
    let text = format!(
        "<?xml version='1.0'?><!DOCTYPE x [<!ENTITY a 'expanded'>]>\
         <SokobanLevels><Title>&a;</Title><Level>{SLC_ROOM}</Level></SokobanLevels>"
    );
    assert_eq!(read(text).title, "&a;");
}

#[test]
fn broken_slc_keeps_the_levels_that_can_be_read() {
    let levels = format!(
        "<Level Id='A & B'>{SLC_ROOM}\n<Level><L>#@#</L></Level>\n<Level>{SLC_ROOM}</Level>\n<Level Id='cut"
    );
    let found = verdicts(slc("", &levels));
    assert_eq!((&*found[0], &*found[2]), ("ok", "ok"));
    assert!(found[1].starts_with("line 3: the walls are not closed"), "{found:?}");
    assert!(found[3].starts_with("line 5: the XML cannot be read"), "{found:?}");
}

#[test]
fn letters_are_read_with_or_without_spaces() {
    let level = only_level(include_str!("../../files/letters.txt"));
    assert_eq!(level.board.to_string().lines().nth(2), Some("# $+$  #"));
    assert_eq!(only_level("3 5\nW W W W W\nW K B D W\nW W W W W").board.to_string(), ROOM);
}

#[test]
fn letters_name_the_place_of_a_slip() {
    let text = "3 5\nWWWWW\nWKXDW\nWWWWW\n3 5\nWWWWW\nWKBD\nWWWWW\n4 5\nWWWWW\nWKBDW\nWWWWW";
    let expected = [
        "line 3: letter 3 is 'X', not one of W S B D I K O",
        "line 7: 4 letters, but line 5 says 5",
        "line 9: 4 rows are announced, but 3 rows follow",
    ];
    assert_eq!(verdicts(text), expected);
}

/// Version 1 in full. Every later release must read this text.
#[test]
fn a_version_1_pack_is_read_whole() {
    let pack = read(include_str!("../../files/version_1.ron"));
    assert_eq!((&*pack.title, &*pack.author, &*pack.description), ("Yard", "Ann", "One level."));
    assert_eq!((pack.order, pack.theme.as_deref()), (Some(3), Some("night")));
    let level = pack.level(1).unwrap();
    assert_eq!((&*level.title, &*level.author, &*level.text), ("Back again", "Bo", "Go home."));
    assert_eq!((&*level.notes, level.par), ("A note.", Some(1)));
    assert_eq!(level.board.finish(), Some(Cell::new(1, 1)));
    let snapshots: Vec<_> = level.snapshots.iter().map(|s| (&*s.title, s.solves)).collect();
    assert_eq!(snapshots, [("", true), ("Half way", false)]);
}

#[test]
fn a_slip_in_one_level_of_a_pack_names_its_line_and_spares_the_rest() {
    let text = format!(
        "(version: 1, levels: [\n(titel: \"x\", {RON_ROOM}),\n(board: [\n\"#####\",\n\"#@$.\",\n\"#####\"]),\n\
         ({RON_ROOM},\nfinish: (0, 0)),\n({RON_ROOM}, solution: \"L\"),\n])"
    );
    let found = verdicts(&text);
    assert!(found[0].starts_with("line 2: ") && found[0].contains("titel"), "{found:?}");
    assert!(found[1].starts_with("line 5: the walls are not closed"), "{found:?}");
    assert!(found[2].starts_with("line 8: the finishing cell (0,0)"), "{found:?}");
    let pack = read(text);
    assert_eq!(pack.level(4).unwrap().solutions().count(), 0);
    assert_eq!(pack.warnings[0].line, Some(9));
}

#[test]
fn a_missing_comma_in_a_pack_costs_one_level() {
    let text = format!(
        "Pack(version: 1, /* [ /* ( */ */ title: r#\"\"[\"#, levels: [ // ]\n\
         (board: [\"###\"\n\"###\"]),\nLevel(title: \"\\\")\", {RON_ROOM}),\n], order: 2)"
    );
    let pack = read(&text);
    assert_eq!((&*pack.title, pack.order), ("\"[", Some(2)));
    assert_eq!(pack.level(1).unwrap_err().to_string(), "line 3: Expected comma");
    assert_eq!(pack.level(2).unwrap().title, "\")");
}

#[test]
fn a_pack_that_cannot_be_parsed_says_why() {
    let later = refusal("(\nversion: 2, levels: [(cells: 3)], tiles: [])");
    assert_eq!(later, "line 2: this file is version 2, and this Pushpop reads up to 1");
    assert!(refusal(format!("(levels: [({RON_ROOM})])")).contains("version"));
    let no_comma = refusal(format!("(version: 1,\ntitle: \"x\"\nlevels: [({RON_ROOM})])"));
    assert!(no_comma.starts_with("line 3: ") && no_comma.contains("comma"), "{no_comma}");
}

#[test]
fn an_slc_file_that_ends_inside_a_level_says_so() {
    let cut = read("<SokobanLevels>\n<Level Id=\"1\"><L>#####</L><L>#@$");
    assert_eq!(cut.warnings[0].to_string(), "line 2: level 1: the file is cut short");
}
