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
        let [files, ranks] = [rng.usize(3..20), rng.usize(2..12)];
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
    assert_eq!(read("type octile\nheight 1\nwidth 3\nmap\n.@T\n", "@T").unwrap(), ".##");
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
