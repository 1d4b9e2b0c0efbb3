//! The words of movetext: moves, their numbers, results, and the signs that people type between them.

use super::layout::skip_blanks;
use super::move_text::NULL_MOVES;
use super::symbols::{ends_word, is_sign, is_space, leading, plain, strip_spelling, symbols};

pub(super) const STANDARD_RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];
/// A player's score, in half points. Where one spelling starts another, the longer comes first.
const SCORES: [(&str, u8); 6] = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];

/// The signs that have a number as a NAG.
const GLYPHS: [(&str, u8); 26] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("+--", 18),
    ("-+", 19),
    // An editor's remark, a novelty in two spellings, and a diagram.
    ("RR", 145),
    ("N", NOVELTY),
    ("TN", NOVELTY),
    ("D", 220),
];
pub(super) const NOVELTY: u8 = 146;

/// What a text starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// A move, or anything that is none of the others.
    Move,
    /// Digits, dots, or both.
    Number(MoveNumber),
    Result(&'static str),
    Glyph(u8),
    /// `e.p.`, or a sign with no number.
    Sign,
    /// A comma, or a space outside ASCII.
    Space,
}

/// A number like `12`, `12.` or `12...`, or dots alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MoveNumber {
    pub(super) value: Option<u32>,
    pub(super) dots: usize,
}

impl MoveNumber {
    pub(super) const FIRST: Self = Self { value: Some(1), dots: 1 };

    pub(super) fn is_for_black(self) -> bool {
        self.dots > 1
    }
}

/// Reads the word that a text starts with, and gives its length.
#[inline]
pub(super) fn first_word(text: &[u8]) -> (Word, usize) {
    usual_word(text).unwrap_or_else(|| any_word(text))
}

/// The fast path of [`any_word`], for results, move numbers, and moves in ASCII with nothing but a check after them.
#[inline]
fn usual_word(text: &[u8]) -> Option<(Word, usize)> {
    let run =
        |from: usize, test: fn(&u8) -> bool| from + text[from..].iter().take_while(|byte| test(byte)).count();
    let is_result =
        |result: &str| matches!(text.strip_prefix(result.as_bytes()), Some([b' ' | b'\n' | b'\r', ..]));
    let len = match text {
        [b'0'..=b'9', ..] => {
            if let Some(result) = STANDARD_RESULTS.into_iter().find(|result| is_result(result)) {
                return Some((Word::Result(result), result.len()));
            }
            let digits = run(0, u8::is_ascii_digit);
            let len = run(digits, |&byte| byte == b'.');
            let number = MoveNumber { value: value(&text[..digits]), dots: len - digits };
            let leads_move = text.get(skip_blanks(text, len))?.is_ascii_alphabetic();
            return (number.dots > 0 && leads_move).then_some((Word::Number(number), len));
        }
        [b'e', b'p', ..] => return None,
        [b'O', ..] => run(0, |byte| b"O-".contains(byte)),
        [b'A'..=b'Z' | b'a'..=b'z', ..] => run(0, u8::is_ascii_alphanumeric),
        _ => return None,
    };
    match &text[len - 1..] {
        [b'1'..=b'8' | b'O', b' ' | b'\n' | b'\r' | b')', ..] => Some((Word::Move, len)),
        [b'1'..=b'8' | b'O', b'+' | b'#', b' ' | b'\n' | b'\r' | b')', ..] => Some((Word::Move, len + 1)),
        _ => None,
    }
}

fn any_word(text: &[u8]) -> (Word, usize) {
    let mut rest = symbols(text);
    let first = rest.next().map_or(' ', |(_, first)| first);
    let first_len = rest.next().map_or(text.len(), |(at, _)| at);
    if is_space(first) || first == ',' {
        return (Word::Space, first_len);
    }
    // A stray bracket is a word of its own.
    if ends_word(first) {
        return (Word::Move, first_len);
    }
    if let Some((result, len)) = result(text) {
        return (Word::Result(result), len);
    }
    let word = &text[..leading(text, |symbol| !ends_word(symbol))];
    if NULL_MOVES.contains(&word) {
        return (Word::Move, word.len());
    }
    if let Some((number, len)) = move_number(text, word.len()) {
        return (Word::Number(number), len);
    }
    let is_all = |spelling: &str| strip_spelling(word, spelling) == Some(&[]);
    if let Some(&(_, number)) = GLYPHS.iter().find(|(sign, _)| is_all(sign)) {
        return (Word::Glyph(number), word.len());
    }
    let is_en_passant = |spelling: &&str| word.strip_prefix(spelling.as_bytes()).is_some_and(is_signs);
    if ["e.p.", "e.p", "ep"].iter().any(is_en_passant) {
        return (Word::Sign, word.len());
    }
    match move_len(word) {
        // It only looks like a result, as the start of `1-0,5` does.
        0 if without_result(word).is_empty() => (Word::Move, word.len()),
        0 => (Word::Sign, without_result(word).len()),
        _ if word.starts_with(b"N") && is_signs(&word[1..]) => (Word::Glyph(NOVELTY), 1),
        len => (Word::Move, len),
    }
}

/// Two scores with a dash or a colon between them, or a half alone. Gives the standard form, and the length.
fn result(text: &[u8]) -> Option<(&'static str, usize)> {
    fn score(text: &[u8]) -> Option<(u8, &[u8])> {
        SCORES.iter().find_map(|&(spelling, halves)| Some((halves, strip_spelling(text, spelling)?)))
    }
    fn unpadded(text: &[u8]) -> &[u8] {
        &text[skip_blanks(text, 0)..]
    }
    let is_whole = |rest: &[u8]| symbols(rest).next().is_none_or(|(_, next)| ends_word(next));
    let (white, after_white) = score(text)?;
    let sign = unpadded(after_white);
    let after_sign = strip_spelling(sign, "-").or(sign.strip_prefix(b":"));
    let black = after_sign.and_then(|rest| score(unpadded(rest))).filter(|&(_, rest)| is_whole(rest));
    let (result, rest) = match (white, black) {
        (2, Some((0, rest))) => ("1-0", rest),
        (0, Some((2, rest))) => ("0-1", rest),
        (1, Some((1, rest))) => ("1/2-1/2", rest),
        // An arbiter may give less than a point in all, for which the standard has no form.
        (1, Some((0, rest))) | (0, Some((1, rest))) => ("*", rest),
        (0, Some((0, rest))) if sign.starts_with(b":") => ("*", rest),
        // `0.5` alone is more likely an evaluation.
        (1, None) if is_whole(after_white) && !text.starts_with(b"0") => ("1/2-1/2", after_white),
        _ => return None,
    };
    Some((result, text.len() - rest.len()))
}

/// The length of the first characters that could all be part of a result.
pub(super) fn result_run(text: &[u8]) -> usize {
    leading(text, |symbol| "0125½/.,:- \t".contains(plain(symbol)))
}

/// Digits that are a whole word, or that dots follow. Blanks may stand before each dot, as in `1. ... e5`.
fn move_number(text: &[u8], word_len: usize) -> Option<(MoveNumber, usize)> {
    let digits = leading(text, |symbol| symbol.is_ascii_digit());
    let mut number = MoveNumber { value: value(&text[..digits]), dots: 0 };
    let mut len = digits;
    loop {
        let rest = &text[skip_blanks(text, len)..];
        let Some((dots, sign)) =
            [(1, "."), (3, "…")].into_iter().find(|(_, sign)| rest.starts_with(sign.as_bytes()))
        else {
            return (number.dots > 0 || digits == word_len).then_some((number, len));
        };
        number.dots += dots;
        len = text.len() - rest.len() + sign.len();
    }
}

fn value(digits: &[u8]) -> Option<u32> {
    let append = |value: u32, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    (!digits.is_empty()).then(|| digits.iter().fold(0, append))
}

fn without_result(word: &[u8]) -> &[u8] {
    STANDARD_RESULTS.iter().find_map(|result| word.strip_suffix(result.as_bytes())).unwrap_or(word)
}

/// The length of a word without the signs, novelty mark or result at its end. One `+` or `#` belongs to the move.
fn move_len(word: &[u8]) -> usize {
    let word = without_result(word);
    let mut len = without_signs(word).len();
    if let [before @ .., b'N'] = &word[..len]
        && cannot_promote(before)
    {
        len = without_signs(before).len();
    }
    match word[len..] {
        _ if len == 0 => 0,
        // `O-O-` has been cut short.
        [b'-'] => len + 1,
        [b'+', b'-' | b'=' | b'/', ..] => len,
        [b'+' | b'#', ..] => len + 1,
        _ => len,
    }
}

/// Whether an `N` after this is no knight that a pawn becomes.
fn cannot_promote(text: &[u8]) -> bool {
    matches!(
        text,
        [.., b'2'..=b'7' | b'O' | b'+' | b'#' | b'!' | b'?']
            | [b'K' | b'Q' | b'R' | b'B' | b'N', .., b'1' | b'8']
    )
}

fn without_signs(word: &[u8]) -> &[u8] {
    let mut len = 0;
    let mut is_in_move = false;
    for (at, symbol) in symbols(word).chain([(word.len(), '!')]) {
        if core::mem::replace(&mut is_in_move, !is_sign(symbol)) {
            len = at;
        }
    }
    &word[..len]
}

/// Whether a [`Word::Sign`] only tells of a check, a mate or a capture en passant.
pub(super) fn is_notation(sign: &[u8]) -> bool {
    sign.starts_with(b"e") || symbols(sign).all(|(_, symbol)| "+#†‡".contains(symbol))
}

/// The NAG for a sign in ASCII.
pub(super) fn glyph(sign: &[u8]) -> Option<u8> {
    GLYPHS.iter().find(|(known, _)| known.as_bytes() == sign).map(|&(_, number)| number)
}

fn is_signs(text: &[u8]) -> bool {
    without_signs(text).is_empty()
}

#[test]
fn the_fast_path_agrees() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces =
        ["N", "e", "p", "4", "1", "0", "O", "-", ".", "+", "#", " ", " ", ")", "…", "Z", "x", "R", "5"];
    let mut taken = 0;
    for _ in 0..400_000 {
        let text =
            alloc::string::String::from_iter((0..rng.usize(1..7)).map(|_| pieces[rng.usize(..pieces.len())]));
        if let Some(word) = usual_word(text.as_bytes()) {
            assert_eq!(word, any_word(text.as_bytes()), "{text}");
            taken += 1;
        }
    }
    assert!(taken > 2000, "{taken}");
}

#[test]
fn no_word_is_empty() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces = ["1-0", "0-1", "1/2-1/2", "0", "1", "5", ",", ".", "/", "-", ":", "½", "N", "e", "+", " "];
    for _ in 0..100_000 {
        let text =
            alloc::string::String::from_iter((0..rng.usize(1..5)).map(|_| pieces[rng.usize(..pieces.len())]));
        assert!(first_word(text.as_bytes()).1 > 0, "{text}");
    }
}
