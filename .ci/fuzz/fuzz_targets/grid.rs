//! Any bytes as a grid, whole and in pieces; and as a square, a board, a piece and a diagram.

#![no_main]

use knightmoves_search::{Board, Diagram, GridParser, Mover, Point};

fn squares(board: Board) -> impl PartialEq + std::fmt::Debug {
    let free = Vec::from_iter((0..400).map(|nth| board.is_free(Point::new(nth % 20, nth / 20))));
    (board.size(), free, board.marked('S'))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for mut parser in [GridParser::default(), GridParser::with_walls("1X█")] {
        let whole = parser.clone().parse(bytes);
        let fed = bytes.chunks(1 + bytes.len() % 7).try_for_each(|piece| parser.feed(piece));
        let in_pieces = fed.and_then(|()| parser.finish());
        assert_eq!(in_pieces.ok().map(squares), whole.ok().map(squares));
    }

    let text = String::from_utf8_lossy(bytes);
    if let Ok(point) = text.parse::<Point>() {
        assert_eq!(point.to_string().parse::<Point>().unwrap_or(point), point);
    }
    drop((
        text.parse::<Board>(),
        text.parse::<Mover>(),
        text.parse::<Diagram>().map(|diagram| diagram.board()),
    ));
});
