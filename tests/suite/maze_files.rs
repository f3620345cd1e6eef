//! Every form of maze file, and the shipped mazes.

use pushpop::{
    grid::Cell,
    maze::{Algorithm, Maze, formats},
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use crate::maze_search::{random_mazes, solved};

fn rows_of(text: &str) -> Vec<String> {
    formats::to_rows(&formats::read(text.as_bytes()).unwrap_or_else(|it| panic!("{it}\n{text}")))
}

const FORMS: &[&str] = &[
    "11111\n10101\n10101\n10001\n11111",
    "1;1;1;1;1\r\n1;0;1;0;1\r\n1;0;1;0;1\r\n1;0;0;0;1\r\n1;1;1;1;1\r\n\r\n",
    "My first maze, 2027\n\n1\t1\t1\t1\t1\n1 0 1 0 1\n1 0 1 0 1\n1 0 0 0 1\n1 1 1 1 1\nThe end",
    "int a[][10]={\n {1,1,1,1,1}, // row 0\n {1,0,1,0,1},\n {1,0,1,0,1},\n {1,0,0,0,1},\n {1,1,1,1,1},\n};",
    "int a[5][5]\n{{1,1,1,1,1},\n{1,0,1,0,1},{1,0,1,0,1},\n{1,0,0,0,1},{1,1,1,1,1}};",
    "# 1 is wall\nmaze = np.array([[1,1,1,1,1],[1,0,1,0,1],[1,0,1,0,1],[1,0,0,0,1],[1,1,1,1,1]])",
    "((1,1,1,1,1),\n(1,0,1,0,1),\n(1,0,1,0,1),\n(1,0,0,0,1),\n(1,1,1,1,1))",
    "\u{feff}#####\n#s# #\n# # #\n#  e#\n#####\n",
    "A small maze\n  *****  \n  *A*.*\n  *.*.* \n  *..B*\n  *****",
    "[[1. 1. 1. 1. 1.]\n [1. 0. 1. 0. 1.]\n [1. 0. 1. 0. 1.]\n [1. 0. 0. 0. 1.]\n [1. 1. 1. 1. 1.]]",
    "1.000e+00,1,1,1,1\n1.0,0.0,1.0,0.0,1.0\n1E+00,0,1,0,1\n1,0,0,0,1\n1,1,1,1,1",
    "```text\n#####\n#S# #\n# # #\n#  E#\n#####\n```\n",
    "%%%%%\n%P% %\n% % %\n%  G%\n%%%%%",
    "+--+--+\n|p |  |\n+  +  +\n|    g|\n+--+--+",
    "o---o---o\n| S |   |\n|   |   |\no   o   o\n|       |\n|     G |\no---o---o\n",
    "type octile\nheight 5\nwidth 5\nmap\n@@@@@\n@.T.@\n@GWS@\n@...@\nOOOOO\n",
    "// Typed\n(version: 1, rows: [\n\"#####\",\n\"#S# #\",\n\"# # #\",\n\"#  E#\",\n\"#####\",\n])",
];

#[test]
fn every_form_gives_the_same_maze() {
    for text in FORMS {
        assert_eq!(rows_of(text), ["#####", "#S# #", "# # #", "#  E#", "#####"], "{text}");
    }
}

#[test]
fn unmarked_ends_are_the_two_gaps_or_else_the_first_and_last_open_tile() {
    assert_eq!(rows_of("#####\n#   #\n    #\n### #"), ["#####", "#   #", "S   #", "###E#"]);
    assert_eq!(rows_of("#####\n#   #\n    #\n#####"), ["#####", "#S  #", "   E#", "#####"]);
    assert_eq!(rows_of("#####\n#E  #\n#####"), ["#####", "#E S#", "#####"]);
    assert_eq!(rows_of("+  +--+\n|      \n+--+--+"), ["#S###", "#   E", "#####"]);
}

#[test]
fn spaces_along_an_open_border_are_floor() {
    assert_eq!(rows_of(" S#E \n ### \n     "), [" S#E ", " ### ", "     "]);
}

#[test]
fn faults_name_their_line_and_cause() {
    let too_wide = "1".repeat(4098);
    let cases = [
        ("111\n1001\n111", 2, "ragged"),
        ("###\n#S  #\n#####\n#####", 1, "ragged"),
        ("#####\n#S E#\n\n#####", 3, "ragged"),
        ("\n1,1,x\n1,0,1", 2, "'x'"),
        ("111\n121\n111", 2, "'2'"),
        ("#N/A,1,1\n1,0,1\n1,0,1\n1,1,1", 1, "spreadsheet error"),
        ("1,1,1\n1,0.01,1\n1,1,1", 2, "'.'"),
        ("```\n####\n#S?#\n####\n```", 3, "'?'"),
        ("####\n#S?#\n####", 2, "'?'"),
        ("####\n#S #\n# S#\n####", 3, "second start"),
        ("###\n###", 1, "no open tile"),
        ("+--+--+\n|   | |\n+--+--+", 2, "ragged"),
        ("+--+--+\n|     |\n+--+", 3, "ragged"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", 2, "2 rows"),
        ("type octile\nheight 5000\nwidth 2\nmap\n..", 2, "4097x4097"),
        (&too_wide, 1, "4097x4097"),
        ("(version: 1, rows: [\n\"###\",\n\"###\",\n\"#x#\"])", 4, "'x'"),
        ("(version: 1, start: (1, 0), rows: [\n\"S E\",\n\"###\"])", 3, "on a wall"),
        ("Maze(version: 1,\nrows: [\"SE\"\n\"##\"])", 3, "comma"),
    ];
    for (text, line, cause) in cases {
        let fault = formats::read(text.as_bytes()).unwrap_err();
        assert!(fault.line == Some(line) && fault.cause.contains(cause), "{fault}\n{text}");
    }
    let later = formats::read(b"Maze(version: 2, doors: [])").unwrap_err();
    assert!(later.cause.contains("version"), "{later}");
}

#[test]
fn a_file_of_endless_rows_is_refused_by_its_limit() {
    for text in
        ["0\n".repeat(100_001), format!("Maze(version: 1, rows: [{}])", "\"\",".repeat(100_001))]
    {
        assert!(formats::read(text.as_bytes()).unwrap_err().cause.contains("100000 lines"));
    }
}

#[test]
fn a_saved_maze_reads_back() {
    for (maze, _) in random_mazes(300) {
        let maze = Maze { title: "迷宫 \"rows:\" \\".into(), note: "a\nb".into(), ..maze };
        assert_eq!(formats::read(formats::to_ron(&maze).as_bytes()), Ok(maze));
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_sound_maze() {
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let alphabet: Vec<char> = "01#+-|o SE\n\t\"([{}]),=/é迷".chars().collect();
    for _ in 0..20_000 {
        let mut text: Vec<char> = FORMS.choose(&mut random).unwrap().chars().collect();
        for _ in 0..random.random_range(1..4) {
            let from = random.random_range(0..=text.len());
            let to = (from + random.random_range(0..4)).min(text.len());
            text.splice(from..to, alphabet.sample(&mut random, from % 3).copied());
        }
        if let Ok(maze) = formats::read(String::from_iter(text).as_bytes()) {
            assert!(maze.exits.iter().chain([&maze.start]).all(|&cell| maze.is_open(cell)));
        }
    }
}

#[test]
fn scenarios_give_the_column_first() {
    let maze = formats::read(b"000\n110").unwrap();
    let read = |line: &str| formats::read_scenarios(format!("version 1\n{line}").as_bytes(), &maze);
    let scenario = read("0\tmy map.map\t3\t2\t1\t0\t2\t1\t1.41").unwrap()[0];
    assert_eq!((scenario.start, scenario.exit), (Cell::new(0, 1), Cell::new(1, 2)));
    for wrong in ["0\tm\t3\t2\t0\t1\t2\t1\t2", "0\tm\t9\t9\t1\t0\t2\t1\t2", "0\tm\t3"] {
        assert_eq!(read(wrong).unwrap_err().line, Some(2));
    }
}

#[test]
fn each_shipped_maze_makes_its_point() {
    use Algorithm::{AStar, Bfs, Bidirectional, Dfs, Greedy, WallFollower};
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/mazes")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()) {
        let maze = formats::read(&std::fs::read(&path).unwrap()).unwrap();
        let visited = |algorithm| solved(&maze, algorithm).visited;
        let steps = |algorithm| solved(&maze, algorithm).route.map(|route| route.len() - 1);
        let holds = match &path.file_stem().unwrap().to_str().unwrap()[3..] {
            "textbook" => (steps(Dfs), steps(Bfs)) == (Some(16), Some(14)),
            "lucky" => steps(Dfs) == Some(visited(Dfs) - 1) && visited(Bfs) > 2 * visited(Dfs),
            "unlucky" => visited(Dfs) > 10 * visited(Bfs),
            "long-way-round" => steps(Dfs).unwrap() > 5 * steps(Bfs).unwrap(),
            "loops" => steps(Dfs) > steps(Bfs),
            "no-way-out" => steps(Bfs).is_none(),
            "open-field" => visited(Bfs) > 3 * visited(AStar),
            "greedy-trap" => steps(Greedy) > steps(AStar),
            "meet-in-the-middle" => 3 * visited(Bidirectional) < 2 * visited(Bfs),
            "island" => steps(WallFollower).is_none() && steps(Dfs).is_some(),
            _ => steps(Dfs).is_some(),
        };
        assert!(holds && !maze.title.is_empty(), "{}", path.display());
    }
}
