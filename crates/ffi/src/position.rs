//! Positions, legal moves and perft.

use std::ffi::c_char;

use knightmoves_position::{
    Color, Game, Move, MoveError, MoveList, Perft, Position, Status, Threads, Uci, Variant,
};

use crate::boundary::{Buffer, check_flags, free, give, input, output, square, text};
use crate::small::{KM_NO_PIECE, role};
use crate::status::{Failure, KM_ILLEGAL_MOVE, KM_LIMIT, KM_NULL_POINTER, KmStatus, fail, guard};
use crate::threads::ThreadCount;

const MIB: usize = 1 << 20;

/// A flag of `km_position_from_fen` and of the readers of PGN: castle by the rules of Chess960, spelled as
/// king takes rook.
pub const KM_CHESS960: u32 = 1;
/// No position has more legal moves.
pub const KM_MAX_MOVES: usize = 708;
/// Room for any FEN or move as text, with its NUL.
pub const KM_MAX_TEXT: usize = 104;

/// Whether the game goes on: the first of the constants below that holds. The draws leave legal moves.
/// Later releases may add reasons for a game to end.
pub type KmGameStatus = i32;
/// The side to move is in check and has no move.
pub const KM_CHECKMATE: KmGameStatus = 1;
/// The side to move is not in check and has no move.
pub const KM_STALEMATE: KmGameStatus = 2;
/// Bare kings, a lone knight, or only bishops, all on one colour.
pub const KM_INSUFFICIENT_MATERIAL: KmGameStatus = 3;
/// The position has stood three times.
pub const KM_THREEFOLD_REPETITION: KmGameStatus = 4;
/// Fifty moves a side with no capture and no pawn move.
pub const KM_FIFTY_MOVES: KmGameStatus = 5;
/// None of the others.
pub const KM_ONGOING: KmGameStatus = 0;

/// A valid position, with the moves that were played on it.
#[derive(Clone, Debug)]
pub struct KmPosition(pub(crate) Game);

/// A move as UCI has it: castling is e1g1, or king takes rook in Chess960.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct KmMove {
    /// The square that the piece leaves.
    pub from: u8,
    /// The square that it goes to.
    pub to: u8,
    /// `KM_KNIGHT` to `KM_QUEEN`, or `KM_NO_PIECE`.
    pub promotion: u8,
}

/// Facts about a position.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct KmPositionInfo {
    /// The Zobrist hash.
    pub hash: u64,
    /// The set of pieces that give check.
    pub checkers: u64,
    /// Whether the game goes on.
    pub status: KmGameStatus,
    /// Whose turn it is.
    pub white_to_move: bool,
}

impl KmPosition {
    pub(crate) const fn now(&self) -> &Position {
        self.0.position()
    }
}

impl From<Game> for KmPosition {
    fn from(game: Game) -> Self {
        Self(game)
    }
}

impl KmMove {
    #[inline]
    pub(crate) fn of(position: &Position, legal_move: Move) -> Self {
        if legal_move == Move::NULL {
            return Self { from: 0, to: 0, promotion: 0 };
        }
        let Uci { from, to, promotion } = position.uci(legal_move);
        Self {
            from: from.index() as u8,
            to: to.index() as u8,
            promotion: promotion.map_or(0, |role| role as u8 + 1),
        }
    }

    #[inline]
    pub(crate) fn uci(self) -> Result<Uci, Failure> {
        let promotion = match self.promotion.into() {
            KM_NO_PIECE => None,
            piece => Some(role(piece).ok_or(MoveError::Invalid)?),
        };
        Ok(Uci { from: square(self.from)?, to: square(self.to)?, promotion })
    }

    #[inline]
    pub(crate) fn find(self, position: &Position) -> Result<Move, Failure> {
        Ok(position.find_move(self.uci()?)?)
    }
}

pub(crate) fn variant(flags: u32) -> Result<Variant, Failure> {
    check_flags(flags, KM_CHESS960)?;
    Ok(if flags & KM_CHESS960 != 0 { Variant::Chess960 } else { Variant::Standard })
}

pub(crate) unsafe fn game_mut<'a>(position: *mut KmPosition) -> Result<&'a mut Game, Failure> {
    // SAFETY: it is null or a handle that no other thread uses.
    let position = unsafe { position.as_mut() };
    let KmPosition(game) = position.ok_or_else(|| fail(KM_NULL_POINTER, "the position is null"))?;
    Ok(game)
}

/// Makes the start position. Free it with `km_position_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_new(position: *mut *mut KmPosition) -> KmStatus {
    // SAFETY: the crate's contract.
    unsafe { give(position, || Ok(KmPosition(Game::default()))) }
}

/// Makes a position from a FEN, X-FEN or Shredder-FEN. Free it with `km_position_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_from_fen(
    fen: *const c_char,
    flags: u32,
    position: *mut *mut KmPosition,
) -> KmStatus {
    // SAFETY: the crate's contract.
    unsafe {
        give(position, || {
            let variant = variant(flags)?;
            Ok(KmPosition(Position::from_fen(text(fen)?, variant)?.into()))
        })
    }
}

/// Makes a copy, with the moves that were played. Free it with `km_position_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_clone(
    position: *const KmPosition,
    copy: *mut *mut KmPosition,
) -> KmStatus {
    // SAFETY: the crate's contract.
    unsafe { give(copy, || input(position).cloned()) }
}

/// Frees a position. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_free(position: *mut KmPosition) {
    // SAFETY: the crate's contract.
    unsafe { free(position) }
}

/// The FEN. The length counts the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_fen(
    position: *const KmPosition,
    fen: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    // SAFETY: the crate's contract.
    guard(|| unsafe { Buffer::new(fen, capacity, length)?.write(input(position)?.now()) })
}

/// The hash, the checks, the status and the side to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_info(
    position: *const KmPosition,
    info: *mut KmPositionInfo,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let KmPosition(game) = unsafe { input(position)? };
        // SAFETY: the crate's contract.
        let info = unsafe { output(info)? };
        let status = match game.status() {
            Status::Checkmate => KM_CHECKMATE,
            Status::Stalemate => KM_STALEMATE,
            Status::InsufficientMaterial => KM_INSUFFICIENT_MATERIAL,
            Status::ThreefoldRepetition => KM_THREEFOLD_REPETITION,
            Status::FiftyMoves => KM_FIFTY_MOVES,
            _ => KM_ONGOING,
        };
        let position = game.position();
        let white_to_move = position.turn() == Color::White;
        info.write(KmPositionInfo {
            hash: position.zobrist_hash(),
            checkers: position.checkers().bits(),
            status,
            white_to_move,
        });
        Ok(())
    })
}

/// Every legal move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_legal_moves(
    position: *const KmPosition,
    moves: *mut KmMove,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    // SAFETY: the crate's contract.
    unsafe { list_moves(position, Position::legal_moves, moves, capacity, length) }
}

#[inline]
pub(crate) unsafe fn list_moves(
    position: *const KmPosition,
    list: impl FnOnce(&Position) -> MoveList,
    moves: *mut KmMove,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the caller's contract.
        let position = unsafe { input(position)?.now() };
        // SAFETY: the caller's contract.
        let moves = unsafe { Buffer::new(moves, capacity, length)? };
        moves.fill(list(position).iter().map(|&legal_move| KmMove::of(position, legal_move)))
    })
}

/// Reads a legal move in SAN or UCI.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_parse_move(
    position: *const KmPosition,
    san_or_uci: *const c_char,
    found: *mut KmMove,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let position = unsafe { input(position)?.now() };
        // SAFETY: the crate's contract.
        let spelling = unsafe { text(san_or_uci)? };
        // SAFETY: the crate's contract.
        let found = unsafe { output(found)? };
        found.write(KmMove::of(position, position.parse_move(spelling)?));
        Ok(())
    })
}

/// A legal move as SAN. The length counts the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_san(
    position: *const KmPosition,
    legal_move: KmMove,
    san: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let position = unsafe { input(position)?.now() };
        // SAFETY: the crate's contract.
        let san = unsafe { Buffer::new(san, capacity, length)? };
        san.write(position.san(legal_move.find(position)?)?)
    })
}

/// A legal move as UCI. The length counts the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_uci(
    position: *const KmPosition,
    legal_move: KmMove,
    uci: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let position = unsafe { input(position)?.now() };
        // SAFETY: the crate's contract.
        let uci = unsafe { Buffer::new(uci, capacity, length)? };
        uci.write(position.uci(legal_move.find(position)?))
    })
}

/// Plays a move. If it is not legal, the position stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_push(position: *mut KmPosition, next: KmMove) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let game = unsafe { game_mut(position)? };
        game.push_unchecked(next.find(game.position())?);
        Ok(())
    })
}

/// Plays the null move, which only passes the turn; `KM_ILLEGAL_MOVE` in check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_pass(position: *mut KmPosition) -> KmStatus {
    // SAFETY: the crate's contract.
    guard(|| Ok(unsafe { game_mut(position)? }.push(Move::NULL)?))
}

/// Takes back the last move; `KM_ILLEGAL_MOVE` if none was played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_pop(position: *mut KmPosition) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let game = unsafe { game_mut(position)? };
        game.pop().map(drop).ok_or_else(|| fail(KM_ILLEGAL_MOVE, "there is no move to take back"))
    })
}

/// The number of sequences of `depth` legal moves. `hash_mb` is 0 for no transposition table.
/// A count past 64 bits is `KM_LIMIT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_perft(
    position: *const KmPosition,
    depth: u32,
    threads: u32,
    hash_mb: usize,
    nodes: *mut u64,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let position = unsafe { input(position)?.now() };
        // SAFETY: the crate's contract.
        let nodes = unsafe { output(nodes)? };
        let pool = ThreadCount::new(threads)?;
        let is_parallel = threads != 1;
        let mut perft = Perft::default().with_hash_table(hash_mb.saturating_mul(MIB))?;
        if is_parallel {
            perft = perft.with_threads(Threads::Pool);
        }
        let count = pool.run(is_parallel, || perft.count(position, depth))??;
        let too_large = |_| fail(KM_LIMIT, format!("the count, {count}, is past 64 bits"));
        nodes.write(count.try_into().map_err(too_large)?);
        Ok(())
    })
}
