//! Bounds on a tour from its stops alone, and the refusal of those that are too long to list.
//!
//! "No tour" is an answer however far apart the stops are, so a bound alone is not always enough to refuse.

use knightmoves_bitboard::Mover;

use super::{Ending, TourOptions, Visits};
use crate::formula::Formula;
use crate::movement::Movement;
use crate::router::{MAX_LISTED_MOVES, Method};
use crate::{Board, Limit, Point, Router, Rules};

/// A knight reaches every square of an empty board that is larger than one word and at least this wide.
const CONNECTED_SIDE: u64 = 3;
/// A knight or a king has a closed tour of a square board with this side, so it gets round any one square.
const ELBOW_ROOM: u64 = 8;

pub(super) fn check(router: &Router, stops: &[Point], options: TourOptions) -> Result<(), Limit> {
    let (formula, is_exact) = match router.method {
        Method::Formula(formula) => (Some(formula), true),
        // No route on a board is shorter than on the plane.
        Method::Tiles(_) => (Formula::new(mover(router.rules()), &Board::INFINITE), false),
        _ => return Ok(()),
    };
    let Some(formula) = formula else { return Ok(()) };
    // Where the formula answers, stops this far apart are refused even if they have no tour.
    let is_too_long = if surely_exists(router.rules(), stops, options.visits) {
        lower_bound(router, stops, options.ending) > MAX_LISTED_MOVES
    } else {
        is_exact
            && span_bound(|from, to| formula.distance(from, to), stops, options.ending) > MAX_LISTED_MOVES
    };
    if is_too_long { Err(Limit::RouteLength) } else { Ok(()) }
}

/// No tour of these distinct stops has fewer moves.
pub(super) fn lower_bound(router: &Router, stops: &[Point], ending: Ending) -> u64 {
    let mover = mover(router.rules());
    let formula = Formula::new(mover, &Board::INFINITE).filter(|_| router.rules().position.is_none());
    let stride = Movement::of(mover)
        .and_then(|movement| movement.stride())
        .filter(|_| router.rules().position.is_none());
    let least_moves = |from, to| match (formula, stride) {
        (Some(formula), _) => formula.distance(from, to),
        (None, Some(stride)) => stride.least_moves(from, to),
        (None, None) => 1,
    };
    span_bound(least_moves, stops, ending).max(tree_bound(least_moves, stops, ending))
}

fn mover(rules: &Rules) -> Mover {
    rules.mover.unwrap_or(Mover::Knight)
}

/// Whether every two stops surely have a leg, for a knight or a king on a board larger than one word.
fn surely_exists(rules: &Rules, stops: &[Point], visits: Visits) -> bool {
    let width = rules.board.size().map_or(u64::MAX, |(files, ranks)| files.min(ranks));
    let is_connected =
        !rules.board.has_blocked_squares() && (mover(rules) == Mover::King || width >= CONNECTED_SIDE);
    let are_apart =
        |(a, b): (Point, Point)| a.file.abs_diff(b.file).max(a.rank.abs_diff(b.rank)) >= ELBOW_ROOM;
    let none_is_in_the_way =
        visits == Visits::Repeated || stops.len() <= 2 || width >= ELBOW_ROOM && pairs(stops).all(are_apart);
    is_connected && none_is_in_the_way
}

fn pairs(stops: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    stops.iter().enumerate().flat_map(|(index, &a)| stops[..index].iter().map(move |&b| (a, b)))
}

/// A tour joins its two farthest stops, and a closed one does so twice.
fn span_bound(least_moves: impl Fn(Point, Point) -> u64, stops: &[Point], ending: Ending) -> u64 {
    let farthest = pairs(stops).map(|(a, b)| least_moves(a, b)).max().unwrap_or(0);
    if ending == Ending::Closed { 2 * farthest } else { farthest }
}

/// An open tour is a tree of the stops, so no shorter than the least tree, which Prim's method finds. A
/// closed one is a tree and its longest leg, which is no shorter than the longest of the least tree.
fn tree_bound(least_moves: impl Fn(Point, Point) -> u64, stops: &[Point], ending: Ending) -> u64 {
    // Each stop outside the tree, after its distance from the tree.
    let mut outside: Vec<_> = stops[1..].iter().map(|&stop| (least_moves(stops[0], stop), stop)).collect();
    let mut total = 0u64;
    let mut longest = 0;
    while let Some(nearest) = (0..outside.len()).min_by_key(|&index| outside[index]) {
        let (leg, joined) = outside.swap_remove(nearest);
        total = total.saturating_add(leg);
        longest = longest.max(leg);
        for (distance, stop) in &mut outside {
            *distance = least_moves(joined, *stop).min(*distance);
        }
    }
    if ending == Ending::Closed { total.saturating_add(longest) } else { total }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::Error;

    /// A search would report to the watcher, which ends it with no error.
    fn is_refused_at_once(board: Board, stops: &[Point], options: TourOptions) -> bool {
        let router = Router::new(Rules::new(board)).unwrap();
        let mut has_searched = false;
        let outcome = router.tour_watched(stops, options, |_| {
            has_searched = true;
            ControlFlow::Break(())
        });
        outcome == Err(Error::Limit(Limit::RouteLength)) && !has_searched
    }

    #[test]
    fn long_tours_are_refused_before_any_search() {
        let grid: Vec<_> = (0..64).map(|nth| Point::new(nth / 8 * 50_000, nth % 8 * 50_000)).collect();
        assert!(is_refused_at_once(Board::INFINITE, &grid, TourOptions::default()));
        let strip = Board::new(1_100_000, 4).unwrap();
        let ends = [Point::new(0, 0), Point::new(1_099_999, 0)];
        assert!(check(&Router::new(Rules::new(strip)).unwrap(), &ends, TourOptions::default()).is_err());
    }

    #[test]
    fn stops_that_may_have_no_tour_are_left_to_the_search() {
        let ends = [Point::new(0, 0), Point::new(1_099_999, 0)];
        let router = Router::new(Rules::new(Board::new(1_100_000, 2).unwrap())).unwrap();
        assert_eq!(router.tour(&ends, TourOptions::default()).map(|tour| tour.moves()), Ok(None));
    }

    #[test]
    fn no_tour_is_shorter_than_the_bounds() {
        let mut rng = fastrand::Rng::with_seed(1);
        for case in 0..200 {
            let mover = [Mover::Knight, Mover::King][case % 2];
            let ending = if rng.bool() { Ending::Closed } else { Ending::Open };
            let stops: Vec<_> =
                (0..rng.usize(1..8)).map(|_| Point::new(rng.i64(0..40), rng.i64(0..40))).collect();
            let router = Router::new(Rules::new(Board::INFINITE).with_mover(mover)).unwrap();
            let options = TourOptions::default().with_ending(ending).with_visits(Visits::Repeated);
            let moves = router.tour(&stops, options).unwrap().moves().unwrap();
            assert!(lower_bound(&router, &router.stops(&stops).unwrap(), ending) <= moves, "{stops:?}");
        }
    }
}
