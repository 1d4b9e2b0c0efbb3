//! The words of movetext: moves, results, and the signs that people type between them.

use arrayvec::ArrayVec;

use crate::{Illegality, Move, MoveError, Position, San};

/// No move is longer, however it is spelled.
const LONGEST_MOVE: usize = 16;
const NULL_MOVES: [&[u8]; 3] = [b"--", b"Z0", b"0000"];

const STANDARD_RESULTS: usize = 3;
/// Each spelling with its standard form. Those that are standard come first.
const RESULTS: [(&str, &str); 6] = [
    ("1-0", "1-0"),
    ("0-1", "0-1"),
    ("1/2-1/2", "1/2-1/2"),
    ("1/2", "1/2-1/2"),
    ("½-½", "1/2-1/2"),
    ("½", "1/2-1/2"),
];

/// The signs that have a number in the standard.
const GLYPHS: [(&str, u8); 23] = [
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
    ("N", 146),
];

/// A word of movetext that stands where a move should.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveText<'a>(pub(super) &'a [u8]);

impl<'a> MoveText<'a> {
    /// For a move that stands alone.
    #[doc(hidden)]
    pub const fn new(text: &'a [u8]) -> Self {
        Self(text)
    }

    /// As it is written, without any signs after it.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.0
    }

    /// The move that it means: in SAN, with letters or figurines, or in UCI. `--`, `Z0` and `0000` are
    /// [`Move::NULL`].
    ///
    /// # Errors
    ///
    /// As [`Position::parse_move`]; a null move is illegal in check.
    pub fn find(&self, position: &Position) -> Result<Move, MoveError> {
        if let Ok(found) = position.parse_move(self.0) {
            return Ok(found);
        }
        let text = self.in_ascii()?;
        if NULL_MOVES.contains(&&text[..]) {
            return position.play(Move::NULL).map(|_| Move::NULL);
        }
        position.parse_move(&text)
    }

    /// What it says, with no position.
    ///
    /// # Errors
    ///
    /// [`MoveError::Invalid`] if it is no move in any position, or is a null move.
    pub fn san(&self) -> Result<San, MoveError> {
        San::from_ascii(&self.in_ascii()?)
    }

    /// For a move that [`MoveText::find`] calls illegal.
    #[doc(hidden)]
    pub fn illegality(&self, position: &Position) -> Option<Illegality> {
        let text = self.in_ascii().ok()?;
        if NULL_MOVES.contains(&&text[..]) { Some(Illegality::Check) } else { position.why_illegal(&text) }
    }

    fn in_ascii(&self) -> Result<ArrayVec<u8, LONGEST_MOVE>, MoveError> {
        let mut text = ArrayVec::new();
        for (_, symbol) in symbols(self.0).filter(|&(_, symbol)| !is_pawn_figurine(symbol)) {
            let byte = u8::try_from(plain(symbol)).map_err(|_| MoveError::Invalid)?;
            text.try_push(byte).map_err(|_| MoveError::Invalid)?;
        }
        if let [.., b'3' | b'6', b'e', b'p'] = text[..] {
            text.truncate(text.len() - 2);
        }
        Ok(text)
    }
}

/// What a text starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Move,
    Result(&'static str),
    Glyph(u8),
    /// A move number, `e.p.`, or a sign with no number.
    Filler,
    /// Outside ASCII.
    Space,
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
    if let Some((result, _)) = RESULTS[..STANDARD_RESULTS].iter().find(|(result, _)| is_result(result)) {
        return Some((Word::Result(result), result.len()));
    }
    let (word, len) = match text {
        [b'1'..=b'9', ..] => {
            let digits = run(0, u8::is_ascii_digit);
            (Word::Filler, Some(run(digits, |&byte| byte == b'.')).filter(|&len| len > digits)?)
        }
        [b'e', b'p', ..] => return None,
        [b'O', ..] => (Word::Move, run(0, |byte| b"O-".contains(byte))),
        [b'A'..=b'Z' | b'a'..=b'z', second, ..] if second.is_ascii_alphanumeric() => {
            (Word::Move, run(0, u8::is_ascii_alphanumeric))
        }
        _ => return None,
    };
    match (word, &text[len - 1..]) {
        (Word::Filler, [_, next, ..]) if next.is_ascii() => Some((word, len)),
        (_, [b'-', ..]) => None,
        (Word::Move, [_, b' ' | b'\n' | b'\r' | b')', ..] | [_]) => Some((word, len)),
        (Word::Move, [_, b'+' | b'#', b' ' | b'\n' | b'\r' | b')', ..]) => Some((word, len + 1)),
        _ => None,
    }
}

fn any_word(text: &[u8]) -> (Word, usize) {
    let is_end = |symbol: char| is_space(symbol) || symbol.is_ascii_control() || "(){}[;$*,".contains(symbol);
    let mut rest = symbols(text);
    let first = rest.next().map_or(' ', |(_, first)| first);
    let first_len = rest.next().map_or(text.len(), |(at, _)| at);
    if is_space(first) || first == ',' {
        return (Word::Space, first_len);
    }
    // A stray bracket is a word of its own.
    if is_end(first) {
        return (Word::Move, first_len);
    }
    let number = leading(text, |symbol| symbol.is_ascii_digit());
    let dots = leading(&text[number..], |symbol| matches!(symbol, '.' | '…'));
    if dots > 0 {
        return (Word::Filler, number + dots);
    }
    let word = &text[..leading(text, |symbol| !is_end(symbol))];
    if let Some((_, result)) = RESULTS.iter().find(|(spelling, _)| spells(word, spelling)) {
        return (Word::Result(result), word.len());
    }
    if NULL_MOVES.contains(&word) {
        return (Word::Move, word.len());
    }
    if number == word.len()
        || ["e.p.", "e.p", "ep"]
            .iter()
            .any(|filler| word.starts_with(filler.as_bytes()) && is_signs(&word[filler.len()..]))
    {
        return (Word::Filler, word.len());
    }
    if let Some(&(_, number)) = GLYPHS.iter().find(|(sign, _)| spells(word, sign)) {
        return (Word::Glyph(number), word.len());
    }
    match move_len(word) {
        0 => (Word::Filler, word.len()),
        len => (Word::Move, len),
    }
}

/// The length of a word without the signs or the result at its end. One `+` or `#` belongs to the move.
fn move_len(word: &[u8]) -> usize {
    let word = RESULTS[..STANDARD_RESULTS]
        .iter()
        .find_map(|(result, _)| word.strip_suffix(result.as_bytes()))
        .unwrap_or(word);
    let mut len = 0;
    let mut is_in_move = false;
    for (at, symbol) in symbols(word).chain([(word.len(), '!')]) {
        if std::mem::replace(&mut is_in_move, !is_sign(symbol)) {
            len = at;
        }
    }
    match word[len..] {
        [b'+', b'-' | b'=' | b'/', ..] => len,
        [b'+' | b'#', ..] if len > 0 => len + 1,
        _ => len,
    }
}

fn is_signs(text: &[u8]) -> bool {
    symbols(text).all(|(_, symbol)| is_sign(symbol))
}

fn is_sign(symbol: char) -> bool {
    let symbol = plain(symbol);
    let is_foreign_sign = !symbol.is_ascii() && !symbol.is_alphanumeric() && !is_pawn_figurine(symbol);
    is_foreign_sign || "+#!?=-/~".contains(symbol)
}

/// Byte order marks are left over from joining files, and Ctrl-Z and NUL end old ones.
fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

fn is_pawn_figurine(symbol: char) -> bool {
    // The last two choose between the text and the emoji of a figurine.
    matches!(symbol, '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}')
}

/// The ASCII that a figurine or a typographer's sign stands for.
fn plain(symbol: char) -> char {
    match symbol {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '×' => 'x',
        _ => symbol,
    }
}

fn spells(word: &[u8], spelling: &str) -> bool {
    symbols(word).map(|(_, symbol)| plain(symbol)).eq(spelling.chars())
}

/// The length of the first characters that pass the test.
fn leading(text: &[u8], test: impl Fn(char) -> bool) -> usize {
    symbols(text).find(|&(_, symbol)| !test(symbol)).map_or(text.len(), |(at, _)| at)
}

/// Each character with its place. A byte that is not UTF-8 is read as Latin-1, the standard's encoding.
fn symbols(text: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let mut at = 0;
    core::iter::from_fn(move || {
        let start = at;
        let &byte = text.get(start)?;
        let window = &text[start..text.len().min(start + char::MAX.len_utf8())];
        let wide = (!byte.is_ascii()).then(|| window.utf8_chunks().next()?.valid().chars().next()).flatten();
        at += wide.map_or(1, char::len_utf8);
        Some((start, wide.unwrap_or(byte.into())))
    })
}

#[test]
fn the_fast_path_agrees() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces = ["N", "e", "p", "4", "1", "0", "O", "-", ".", "+", "#", " ", " ", ")", "…", "Z", "x"];
    let mut taken = 0;
    for _ in 0..200_000 {
        let text =
            alloc::string::String::from_iter((0..rng.usize(1..7)).map(|_| pieces[rng.usize(..pieces.len())]));
        if let Some(word) = usual_word(text.as_bytes()) {
            assert_eq!(word, any_word(text.as_bytes()), "{text}");
            taken += 1;
        }
    }
    assert!(taken > 5000);
}
