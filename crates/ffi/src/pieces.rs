//! What stands where in a position.

use knightmoves_position::{Color, Piece, Role};

use crate::boundary::{input, output, square};
use crate::position::KmPosition;
use crate::small::{KM_BLACK_PAWN, KM_NO_PIECE, KM_PAWN, KmPiece};
use crate::status::{KmStatus, guard};

/// The pieces of a position as sets of squares. White's knights are `white & knights`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct KmBitboards {
    /// The pawns of both sides.
    pub pawns: u64,
    /// The knights of both sides.
    pub knights: u64,
    /// The bishops of both sides.
    pub bishops: u64,
    /// The rooks of both sides.
    pub rooks: u64,
    /// The queens of both sides.
    pub queens: u64,
    /// Both kings.
    pub kings: u64,
    /// All of White's pieces.
    pub white: u64,
    /// All of Black's pieces.
    pub black: u64,
}

/// The piece on a square as `km_attacks` takes it, so that Black's pawn is `KM_BLACK_PAWN`, and whether it
/// is White's. An empty square gives `KM_NO_PIECE` and false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_piece_at(
    position: *const KmPosition,
    at: u8,
    piece: *mut KmPiece,
    is_white: *mut bool,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let position = unsafe { input(position)? }.now();
        // SAFETY: the crate's contract.
        let piece = unsafe { output(piece)? };
        // SAFETY: the crate's contract.
        let is_white = unsafe { output(is_white)? };
        let found = position.piece_at(square(at)?);
        piece.write(match found {
            None => KM_NO_PIECE,
            Some(Piece { color: Color::Black, role: Role::Pawn }) => KM_BLACK_PAWN,
            Some(Piece { role, .. }) => KM_PAWN + role as KmPiece,
        });
        is_white.write(found.is_some_and(|piece| piece.color == Color::White));
        Ok(())
    })
}

/// The squares of each kind of piece and of each side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn km_position_bitboards(
    position: *const KmPosition,
    bitboards: *mut KmBitboards,
) -> KmStatus {
    guard(|| {
        // SAFETY: the crate's contract.
        let placement = unsafe { input(position)? }.now().placement();
        // SAFETY: the crate's contract.
        let bitboards = unsafe { output(bitboards)? };
        let [pawns, knights, bishops, rooks, queens, kings] =
            Role::ALL.map(|role| placement.by_role(role).bits());
        let [white, black] = Color::ALL.map(|color| placement.by_color(color).bits());
        bitboards.write(KmBitboards { pawns, knights, bishops, rooks, queens, kings, white, black });
        Ok(())
    })
}
