//! Refusals that come before any search, and the answers that they must leave alone.

use knightmoves_search::{Board, Ending, Error, Limit, Mover, Point, Router, Rules, TourOptions};

const TOO_LONG: Result<(), Error> = Err(Error::Limit(Limit::RouteLength));
const A1: Point = Point::new(0, 0);

fn router(mover: Mover, (files, ranks): (i64, i64), blocked: &[Point]) -> Router {
    let mut board = Board::new(files as u64, ranks as u64).unwrap();
    for &point in blocked {
        board.block(point).unwrap();
    }
    Router::new(Rules::new(board).with_mover(mover)).unwrap()
}

#[test]
fn a_route_that_must_be_too_long_is_refused() {
    let far = Point::new(3, 2_000_100);
    for blocked in [&[][..], &[Point::new(1, 2), Point::new(2, 1_000_000)]] {
        let router = router(Mover::Knight, (4, 2_000_101), blocked);
        assert_eq!(router.check_route(A1, far), TOO_LONG);
        assert_eq!(router.route(A1, far).map(drop), TOO_LONG);
        assert_eq!(router.check_route(A1, Point::new(0, 2_000_000)), Ok(()));
        let halfway = [A1, Point::new(0, 1_000_002)];
        assert_eq!(router.check_tour(&halfway, TourOptions::default()), TOO_LONG);
        assert_eq!(router.tour(&halfway, TourOptions::default()).map(drop), TOO_LONG);
        assert_eq!(router.check_tour(&halfway, TourOptions::default().with_ending(Ending::Open)), Ok(()));
    }
}

#[test]
fn squares_that_nothing_joins_still_have_no_route() {
    let far = Point::new(1, 2_000_100);
    let wall: Vec<_> = (0..8).map(|index| Point::new(index % 4, 1_999_000 + index / 4)).collect();
    for (files, blocked) in [(2, &[][..]), (4, &wall), (4, &[far])] {
        assert_eq!(router(Mover::Knight, (files, 2_000_101), blocked).route(A1, far), Ok(None));
    }
}

#[test]
fn the_short_copy_of_a_strip_joins_the_same_squares() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut joined = 0;
    for round in 0..3000 {
        let long = random.u32(1..8);
        let leaper = Mover::leaper(random.u32(..=long), long).unwrap();
        let mover = [Mover::King, Mover::Knight, leaper, leaper][round % 4];
        let width = random.i64(1..16);
        let length = random.i64(300..900);
        let place = |across, along| if round % 3 == 0 { (along, across) } else { (across, along) };
        let mut square_in = |lines| {
            let (file, rank) = place(random.i64(..).rem_euclid(width), random.i64(lines));
            Point::new(file, rank)
        };
        let ends = [square_in(0..20), square_in(200..length)];
        let mut blocked: Vec<_> = (0..round % 40).map(|_| square_in(100..103)).collect();
        blocked.extend((0..round % 5).map(|_| square_in(20..length)));

        let router = router(mover, place(width, length), &blocked);
        let distance = router.distance(ends[0], ends[1]).unwrap();
        assert_eq!(router.is_sure_to_exceed(0, &ends, Ending::Open), distance.is_some(), "round {round}");
        assert!(!router.is_sure_to_exceed(distance.unwrap_or(0), &ends, Ending::Open), "round {round}");
        joined += usize::from(distance.is_some());
    }
    assert!((500..2500).contains(&joined));
}
