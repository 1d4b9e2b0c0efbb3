//! Tours of whole boards: each is replayed, and each "none" is held against a theorem or the exact solver.

use fastrand::Rng;
use knightmoves_search::{Ending, Limit, Mover, Point, Router, TourOptions, Visits};

use crate::plain::Plain;

/// Whether there is a tour. One that is given must be right.
fn has_tour(size: (i64, i64), start: Point, ending: Ending) -> bool {
    let router = Plain::new(Mover::Knight, size).router();
    let tour = router.whole_tour(start, TourOptions::default().with_ending(ending)).unwrap();
    let context = format!("{ending:?} tour of {size:?} from {start}");
    assert!(tour.is_optimal(), "{context}");
    let Some(route) = tour.route() else { return false };
    let (files, ranks) = size;
    let mut landings = vec![0; (files * ranks) as usize];
    let is_closed = ending == Ending::Closed && route.len() > 1;
    for point in &route[usize::from(is_closed)..] {
        assert!((0..files).contains(&point.file), "{context}");
        landings[(point.rank * files + point.file) as usize] += 1;
    }
    let is_leap =
        |ends: &[Point]| (ends[0].file - ends[1].file).abs() * (ends[0].rank - ends[1].rank).abs() == 2;
    assert!(landings.iter().all(|&times| times == 1) && route.windows(2).all(is_leap), "{context}");
    assert!(route[0] == start && (!is_closed || route.last() == Some(&start)), "{context}");
    true
}

fn schwenk((files, ranks): (i64, i64)) -> bool {
    let sides = (files.min(ranks), files.max(ranks));
    files * ranks % 2 == 0 && !matches!(sides, (1 | 2 | 4, _) | (3, 4 | 6 | 8))
}

/// On boards of more than 64 squares, only colours and inner lines rule a start out.
fn may_start((files, ranks): (i64, i64), start: Point) -> bool {
    let is_inner = files == 4 && matches!(start.file, 1 | 2) || ranks == 4 && matches!(start.rank, 1 | 2);
    let is_wrong_colour = files * ranks % 2 == 1 && (start.file + start.rank) % 2 == 1;
    files.min(ranks) > 2 && !is_inner && !is_wrong_colour
}

fn sizes(longest: i64) -> impl Iterator<Item = (i64, i64)> {
    (1..=longest).flat_map(move |files| (1..=longest).map(move |ranks| (files, ranks)))
}

fn check_every_start(size: (i64, i64)) {
    for start in Plain::new(Mover::Knight, size).points() {
        assert_eq!(has_tour(size, start, Ending::Open), may_start(size, start), "{size:?} from {start}");
    }
}

#[test]
fn every_rectangle_up_to_40x40() {
    let mut rng = Rng::with_seed(1);
    for size in sizes(40).filter(|&size| size != (1, 1)) {
        let start = Plain::new(Mover::Knight, size).random_point(&mut rng);
        assert_eq!(has_tour(size, start, Ending::Closed), schwenk(size), "{size:?}");
        if size.0 * size.1 > 64 {
            assert_eq!(has_tour(size, Point::default(), Ending::Open), size.0.min(size.1) > 2, "{size:?}");
        }
    }
}

/// A core is under 14 a side, or 15 long if it is 3 wide, and a side of 19 has room for a block after any.
#[test]
fn every_core_from_every_start() {
    let narrow = (17..=30).flat_map(|long| [(long, 3), (long, 4)]);
    let wide = sizes(19).filter(|&(files, ranks)| files >= ranks && ranks > 4 && files * ranks > 64);
    narrow.chain(wide).filter(|&(files, ranks)| files * ranks > 64).for_each(check_every_start);
}

#[test]
fn every_start_of_some_larger_boards() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..6 {
        check_every_start((rng.i64(20..=40) | rng.i64(0..2), rng.i64(4..=39) | 1));
    }
}

#[test]
fn small_boards_agree_with_the_exact_solver() {
    for size in sizes(64).filter(|&(files, ranks)| files * ranks <= 64) {
        let plain = Plain::new(Mover::Knight, size);
        let router = plain.router();
        for start in plain.points() {
            let stops = [vec![start], plain.points()].concat();
            let endings =
                if start == Point::default() { &[Ending::Closed, Ending::Open][..] } else { &[Ending::Open] };
            for &ending in endings {
                // A tour that is replayed needs no second opinion.
                if !has_tour(size, start, ending) {
                    let exact = router.tour(&stops, TourOptions::default().with_ending(ending)).unwrap();
                    assert_eq!((exact.moves(), exact.is_optimal()), (None, true), "{size:?} from {start}");
                }
            }
        }
    }
}

#[test]
fn the_largest_boards() {
    assert!(has_tour((1000, 1000), Point::new(499, 2), Ending::Closed));
    assert!(has_tour((3, 333_333), Point::new(1, 100_001), Ending::Open));
    assert!(has_tour((250_000, 4), Point::new(7, 3), Ending::Open));
    let too_large = Plain::new(Mover::Knight, (1000, 1001)).router();
    assert_eq!(too_large.whole_tour(Point::default(), TourOptions::default()), Err(Limit::WholeBoard.into()));
}

#[test]
fn other_pieces_and_boards_go_to_the_exact_solver() {
    let moves =
        |router: Router, options| router.whole_tour(Point::default(), options).map(|tour| tour.moves());
    let closed = TourOptions::default();
    assert_eq!(moves(Plain::new(Mover::Rook, (16, 4)).router(), closed), Ok(Some(64)));
    assert_eq!(moves(Plain::new(Mover::Bishop, (4, 4)).router(), closed), Ok(None));
    assert_eq!(moves(Plain::new(Mover::King, (13, 5)).router(), closed), Err(Limit::WholeBoard.into()));
    assert_eq!(
        moves(Plain::new(Mover::Knight, (5, 5)).router(), closed.with_visits(Visits::Repeated)),
        Ok(Some(26))
    );
    let mut ring = Plain::new(Mover::Knight, (3, 3));
    ring.blocked.insert(Point::new(1, 1));
    assert_eq!(moves(ring.router(), closed), Ok(Some(8)));
}
