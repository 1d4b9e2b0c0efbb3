//! Routes on any board.

use std::ffi::c_char;

use knightmoves_search::{Board, Fen, Notation, Point, Router, RuleOptions, Safety};

use crate::boundary::{Buffer, check_flags, collect, free, give, input, inputs, output, outputs, text};
use crate::small::{KM_NO_PIECE, KmPiece, mover};
use crate::status::{Failure, KM_INVALID_ARGUMENT, KmStatus, fail, guard};
use crate::threads::ThreadCount;

/// For both sides in `km_router_new`: the infinite board, with signed coordinates.
pub const KM_INFINITE: i64 = -1;
/// A flag of `km_router_new_in_position`: never land on a square that the other side attacks or defends.
pub const KM_SAFE: u32 = 1;

/// The most squares that a map may have.
const MOST_MAPPED: u64 = 1 << 30;

/// A piece and a board to ask questions about. Keep it: on a large board, later questions gain from earlier ones.
#[derive(Debug)]
pub struct KmRouter(pub(crate) Router);

/// A square of a board of any size. a1 is {0, 0}.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct KmPoint {
    /// Squares to the right of a1.
    pub file: i64,
    /// Squares above a1.
    pub rank: i64,
}

impl KmPoint {
    pub(crate) fn point(&self) -> Point {
        Point::new(self.file, self.rank)
    }

    pub(crate) fn of(point: &Point) -> Self {
        Self { file: point.file, rank: point.rank }
    }
}

pub(crate) fn signed(moves: Option<u64>) -> i64 {
    moves.map_or(-1, u64::cast_signed)
}

fn empty_board(files: i64, ranks: i64) -> Result<Board, Failure> {
    match (files, ranks) {
        (KM_INFINITE, KM_INFINITE) => Ok(Board::INFINITE),
        (1.., 1..) => Ok(Board::new(files.cast_unsigned(), ranks.cast_unsigned())?),
        _ => Err(fail(
            KM_INVALID_ARGUMENT,
            format!("{files}x{ranks} is no board; expected sides of 1 or more, or both KM_INFINITE"),
        )),
    }
}

/// Makes a router for a piece on a board with `count` blocked squares. A pawn needs a board of
/// at most 8x8. Free it with `km_router_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_new(
    piece: KmPiece,
    files: i64,
    ranks: i64,
    blocked: *const KmPoint,
    count: usize,
    router: *mut *mut KmRouter,
) -> KmStatus {
    let make = || {
        let mut options = RuleOptions::default();
        options.size = Some(empty_board(files, ranks)?);
        // SAFETY: the crate's contract.
        let blocked = unsafe { inputs(blocked, count)? };
        options.blocked = collect(blocked.iter().map(|square| (square.point(), Notation::default())))?;
        options.mover = Some(mover(piece)?);
        Ok(KmRouter(options.resolve()?.router))
    };
    // SAFETY: the crate's contract.
    unsafe { give(router, make) }
}

/// Makes a router for a position, whose first field will do. The piece on a route's first square moves,
/// and may take with its last move. `piece` is what to put there if that is empty, or `KM_NO_PIECE`.
/// What is put there is the side to move's, so the two constants for pawns mean the same here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_new_in_position(
    piece: KmPiece,
    fen: *const c_char,
    flags: u32,
    router: *mut *mut KmRouter,
) -> KmStatus {
    let make = || {
        check_flags(flags, KM_SAFE)?;
        let mut options = RuleOptions::default();
        options.safety = if flags & KM_SAFE != 0 { Safety::AvoidAttacks } else { Safety::Ignored };
        // SAFETY: the crate's contract.
        options.position = Some(Fen::from_ascii(unsafe { text(fen)? })?);
        options.mover = (piece != KM_NO_PIECE).then(|| mover(piece)).transpose()?;
        Ok(KmRouter(options.resolve()?.router))
    };
    // SAFETY: the crate's contract.
    unsafe { give(router, make) }
}

/// Frees a router. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_free(router: *mut KmRouter) {
    // SAFETY: the crate's contract.
    unsafe { free(router) }
}

/// The fewest moves, or -1 for no route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_distance(
    router: *const KmRouter,
    from: KmPoint,
    to: KmPoint,
    moves: *mut i64,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        // SAFETY: the crate's contract.
        let moves = unsafe { output(moves)? };
        moves.write(signed(router.distance(from.point(), to.point())?));
        Ok(())
    })
}

/// `km_router_distance` for each of `count` pairs. Searches of a large board run on `threads`, and pairs
/// that share an end share a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_distances(
    router: *const KmRouter,
    from: *const KmPoint,
    to: *const KmPoint,
    count: usize,
    threads: u32,
    moves: *mut i64,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        // SAFETY: the crate's contract.
        let from = unsafe { inputs(from, count)? };
        // SAFETY: the crate's contract.
        let to = unsafe { inputs(to, count)? };
        // SAFETY: the crate's contract.
        let moves = unsafe { outputs(moves, count)? };
        let threads = ThreadCount::new(threads)?;
        let pairs = collect(from.iter().zip(to).map(|(from, to)| (from.point(), to.point())))?;
        let mut answers = collect(std::iter::repeat_n(Ok(None), count))?;
        let uses_pool = router.uses_threads() && !router.answers_at_once();
        threads.run(uses_pool, || router.distances_into(&pairs, &mut answers))?;
        for (index, (moves, answer)) in moves.iter_mut().zip(answers).enumerate() {
            moves.write(signed(answer.map_err(|error| Failure::from(error).at(index))?));
        }
        Ok(())
    })
}

/// The fewest moves to every square of a board of up to 2^30, or -1 for no route. They go rank by rank from
/// a1, so a square's is `moves[rank * files + file]`. Asking for the length costs no search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_distance_map(
    router: *const KmRouter,
    from: KmPoint,
    moves: *mut i32,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    // SAFETY: the crate's contract.
    unsafe { km_router_distance_map_from_any(router, &from, 1, moves, capacity, length) }
}

/// `km_router_distance_map` from the nearest of `count` squares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_distance_map_from_any(
    router: *const KmRouter,
    from: *const KmPoint,
    count: usize,
    moves: *mut i32,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        // SAFETY: the crate's contract.
        let from = collect(unsafe { inputs(from, count)? }.iter().map(KmPoint::point))?;
        // SAFETY: the crate's contract.
        let mut moves = unsafe { Buffer::new(moves, capacity, length)? };
        // A question that has no answer is refused as such, however short the buffer.
        from.iter().try_for_each(|&start| router.mover(start).map(drop))?;
        let squares = router.rules().board.size().map(|(files, ranks)| files.saturating_mul(ranks));
        if let Some(squares @ ..=MOST_MAPPED) = squares {
            moves.room_for(squares as usize)?;
        }
        let map = router.distance_map_from_any(&from)?;
        let (files, ranks) = map.size();
        let rows = moves.room_for((files * ranks) as usize)?.chunks_mut(files as usize);
        for (slots, distances) in rows.rev().zip(map.rows()) {
            for (slot, distance) in slots.iter_mut().zip(distances) {
                // No route is as long as the number of squares, so it fits.
                slot.write(signed(distance) as i32);
            }
        }
        Ok(())
    })
}

/// One shortest route with both its ends. Its length is the moves plus one, or 0 for no route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_route(
    router: *const KmRouter,
    from: KmPoint,
    to: KmPoint,
    route: *mut KmPoint,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        // SAFETY: the crate's contract.
        let route = unsafe { Buffer::new(route, capacity, length)? };
        let landings = router.route(from.point(), to.point())?.unwrap_or_default();
        route.fill(landings.iter().map(KmPoint::of))
    })
}

/// The number of shortest routes in decimal, since it can be of any size. The length counts the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_router_count_routes(
    router: *const KmRouter,
    from: KmPoint,
    to: KmPoint,
    digits: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmRouter(router) = unsafe { input(router)? };
        // SAFETY: the crate's contract.
        let digits = unsafe { Buffer::new(digits, capacity, length)? };
        digits.write(router.count_routes(from.point(), to.point())?)
    })
}
