//! Grids as people have them.

use fastrand::Rng;
use knightmoves_search::{Board, Error, GridError, GridParser, Point};

/// Top rank first, with `#` and `.`.
fn drawing(board: &Board) -> Vec<String> {
    let (files, ranks) = board.size().unwrap();
    let symbol = |file, rank| if board.is_free(Point::new(file, rank)) { '.' } else { '#' };
    (0..ranks as i64).rev().map(|rank| (0..files as i64).map(|file| symbol(file, rank)).collect()).collect()
}

#[test]
fn every_layout_reads_as_the_plain_one() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let [files, ranks] = [rng.usize(3..20), rng.usize(4..12)];
        let cells = Vec::from_iter((0..ranks).map(|_| Vec::from_iter((0..files).map(|_| rng.bool()))));
        let (wall, free) =
            rng.choice([("#", "."), ("X", "O"), ("1", "0"), ("0", "1"), ("█", "·"), ("*", "-")]).unwrap();
        let separator = rng.choice(["", " ", "\t", ",", ", ", ";", "  "]).unwrap();
        let end = rng.choice(["\n", "\r\n", " \n"]).unwrap();
        let sizes = [String::new(), format!("{files} {ranks}{end}"), format!("{ranks} {files}{end}")];
        let rows = |wall, free, separator| {
            let row = |row: &Vec<bool>| {
                Vec::from_iter(row.iter().map(|&is_wall| if is_wall { wall } else { free }))
            };
            Vec::from_iter(cells.iter().map(|cells| row(cells).join(separator)))
        };
        let text = rng.choice(sizes).unwrap()
            + &rows(wall, free, separator).join(end)
            + rng.choice(["", end]).unwrap();
        let mut parser = GridParser::with_walls(wall);
        text.as_bytes().chunks(rng.usize(1..60)).for_each(|piece| parser.feed(piece).expect(&text));
        assert_eq!(drawing(&parser.finish().expect(&text)), rows("#", ".", ""), "{text}");
    }
}

#[test]
fn headings_are_skipped_only_when_they_are_headings() {
    let read = |text, walls| GridParser::with_walls(walls).parse(text).map(|board| drawing(&board).join("/"));
    assert_eq!(read("2\n.*\n..\n", "*").unwrap(), ".#/..");
    assert_eq!(read("0 1\n1 0\n", "1").unwrap(), ".#/#.");
    assert_eq!(read("101\n010\n", "1").unwrap(), "#.#/.#.");
    assert_eq!(read("# ##\n#   \n####\n", "#").unwrap(), "#.##/#.../####");
    assert!(matches!(read("4 9\n...\n...\n", "#"), Err(GridError::Size { line: 1, files: 3, ranks: 2, .. })));
    assert!(matches!(read("0,0\n0,1,0\n", "1"), Err(GridError::Size { .. } | GridError::Ragged { .. })));
}

#[test]
fn a_row_of_empty_cells_is_free_only_where_empty_cells_are() {
    let read = |text| GridParser::with_walls("1").parse(text).map(|board| drawing(&board).join("/"));
    assert_eq!(read("1,,1\n,,\nS,1,\n").unwrap(), "#.#/.../.#.");
    assert_eq!(read("1,0,1\n0,0,1\n,,\n,,\n").unwrap(), "#.#/..#");
    assert!(matches!(read("1,0,1\n,,\n0,0,1\n"), Err(GridError::Ragged { line: 2, found: 0, .. })));
    assert!(matches!(read(",,\n1,0,1\n"), Err(GridError::Ragged { line: 1, found: 0, .. })));
}

#[test]
fn marks_are_the_free_squares_with_a_letter() {
    let mut board = GridParser::with_walls("X").parse("S X E\nE . s\n").unwrap();
    assert_eq!(board.marked('S'), Ok(vec![Point::new(0, 1)]));
    assert_eq!(board.marked('E'), Ok(vec![Point::new(0, 0), Point::new(2, 1)]));
    assert_eq!(board.marked('X'), Err(Error::NoMark('X')));
    board.block(Point::new(0, 1)).unwrap();
    assert_eq!(board.marked('S'), Err(Error::NoMark('S')));
}

fn read(text: &str, walls: Option<&str>) -> Result<String, GridError> {
    walls
        .map_or_else(GridParser::default, GridParser::with_walls)
        .parse(text)
        .map(|board| drawing(&board).join("/"))
}

#[test]
fn lists_maps_and_emoji_are_grids() {
    for (text, walls) in [
        ("[[0,1,0],\n [1, 0, 0],\n];", Some("1")),
        ("[[0 1 0]\n [1 0 0]]", Some("1")),
        ("2 3\n{{0,1,0},{1,0,0}}", Some("1")),
        ("(0,1,0)\n(1,0,0)", Some("1")),
        ("[\"S#.\", '#.E']", None),
        ("[['\\'', '#', ' '], ['#', ',', '|']]", Some("#")),
        ("type octile\nheight 2\nwidth 3\nmap\nGT.\nWS.\n", None),
        ("type octile\nwidth 3\nheight 2\nmap\n.S.\n@..\n", Some("S")),
        ("\u{feff}⬜\u{fe0f}⬛\u{fe0f}⬜\n⬛⬜⬜", Some("⬛\u{fe0f}")),
        ("0\u{a0}1\u{a0}0\n１\u{3000}０\u{3000}０", Some("1")),
        ("S,#,\n#,,", None),
        (".,#,.,\n#,.,.,", None),
    ] {
        assert_eq!(read(text, walls).as_deref(), Ok(".#./#.."), "{text}");
    }
}

#[test]
fn a_drawing_that_reads_two_ways_is_refused() {
    for (text, walls, cause) in [
        ("SXE", None, "'X' could be a wall"),
        ("S#E", Some("1"), "has '#'"),
        ("SxE", Some("X"), "has 'x'"),
        ("|S|.|\n|#|E|", Some("#"), "column 1: found '|'"),
        ("\"S.#\"\n\"..E\"", Some("#"), "found '\"'"),
        ("S.#\n---\n..E", Some("#"), "line 2 is ruled"),
        ("A,B,C\n0,1,0\n0,1,0", Some("1"), "line 1 labels"),
        ("123\n.#.\n...", Some("#"), "line 1 labels"),
        (",0,1\n0,0,1\n1,1,0", Some("1"), "line 1 labels"),
        (". # .\n. . .\na b c", None, "line 3 labels"),
        ("3 . #\n2 . .\n1 . .", Some("#"), "labels the rows"),
        ("# #\nS E\n# #", Some("#"), "spaces"),
        ("S#E\n # \n   ", Some("#"), "spaces"),
        ("S# \n## \nE  ", Some("#"), "spaces"),
        ("1\n0", Some("1"), "size of the grid or its top row"),
        ("[[0,1],[1,0]", Some("1"), "not closed"),
        ("[[0,,1],[1,0]]", Some("1"), "column 5"),
        ("[[[0]]]", Some("1"), "column 3"),
        ("[[0,10]]", Some("1"), "several characters"),
        ("[[0,1],[]]", Some("1"), "found 0 squares"),
        ("type octile\nheight 9\nwidth 3\nmap\n...", None, "3x9"),
        ("type octile\nheight 1\nmap\n...", None, "line 3"),
    ] {
        let message = read(text, walls).expect_err(text).to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn any_sign_is_a_mark() {
    let board = GridParser::with_walls("0").parse("3 1\n0 🏁\n1 @\n").unwrap();
    let marked = ['3', '🏁', '@'].map(|sign| board.marked(sign).unwrap());
    assert_eq!(marked, [[Point::new(0, 2)], [Point::new(1, 1)], [Point::new(1, 0)]]);
}

#[test]
fn a_foreign_word_makes_a_grid_bad() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5000 {
        let (grid, walls) = rng
            .choice([
                ("S..#...\n.#.....\n...#..E\n", None),
                ("3 7\n0 0 1 0 0 0 0\n1 0 0 0 0 1 0\n0 0 0 0 0 0 0\n", Some("1")),
                ("0,0,1\n1,0,0\n0,0,0\n", Some("1")),
                ("[[0, 0, 1],\n [1, 0, 0]]\n", Some("1")),
                ("type octile\nheight 2\nwidth 7\nmap\n..@....\nT......\n", None),
            ])
            .unwrap();
        assert!(read(grid, walls).is_ok());
        let foreign =
            String::from_iter((0..rng.usize(2..6)).filter_map(|_| rng.choice(['g', 'j', 'Z', '%', 'é'])));
        let (before, after) = grid.split_at(rng.usize(..=grid.len()));
        let [left, right] = [(); 2].map(|()| rng.choice(["", "\n"]).unwrap());
        let spoiled = format!("{before}{left}{foreign}{right}{after}");
        assert!(read(&spoiled, walls).is_err(), "{spoiled}");
    }
}

#[test]
fn form_feeds_read_alike_whole_and_in_pieces() {
    let text = b"\x0c\x0c 0 \x0c\x0c";
    let mut parser = GridParser::with_walls("1");
    let whole = parser.clone().parse(text);
    let in_pieces = text.chunks(1).try_for_each(|piece| parser.feed(piece)).and_then(|()| parser.finish());
    assert_eq!(in_pieces.ok(), whole.ok());
}
