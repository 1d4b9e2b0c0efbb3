//! Clones, equality and text of the public types.

use knightmoves_search::{Board, Diagram, Mover, Point, Router, Rules};

const CORNER: Point = Point::new(0, 0);

fn blocked(side: u64, squares: &[(i64, i64)]) -> Board {
    let mut board = Board::new(side, side).unwrap();
    for &(file, rank) in squares {
        board.block(Point::new(file, rank)).unwrap();
    }
    board
}

#[test]
fn boards_and_rules_are_equal_however_they_were_made() {
    assert_eq!(Board::from_grid("..#\n...\n#..").unwrap(), blocked(3, &[(2, 2), (0, 0), (2, 2)]));
    assert_eq!(Board::from_grid("..\n..").unwrap(), blocked(2, &[]));
    assert_ne!(blocked(20, &[(9, 9)]), blocked(20, &[(9, 10)]));
    assert_ne!(blocked(20, &[(9, 9)]), blocked(20, &[]));
    assert_ne!(Board::INFINITE, Board::default());
    assert_eq!(Rules::default(), Rules::new(blocked(8, &[])));
    assert_ne!(Rules::default(), Rules::default().with_mover(Mover::King));
}

#[test]
fn maps_are_equal_by_their_distances() {
    let map = |board, mover| Router::new(Rules::new(board).with_mover(mover)).unwrap().distance_map(CORNER);
    assert_eq!(map(blocked(20, &[]), Mover::King), map(blocked(20, &[]), Mover::King));
    assert_ne!(map(blocked(20, &[]), Mover::King), map(blocked(20, &[]), Mover::Knight));
    assert_ne!(map(blocked(20, &[]), Mover::King), map(blocked(20, &[(19, 19)]), Mover::King));
    // A bishop never reaches b1.
    assert_eq!(map(blocked(8, &[]), Mover::Bishop), map(blocked(8, &[(1, 0)]), Mover::Bishop));
}

#[test]
fn a_clone_of_routes_goes_on_from_the_same_place() {
    for board in [blocked(8, &[]), blocked(20, &[]), blocked(20, &[(3, 3)])] {
        let router = Router::new(Rules::new(board)).unwrap();
        let target = Point::new(7, 7);
        let all = Vec::from_iter(router.clone().routes(CORNER, target).unwrap());
        let mut routes = router.routes(CORNER, target).unwrap();
        routes.next();
        let clone = routes.clone();
        assert_eq!(Vec::from_iter(routes), all[1..]);
        assert_eq!(Vec::from_iter(clone), all[1..]);
    }
}

#[test]
fn a_diagram_is_displayed_as_it_is_read() {
    for text in ["1", "#", "n1n/3/N1N", "8/#6k/Q3##1r", "K/1/#/b/1/1/1/R"] {
        assert_eq!(text.parse::<Diagram>().unwrap().to_string(), text);
    }
}
