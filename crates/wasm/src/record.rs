//! A move and the position after it, as one line of ASCII that `js/move.ts` reads.
//!
//! It starts with eight numbers, each added to the character `0`: the side, the piece, the piece taken, the
//! promotion, the [`Flag`], the squares left and reached (from a8 to h1), and the length of the SAN. The SAN
//! and the FEN follow.

use knightmoves_position::{CastlingSide, FEN_ROOM, Move, Position, Role, Square};

const NO_ROLE: u8 = Role::ALL.len() as u8;
const FILES: u8 = 8;
const LAST_RANK: u8 = 7;
const DOUBLE_STEP: u8 = 2;
/// The bytes before the SAN.
const HEAD: usize = 8;
const ZEROS: u64 = u64::from_le_bytes([b'0'; HEAD]);
const SAN_ROOM: usize = 8;

/// Bytes that hold any record.
pub type Room = [u8; HEAD + SAN_ROOM + FEN_ROOM];
pub const EMPTY: Room = [0; _];

/// Writes the record of a legal or null move, which leads from `before` to `after`. Gives its length.
pub fn write(before: &Position, played: Move, after: &Position, room: &mut Room) -> usize {
    let san = before.san_leading_to(played, after);
    let san = san.as_bytes();
    let captured = before.captured(played);
    let or_none = |role: Option<Role>| role.map_or(NO_ROLE, |role| role as u8);
    let number = |square: Square| (LAST_RANK - square.rank()) * FILES + square.file();
    // In Chess960, this names castling by the rook's square, as `Board.move` takes it.
    let uci = before.uci(played);
    let (role, from, to) = if played == Move::NULL {
        (Role::King, Square::A8, Square::A8)
    } else {
        (played.role(), uci.from, uci.to)
    };
    let head: [u8; HEAD] = [
        before.turn() as u8,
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

/// How some moves follow from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    InTurn,
    EachAlone,
}

/// The records of some moves, each with a line end.
pub fn lines(mut before: Position, moves: &[Move], sequence: Sequence) -> String {
    let mut text = String::new();
    let mut room = EMPTY;
    for &played in moves {
        let after = before.play_unchecked(played);
        let len = write(&before, played, &after, &mut room);
        text += &String::from_utf8_lossy(&room[..len]);
        text.push('\n');
        if sequence == Sequence::InTurn {
            before = after;
        }
    }
    text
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
