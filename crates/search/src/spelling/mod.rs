//! The one grammar of squares, which every front end reads by.
//!
//! A square is letters and a number (`e4`, `AB10`), or two signed numbers with fillers between them and
//! perhaps brackets around them (`4,3`, `4 3`, `(4, -3)`, `[4,3]`).
//!
//! ```
//! use knightmoves_search::{Notation, Origin, Point, spelling};
//!
//! let read = spelling::square(b"(5, 4)", Origin::One)?;
//! assert_eq!(read, (Point::new(4, 3), Notation::Numeric(Origin::One)));
//! # Ok::<(), knightmoves_search::ParsePointError>(())
//! ```

mod end;
mod scanner;

use knightmoves_base::text::{is_filler, is_space, normalize, trim, trim_start};

pub use self::end::{End, mark};
use self::scanner::Scanner;
use crate::{Notation, Numbering, ParsePointError, Point};

/// A list has a word that is not a square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListError {
    /// The user's text from the fault to the next space, normalized but not escaped.
    pub word: Vec<u8>,
    /// What is wrong with it.
    pub cause: ParsePointError,
}

/// Reads text that holds one square, and tells which notation it was.
///
/// # Errors
///
/// If it holds anything else but spaces and quotes.
#[inline]
pub fn square(text: &[u8], numbering: impl Into<Numbering>) -> Result<(Point, Notation), ParsePointError> {
    as_one_plain_line(text, |text| {
        let mut scanner = Scanner::new(trim(text, |byte| is_space(byte) || byte == b'"'), numbering.into());
        let square = scanner.square()?;
        if scanner.rest().is_empty() { Ok(square) } else { Err(ParsePointError::Syntax) }
    })
}

/// Reads any number of squares, such as `c3,d4` or `2,2 3,3`.
///
/// # Errors
///
/// At the first word that is not a square.
pub fn squares(text: &[u8], numbering: impl Into<Numbering>) -> Result<Vec<(Point, Notation)>, ListError> {
    as_one_plain_line(text, |text| {
        let mut scanner = Scanner::new(trim_start(text, is_filler), numbering.into());
        let mut squares = Vec::new();
        while !scanner.rest().is_empty() {
            let start = scanner.rest();
            let fault = |cause| {
                let word = start.iter().copied().take_while(|&byte| !is_space(byte)).collect();
                ListError { word, cause }
            };
            squares.push(scanner.square().map_err(fault)?);
            // A dash with no filler before it would pass for a range.
            if scanner.skip(is_filler) == 0 && scanner.rest().starts_with(b"-") {
                return Err(fault(ParsePointError::Range));
            }
        }
        Ok(squares)
    })
}

/// Reads the two squares that start a line of ASCII. Gives them, the notation of the first, and the rest.
///
/// # Errors
///
/// If the line, after any fillers, does not start with two squares.
#[inline]
pub fn pair(
    line: &[u8],
    numbering: impl Into<Numbering>,
) -> Result<(Point, Point, Notation, &[u8]), ParsePointError> {
    let mut scanner = Scanner::new(trim_start(line, is_filler), numbering.into());
    let (from, notation) = scanner.square()?;
    scanner.separator();
    let (to, _) = scanner.square()?;
    Ok((from, to, notation, scanner.rest()))
}

/// Gives `read` the text normalized, with spaces for its line ends. Copies it only if it must.
#[inline]
fn as_one_plain_line<T>(text: &[u8], read: impl FnOnce(&[u8]) -> T) -> T {
    if text.iter().all(|&byte| byte.is_ascii() && !is_line_end(byte)) {
        return read(text);
    }
    let mut line = Vec::new();
    normalize(text, &mut line);
    for byte in line.iter_mut().filter(|byte| is_line_end(**byte)) {
        *byte = b' ';
    }
    read(&line)
}

/// LF, CR, and the vertical tab and four separators that Python also takes for white space.
#[inline]
const fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0x0b | 0x1c..=0x1f)
}
