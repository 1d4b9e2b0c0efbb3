//! The fast path over movetext that nobody wants. It is this loop, on masks of 64 bytes:
//!
//! ```text
//! for byte in movetext {
//!     match byte { '{' | '}' => enter or leave a comment, _ if the byte could end the game => stop, _ => {} }
//! }
//! ```

use knightmoves_bitboard::lanes::{Kernel, Word};
use memchr::memrchr;

const WINDOW: usize = 64;

/// It starts between two tokens, and outside a comment.
pub(super) struct Skim<'a> {
    pub(super) text: &'a [u8],
    pub(super) from: usize,
}

/// Where a skim ended.
pub(super) struct Skimmed {
    /// A place between two tokens. Up to it there are only moves, their numbers, signs and comments.
    pub(super) safe: usize,
    /// The byte that needs the lexer.
    pub(super) stop: usize,
}

impl Kernel for Skim<'_> {
    /// `None` without vectors.
    type Output = Option<Skimmed>;

    #[inline(always)]
    fn run<W: Word>(self, zero: W) -> Option<Skimmed> {
        let Self { text, from } = self;
        let mut at = from;
        // All ones if the last window ended in a comment.
        let mut carry = 0u64;
        while let Some(window) = text[at..].first_chunk() {
            let opening = zero.places_of(b'{', window)?;
            let closing = zero.places_of(b'}', window)?;
            let inside = carry ^ running_parity(opening | closing);
            let signs = zero.places_from(b'%', b'*', window)?
                | zero.places_of(b'-', window)?
                | zero.places_of(b'/', window)?
                | zero.places_from(b':', b';', window)?
                | zero.places_of(b'[', window)?
                | zero.places_from(0x80, 0x1f, window)?;
            // Only a comment with a quote can have run into the next game's tags.
            let quotes = zero.places_of(b'"', window)?;
            let mut stops = signs & !inside | quotes | opening & !inside | closing & inside;
            while stops != 0 {
                let bit = stops.trailing_zeros();
                let stop = at + bit as usize;
                if !is_harmless(text, stop) {
                    let was_inside = (inside ^ (opening | closing)) >> bit & 1 == 1;
                    return Some(self.ended_at(stop, was_inside));
                }
                stops &= stops - 1;
            }
            carry = (inside >> (WINDOW - 1)).wrapping_neg();
            at += WINDOW;
        }
        Some(self.ended_at(at, carry != 0))
    }
}

impl Skim<'_> {
    fn ended_at(&self, stop: usize, is_in_comment: bool) -> Skimmed {
        let passed = &self.text[self.from..stop];
        if is_in_comment {
            return Skimmed { safe: self.from + memrchr(b'{', passed).unwrap_or(0), stop };
        }
        // A result may have blanks before its dash, so the word before those is part of it.
        let passed = passed.trim_ascii_end();
        let word = passed
            .iter()
            .rposition(|&byte| byte.is_ascii_whitespace() || byte == b'}')
            .map_or(0, |gap| gap + 1);
        Skimmed { safe: self.from + word, stop }
    }
}

/// Whether it is the dash of castling, or the end of a line after which no `1.` starts another game.
#[inline(always)]
fn is_harmless(text: &[u8], at: usize) -> bool {
    match text[at..] {
        [b'-', b'O', ..] => true,
        [b'\n' | b'\r', b'1', next, ..] => next.is_ascii_digit(),
        [b'\n' | b'\r', next, ..] => !matches!(next, b'0' | b'1' | b' '),
        _ => false,
    }
}

/// The bits that have an odd number of these at or below them.
#[inline(always)]
fn running_parity(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |parity, shift| parity ^ parity << shift)
}

#[test]
fn games_end_where_the_lexer_alone_ends_them() {
    use alloc::string::String;
    use alloc::vec::Vec;

    use super::Lexer;
    use crate::InstructionSet;

    const PLAIN: [&str; 8] =
        ["e4 ", "12. ", "Nf3\n", "O-O ", "{ [%clk 0:01:00] } ", "2... ", "Qxd5+\r\n", "$1 "];
    const ODD: [&str; 28] = [
        "1-0 ",
        "0 - 1 ",
        "1/2",
        "½-½ ",
        "*",
        "\n1. ",
        "\n 1.",
        "\n01. ",
        "\n1 . ",
        "{",
        "}",
        "\"",
        "(",
        ")",
        ";",
        "\n%",
        "\n\n[A \"b\"]\n",
        "[A \"b\"] ",
        "0.5-0.5",
        "0,5 -0,5 ",
        "1:0 ",
        "e4+1-0",
        "\t",
        "\u{feff}",
        "1 ",
        "\n",
        "-",
        "0-0 ",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..4000 {
        let odd_in = rng.usize(2..40);
        let piece = |_| {
            let pieces = if rng.usize(..odd_in) == 0 { &ODD[..] } else { &PLAIN };
            rng.choice(pieces)
        };
        let text = String::from_iter((0..150).filter_map(piece).copied());
        let ends = |set: Option<InstructionSet>| {
            let mut lexer = Lexer::new(text.as_bytes());
            Vec::from_iter(core::iter::from_fn(|| {
                let start = lexer.next_game()?;
                set.into_iter().for_each(|set| lexer.skim_game(set));
                Some((start, lexer.finish_game()))
            }))
        };
        for set in [InstructionSet::Simd128, InstructionSet::Avx2, InstructionSet::Avx512] {
            assert_eq!(ends(Some(set)), ends(None), "{text:?}");
        }
    }
}
