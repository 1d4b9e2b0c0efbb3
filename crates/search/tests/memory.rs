//! Running out of memory is an error, wherever in a question it happens, and spoils no later answer.
//!
//! The limit is the whole process's, so this file has one test.

use std::alloc::System;
use std::cell::RefCell;
use std::fmt::Debug;

use cap::Cap;
use knightmoves_search::{Board, Error, GridError, GridParser, Mover, Point, Router, Rules};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// Room for the allocations of a fixed size, which are allowed to abort.
const LEAST_ROOM: usize = 4096;
const A1: Point = Point::new(0, 0);

/// Asks with ever more memory until there is enough, and expects the answer given with no limit.
fn squeeze<S, T: PartialEq, E: Debug + PartialEq>(
    subject: impl Fn() -> S,
    question: impl Fn(&S) -> Result<T, E>,
    refusal: E,
) {
    let expected = question(&subject()).unwrap();
    let mut room = LEAST_ROOM;
    loop {
        let subject = subject();
        ALLOCATOR.set_limit(ALLOCATOR.allocated() + room).unwrap();
        let answer = question(&subject);
        ALLOCATOR.set_limit(usize::MAX).unwrap();
        assert!(question(&subject).unwrap() == expected, "wrong after a try with {room} bytes");
        match answer {
            Ok(answer) => return assert!(answer == expected && room > LEAST_ROOM),
            Err(error) => assert_eq!(error, refusal),
        }
        room += room / 16;
    }
}

fn blocked(size: &str) -> Board {
    let mut board: Board = size.parse().unwrap();
    board.block(Point::new(3, 3)).unwrap();
    board
}

/// 400 a side, with a wall to go round: a straight walk needs no memory.
fn walled() -> Board {
    let mut board = blocked("400");
    for rank in 20..400 {
        (200..203).for_each(|file| board.block(Point::new(file, rank)).unwrap());
    }
    board
}

#[test]
fn every_large_allocation_may_fail() {
    const OUT: Error = Error::OutOfMemory;
    let far = Point::new(399, 399);
    for mover in [Mover::Knight, Mover::King, Mover::leaper(2, 3).unwrap()] {
        let router = || Router::new(Rules::new(walled()).with_mover(mover)).unwrap();
        squeeze(router, |router| router.distance(A1, far), OUT);
        squeeze(router, |router| router.route(A1, far), OUT);
        squeeze(router, |router| router.distance_map(A1).map(|map| map.get(far)), OUT);
    }

    let pairs = Vec::from_iter((0..2000).map(|index| (A1, Point::new(index % 50, index / 50))));
    let with_answers =
        || (Router::new(Rules::new(blocked("50"))).unwrap(), RefCell::new(vec![Ok(None); 2000]));
    let total = |(router, answers): &(Router, RefCell<Vec<_>>)| {
        let mut answers = answers.borrow_mut();
        router.distances_into(&pairs, &mut answers);
        answers.iter().map(|answer| answer.map(|moves| moves.unwrap_or(0))).sum::<Result<u64, _>>()
    };
    squeeze(with_answers, total, OUT);

    let strip = || Router::new(Rules::new(blocked("4x20000"))).unwrap();
    squeeze(strip, |router| router.route(A1, Point::new(0, 19_999)), OUT);

    let plane = || Router::new(Rules::new(Board::INFINITE).with_mover(Mover::King)).unwrap();
    let second_route = |router: &Router| {
        let mut routes = router.routes(A1, Point::new(0, 20_000))?;
        routes.next_route();
        Ok(routes.next_route().map(|route| route[10_000]))
    };
    squeeze(plane, second_route, OUT);
    squeeze(plane, |router| router.count_routes(A1, Point::new(0, 300)), OUT);

    squeeze(|| blocked("1000"), |shared| shared.clone().block(A1), OUT);

    let read = |text: &String| {
        let mut parser = GridParser::default();
        text.as_bytes().chunks(1000).try_for_each(|piece| parser.feed(piece))?;
        parser.finish().map(|board| board.size())
    };
    squeeze(|| format!("{}\n", "#.".repeat(10_000)).repeat(40), read, GridError::TooLarge);
}
