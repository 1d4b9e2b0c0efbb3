//! Tours against dynamic programming over sets of stops, with every route replayed.

use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use knightmoves_search::{
    Board, Ending, Error, Limit, Mover, Point, Router, Rules, Square, Tour, TourOptions, TourProgress, Visits,
};

use crate::plain::{Plain, random_leaper, random_mover};

fn random_options(rng: &mut Rng) -> TourOptions {
    let options = TourOptions::default().with_ending(if rng.bool() { Ending::Open } else { Ending::Closed });
    options.with_visits(if rng.u8(..3) == 0 { Visits::Repeated } else { Visits::Once })
}

/// Held and Karp's method, over legs from the queue search.
fn shortest(plain: &Plain, stops: &[Point], options: TourOptions) -> Option<u64> {
    let legs_from = |from: Point| {
        let others = stops.iter().copied().filter(|&stop| stop != from && options.visits == Visits::Once);
        let plain = Plain { avoided: others.collect(), ..plain.clone() };
        let (found, unhindered) = (plain.search(from), Plain { avoided: Vec::new(), ..plain });
        let leg = |&to: &Point| {
            unhindered.moves(to).iter().filter_map(|before| Some(found.get(before)?.0 + 1)).min()
        };
        Vec::from_iter(stops.iter().map(|to| if *to == from { Some(0) } else { leg(to) }))
    };
    let legs: Vec<_> = stops.iter().map(|&from| legs_from(from)).collect();
    let mut best = vec![vec![None; stops.len()]; 1 << stops.len()];
    best[1][0] = Some(0);
    for visited in 1..best.len() {
        for (last, next) in (0..stops.len()).flat_map(|last| (0..stops.len()).map(move |next| (last, next))) {
            if let (Some(moves), Some(leg), 0) = (best[visited][last], legs[last][next], visited >> next & 1)
            {
                let slot = &mut best[visited | 1 << next][next];
                *slot = Some(slot.unwrap_or(u64::MAX).min(moves + leg));
            }
        }
    }
    let home = |last: usize| if options.ending == Ending::Open { Some(0) } else { legs[last][0] };
    (0..stops.len()).filter_map(|last| Some(best[best.len() - 1][last]? + home(last)?)).min()
}

fn replay(plain: &Plain, stops: &[Point], options: TourOptions, tour: &Tour) {
    let Some(route) = tour.route().filter(|_| stops.len() > 1) else { return };
    let is_closed = options.ending == Ending::Closed;
    assert!(
        plain.is_walk(route) && route[0] == stops[0] && (!is_closed || route.last() == Some(&stops[0])),
        "{route:?}"
    );
    for stop in stops {
        let landings = route[usize::from(is_closed)..].iter().filter(|&square| square == stop).count();
        assert!(landings == 1 || landings > 1 && options.visits == Visits::Repeated, "{stop} in {route:?}");
    }
}

fn check(plain: &Plain, mut stops: Vec<Point>, rng: &mut Rng) {
    stops.sort();
    stops.dedup();
    rng.shuffle(&mut stops);
    let options = random_options(rng);
    let tour = plain.router().tour(&stops, options).unwrap();
    assert_eq!(
        (tour.moves(), tour.is_optimal()),
        (shortest(plain, &stops, options), true),
        "{stops:?} {options:?} {plain:?}"
    );
    replay(plain, &stops, options, &tour);
}

#[test]
fn small_sets_for_every_piece() {
    let mut rng = Rng::with_seed(1);
    for case in 0..1200 {
        let mut plain = match case % 4 {
            0 => Plain::new(random_leaper(&mut rng, 3), (rng.i64(2..20), rng.i64(2..20))),
            _ => Plain::new(random_mover(&mut rng), (rng.i64(3..=8), rng.i64(3..=8))),
        };
        // Among blockers, a horse's tours are refused.
        if plain.mover == Mover::Horse {
            plain.mover = Mover::Knight;
        }
        let stops: Vec<_> = (0..rng.usize(1..13)).map(|_| plain.random_point(&mut rng)).collect();
        plain.blocked = (0..rng.usize(..8))
            .map(|_| plain.random_point(&mut rng))
            .filter(|point| !stops.contains(point))
            .collect();
        if !matches!(plain.mover, Mover::Pawn(_)) {
            check(&plain, stops, &mut rng);
        }
    }
}

/// Stops that crowd each other or stand in line, far apart, where a formula and detours give the legs.
/// One blocked corner makes the same board need a search, which must agree.
#[test]
fn detours_agree_with_the_search() {
    let mut rng = Rng::with_seed(2);
    for case in 0..60 {
        let plain = Plain::new([Mover::Knight, Mover::King][case % 2], (200, [200, 200, 6][case % 3]));
        let centres = [Point::new(rng.i64(0..3), 0), Point::new(rng.i64(150..180), plain.size.1 * 2 / 3 - 3)];
        let mut stops: Vec<_> = match case % 5 {
            0 if plain.size.1 > 6 => (0..20)
                .map(|_| rng.i64(0..95))
                .map(|step| Point::new(step * (2 - case as i64 % 2), step))
                .collect(),
            _ => (0..rng.usize(10..40))
                .map(|nth| centres[nth % 2])
                .map(|at| Point::new(at.file + rng.i64(0..5), at.rank + rng.i64(0..5)))
                .collect(),
        };
        stops.sort();
        stops.dedup();
        let options = random_options(&mut rng);
        let searched = Plain { blocked: [Point::new(199, plain.size.1 - 1)].into(), ..plain.clone() };
        let [tour, expected] = [&plain, &searched].map(|plain| plain.router().tour(&stops, options).unwrap());
        assert_eq!(tour.moves(), expected.moves(), "{stops:?} {options:?} {plain:?}");
        replay(&plain, &stops, options, &tour);
    }
}

/// Three rows make the relaxation weak, so that the solver has to cut and branch.
#[test]
fn sets_that_need_branching() {
    let mut rng = Rng::with_seed(3);
    for case in 0..40 {
        let (across, up) = (rng.i64(3..7), rng.i64(6..16));
        let plain = Plain::new([Mover::Knight, Mover::King][case % 2], (4 * across + 2, 2 * up + 2));
        let stops = (0..14)
            .map(|nth| Point::new(nth / 3 * across + rng.i64(0..2), nth % 3 * up + rng.i64(0..2)))
            .collect();
        check(&plain, stops, &mut rng);
    }
}

#[test]
fn whole_boards_follow_schwenks_theorem() {
    for (short, long) in (1..=8).flat_map(|short| (short.max(2)..=64 / short).map(move |long| (short, long)))
    {
        let plain = Plain::new(Mover::Knight, (long, short));
        let has_tour = short * long % 2 == 0 && ![1, 2, 4].contains(&short) && !(short == 3 && long < 10);
        let tour = plain.router().tour(&plain.points(), TourOptions::default()).unwrap();
        assert_eq!(
            (tour.moves(), tour.is_optimal()),
            (has_tour.then_some((short * long) as u64), true),
            "{short}x{long}"
        );
        replay(&plain, &plain.points(), TourOptions::default(), &tour);
    }
}

#[test]
fn a_search_that_is_cut_short_brackets_the_optimum() {
    let plain = Plain::new(Mover::Knight, (300, 300));
    let stops: Vec<_> = (0..24).map(|nth| Point::new(nth / 3 * 21, nth % 3 * 50)).collect();
    let (router, options) = (plain.router(), TourOptions::default());
    let optimum = router.tour(&stops, options).unwrap().moves().unwrap();
    let at_once = router.tour(&stops, options.with_time_limit(Duration::ZERO)).unwrap();
    assert!(!at_once.is_optimal());
    for mut rounds in 0..30 {
        let watch = |progress: TourProgress| {
            rounds -= i32::from(progress.best.is_some());
            if rounds >= 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let tour = router.tour_watched(&stops, options, watch).unwrap();
        assert!((tour.lower_bound().unwrap()..=tour.moves().unwrap()).contains(&optimum));
        replay(&plain, &stops, options, &tour);
    }
}

#[test]
fn limits_and_odd_sets() {
    let tour = |board, stops: &[Point]| {
        Router::new(Rules::new(board))?.tour(stops, TourOptions::default()).map(|tour| tour.moves())
    };
    let (a1, mut walled) = (Point::default(), Board::default());
    walled.block(Square::H8.into()).unwrap();
    assert_eq!(tour(Board::default(), &[a1; 100]), Ok(Some(0)));
    assert_eq!(tour(walled.clone(), &[a1, Square::H8.into()]), Ok(None));
    assert_eq!(tour(walled, &[Square::H8.into(), a1]), Err(Error::Blocked(Square::H8.into())));
    assert_eq!(
        tour(Board::INFINITE, &Vec::from_iter((0..65).map(|file| Point::new(file, 0)))),
        Err(Limit::Stops.into())
    );
    assert_eq!(tour(Board::INFINITE, &[a1, Point::new(10i64.pow(18), 0)]), Err(Limit::RouteLength.into()));
}
