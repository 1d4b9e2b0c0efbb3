//! A move and the position after it, as one line of ASCII that `js/move.ts` reads.
//!
//! | bytes | field |
//! |---|---|
//! | 0 | the colour, `w` or `b` |
//! | 1, 2, 3 | the piece, the piece taken and the promotion, as small letters or `-` |
//! | 4 | the flag of chess.js, leaving promotion aside: one of `nbecqk`, or `-` for the null move |
//! | 5, 6 | the numbers of the squares left and reached, from a8 = `0` to h1 |
//! | 7 | the length of the SAN, as a digit |
//! | 8 on | the SAN, and then the FEN |

use knightmoves_position::{CastlingSide, FEN_ROOM, Move, Position, Role, Square};

const NONE: u8 = b'-';
const FILES: u8 = 8;
const LAST_RANK: u8 = 7;
const DOUBLE_STEP: u8 = 2;
/// The bytes before the SAN.
const HEAD: usize = 8;
const SAN_ROOM: usize = 8;

/// Bytes that hold any record.
pub type Room = [u8; HEAD + SAN_ROOM + FEN_ROOM];
pub const EMPTY: Room = [0; _];

/// Writes the record of a legal or null move, which leads from `before` to `after`. Gives its length.
pub fn write(before: &Position, played: Move, after: &Position, room: &mut Room) -> usize {
    let san = before.san_leading_to(played, after);
    let san = san.as_bytes();
    let captured = before.captured(played);
    let letter = |role: Option<Role>| role.map_or(NONE, |role| b"pnbrqk"[role as usize]);
    let number = |square: Square| b'0' + (LAST_RANK - square.rank()) * FILES + square.file();
    // In Chess960, this names castling by the rook's square, as `Board.move` takes it.
    let uci = before.uci(played);
    let (role, from, to) = if played == Move::NULL {
        (Role::King, Square::A8, Square::A8)
    } else {
        (played.role(), uci.from, uci.to)
    };
    let head: [u8; HEAD] = [
        b"wb"[before.turn() as usize],
        letter(Some(role)),
        letter(captured),
        letter(played.promotion()),
        flag(played, captured),
        number(from),
        number(to),
        b'0' + san.len() as u8,
    ];
    let fen_start = HEAD + san.len();
    room[..HEAD].copy_from_slice(&head);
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

fn flag(played: Move, captured: Option<Role>) -> u8 {
    match played.castling() {
        Some(CastlingSide::King) => b'k',
        Some(CastlingSide::Queen) => b'q',
        None if played == Move::NULL => NONE,
        None if played.is_en_passant() => b'e',
        None if captured.is_some() => b'c',
        None if played.role() == Role::Pawn
            && played.from().rank().abs_diff(played.to().rank()) == DOUBLE_STEP =>
        {
            b'b'
        }
        None => b'n',
    }
}
