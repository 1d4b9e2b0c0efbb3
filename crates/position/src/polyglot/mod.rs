//! Polyglot opening books, and their keys and moves.
//!
//! ```
//! use knightmoves_position::{BoardState, polyglot};
//!
//! assert_eq!(polyglot::key(&BoardState::default()), 0x463b_9618_1691_fc9c);
//! assert_eq!(polyglot::uci(0x031c).map(|uci| uci.to_string()).as_deref(), Some("e2e4"));
//! ```

mod book;
mod numbers;

use knightmoves_bitboard::{Color, Piece, Role, Square};

pub use self::book::{Book, BookError, Entry};
pub use self::numbers::NUMBERS;
use crate::{BoardState, Move, Position, Uci};

const SQUARES: usize = 64;
const FIRST_RIGHT: usize = 768;
const FIRST_FILE: usize = 772;
const WHITE_TO_MOVE: usize = 780;
/// The bits of a square in a move.
const SQUARE_BITS: u32 = 6;

/// The key under which a book has a position. En passant counts where a pawn stands ready, even if it is pinned.
pub fn key(state: &BoardState) -> u64 {
    let setup = state.setup();
    let kinds = Role::ALL
        .into_iter()
        .flat_map(|role| [Color::Black, Color::White].map(|color| Piece::new(color, role)));
    let pieces = kinds.enumerate().flat_map(|(kind, piece)| {
        setup.placement.by_piece(piece).iter().map(move |square| kind * SQUARES + square.index())
    });
    let rights = state.castling_rights().bits();
    let rights = (0..u8::BITS as usize).filter(|nth| rights >> nth & 1 == 1).map(|nth| FIRST_RIGHT + nth);
    let file = state.pseudo_legal_en_passant().map(|square| FIRST_FILE + usize::from(square.file()));
    let turn = (setup.turn == Color::White).then_some(WHITE_TO_MOVE);
    pieces.chain(rights).chain(file).chain(turn).fold(0, |key, index| key ^ NUMBERS[index])
}

/// A legal move as a book has it.
pub fn move_bits(position: &Position, legal_move: Move) -> u16 {
    let rook = legal_move.castling().and_then(|side| position.castling_rook(position.turn(), side));
    let promotion = legal_move.promotion().map_or(0, |role| role as usize);
    let to = rook.unwrap_or(legal_move.to());
    ((promotion << SQUARE_BITS | legal_move.from().index()) << SQUARE_BITS | to.index()) as u16
}

/// The move of a book's entry, in which a king castles onto its rook. `None` if the promotion is no piece's.
pub fn uci(bits: u16) -> Option<Uci> {
    let bits = usize::from(bits);
    let promotion = match bits >> (2 * SQUARE_BITS) {
        0 => None,
        number => Some(*Role::ALL.get(number).filter(|&&role| role != Role::King)?),
    };
    Some(Uci {
        from: Square::from_index_wrapping(bits >> SQUARE_BITS),
        to: Square::from_index_wrapping(bits),
        promotion,
    })
}
