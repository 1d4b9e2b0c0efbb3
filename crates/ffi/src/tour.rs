//! Tours of some squares, and of whole boards.

use std::time::Duration;

use knightmoves_search::{Tour, TourOptions, TourSwitches};

use crate::boundary::{Buffer, check_flags, collect, input, inputs, output};
use crate::router::{KmPoint, KmRouter, signed};
use crate::status::{Failure, KM_INVALID_ARGUMENT, KmStatus, fail, guard};
use crate::threads::ThreadCount;

/// A flag of `km_router_tour`: end on any of the squares.
pub const KM_TOUR_OPEN: u32 = 1;
/// A flag of `km_router_tour`: allow landing on the squares more than once.
pub const KM_TOUR_REVISIT: u32 = 2;

/// What is known of a tour.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct KmTour {
    /// The moves of the best tour found, or -1 for none.
    pub moves: i64,
    /// No tour has fewer moves. It equals `moves` where `optimal` is set.
    pub lower_bound: i64,
    /// Whether it is proved that no tour is shorter, or that there is none.
    pub optimal: bool,
}

impl KmTour {
    fn of(tour: &Tour) -> Self {
        Self {
            moves: signed(tour.moves()),
            lower_bound: signed(tour.lower_bound()),
            optimal: tour.is_optimal(),
        }
    }
}

fn options(flags: u32, seconds: f64) -> Result<TourOptions, Failure> {
    check_flags(flags, KM_TOUR_OPEN | KM_TOUR_REVISIT)?;
    let open = flags & KM_TOUR_OPEN != 0;
    let revisit = flags & KM_TOUR_REVISIT != 0;
    let mut options = TourOptions::from(TourSwitches { whole: false, open, revisit });
    if seconds.is_nan() || seconds < 0.0 {
        return Err(fail(KM_INVALID_ARGUMENT, format!("a time limit is 0 or more, not {seconds}")));
    }
    options.time_limit = Duration::try_from_secs_f64(seconds).ok();
    Ok(options)
}

/// A shortest closed route that starts on the first of up to 64 squares and lands on each exactly once;
/// the flags change that. In a position it takes nothing. `seconds` is a time limit, or `INFINITY` for none.
/// Searches of a large board run on `threads`. The route has every landing, and a length of 0 if no tour was found.
///
/// With `KM_BUFFER_TOO_SMALL`, `tour` is set too. Each call searches anew, and under a time limit the next
/// may find a longer tour, so give ample room at once: no route has more than 1000001 landings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_tour(
    router: *const KmRouter,
    squares: *const KmPoint,
    count: usize,
    flags: u32,
    seconds: f64,
    threads: u32,
    tour: *mut KmTour,
    route: *mut KmPoint,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        // SAFETY: the crate's contract.
        let squares = unsafe { inputs(squares, count)? };
        // SAFETY: the crate's contract.
        let tour = unsafe { output(tour)? };
        // SAFETY: the crate's contract.
        let route = unsafe { Buffer::new(route, capacity, length)? };
        let options = options(flags, seconds)?;
        if squares.is_empty() {
            return Err(fail(KM_INVALID_ARGUMENT, "a tour needs a square"));
        }
        let stops = collect(squares.iter().map(KmPoint::point))?;
        let threads = ThreadCount::new(threads)?;
        let found = threads.run(router.uses_threads(), || router.tour(&stops, options))??;
        tour.write(KmTour::of(&found));
        route.fill(found.route().unwrap_or_default().iter().map(KmPoint::of))
    })
}

/// `km_router_tour` for every free square, from `start`. A knight's tour of an empty board of up to 10^6 squares
/// is built at once, or proved not to exist. Other pieces and boards may have up to 64 free squares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_whole_tour(
    router: *const KmRouter,
    start: KmPoint,
    flags: u32,
    seconds: f64,
    threads: u32,
    tour: *mut KmTour,
    route: *mut KmPoint,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        // SAFETY: the crate's contract.
        let tour = unsafe { output(tour)? };
        // SAFETY: the crate's contract.
        let route = unsafe { Buffer::new(route, capacity, length)? };
        let options = options(flags, seconds)?;
        let threads = ThreadCount::new(threads)?;
        let found = threads.run(router.uses_threads(), || router.whole_tour(start.point(), options))??;
        tour.write(KmTour::of(&found));
        route.fill(found.route().unwrap_or_default().iter().map(KmPoint::of))
    })
}
