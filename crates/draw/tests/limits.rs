//! A picture refused before its search is one that could not have been drawn after it.

use knightmoves_draw::Picture;
use knightmoves_search::{Board, Ending, Notation, Point, Router, Rules};

#[test]
fn early_refusals_agree_with_late_ones() {
    let from = Point::new(0, 0);
    let cases = [
        ("infinite", None, Point::new(40_000, 0), true),
        ("infinite", None, Point::new(40_001, 0), false),
        ("4x50000", None, Point::new(0, 40_000), true),
        ("4x50000", None, Point::new(0, 40_004), false),
        // No route, so there are no arrows to draw.
        ("2x50000", None, Point::new(0, 49_999), true),
        ("600", Some(Point::new(5, 5)), Point::new(0, 500), true),
        ("600", Some(Point::new(5, 5)), Point::new(0, 510), false),
    ];
    for (size, blocked, to, fits) in cases {
        let mut board: Board = size.parse().unwrap();
        if let Some(point) = blocked {
            board.block(point).unwrap();
        }
        let router = Router::new(Rules::new(board)).unwrap();
        let question = Picture::route(router.rules(), from, to, Notation::Algebraic);
        assert_eq!(question.check_answer(&router, Ending::Open).is_ok(), fits, "{size} to {to}");
        let route = router.route(from, to).unwrap().unwrap_or_default();
        assert_eq!(question.with_route(&route).svg("").is_ok(), fits, "{size} to {to}");
    }
}
