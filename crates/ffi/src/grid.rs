//! Boards drawn as text, and the squares that their letters mark.

use std::ffi::c_char;

use knightmoves_search::{GridParser, Router, Rules};

use crate::boundary::{Buffer, collect, give, input, inputs, output, text};
use crate::router::{KmPoint, KmRouter, signed};
use crate::small::{KmPiece, mover};
use crate::status::{KmStatus, guard};

/// Makes a router for a board drawn in UTF-8, top rank first. `walls` has the characters that are blocked, and any
/// other is free. If it is null, `#` is blocked, `.` and letters are free, and `X` and `x` are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_new_from_grid(
    piece: KmPiece,
    grid: *const c_char,
    walls: *const c_char,
    router: *mut *mut KmRouter,
) -> KmStatus {
    let make = || {
        // SAFETY: the crate's contract.
        let walls = (!walls.is_null()).then(|| unsafe { text(walls) }).transpose()?;
        let parser = walls.map(|walls| GridParser::with_walls(&String::from_utf8_lossy(walls)));
        // SAFETY: the crate's contract.
        let board = parser.unwrap_or_default().parse(unsafe { text(grid)? })?;
        Ok(KmRouter(Router::new(Rules::new(board).with_mover(mover(piece)?))?))
    };
    // SAFETY: the crate's contract.
    unsafe { give(router, make) }
}

/// The files and ranks of a router's board, or `KM_INFINITE` for both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_size(
    router: *const KmRouter,
    files: *mut i64,
    ranks: *mut i64,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        let (all_files, all_ranks) = router.rules().board.size().unzip();
        // SAFETY: the crate's contract.
        unsafe { output(files)? }.write(signed(all_files));
        // SAFETY: the crate's contract.
        unsafe { output(ranks)? }.write(signed(all_ranks));
        Ok(())
    })
}

/// The squares that have a letter, or another sign of ASCII, in the router's grid. It is an error if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_marked(
    router: *const KmRouter,
    letter: c_char,
    squares: *mut KmPoint,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        // SAFETY: the crate's contract.
        let squares = unsafe { Buffer::new(squares, capacity, length)? };
        let [letter] = letter.to_ne_bytes();
        squares.fill(router.rules().board.marked(letter.into())?.iter().map(KmPoint::of))
    })
}

/// The square of `from` and the square of `to` that the fewest moves join. The length is 2, or 0 for no route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_nearest(
    router: *const KmRouter,
    from: *const KmPoint,
    from_count: usize,
    to: *const KmPoint,
    to_count: usize,
    ends: *mut KmPoint,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        // SAFETY: the crate's contract.
        let from = collect(unsafe { inputs(from, from_count)? }.iter().map(KmPoint::point))?;
        // SAFETY: the crate's contract.
        let to = collect(unsafe { inputs(to, to_count)? }.iter().map(KmPoint::point))?;
        // SAFETY: the crate's contract.
        let ends = unsafe { Buffer::new(ends, capacity, length)? };
        let nearest = router.nearest(&from, &to)?.map_or(Vec::new(), |(start, end)| vec![start, end]);
        ends.fill(nearest.iter().map(KmPoint::of))
    })
}
