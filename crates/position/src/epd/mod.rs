//! Positions with named values, in Extended Position Description.

mod line;
mod pasted;

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

pub use self::line::EpdLine;
use self::line::{CLOCKS, check_operation, set_clock, trim};
pub use self::pasted::pasted_fen;
use crate::{ParsePositionError, Position, Variant};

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
    #[error("expected nothing after the FEN but numbers, or operations such as 'bm e4;'")]
    Opcode,
    /// Moves follow the position, as they do in UCI.
    #[error("moves follow the FEN; give them apart from it")]
    Moves,
    /// Another position follows.
    #[error("a second FEN follows the first")]
    SecondFen,
    /// `hmvc` or `fmvn` has no number.
    #[error("hmvc and fmvn should each have a number below 2^32")]
    Clock,
    /// An operation is not one line of UTF-8.
    #[error("an operation should be one line of UTF-8")]
    Text,
}

impl EpdError {
    /// As [`ParsePositionError::needs_chess960`].
    pub fn needs_chess960(self) -> bool {
        matches!(self, Self::Position(error) if error.needs_chess960())
    }
}

/// A position with its operations, each an opcode and a value.
///
/// A value is the operands as written, without the quotes of a single string. A full FEN is read too, and
/// so are stray semicolons and NUL bytes. Numbers after it, such as the labels of a training set, are passed
/// over; moves after it are refused. `hmvc` and `fmvn` also set the clocks.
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
        Ok(Self { position: *line.position(), operations: operations.collect::<Result<_, EpdError>>()? })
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
    /// Unless the opcode is a letter and then letters, digits or `_`, and the value is one line. The opcode
    /// must not read as a move.
    pub fn set(&mut self, opcode: &str, value: &str) -> Result<(), EpdError> {
        let is_word = opcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || !opcode.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(EpdError::Opcode);
        }
        if value.contains(['\n', '\r']) {
            return Err(EpdError::Text);
        }
        // As a string, the value can be anything.
        check_operation(opcode.as_bytes(), b"\"\"")?;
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
            let is_string = matches!(opcode.as_bytes(), b"id" | [b'c' | b'v', b'0'..=b'9'])
                || check_operation(opcode.as_bytes(), value.as_bytes()).is_err();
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
