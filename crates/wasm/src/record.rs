//! A move and the position after it, as one line of ASCII that `js/move.ts` reads.
//!
//! It starts with eight numbers, each added to the character `0`: the side, the piece, the piece taken, the
//! promotion, the [`Flag`], the squares left and reached (from a8 to h1), and the length of the SAN. The SAN
//! and the FEN follow.

use knightmoves_position::{BoardState, CastlingSide, FEN_ROOM, Move, Role, San, Setup, Square};

use crate::order::number;

pub const NO_ROLE: u8 = Role::ALL.len() as u8;
const DOUBLE_STEP: u8 = 2;
/// The bytes before the SAN.
const HEAD: usize = 8;
const ZEROS: u64 = u64::from_le_bytes([b'0'; HEAD]);
pub const SAN_ROOM: usize = 8;

/// Bytes that hold any record.
pub type Room = [u8; HEAD + SAN_ROOM + FEN_ROOM];
pub const EMPTY: Room = [0; _];

/// Writes the record of a legal or null move, which leads from `before` to `after`. Gives its length.
pub fn write(before: &BoardState, played: Move, after: &BoardState, room: &mut Room) -> usize {
    let san = san(before, played, after);
    let san = san.as_bytes();
    let Setup { placement, turn, .. } = before.setup();
    let target = placement.piece_at(played.to()).filter(|piece| piece.color != *turn && played != Move::NULL);
    let captured = if played.is_en_passant() { Some(Role::Pawn) } else { target.map(|piece| piece.role) };
    let or_none = |role: Option<Role>| role.map_or(NO_ROLE, |role| role as u8);
    // In Chess960, this names castling by the rook's square, as `Board.move` takes it.
    let uci = before.uci(played);
    let (role, from, to) = if played == Move::NULL {
        (Role::King, Square::A8, Square::A8)
    } else {
        (played.role(), uci.from, uci.to)
    };
    let head: [u8; HEAD] = [
        *turn as u8,
        role as u8,
        or_none(captured),
        or_none(played.promotion()),
        flag(played, captured) as u8,
        number(from),
        number(to),
        san.len() as u8,
    ];
    let fen_start = HEAD + san.len();
    room[..HEAD].copy_from_slice(&(u64::from_le_bytes(head) + ZEROS).to_le_bytes());
    room[HEAD..fen_start].copy_from_slice(san);
    fen_start + after.write_fen(room[fen_start..].first_chunk_mut().expect("a FEN fits after any SAN"))
}

pub fn san(before: &BoardState, played: Move, after: &BoardState) -> San {
    match (before.position(), after.position()) {
        (Ok(before), Ok(after)) => before.san_leading_to(played, after),
        _ => before.san(played),
    }
}

/// How some moves follow from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    InTurn,
    EachAlone,
}

/// The records of some moves, each with a line end.
pub fn lines(mut before: BoardState, moves: &[Move], sequence: Sequence) -> String {
    let mut text = Vec::with_capacity(moves.len() * size_of::<Room>());
    let mut room = EMPTY;
    for &played in moves {
        let after = before.after_legal(played);
        let len = write(&before, played, &after, &mut room);
        text.extend_from_slice(&room[..len]);
        text.push(b'\n');
        if sequence == Sequence::InTurn {
            before = after;
        }
    }
    String::from_utf8(text).expect("records are ASCII")
}

/// The kinds of move that chess.js tells apart, leaving promotion aside.
enum Flag {
    Plain,
    DoubleStep,
    Capture,
    EnPassant,
    KingSide,
    QueenSide,
    Null,
}

fn flag(played: Move, captured: Option<Role>) -> Flag {
    let ranks = played.from().rank().abs_diff(played.to().rank());
    match played.castling() {
        Some(CastlingSide::King) => Flag::KingSide,
        Some(CastlingSide::Queen) => Flag::QueenSide,
        None if played == Move::NULL => Flag::Null,
        None if played.is_en_passant() => Flag::EnPassant,
        None if captured.is_some() => Flag::Capture,
        None if played.role() == Role::Pawn && ranks == DOUBLE_STEP => Flag::DoubleStep,
        None => Flag::Plain,
    }
}
