//! Attacks and distances on boards of up to 8x8, which need no handle.

use knightmoves_position::{Color, Piece, Role, Square};
use knightmoves_search::{Area, Bitboard, InstructionSet, Mover, Query, batch_distances, knight_distance};

use crate::boundary::{inputs, output, outputs, square};
use crate::status::{Failure, KM_INVALID_ARGUMENT, KmStatus, fail, guard};

/// One of the `KM_PAWN`... constants, or the result of `km_leaper`.
pub type KmPiece = u64;

/// Marks a leaper, whose two sides follow in `SIDE_BITS` each.
const LEAPER: KmPiece = 1 << (2 * SIDE_BITS);
const SIDE_BITS: u32 = 31;

/// No piece: no promotion in a move, and in `km_router_new_in_position` whatever the position has.
pub const KM_NO_PIECE: KmPiece = 0;
/// White's pawn.
pub const KM_PAWN: KmPiece = 1;
/// The knight.
pub const KM_KNIGHT: KmPiece = 2;
/// The bishop.
pub const KM_BISHOP: KmPiece = 3;
/// The rook.
pub const KM_ROOK: KmPiece = 4;
/// The queen.
pub const KM_QUEEN: KmPiece = 5;
/// The king.
pub const KM_KING: KmPiece = 6;
/// Black's pawn.
pub const KM_BLACK_PAWN: KmPiece = 7;
/// Xiangqi's horse: a knight that cannot leap when the square beside it, in the longer direction, is blocked.
pub const KM_HORSE: KmPiece = 8;

/// The piece that leaps `m` squares one way and `n` the other. The camel is `km_leaper(1, 3)`.
/// Every function refuses the result if both sides are 0, or one is 2^31 or more.
#[unsafe(no_mangle)]
pub extern "C" fn km_leaper(m: u32, n: u32) -> KmPiece {
    if (m | n) >> SIDE_BITS != 0 {
        return KmPiece::MAX;
    }
    LEAPER | u64::from(m) << SIDE_BITS | u64::from(n)
}

pub(crate) fn role(piece: KmPiece) -> Option<Role> {
    Role::ALL.get(usize::try_from(piece).ok()?.checked_sub(1)?).copied()
}

pub(crate) fn mover(piece: KmPiece) -> Result<Mover, Failure> {
    let side = |bits: u64| (bits % (1 << SIDE_BITS)) as u32;
    let mover = match piece {
        KM_BLACK_PAWN => Some(Mover::Pawn(Color::Black)),
        KM_HORSE => Some(Mover::Horse),
        _ if piece / LEAPER == 1 => Mover::leaper(side(piece >> SIDE_BITS), side(piece)),
        _ => role(piece).map(|role| Piece::new(Color::White, role).into()),
    };
    mover.ok_or_else(|| fail(KM_INVALID_ARGUMENT, format!("{piece} is not a piece")))
}

/// Every square that a piece attacks from any square of the set `from`. A slider stops at the first
/// `occupied` square, and attacks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_attacks(piece: KmPiece, from: u64, occupied: u64, attacks: *mut u64) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let attacks = unsafe { output(attacks)? };
        attacks.write(mover(piece)?.attacks(Bitboard::from_bits(from), Bitboard::from_bits(occupied)).bits());
        Ok(())
    })
}

/// The fewest knight moves between two squares of the empty 8x8 board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_knight_distance(from: u8, to: u8, moves: *mut u8) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        unsafe { output(moves)? }.write(checked_knight_distance(from, to)?);
        Ok(())
    })
}

fn checked_knight_distance(from: u8, to: u8) -> Result<u8, Failure> {
    Ok(knight_distance(square(from)?, square(to)?))
}

/// `km_knight_distance` for each of `count` pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_knight_distances(
    from: *const u8,
    to: *const u8,
    count: usize,
    moves: *mut u8,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let from = unsafe { inputs(from, count)? };
        // SAFETY: the crate's contract.
        let to = unsafe { inputs(to, count)? };
        // SAFETY: the crate's contract.
        let moves = unsafe { outputs(moves, count)? };
        // A loop with no exit is several times as fast, so a bad pair is looked for afterwards.
        let mut all_bits = 0;
        for ((&from, &to), moves) in from.iter().zip(to).zip(moves) {
            all_bits |= from | to;
            let [from, to] = [from, to].map(|number| Square::from_index_wrapping(number.into()));
            moves.write(knight_distance(from, to));
        }
        if square(all_bits).is_err() {
            for (index, (&from, &to)) in from.iter().zip(to).enumerate() {
                checked_knight_distance(from, to).map_err(|failure| failure.at(index))?;
            }
        }
        Ok(())
    })
}

/// A question with its own piece and blockers, for `km_distances`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct KmQuery {
    /// What moves.
    pub piece: KmPiece,
    /// The squares that it may land on and slide through.
    pub free_squares: u64,
    /// The first square.
    pub from: u8,
    /// The last square.
    pub to: u8,
}

impl KmQuery {
    fn checked(&self) -> Result<Query, Failure> {
        let area = Area::new(mover(self.piece)?, Bitboard::from_bits(self.free_squares));
        Ok(Query::new(&area, square(self.from)?, square(self.to)?))
    }
}

/// The fewest moves for each of `count` queries, or -1 for no route; several at a time in vector lanes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_distances(queries: *const KmQuery, count: usize, moves: *mut i8) -> KmStatus {
    const BLOCK: usize = 1024;
    guard(|| {
        // SAFETY: the crate's contract.
        let queries = unsafe { inputs(queries, count)? };
        // SAFETY: the crate's contract.
        let moves = unsafe { outputs(moves, count)? };
        let mut checked = Vec::with_capacity(BLOCK.min(count));
        for (block, (queries, moves)) in queries.chunks(BLOCK).zip(moves.chunks_mut(BLOCK)).enumerate() {
            checked.clear();
            for (query, index) in queries.iter().zip(block * BLOCK..) {
                checked.push(query.checked().map_err(|failure| failure.at(index))?);
            }
            let answers = &mut [None; BLOCK][..queries.len()];
            batch_distances(&checked, answers, InstructionSet::detect());
            for (moves, answer) in moves.iter_mut().zip(answers) {
                moves.write(answer.map_or(-1, u8::cast_signed));
            }
        }
        Ok(())
    })
}
