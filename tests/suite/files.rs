//! The plumbing under every reader and writer.

use std::fs;

use pushpop::files;

#[test]
fn every_kind_of_line_end_is_one_line_end() {
    assert_eq!(files::decode(b"a\r\nb\rc\r\r\nd\r\re\n\nf\r"), "a\nb\nc\nd\n\ne\n\nf");
}

#[test]
fn an_old_encoding_is_found_wherever_its_letters_stand() {
    let boards = "#####\n".repeat(1000);
    let bytes =
        [boards.as_bytes(), b"Caf\xe9 cr\xe8me\n", boards.as_bytes(), b"d\xe9j\xe0"].concat();
    assert_eq!(files::decode(&bytes), format!("{boards}Café crème\n{boards}déjà"));
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.ron");
    fs::write(&path, "old").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(files::write_atomically(&path, b"new").unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

#[test]
fn leftovers_of_a_crash_or_of_the_system_are_not_taken_for_saves() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.ron", "._a.ron", ".tmpx1Y2z3", "notes.txt"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let found: Vec<_> = files::ron_files_in(folder.path()).unwrap().collect();
    assert_eq!(found, [folder.path().join("a.ron")]);
}

#[test]
fn a_title_makes_a_file_name_that_windows_allows() {
    let names = ["A/b: c?", "CON", "Com1", "Cone", "..."].map(files::name_from);
    let expected = [Some("a-b-c"), Some("con-1"), Some("com1-1"), Some("cone"), None];
    assert_eq!(names.each_ref().map(Option::as_deref), expected);
}
