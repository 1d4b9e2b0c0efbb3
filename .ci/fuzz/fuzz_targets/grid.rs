//! Any bytes as a grid, whole and in pieces; and as a square, a board, a piece and a diagram.

#![no_main]

use knightmoves_search::{Board, Diagram, GridParser, Mover, Point};

fn squares(board: Board) -> (Option<(u64, u64)>, Vec<bool>) {
    (board.size(), (0..400).map(|nth| board.is_free(Point::new(nth % 20, nth / 20))).collect())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parser = GridParser::default();
    let in_pieces = bytes
        .chunks(1 + bytes.len() % 7)
        .try_for_each(|piece| parser.feed(piece))
        .and_then(|()| parser.finish());
    assert_eq!(in_pieces.ok().map(squares), Board::from_grid(bytes).ok().map(squares));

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
