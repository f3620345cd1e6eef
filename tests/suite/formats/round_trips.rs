//! Random collections with awkward text survive each format, and damaged files never panic.

use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};
use pushpop::{
    grid::{Cell, Direction, Grid},
    sokoban::{
        Board, Collection, Level, Moves, Position, Snapshot, Square,
        formats::{self, Format},
    },
};

const FORMATS: [Format; 5] = [Format::Xsb, Format::Sok, Format::Slc, Format::Ron, Format::Letters];

fn line() -> impl Strategy<Value = String> {
    let traps = vec![
        "",
        "#####",
        "#@$.#",
        "5#|#@$.#|5#",
        "RRuulldd",
        "Dull",
        "<L>#</L>",
        "]]>&amp;",
        "Title: x",
        "Comment:",
        "Comment-End:",
        ":: hidden",
        "> quoted",
        "; 12",
        "7",
        "3 5",
        "-----",
        "Solution",
        "Solution - x",
        "Solution: R",
        "(levels: [",
        "version: 9",
        "it's \"a\" \\'",
        "推箱子",
        "Café",
    ];
    prop_oneof![select(traps).prop_map(String::from), "[!-~]([ -~]{0,12}[!-~])?"]
}

fn paragraph() -> impl Strategy<Value = String> {
    vec(line(), 0..4).prop_map(|lines| lines.join("\n").trim().into())
}

fn board() -> impl Strategy<Value = Board> {
    let squares = [Square::FLOOR, Square::FLOOR, Square::FLOOR, Square::WALL, Square::BOX_ON_GOAL];
    (5..10_usize, 4..8_usize, vec(select(squares.to_vec()), 80), any::<[bool; 2]>()).prop_map(
        |(width, height, filling, [on_goal, finishes])| {
            let squares =
                Grid::from_fn(width, height, |cell| match (cell.row.into(), cell.col.into()) {
                    (0, 0) => Square::FLOOR,
                    (row, col) if row % (height - 1) == 0 || col % (width - 1) == 0 => Square::WALL,
                    (1, 1) if on_goal => Square::KEEPER_ON_GOAL,
                    (1, 1) => Square::KEEPER,
                    (1, 2) => Square::BOX,
                    (1, 3) if !on_goal => Square::GOAL,
                    (row, col) => filling[row * width + col],
                });
            Board::new(squares, finishes.then_some(Cell::new(1, 2))).unwrap()
        },
    )
}

prop_compose! {
    fn level()(
        board in board(), title in line(), author in line(), text in paragraph(),
        notes in paragraph(), par in option::of(0..500_u32),
        games in vec((line(), paragraph(), vec(select(Direction::ALL.to_vec()), 1..300)), 0..3),
    ) -> Level {
        let snapshots = games.into_iter().filter_map(|(title, notes, tries)| {
            let mut position = Position::start(&board);
            let moves: Moves = tries.into_iter().filter_map(|way| position.step(&board, way)).collect();
            let solves = position.is_won(&board);
            (!moves.is_empty()).then_some(Snapshot { title, notes, moves, solves, verbatim: None })
        });
        let snapshots = snapshots.collect();
        Level { board, title, author, text, notes, par, snapshots }
    }
}

prop_compose! {
    fn collection()(
        title in line(), author in line(), description in paragraph(),
        order in option::of(any::<i32>()), theme in option::of("[a-z]{1,8}"),
        mut levels in vec(level(), 2..5),
    ) -> Collection {
        for level in levels.iter_mut().filter(|level| level.author.is_empty()) {
            level.author.clone_from(&author);
        }
        Collection { title, author, description, order, theme, ..Collection::of(levels) }
    }
}

fn through(format: Format, collection: &Collection) -> Collection {
    let read = formats::read(formats::write(collection, format).as_bytes()).unwrap();
    Collection { warnings: Vec::new(), ..read }
}

fn with_each_level(collection: &Collection, change: impl Fn(Level) -> Level) -> Collection {
    let entries = collection.levels().cloned().map(change).map(Ok).collect();
    Collection { entries, ..collection.clone() }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn ron_and_sok_keep_everything(collection in collection()) {
        prop_assert_eq!(&through(Format::Ron, &collection), &collection);
        prop_assert_eq!(&through(Format::Sok, &collection), &collection);
    }

    #[test]
    fn xsb_keeps_all_but_moves(collection in collection()) {
        let kept = with_each_level(&collection, |level| Level { snapshots: Vec::new(), ..level });
        prop_assert_eq!(through(Format::Xsb, &collection), kept);
    }

    #[test]
    fn slc_keeps_boards_titles_and_authors(collection in collection()) {
        let kept = with_each_level(&collection, |Level { board, title, author, .. }| {
            Level { title, author, ..Level::untitled(board.with_finish(None).unwrap()) }
        });
        let kept = Collection { order: None, theme: None, ..kept };
        prop_assert_eq!(through(Format::Slc, &collection), kept);
    }

    #[test]
    fn letters_keep_all_that_is_in_play(collection in collection()) {
        let in_play = |collection: &Collection| -> Vec<Vec<_>> {
            let squares = |board: &Board| {
                board.floor().set_cells().map(|cell| (cell, board.squares()[cell])).collect()
            };
            collection.levels().map(|level| squares(&level.board)).collect()
        };
        prop_assert_eq!(in_play(&through(Format::Letters, &collection)), in_play(&collection));
    }

    #[test]
    fn what_is_read_from_a_damaged_file_can_be_written_again(
        collection in collection(),
        format in select(FORMATS.to_vec()),
        damage in vec((any::<prop::sample::Index>(), select(b"#@$ \n9(|\"<\xe9".to_vec())), 1..8),
    ) {
        let mut bytes = formats::write(&collection, format).into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(read) = formats::read(&bytes) && read.levels().next().is_some() {
            let boards = |of: &Collection| of.levels().map(|l| l.board.clone()).collect::<Vec<_>>();
            prop_assert_eq!(boards(&through(Format::Sok, &read)), boards(&read));
        }
    }
}
