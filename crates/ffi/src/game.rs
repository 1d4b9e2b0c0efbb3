//! What a game from PGN holds.

use std::ffi::c_char;

use knightmoves_position::{Game, pgn};

use crate::boundary::{Buffer, free, give, input, output, text};
use crate::position::{KmMove, KmPosition};
use crate::status::{Failure, KM_OUT_OF_RANGE, KmStatus, fail, guard};

/// A game from `km_pgn_next`: its tags and its main line.
#[derive(Debug)]
pub struct KmGame {
    game: pgn::Game,
    fault: Option<Fault>,
}

#[derive(Debug)]
struct Fault {
    line: u64,
    failure: Failure,
}

/// Facts about a game.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct KmGameInfo {
    /// The line that it starts in, from 1.
    pub line: u64,
    /// The number of its tags.
    pub tags: usize,
    /// The number of moves in its main line, each side's counted apart.
    pub plies: usize,
}

impl KmGame {
    /// Fails only for an error that leaves nothing of a game.
    pub(crate) fn new(read: Result<pgn::Game, pgn::Error>) -> Result<Self, Failure> {
        read.map(|game| Self { game, fault: None }).or_else(|error| {
            let line = error.line();
            let failure = Failure::from(&error);
            match error.into_parts() {
                (_, Some(game)) => Ok(Self { game, fault: Some(Fault { line, failure }) }),
                (_, None) => Err(failure),
            }
        })
    }
}

/// Frees a game. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_game_free(game: *mut KmGame) {
    // SAFETY: the crate's contract.
    unsafe { free(game) }
}

/// `KM_OK` if the whole game was read, with `line` set to 0. Otherwise it fails with the first fault, and
/// sets `line` to that of the fault: `KM_INVALID_MOVE`, `KM_ILLEGAL_MOVE` or `KM_AMBIGUOUS_MOVE` for a
/// move, `KM_INVALID_POSITION` for the FEN tag, and `KM_INVALID_PGN` for anything else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_game_check(game: *const KmGame, line: *mut u64) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let fault = unsafe { input(game)? }.fault.as_ref();
        // SAFETY: the crate's contract.
        unsafe { output(line)? }.write(fault.map_or(0, |fault| fault.line));
        fault.map_or(Ok(()), |fault| Err(fault.failure.clone()))
    })
}

/// Where the game starts, and how many tags and moves it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_game_info(game: *const KmGame, info: *mut KmGameInfo) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmGame { game, .. } = unsafe { input(game)? };
        // SAFETY: the crate's contract.
        let info = unsafe { output(info)? };
        info.write(KmGameInfo { line: game.line(), tags: game.tags().len(), plies: game.moves().len() });
        Ok(())
    })
}

/// The name of a tag, counted from 0 in the order written; `KM_OUT_OF_RANGE` past the last. The length
/// counts the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_game_tag_name(
    game: *const KmGame,
    index: usize,
    name: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let mut tags = unsafe { input(game)? }.game.tags();
        // SAFETY: the crate's contract.
        let name = unsafe { Buffer::new(name, capacity, length)? };
        let count = tags.len();
        let missing = || fail(KM_OUT_OF_RANGE, format!("there is no tag {index} in a game of {count} tags"));
        name.write_bytes(tags.nth(index).ok_or_else(missing)?.name())
    })
}

/// The value of the last tag with just this name, in the input's encoding and with its escapes read. The length
/// counts the NUL. With no such tag the length is 0, and a buffer with any room holds an empty text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_game_tag(
    game: *const KmGame,
    name: *const c_char,
    value: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let tags = unsafe { input(game)? }.game.tags();
        // SAFETY: the crate's contract.
        let name = unsafe { text(name)? };
        // SAFETY: the crate's contract.
        let value = unsafe { Buffer::new(value, capacity, length)? };
        value.write_if_any(tags.filter(|tag| tag.name() == name).last().map(|tag| tag.value()).as_deref())
    })
}

/// The result that ends the moves: "1-0", "0-1", "1/2-1/2" or "*". The length is as in `km_game_tag`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_game_result(
    game: *const KmGame,
    result: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmGame { game, .. } = unsafe { input(game)? };
        // SAFETY: the crate's contract.
        let result = unsafe { Buffer::new(result, capacity, length)? };
        result.write_if_any(game.result().map(str::as_bytes))
    })
}

/// The moves of the main line. Each is for `km_position_push`, except that a null move (`--`) has `from`
/// equal to `to` and is for `km_position_pass`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_game_moves(
    game: *const KmGame,
    moves: *mut KmMove,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmGame { game, .. } = unsafe { input(game)? };
        // SAFETY: the crate's contract.
        let moves = unsafe { Buffer::new(moves, capacity, length)? };
        moves.fill(game.history().map(|(before, played)| KmMove::of(&before, played)))
    })
}

/// Makes the position after so many moves of the main line, with those to take back; 0 gives the start.
/// More than the game has is `KM_OUT_OF_RANGE`. Free it with `km_position_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_game_position(
    game: *const KmGame,
    plies: usize,
    position: *mut *mut KmPosition,
) -> KmStatus {
    let make = || {
        // SAFETY: the crate's contract.
        let KmGame { game, .. } = unsafe { input(game)? };
        let count = game.moves().len();
        let missing = || fail(KM_OUT_OF_RANGE, format!("there is no ply {plies} in a game of {count} plies"));
        let played = game.moves().get(..plies).ok_or_else(missing)?;
        Ok(KmPosition::from(Game::replaying(*game.start(), played)))
    };
    // SAFETY: the crate's contract.
    unsafe { give(position, make) }
}
