//! A move and the position after it, as one line of ASCII that `js/move.ts` reads.
//!
//! | bytes | field |
//! |---|---|
//! | 0 | the colour, `w` or `b` |
//! | 1, 2, 3 | the piece, the piece taken and the promotion, as small letters or `-` |
//! | 4 | the flag of chess.js, leaving promotion aside: one of `nbecqk`, or `-` for the null move |
//! | 5, 6 | the numbers of the squares left and reached, from a1 = `0` |
//! | 7 | the length of the SAN, as a digit |
//! | 8 on | the SAN, and then the FEN |

use knightmoves_position::{CastlingSide, FEN_ROOM, Move, Position, Role, Square};

const NONE: u8 = b'-';
const DOUBLE_STEP: u8 = 2;
/// Bytes that hold any record.
pub const ROOM: usize = FEN_ROOM + 16;

/// Appends the record of a legal or null move, and gives the position after it.
pub fn write(before: &Position, played: Move, text: &mut Vec<u8>) -> Position {
    let after = before.play_unchecked(played);
    let san = before.san_leading_to(played, &after);
    let captured = before.captured(played);
    let letter = |role: Option<Role>| role.map_or(NONE, |role| role.letter().to_ascii_lowercase() as u8);
    // In Chess960, this names castling by the rook's square, as `Board.move` takes it.
    let uci = before.uci(played);
    let [from, to] = if played == Move::NULL { [Square::A8; 2] } else { [uci.from, uci.to] };
    let role = if played == Move::NULL { Role::King } else { played.role() };
    text.extend([
        b"wb"[before.turn() as usize],
        letter(Some(role)),
        letter(captured),
        letter(played.promotion()),
        flag(played, captured),
        b'0' + from.index() as u8,
        b'0' + to.index() as u8,
        b'0' + san.as_bytes().len() as u8,
    ]);
    text.extend(san.as_bytes());
    let mut fen = [0; FEN_ROOM];
    let fen_len = after.write_fen(&mut fen);
    text.extend(&fen[..fen_len]);
    after
}

/// The records of some moves, each with a line end.
pub fn lines(moves: impl Iterator<Item = (Position, Move)>) -> String {
    let mut text = Vec::new();
    for (before, played) in moves {
        write(&before, played, &mut text);
        text.push(b'\n');
    }
    finish(text)
}

pub fn finish(text: Vec<u8>) -> String {
    String::from_utf8(text).expect("records are ASCII")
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
