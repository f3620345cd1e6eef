//! The editor's model: tools, undo, the solver's review, and files.

use std::{fs, path::Path};

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use pushpop::{
    grid::{Cell, Direction},
    sokoban::{
        BoardError, Draft, Level,
        editor::{
            Axis, Brush, Document, Effort, Report, Review, SaveError, Tool, Tools, Unsaved, Verdict,
        },
        formats::{self, Format},
    },
};

const ROOM: &str = "######\n#@$ .#\n#    #\n######\n";

/// The board's top left cell is (1,1), since the editor keeps room around it.
fn document_of(board: &str) -> Document {
    Document::copy_of(&formats::read(board.as_bytes()).unwrap(), 0, "unused.ron".into())
}

/// What is drawn, rows parted by `|`.
fn drawing(document: &Document) -> String {
    let draft = document.draft();
    let area = draft.drawn_area().unwrap();
    let symbols: Vec<char> = area.cells().map(|cell| draft.squares[cell].to_char()).collect();
    symbols.chunks(area.width()).map(String::from_iter).collect::<Vec<_>>().join("|")
}

fn stroke(tools: &mut Tools, document: &mut Document, cells: &[(u16, u16)]) {
    tools.press(document, cells[0].into(), false);
    cells[1..].iter().for_each(|&cell| tools.drag(document, cell.into()));
    tools.release(document);
}

fn after(tool: Tool, brush: Brush, strokes: &[&[(u16, u16)]]) -> String {
    let (mut tools, mut document) = (Tools::default(), document_of(ROOM));
    (tools.tool, tools.brush) = (tool, brush);
    strokes.iter().for_each(|cells| stroke(&mut tools, &mut document, cells));
    drawing(&document)
}

fn reviewed(board: &str) -> Report {
    let mut review = Review::new(document_of(board).draft());
    while !review.is_done() {
        review.advance();
    }
    Report::clone(review.report())
}

#[test]
fn each_tool_draws_what_it_says() {
    let paint = |brush, cells| after(Tool::Paint, brush, &[cells]);
    assert_eq!(paint(Brush::Goal, &[(2, 2), (2, 4)]), "######|#+*..#|#    #|######");
    assert_eq!(paint(Brush::Keeper, &[(2, 3), (3, 5)]), "######|# $ .#|#   @#|######");
    assert_eq!(after(Tool::Fill, Brush::Box, &[&[(3, 2)]]), "######|#@$$.#|#$$$$#|######");
    let framed = after(Tool::Rectangle, Brush::Wall, &[&[(3, 4), (0, 0), (1, 2)]]);
    assert_eq!(framed, "######|##$#.#|#### #|######");
}

#[test]
fn pieces_and_selections_are_dragged() {
    let moved = |strokes| after(Tool::Move, Brush::Wall, strokes);
    assert_eq!(moved(&[&[(2, 3), (2, 5)]]), "######|#@  *#|#    #|######");
    assert_eq!(moved(&[&[(2, 3), (1, 3)]]), "######|#@$ .#|#    #|######");
    assert_eq!(moved(&[&[(3, 3), (2, 2)], &[(2, 2), (2, 3)]]), "######|# @$.#|#    #|######");
}

#[test]
fn drawing_on_the_rim_makes_more_room() {
    assert_eq!(after(Tool::Paint, Brush::Wall, &[&[(1, 0)], &[(1, 0)]]).find('|'), Some(8));
}

#[test]
fn nothing_can_be_drawn_past_the_limit() {
    let mut document = document_of("255#|#@$.250-#|255#");
    for col in [0, 255, 256] {
        document.edit(|draft| draft.paint(Cell::new(1, col), Brush::Wall));
        document.edit(|draft| draft.resize(Axis::Width, true));
    }
    assert_eq!(document.draft().board().unwrap().width(), 256);
}

#[test]
fn a_shorter_solution_replaces_the_one_before() {
    let mut document = document_of(ROOM);
    let mut report = reviewed(ROOM);
    let best = report.clone();
    let Verdict::Solved { moves, effort } = &mut report.verdict else { panic!("{report:?}") };
    (*moves, *effort) = (moves.iter().chain(moves.iter()).copied().collect(), Effort::Improving);
    document.adopt(&report);
    assert_eq!(document.draft().par, None);
    document.adopt(&best);
    let pushes: Vec<_> =
        document.draft().snapshots.iter().map(|kept| kept.moves.pushes()).collect();
    assert_eq!((pushes, document.draft().par), (vec![2], Some(2)));
}

#[test]
fn the_keys_can_do_what_the_mouse_does() {
    let (mut tools, mut document) = (Tools::default(), document_of(ROOM));
    tools.tool = Tool::Move;
    tools.drag(&document, Cell::new(2, 3));
    tools.tap(&mut document);
    tools.step(&document, Direction::Down);
    tools.tap(&mut document);
    assert_eq!(drawing(&document), "######|#@  .#|# $  #|######");
    tools.erase(&mut document);
    assert_eq!(drawing(&document), "######|#@  .#|#    #|######");
}

#[test]
fn the_finishing_cell_follows_turns_mirrors_and_resizing() {
    let mut document = document_of(ROOM);
    document.edit(|draft| draft.paint(Cell::new(2, 5), Brush::Finish));
    document.edit(|draft| draft.resize(Axis::Width, true));
    document.edit(|draft| draft.resize(Axis::Height, false));
    assert_eq!(drawing(&document), "#######|#@$ . #|#######");
    Tools::default().mirror(&mut document);
    document.edit(Draft::rotate);
    assert_eq!(drawing(&document), "###|# #|#.#|# #|#$#|#@#|###");
    assert_eq!(document.draft().board().unwrap().finish(), Some(Cell::new(2, 1)));
}

#[test]
fn levels_are_added_moved_and_removed_and_typing_is_one_undo() {
    let mut document = document_of(&format!("A\n{ROOM}\nB\n{ROOM}"));
    let titles =
        |document: &Document| -> String { document.levels().iter().map(|l| &*l.title).collect() };
    document.insert(vec![Draft::starter()]);
    for title in ["x", "xy", "C"] {
        document.type_in_level("title", |draft| draft.title = title.into());
    }
    document.move_level(1);
    document.choose(0);
    document.remove_level();
    assert_eq!(titles(&document), "BC");
    for expected in ["ABC", "ACB", "AB"] {
        document.undo();
        assert_eq!(titles(&document), expected);
    }
}

#[test]
fn the_review_finds_the_fewest_pushes_and_what_is_never_used() {
    let report = reviewed("#######\n#@$ .*#\n# #####\n###");
    let moves = formats::read_moves("RR").unwrap();
    assert!(
        matches!(&report.verdict, Verdict::Solved { moves: found, effort: Effort::Fewest } if found.directions().eq(moves))
    );
    assert_eq!(
        (report.idle_boxes, report.idle_floor),
        (vec![Cell::new(2, 6)], vec![Cell::new(3, 2)])
    );
    assert_eq!(report.dead_squares, [Cell::new(2, 2), Cell::new(3, 2)]);
}

#[test]
fn the_review_points_at_what_is_wrong() {
    let cornered = reviewed("#####\n#$@.#\n#####");
    assert!(matches!(cornered.verdict, Verdict::Unsolvable(Some(_))));
    assert_eq!(cornered.at_fault, [Cell::new(2, 2)]);
    let open = reviewed("#####\n#@$.\n#####");
    assert!(matches!(open.verdict, Verdict::Invalid(BoardError::Open(_))));
    assert_eq!(open.at_fault, [Cell::new(2, 5)]);
}

fn first_level(path: &Path) -> Level {
    formats::read(&fs::read(path).unwrap()).unwrap().level(1).unwrap().clone()
}

#[test]
fn par_and_solution_are_saved_and_go_when_the_board_changes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.ron");
    let mut document = document_of(ROOM);
    document.adopt(&reviewed(ROOM));
    document.save_at(path.clone()).unwrap();
    assert_eq!((first_level(&path).par, first_level(&path).solutions().count()), (Some(2), 1));
    document.edit(Draft::rotate);
    document.save().unwrap();
    assert_eq!((first_level(&path).par, first_level(&path).snapshots.len()), (None, 0));
}

#[test]
fn a_file_changed_outside_is_never_overwritten_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.ron");
    let mut document = Document::blank(path.clone(), "Mine");
    document.save().unwrap();
    let theirs = formats::write(&formats::read(ROOM.as_bytes()).unwrap(), Format::Ron);
    fs::write(&path, &theirs).unwrap();
    assert!(matches!(document.save(), Err(SaveError::ChangedOutside)));
    assert_eq!(fs::read_to_string(&path).unwrap(), theirs);

    document.save_at(path.clone()).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("pack.ron.bak")).unwrap(), theirs);
}

#[test]
fn a_file_that_cannot_be_saved_whole_is_not_opened_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.ron");
    for text in [ROOM, "(version: 1, levels: [(board: [\"#?#\"])])"] {
        fs::write(&path, text).unwrap();
        assert!(Document::open(&path).unwrap().is_none());
    }
}

#[test]
fn unsaved_work_comes_back_even_if_it_is_not_a_valid_level() {
    let folder = tempfile::tempdir().unwrap();
    let (path, kept) = (folder.path().join("pack.ron"), folder.path().join("unsaved"));
    let mut document = Document::blank(path.clone(), "Mine");
    document.edit(|draft| draft.paint(Cell::new(2, 2), Brush::Box));
    document.edit(|draft| draft.paint(Cell::new(0, 0), Brush::Finish));
    document.keep_unsaved(&kept)().unwrap();

    let mut resumed = Unsaved::all(&kept).remove(0).resume().unwrap();
    assert_eq!((resumed.draft(), resumed.path()), (document.draft(), &*path));
    assert!(!resumed.is_saved());
    resumed.save().unwrap();
    resumed.keep_unsaved(&kept)().unwrap();
    assert!(Unsaved::all(&kept).is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_run_of_edits_is_undone_and_redone(
        edits in vec((
            select(vec![Tool::Paint, Tool::Rectangle, Tool::Fill, Tool::Move, Tool::Move]),
            select(vec![Brush::Wall, Brush::Floor, Brush::Box, Brush::Goal, Brush::Keeper, Brush::Finish]),
            vec((0..9_u16, 0..9_u16), 1..4),
            0..12,
        ), 1..30),
    ) {
        let (mut tools, mut document) = (Tools::default(), document_of(ROOM));
        let first = document.draft().clone();
        for (tool, brush, cells, extra) in edits {
            (tools.tool, tools.brush) = (tool, brush);
            stroke(&mut tools, &mut document, &cells);
            match extra {
                0 => tools.mirror(&mut document),
                1 => tools.erase(&mut document),
                2..=5 => {
                    tools.cancel();
                    let axis = if extra < 4 { Axis::Width } else { Axis::Height };
                    document.edit(|draft| draft.resize(axis, extra % 2 == 0));
                }
                _ => {}
            }
            Review::new(document.draft()).advance();
        }
        let last = document.draft().clone();
        while document.can_undo() {
            document.undo();
        }
        prop_assert_eq!(document.draft(), &first);
        while document.can_redo() {
            document.redo();
        }
        prop_assert_eq!(document.draft(), &last);
    }
}
