//! The one grammar of squares, which every front end reads by.
//!
//! A square is letters and a number (`e4`, `AB10`), or two signed numbers with fillers between them and
//! perhaps brackets around them (`4,3`, `4 3`, `(4, -3)`, `[4,3]`).

mod end;
mod scanner;
mod text;

pub use self::end::{End, mark};
use self::scanner::Scanner;
use self::text::as_one_plain_line;
pub use self::text::{is_filler, is_space, normalize, normalized, trim, trim_start};
use crate::{Notation, Origin, ParsePointError, Point};

/// A list has a word that is not a square.
#[derive(Clone, Debug, PartialEq, Eq)]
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
pub fn square(text: &[u8], origin: Origin) -> Result<(Point, Notation), ParsePointError> {
    as_one_plain_line(text, |text| {
        let mut scanner = Scanner::new(trim(text, |byte| is_space(byte) || byte == b'"'), origin);
        let square = scanner.square()?;
        if scanner.rest().is_empty() { Ok(square) } else { Err(ParsePointError::Syntax) }
    })
}

/// Reads any number of squares, such as `c3,d4` or `2,2 3,3`.
///
/// # Errors
///
/// At the first word that is not a square.
pub fn squares(text: &[u8], origin: Origin) -> Result<Vec<(Point, Notation)>, ListError> {
    as_one_plain_line(text, |text| {
        let mut scanner = Scanner::new(trim_start(text, is_filler), origin);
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
pub fn pair(line: &[u8], origin: Origin) -> Result<(Point, Point, Notation, &[u8]), ParsePointError> {
    let mut scanner = Scanner::new(trim_start(line, is_filler), origin);
    let (from, notation) = scanner.square()?;
    scanner.separator();
    let (to, _) = scanner.square()?;
    Ok((from, to, notation, scanner.rest()))
}
