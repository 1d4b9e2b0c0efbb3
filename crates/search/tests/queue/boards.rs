//! The table, the word, the tiles and the formula.

use fastrand::Rng;
use knightmoves_search::{
    Area, Bitboard, Board, Color, Error, GridError, GridParser, Limit, Mover, Notation, Origin, Point,
    Router, Rules, Square, knight_distance,
};

use crate::plain::{Plain, random_leaper, random_mover};

fn check_with_blockers(mut plain: Plain, rng: &mut Rng) {
    let starts = [plain.random_point(rng), plain.random_point(rng)];
    let blockers = rng.i64(0..=plain.size.0 * plain.size.1 / 2) * rng.i64(0..3) / 2;
    plain.blocked =
        (0..blockers).map(|_| plain.random_point(rng)).filter(|point| !starts.contains(point)).collect();
    // One router for both, so that the second search runs in the buffers of the first.
    let router = plain.router();
    starts.into_iter().for_each(|from| plain.check(&router, from, rng));
}

#[test]
fn the_table_holds_every_pair() {
    for from in Square::ALL {
        let found = Plain::new(Mover::Knight, (8, 8)).search(from.into());
        for to in Square::ALL {
            assert_eq!(u64::from(knight_distance(from, to)), found[&to.into()].0);
        }
    }
}

#[test]
fn every_piece_on_small_boards() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        check_with_blockers(
            Plain::new(random_mover(&mut rng), (rng.i64(1..12).min(8), rng.i64(1..12).min(8))),
            &mut rng,
        );
    }
}

#[test]
fn leapers_on_tiled_boards() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let longest = [3, 9, 20][rng.usize(..3)];
        check_with_blockers(
            Plain::new(random_leaper(&mut rng, longest), (rng.i64(1..35), rng.i64(1..35))),
            &mut rng,
        );
    }
}

#[test]
fn sliders_and_horses_on_tiled_boards() {
    let mut rng = Rng::with_seed(7);
    for case in 0..240 {
        let mover = [Mover::Bishop, Mover::Rook, Mover::Queen, Mover::Horse][case % 4];
        check_with_blockers(Plain::new(mover, (rng.i64(1..28), rng.i64(1..28))), &mut rng);
    }
}

#[test]
fn every_pair_on_small_and_narrow_empty_boards() {
    let narrow = (1..=7).flat_map(|short| (9..=26).flat_map(move |long| [(short, long), (long, short)]));
    for size in narrow.chain((8..=13).flat_map(|files| (9..=13).map(move |ranks| (files, ranks)))) {
        for plain in [Mover::Knight, Mover::King].map(|mover| Plain::new(mover, size)) {
            let router = plain.router();
            for from in plain.points() {
                let (found, map) = (plain.search(from), router.distance_map(from).unwrap());
                for to in plain.points() {
                    assert_eq!(
                        map.get(to),
                        found.get(&to).map(|found| found.0),
                        "{from} to {to} in {plain:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_batch_with_shared_ends_and_bad_pairs() {
    let mut rng = Rng::with_seed(3);
    let mut plain = Plain::new(Mover::Knight, (40, 25));
    plain.blocked = (0..300).map(|_| plain.random_point(&mut rng)).collect();
    let ends: Vec<_> = (0..30).map(|_| plain.random_point(&mut rng)).chain([Point::new(40, 0)]).collect();
    let pairs: Vec<_> = (0..300).map(|_| (ends[rng.usize(..31)], ends[rng.usize(25..31)])).collect();
    let router = plain.router();
    let one_by_one: Vec<_> = pairs.iter().map(|&(from, to)| router.distance(from, to)).collect();
    assert_eq!(router.distances(&pairs), one_by_one);
    assert!(one_by_one.iter().any(Result::is_err) && one_by_one.iter().any(Result::is_ok));
}

#[test]
fn sets_are_as_near_as_their_nearest_squares() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let area = Area::new(random_mover(&mut rng), Bitboard::from_bits(rng.u64(..) | rng.u64(..)));
        let [from, to] = [(); 2].map(|()| Bitboard::from_iter((0..3).map(|_| Square::ALL[rng.usize(..64)])));
        let nearest =
            from.iter().flat_map(|from| to.iter().filter_map(move |to| area.distance(from, to))).min();
        assert_eq!(area.distance(from, to), nearest);
    }
}

#[test]
fn far_coordinates_do_not_overflow() {
    let (far, plane) = (10i64.pow(18), Router::new(Rules::new(Board::INFINITE)).unwrap());
    // A third of the way along both axes, rounded up to an even number.
    assert_eq!(
        plane.distance(Point::new(-far, -far), Point::new(far, far)),
        Ok(Some(1_333_333_333_333_333_334))
    );
    assert_eq!(plane.route(Point::new(far, far), Point::new(far - 1, far)).unwrap().unwrap().len(), 4);
    assert_eq!(plane.distance(Point::new(i64::MIN, 0), Point::default()), Err(Limit::Coordinate.into()));
    assert_eq!(plane.route(Point::default(), Point::new(far, 0)), Err(Limit::RouteLength.into()));
    assert_eq!(plane.count_routes(Point::default(), Point::new(20_000, 0)), Err(Limit::CountedLength.into()));
}

#[test]
fn boards_past_the_limits_are_refused() {
    let router =
        |files, ranks, mover| Router::new(Rules::new(Board::new(files, ranks)?).with_mover(mover)).map(drop);
    assert_eq!(router(0, 8, Mover::Knight), Err(Limit::Side.into()));
    assert_eq!(router(4, 1 << 29, Mover::Knight), Err(Limit::Squares.into()));
    assert_eq!(router(1 << 32, 1 << 32, Mover::CAMEL), Err(Limit::Squares.into()));
    assert!(matches!(router(9, 8, Mover::Pawn(Color::White)), Err(Error::Unsupported(_))));
}

#[test]
fn grids_read_the_same_in_any_pieces() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let (files, ranks, end) =
            (rng.usize(1..30), rng.usize(1..20), ["\n", "\r\n", "\r", " \n"][rng.usize(..4)]);
        let rows: Vec<String> =
            (0..ranks).map(|_| (0..files).map(|_| ['#', '.', 'a', 'Z'][rng.usize(..4)]).collect()).collect();
        let mut parser = GridParser::default();
        (rows.join(end) + &end.repeat(rng.usize(..3)))
            .as_bytes()
            .chunks(rng.usize(1..50))
            .for_each(|piece| parser.feed(piece).unwrap());
        let board = parser.finish().unwrap();
        assert_eq!(board.size(), Some((files as u64, ranks as u64)));
        for (row, rank) in rows.iter().rev().zip(0..) {
            assert!(
                row.chars()
                    .zip(0..)
                    .all(|(symbol, file)| board.is_free(Point::new(file, rank)) == (symbol != '#'))
            );
        }
    }
    assert!(matches!(Board::from_grid("..\n\n..\n"), Err(GridError::Ragged { line: 2, found: 0, .. })));
    assert!(matches!(
        Board::from_grid("..\r\n.é"),
        Err(GridError::Symbol { line: 2, column: 2, found: 'é', .. })
    ));
    assert!(matches!(Board::from_grid("\n"), Err(GridError::Empty)));
}

#[test]
fn points_read_back_in_every_notation() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..2000 {
        let point = Point::new(
            rng.i64(0..10i64.pow(18)) >> rng.u32(..60),
            rng.i64(0..10i64.pow(18)) >> rng.u32(..60),
        );
        for notation in [Notation::Algebraic, Notation::Numeric(Origin::One)] {
            assert_eq!(
                Point::from_ascii(point.display(notation).to_string().as_bytes(), Origin::One),
                Ok((point, notation))
            );
        }
    }
    assert_eq!(
        ["z1", "aa1", "zz1", "aaa1"].map(|name| name.parse::<Point>().unwrap().file),
        [25, 26, 701, 702]
    );
}
