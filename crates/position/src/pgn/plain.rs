//! The fast path through a main line: move numbers that fit the side to move, comments with no quotes, and moves
//! in the usual SAN. It is this loop, and stops before anything else:
//!
//! ```text
//! for token in movetext {
//!     match token { number => {}, comment => keep it, word => position = position.play(position.parse_san(word)) }
//! }
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use knightmoves_bitboard::lanes::{Kernel, Word};
use memchr::memchr2;

use super::scan;
use super::word::glyph;
use crate::notation::{PlainPattern, Replay};
use crate::{CastlingSide, Color, Move, Position};

/// A kernel, so that it is compiled for each instruction set. Vectors find the ends of comments, and the
/// instructions on bits that come with them serve the rest. It gives the place where it stopped.
pub(super) struct PlainMoves<'a> {
    /// The position after the moves so far.
    pub(super) end: &'a mut Position,
    pub(super) moves: &'a mut Vec<Move>,
    /// Each with the number of moves before it.
    pub(super) comments: &'a mut Vec<(usize, Range<usize>)>,
    pub(super) nags: &'a mut Vec<(usize, u8)>,
    pub(super) text: &'a [u8],
    pub(super) at: usize,
}

impl Kernel for PlainMoves<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<W: Word>(mut self, zero: W) -> usize {
        loop {
            let stop = read_until_other(zero, &mut self);
            let Some((side, len)) = castling(&self.text[stop.word..]) else { return stop.number };
            let Some(found) = self.end.find_castling(side) else { return stop.number };
            self.moves.push(found);
            *self.end = self.end.play_unchecked(found);
            self.at = stop.word + len;
        }
    }
}

/// A word that is no usual move.
struct Stop {
    word: usize,
    /// Where its number starts, if it has one. The lexer has to see the two together.
    number: usize,
}

#[inline(always)]
fn read_until_other<W: Word>(zero: W, game: &mut PlainMoves) -> Stop {
    let PlainMoves { ref mut end, ref mut moves, ref mut comments, ref mut nags, text, mut at } = *game;
    let mut replay = Replay::new(end);
    // A turn takes the usual tokens of one ply, so each test sees a pattern of its own and is well predicted.
    // What follows a token is tested by a branch, which keeps it out of the chain of sums that `at` waits for.
    let number = loop {
        let began = at;
        let Some(mut word) = word_at(text, at) else { break at };
        if (word as u8).is_ascii_digit() {
            let Some(len) = move_number(word, replay.finder.turn) else { break began };
            at += len;
            match skip_spaces(text, &mut at) {
                Some(next) if (next as u8).is_ascii_alphabetic() => word = next,
                _ => break began,
            }
        }
        if (word as u8).is_ascii_alphabetic() {
            let plain = match PlainPattern::quick(word) {
                None => replay.finder.read_uci(word).or_else(|| annotated(word, moves.len() + 1, nags)),
                usual => usual,
            };
            let Some((pattern, len)) = plain else { break began };
            let Some(found) = replay.finder.find(pattern) else { break began };
            replay.play(pattern.role, found);
            moves.push(found);
            at += len;
            let Some(next) = skip_spaces(text, &mut at) else { break at };
            word = next;
        }
        if word as u8 == b'{' {
            let Some(brace) = closing_brace(zero, text, at) else { break at };
            comments.push((moves.len(), at + 1..brace));
            at = brace + 1;
            skip_spaces(text, &mut at);
        } else if at == began {
            skip_spaces(text, &mut at);
            if at == began {
                break at;
            }
        }
    };
    replay.finish(end, moves);
    // The move that it stopped at will be read again.
    nags.pop_if(|(plies, _)| *plies > moves.len());
    Stop { word: at, number }
}

#[inline(always)]
fn word_at(text: &[u8], at: usize) -> Option<u64> {
    text.get(at..)?.first_chunk().map(|&bytes| u64::from_le_bytes(bytes))
}

/// Gives the word that follows them, unless the text ends too soon.
#[inline(always)]
fn skip_spaces(text: &[u8], at: &mut usize) -> Option<u64> {
    loop {
        let word = word_at(text, *at)?;
        if !matches!(word as u8, b' ' | b'\n' | b'\r') {
            return Some(word);
        }
        *at += 1;
    }
}

/// `None` for a comment with a quote, which may have run into the next game's tags.
#[inline(always)]
fn closing_brace<W: Word>(zero: W, text: &[u8], from: usize) -> Option<usize> {
    let Some(near) = text[from..].first_chunk() else { return far_brace(text, from) };
    match zero.places_of(b'}', near).zip(zero.places_of(b'"', near)) {
        Some((braces @ 1.., 0)) => Some(from + braces.trailing_zeros() as usize),
        _ => far_brace(text, from),
    }
}

#[inline(never)]
fn far_brace(text: &[u8], from: usize) -> Option<usize> {
    Some(from + memchr2(b'}', b'"', &text[from..])?).filter(|&end| text[end] == b'}')
}

/// The length of a number like `12.` on White's turn, or `12...` on Black's. `1.` may start the next game.
#[inline(always)]
fn move_number(word: u64, turn: Color) -> Option<usize> {
    let digits = scan::leading(word, b'0', 10);
    let dots = scan::leading(word.unbounded_shr(8 * digits), b'.', 1);
    let may_be_first = (word as u16 == u16::from_le_bytes(*b"1.")) | (word as u8 == b'0');
    let fits = if turn == Color::White { (dots == 1) & !may_be_first } else { dots > 1 };
    fits.then_some((digits + dots) as usize)
}

/// A usual move with `!` or `?` after it, and the length of both. Its NAG is noted after so many moves.
#[inline(never)]
fn annotated(word: u64, plies: usize, nags: &mut Vec<(usize, u8)>) -> Option<(PlainPattern, usize)> {
    let bytes = word.to_le_bytes();
    let is_sign = |byte: &u8| matches!(byte, b'!' | b'?');
    let without_signs = bytes.map(|byte| if is_sign(&byte) { b' ' } else { byte });
    let (pattern, len) = PlainPattern::quick(u64::from_le_bytes(without_signs))?;
    let signs = bytes[len..].iter().take_while(|byte| is_sign(byte)).count();
    bytes.get(len + signs).filter(|next| next.is_ascii_whitespace())?;
    nags.push((plies, glyph(&bytes[len..len + signs])?));
    Some((pattern, len + signs))
}

#[inline(always)]
fn castling(text: &[u8]) -> Option<(CastlingSide, usize)> {
    match text.strip_prefix(b"O-O")? {
        [b' ' | b'\n' | b'\r', ..] => Some((CastlingSide::King, "O-O".len())),
        [b'-', b'O', b' ' | b'\n' | b'\r', ..] => Some((CastlingSide::Queen, "O-O-O".len())),
        _ => None,
    }
}
