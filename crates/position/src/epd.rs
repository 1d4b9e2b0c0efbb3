//! Positions with named values, in Extended Position Description.

use alloc::borrow::{Cow, ToOwned};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::pgn::unescape;
use crate::{ParsePositionError, Position, Variant};

/// The fields of a FEN before its clocks.
const FIELDS: usize = 4;
const CLOCKS: usize = 2;
const HALFMOVE_CLOCK: &str = "hmvc";
const FULLMOVE_NUMBER: &str = "fmvn";

/// Why a line is not EPD.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is malformed, or breaks the rules.
    #[error(transparent)]
    Position(#[from] ParsePositionError),
    /// What follows the position is no opcode.
    #[error("expected nothing after the FEN but operations, such as 'bm e4;'")]
    Opcode,
    /// `hmvc` or `fmvn` has no number.
    #[error("hmvc and fmvn should each have a number below 2^32")]
    Clock,
    /// An operation is not one line of UTF-8.
    #[error("an operation should be one line of UTF-8")]
    Text,
}

/// A position with its operations, each an opcode and a value.
///
/// A value is the operands as written, without the quotes of a single string. A full FEN is read too, and
/// so are stray semicolons and NUL bytes. `hmvc` and `fmvn` also set the clocks.
///
/// ```
/// use knightmoves_position::Epd;
///
/// let mut epd: Epd = "4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+; id \"one\";".parse()?;
/// assert_eq!((epd.get("bm"), epd.position().legal_moves().len()), (Some("Ra8+"), 16));
/// epd.set("c0", "check; no mate")?;
/// assert_eq!(epd.to_string(), r#"4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+; id "one"; c0 "check; no mate";"#);
/// # Ok::<(), knightmoves_position::EpdError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Epd {
    position: Position,
    operations: Vec<(String, String)>,
}

impl Epd {
    /// Reads a line. `str::parse` is this with [`Variant::Standard`].
    ///
    /// # Errors
    ///
    /// If the position is not valid, or the operations are malformed.
    pub fn from_ascii(line: &[u8], variant: Variant) -> Result<Self, EpdError> {
        let line = EpdLine::read(line, variant)?;
        let text = |bytes: &[u8]| str::from_utf8(bytes).map(str::to_owned).map_err(|_| EpdError::Text);
        let operations = line.operations().map(|(opcode, value)| Ok((text(opcode)?, text(&value)?)));
        Ok(Self { position: line.position, operations: operations.collect::<Result<_, EpdError>>()? })
    }

    /// The position, with its clocks.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Each opcode with its value, in order.
    pub fn operations(&self) -> impl ExactSizeIterator<Item = (&str, &str)> + Clone {
        self.operations.iter().map(|(opcode, value)| (opcode.as_str(), value.as_str()))
    }

    /// The value of the first operation with this opcode.
    pub fn get(&self, opcode: &str) -> Option<&str> {
        self.operations().find(|&(other, _)| other == opcode).map(|(_, value)| value)
    }

    /// Gives an opcode a value, in place of any that it had.
    ///
    /// # Errors
    ///
    /// Unless the opcode is a letter and then letters, digits or `_`, and the value is one line.
    pub fn set(&mut self, opcode: &str, value: &str) -> Result<(), EpdError> {
        let is_word = opcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || !opcode.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(EpdError::Opcode);
        }
        if value.contains(['\n', '\r']) {
            return Err(EpdError::Text);
        }
        set_clock(&mut self.position, opcode.as_bytes(), value.as_bytes())?;
        match self.operations.iter_mut().rev().find(|(other, _)| other == opcode) {
            Some((_, old)) => value.clone_into(old),
            None => self.operations.push((opcode.to_owned(), value.to_owned())),
        }
        Ok(())
    }
}

impl From<Position> for Epd {
    fn from(position: Position) -> Self {
        Self { position, operations: Vec::new() }
    }
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        Self::from_ascii(line.as_bytes(), Variant::Standard)
    }
}

impl fmt::Display for Epd {
    /// Four fields and the operations. Clocks other than 0 and 1 are written as `hmvc` and `fmvn`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = self.position.fen_text();
        f.write_str(fen.rsplitn(CLOCKS + 1, ' ').last().unwrap_or_default())?;
        // Straight after the position, only an opcode that starts with a letter is read.
        if self.operations().next().is_some_and(|(first, _)| !first.as_bytes()[0].is_ascii_alphabetic()) {
            f.write_str(" ;")?;
        }
        for (opcode, value) in self.operations() {
            let is_string = matches!(opcode.as_bytes(), b"id" | [b'c' | b'v', b'0'..=b'9']);
            let is_bare = !value.contains([';', '"', '\0']) && trim(value.as_bytes()).len() == value.len();
            match value {
                _ if is_string || !is_bare => {
                    write!(f, " {opcode} \"{}\";", value.replace('\\', "\\\\").replace('"', "\\\""))?;
                }
                "" => write!(f, " {opcode};")?,
                _ => write!(f, " {opcode} {value};")?,
            }
        }
        let clocks = [
            (HALFMOVE_CLOCK, self.position.halfmove_clock(), 0),
            (FULLMOVE_NUMBER, self.position.fullmove_number(), 1),
        ];
        for (opcode, clock, default) in clocks {
            if clock != default && self.get(opcode).is_none() {
                write!(f, " {opcode} {clock};")?;
            }
        }
        Ok(())
    }
}

/// An [`Epd`] that leaves its operations in the line, in whatever encoding that has.
#[derive(Clone, Copy, Debug)]
pub struct EpdLine<'a> {
    /// With its clocks.
    pub position: Position,
    operations: &'a [u8],
}

impl<'a> EpdLine<'a> {
    /// Reads a line.
    ///
    /// # Errors
    ///
    /// As [`Epd::from_ascii`].
    #[inline]
    pub fn read(line: &'a [u8], variant: Variant) -> Result<Self, EpdError> {
        // A line that ends in a clock is most often a FEN, which is quicker to read than to split.
        if line.last().is_some_and(u8::is_ascii_digit)
            && let Ok(position) = Position::from_fen(line, variant)
        {
            return Ok(Self { position, operations: &[] });
        }
        Self::read_with_operations(line, variant)
    }

    fn read_with_operations(line: &'a [u8], variant: Variant) -> Result<Self, EpdError> {
        let (fen, operations) = split(line);
        let mut line = Self { position: Position::from_fen(fen, variant)?, operations };
        if !trim(operations)
            .first()
            .is_none_or(|&first| first.is_ascii_alphabetic() || b";#".contains(&first))
        {
            return Err(EpdError::Opcode);
        }
        for (opcode, value) in line.operations() {
            set_clock(&mut line.position, opcode, &value)?;
        }
        Ok(line)
    }

    /// Each opcode with its value, in order. A `#` in place of an opcode starts a comment.
    pub fn operations(&self) -> impl Iterator<Item = (&'a [u8], Cow<'a, [u8]>)> + Clone + use<'a> {
        let mut rest = self.operations;
        core::iter::from_fn(move || {
            rest = &rest[rest.iter().take_while(|&&byte| is_gap(byte) || byte == b';').count()..];
            let (opcode, after) = rest.split_at(word_len(rest));
            let (operands, after) = after.split_at(operands_len(after));
            rest = after;
            (!opcode.is_empty() && !opcode.starts_with(b"#")).then(|| (opcode, value(trim(operands))))
        })
    }
}

/// What people paste, as a line of FEN or EPD: a FEN with `_` for its spaces, or a web address that ends in one.
pub fn pasted_fen(text: &str) -> String {
    const RANKS: usize = 8;
    let mut text = text.trim().trim_matches('\'');
    if text.starts_with("http") {
        text = text.split_once("fen=").map_or(text, |(_, fen)| fen);
        text = text.split(['?', '#', '&']).next().unwrap_or_default();
    }
    let mut fen = text.to_owned();
    if !text.contains(' ') {
        fen = fen.replace(['_', '+'], " ").replace("%20", " ").replace("%2F", "/");
    }
    match fen.rmatch_indices('/').nth(RANKS - 1) {
        Some((slash, _)) if fen.starts_with("http") => fen.split_off(slash + 1),
        _ => fen,
    }
}

impl EpdLine<'_> {
    /// The part of a line that is its FEN, whether or not that is a valid position.
    pub fn fen_of(line: &[u8]) -> &[u8] {
        let (fen, operations) = split(line);
        if trim(operations).first().is_none_or(|&first| first.is_ascii_alphabetic() || first == b';') {
            fen
        } else {
            line
        }
    }
}

/// The FEN, with any clocks, and the operations. An extra dash between the two is dropped.
fn split(line: &[u8]) -> (&[u8], &[u8]) {
    let next_word = |from: usize| {
        let start = from + line[from..].iter().take_while(|&&byte| is_gap(byte)).count();
        let end = start + word_len(&line[start..]);
        (&line[start..end], end)
    };
    let mut len = 0;
    for field in 0..FIELDS + CLOCKS {
        let (word, end) = next_word(len);
        if word.is_empty() || field >= FIELDS && !word.iter().all(u8::is_ascii_digit) {
            break;
        }
        len = end;
    }
    let mut operations = len;
    while let (b"-", end) = next_word(operations) {
        operations = end;
    }
    (&line[..len], &line[operations..])
}

fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, 0 | 0x1a)
}

fn trim(text: &[u8]) -> &[u8] {
    let text = &text[text.iter().take_while(|&&byte| is_gap(byte)).count()..];
    &text[..text.len() - text.iter().rev().take_while(|&&byte| is_gap(byte)).count()]
}

fn word_len(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| !is_gap(byte) && byte != b';').count()
}

/// Up to the first semicolon outside a string.
fn operands_len(text: &[u8]) -> usize {
    let mut len = 0;
    while let Some(&byte) = text.get(len).filter(|&&byte| byte != b';') {
        let starts_word = len == 0 || is_gap(text[len - 1]);
        len += if byte == b'"' && starts_word { string_len(&text[len..]).unwrap_or(1) } else { 1 };
    }
    len
}

/// The length of the string that the text starts with, if it is closed.
fn string_len(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *text.get(at)? != b'"' {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn value(operands: &[u8]) -> Cow<'_, [u8]> {
    match operands {
        [b'"', inside @ .., b'"'] if string_len(operands).is_none_or(|len| len == operands.len()) => {
            unescape(inside)
        }
        _ => operands.into(),
    }
}

fn set_clock(position: &mut Position, opcode: &[u8], value: &[u8]) -> Result<(), EpdError> {
    let number =
        || str::from_utf8(value).ok().and_then(|value| value.parse::<u32>().ok()).ok_or(EpdError::Clock);
    if opcode == HALFMOVE_CLOCK.as_bytes() {
        position.0.halfmove_clock = number()?;
    } else if opcode == FULLMOVE_NUMBER.as_bytes() {
        position.0.fullmove_number = number()?.max(1);
    }
    Ok(())
}
