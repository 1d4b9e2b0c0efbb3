//! Reading a line of FEN or EPD.

use alloc::borrow::Cow;

use super::{EpdError, FULLMOVE_NUMBER, HALFMOVE_CLOCK};
use crate::pgn::{MoveText, unescape};
use crate::{ParsePositionError, Position, Setup, Variant};

/// The fields of a FEN before its clocks.
const FIELDS: usize = 4;
pub(super) const CLOCKS: usize = 2;
/// Between the ranks of a FEN.
const SLASHES: usize = 7;
/// Those of the standard that have no digit.
const OPCODES: [&str; 25] = [
    "acd",
    "acn",
    "acs",
    "am",
    "bm",
    "ce",
    "dm",
    "draw_accept",
    "draw_claim",
    "draw_offer",
    "draw_reject",
    "eco",
    "fmvn",
    "hmvc",
    "id",
    "nic",
    "noop",
    "pm",
    "pv",
    "rc",
    "resign",
    "sm",
    "tcgs",
    "tcri",
    "tcsi",
];

/// An [`Epd`](super::Epd) that leaves its operations in the line, in whatever encoding that has.
///
/// ```
/// use knightmoves_position::{EpdLine, Variant};
///
/// let line = EpdLine::read(b"8/8/8/8/8/8/8/K6k w - - id \"Zo\xeb\";", Variant::Standard)?;
/// assert_eq!(line.operations().next(), Some((&b"id"[..], b"Zo\xeb".into())));
/// # Ok::<(), knightmoves_position::EpdError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct EpdLine<'a> {
    position: Position,
    operations: &'a [u8],
}

impl<'a> EpdLine<'a> {
    /// Reads a line.
    ///
    /// # Errors
    ///
    /// As [`Epd::from_ascii`](super::Epd::from_ascii).
    #[inline]
    pub fn read(line: &'a [u8], variant: Variant) -> Result<Self, EpdError> {
        // A line that ends in a clock is most often a FEN, which is quicker to read than to split.
        if line.last().is_some_and(u8::is_ascii_digit)
            && let Ok(position) = Position::from_fen(line, variant)
        {
            return Ok(Self { position, operations: &[] });
        }
        Self::read_with(line, |fen| Position::from_fen(fen, variant))
    }

    /// Like [`EpdLine::read`], for a FEN that an editor may have written with no care for castling. Rights that
    /// cannot be used are dropped, and a start of Chess960 is Chess960.
    ///
    /// # Errors
    ///
    /// As [`Epd::from_ascii`](super::Epd::from_ascii).
    pub fn read_leniently(line: &'a [u8], variant: Variant) -> Result<Self, EpdError> {
        Self::read_with(line, |fen| {
            let mut setup = Setup::from_fen(fen, variant)?;
            if !setup.variant.is_chess960() && setup.is_shuffled_start() {
                setup.variant = Variant::Chess960;
            }
            Ok(setup.without_stale_rights().try_into()?)
        })
    }

    fn read_with(
        line: &'a [u8],
        read_fen: impl FnOnce(&[u8]) -> Result<Position, ParsePositionError>,
    ) -> Result<Self, EpdError> {
        let (fen, operations) = split(line);
        let mut position = read_fen(fen)?;
        check_operations(operations)?;
        for (opcode, operands) in each_operation(operations) {
            set_clock(&mut position, opcode, operands)?;
        }
        Ok(Self { position, operations })
    }

    /// The position, with its clocks.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The part of a line that is its FEN, whether or not that is a valid position.
    pub fn fen_of(line: &[u8]) -> &[u8] {
        split(line).0
    }

    /// Checks what follows [`EpdLine::fen_of`].
    ///
    /// # Errors
    ///
    /// If that is anything but numbers and operations.
    pub fn check_operations(line: &[u8]) -> Result<(), EpdError> {
        check_operations(split(line).1)
    }

    /// Each opcode with its value, in order. A `#` in place of an opcode starts a comment.
    pub fn operations(&self) -> impl Iterator<Item = (&'a [u8], Cow<'a, [u8]>)> + Clone + use<'a> {
        each_operation(self.operations).map(|(opcode, operands)| (opcode, value(operands)))
    }
}

/// Each opcode with its operands, as they are written.
fn each_operation(mut rest: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> + Clone {
    core::iter::from_fn(move || {
        rest = &rest[rest.iter().take_while(|&&byte| is_gap(byte) || byte == b';').count()..];
        let (opcode, after) = rest.split_at(word_len(rest));
        let (operands, after) = after.split_at(operands_len(after));
        rest = after;
        (!opcode.is_empty() && !opcode.starts_with(b"#")).then(|| (opcode, trim(operands)))
    })
}

fn check_operations(operations: &[u8]) -> Result<(), EpdError> {
    let text = trim(operations);
    let mut lists_moves = false;
    for (opcode, operands) in each_operation(text) {
        match check_operation(opcode, operands) {
            // Some files part their best moves by semicolons.
            Err(EpdError::Moves) if lists_moves && opcode != b"moves" => {}
            checked => checked?,
        }
        if is_standard(opcode) {
            lists_moves = matches!(opcode, b"bm" | b"am");
        }
    }
    let Some((first, _)) = each_operation(text).next().filter(|_| !text.starts_with(b";")) else {
        return Ok(());
    };
    // With no semicolon, only an opcode of the standard tells an operation from a stray word.
    let is_numbered = matches!(first, [b'c' | b'v' | b'D', b'0'..=b'9', ..]);
    let is_closed = first[0].is_ascii_alphabetic() && text.contains(&b';');
    if is_numbered || is_standard(first) || is_closed { Ok(()) } else { Err(EpdError::Opcode) }
}

fn is_standard(opcode: &[u8]) -> bool {
    OPCODES.iter().any(|standard| standard.as_bytes() == opcode)
}

/// Refuses what only has the form of an operation, and would be dropped if it were read as one.
pub(super) fn check_operation(opcode: &[u8], operands: &[u8]) -> Result<(), EpdError> {
    let is_move = |word: &[u8]| {
        let unnumbered = &word[word.iter().rposition(|&byte| byte == b'.').map_or(0, |dot| dot + 1)..];
        MoveText(unnumbered).san().is_ok()
    };
    let is_move_number = |word: &[u8]| matches!(word, [b'1'..=b'9', .., b'.']);
    let first_operand = &operands[..word_len(operands)];
    let goes_on_as_game = operands.is_empty() || is_move(first_operand) || is_move_number(first_operand);
    let are_moves = match opcode {
        b"moves" => goes_on_as_game,
        // Comments and perft's depths have the names of squares.
        [b'c' | b'd', b'1'..=b'8'] => goes_on_as_game,
        _ => is_move(opcode) || is_move_number(opcode) && is_move(first_operand),
    };
    if opcode.iter().filter(|&&byte| byte == b'/').count() >= SLASHES {
        Err(EpdError::SecondFen)
    } else if are_moves {
        Err(EpdError::Moves)
    } else {
        Ok(())
    }
}

/// The FEN, with any clocks, and the operations. Labels and extra dashes between the two are dropped.
fn split(line: &[u8]) -> (&[u8], &[u8]) {
    let next_word = |from: usize, is_skipped: fn(u8) -> bool| {
        let start = from + line[from..].iter().take_while(|&&byte| is_skipped(byte)).count();
        let len = line[start..].iter().take_while(|&&byte| !parts_labels(byte) && byte != b';').count();
        (&line[start..start + len], start + len)
    };
    let mut len = 0;
    let mut fields = 0;
    while fields < FIELDS + CLOCKS {
        let (word, end) = next_word(len, is_gap);
        if word.is_empty() || fields >= FIELDS && !word.iter().all(u8::is_ascii_digit) {
            break;
        }
        len = end;
        fields += 1;
    }
    let mut operations = len;
    while let (b"-", end) = next_word(operations, is_gap) {
        operations = end;
    }
    // Where a clock could stand, a number may be a faulty one: it has to be set apart, or be all that follows.
    let rest = trim(&line[len..]);
    let is_set_apart = rest.first().is_some_and(|first| b",|[\"".contains(first));
    let has_labels =
        fields == FIELDS + CLOCKS || is_set_apart || fields == FIELDS && word_len(rest) == rest.len();
    while has_labels
        && let (word, end) = next_word(operations, parts_labels)
        && is_label(word)
    {
        operations = end;
    }
    let is_all = line[operations..].iter().all(|&byte| parts_labels(byte));
    (&line[..len], if is_all { &[] } else { &line[operations..] })
}

fn parts_labels(byte: u8) -> bool {
    is_gap(byte) || matches!(byte, b',' | b'|')
}

/// Whether a word is a score, a distance to mate or a result, perhaps in brackets or quotes.
fn is_label(word: &[u8]) -> bool {
    let text = str::from_utf8(word).unwrap_or_default().trim_matches(['[', ']', '"']);
    let number = text.strip_prefix('#').unwrap_or(text);
    let is_number = number.ends_with(|last: char| last.is_ascii_digit()) && number.parse::<f64>().is_ok();
    is_number || ["1-0", "0-1", "1/2-1/2"].contains(&text)
}

fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, 0 | 0x1a)
}

pub(super) fn trim(text: &[u8]) -> &[u8] {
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

pub(super) fn set_clock(position: &mut Position, opcode: &[u8], operands: &[u8]) -> Result<(), EpdError> {
    let number = || {
        let number = str::from_utf8(&value(operands)).ok().and_then(|text| text.parse::<u32>().ok());
        number.ok_or(EpdError::Clock)
    };
    if opcode == HALFMOVE_CLOCK.as_bytes() {
        position.0.halfmove_clock = number()?;
    } else if opcode == FULLMOVE_NUMBER.as_bytes() {
        position.0.fullmove_number = number()?.max(1);
    }
    Ok(())
}
