//! A picture refused before its search is one that could not have been drawn after it.

use knightmoves_draw::Picture;
use knightmoves_search::{Board, Notation, Point, Router, Rules};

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
        assert_eq!(Picture::check_route(&router, from, to).is_ok(), fits, "{size} to {to}");
        let route = router.route(from, to).unwrap().unwrap_or(vec![from]);
        let picture = Picture::route(router.rules(), &route, Notation::Algebraic).marking(&[from, to]);
        assert_eq!(picture.svg("").is_ok(), fits, "{size} to {to}");
    }
}
