//! Boards drawn as text.

use crate::board::MAX_SQUARES;
use crate::tiles::Walls;
use crate::{Board, memory};

impl Board {
    /// Reads a drawing, top rank first: `#` is blocked, and `.` and letters are free.
    ///
    /// Lines end in LF, CRLF or CR. White space at their ends is ignored, and so are blank lines
    /// around the drawing. [`GridParser`] reads one that arrives in pieces.
    ///
    /// ```
    /// use knightmoves_search::Board;
    ///
    /// let board = Board::from_grid("..K\n.#.\n")?;
    /// assert_eq!(board.size(), Some((3, 2)));
    /// assert!(!board.is_free("b1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is empty or ragged, holds another character, or has more than 2^30 squares.
    pub fn from_grid(text: impl AsRef<[u8]>) -> Result<Self, GridError> {
        let mut parser = GridParser::default();
        parser.feed(text.as_ref())?;
        parser.finish()
    }
}

/// Reads the text of [`Board::from_grid`] piece by piece, keeping one bit for each square.
#[derive(Clone, Debug, Default)]
pub struct GridParser {
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    after_cr: bool,
    lines: u64,
    /// The first blank line below the drawing.
    gap: Option<u64>,
    files: usize,
    ranks: usize,
    blocked: bool,
    /// The ranks, top first, each padded to whole bytes.
    bits: Vec<u8>,
}

impl GridParser {
    /// Reads the next piece, which may end anywhere.
    ///
    /// # Errors
    ///
    /// As [`Board::from_grid`], as soon as the fault is certain.
    pub fn feed(&mut self, mut text: &[u8]) -> Result<(), GridError> {
        while let Some(end) = memchr::memchr2(b'\n', b'\r', text) {
            let second_half_of_crlf = self.after_cr && end == 0 && text[0] == b'\n';
            if !self.partial.is_empty() {
                self.extend_partial_line(&text[..end])?;
                self.end_partial_line()?;
            } else if !second_half_of_crlf {
                self.read_line(&text[..end])?;
            }
            self.after_cr = text[end] == b'\r';
            text = &text[end + 1..];
        }
        self.after_cr &= text.is_empty();
        // Without this, a file of anything else with no line end would be kept whole.
        let stray = text.iter().any(|&byte| !is_square(byte) && !is_blank(byte));
        self.extend_partial_line(text)?;
        if stray || self.partial.len() as u64 > MAX_SQUARES { self.end_partial_line() } else { Ok(()) }
    }

    /// Ends the text and gives the board.
    ///
    /// # Errors
    ///
    /// As [`Board::from_grid`].
    pub fn finish(mut self) -> Result<Board, GridError> {
        self.end_partial_line()?;
        let size = (self.files as u64, self.ranks as u64);
        let board = Board::new(size.0, size.1).map_err(|_| GridError::Empty)?;
        if !self.blocked {
            return Ok(board);
        }
        let mut walls = Walls::around(size).map_err(|_| GridError::TooLarge)?;
        for (rank, bits) in self.bits.chunks(self.files.div_ceil(8)).rev().enumerate() {
            walls.insert_rank(rank, bits);
        }
        Ok(board.with_walls(walls))
    }

    fn extend_partial_line(&mut self, text: &[u8]) -> Result<(), GridError> {
        memory::append(&mut self.partial, text).map_err(|_| GridError::TooLarge)
    }

    fn end_partial_line(&mut self) -> Result<(), GridError> {
        let line = std::mem::take(&mut self.partial);
        self.read_line(&line)
    }

    fn read_line(&mut self, text: &[u8]) -> Result<(), GridError> {
        self.lines += 1;
        let line = self.lines;
        let Some(last) = text.iter().rposition(|&byte| !is_blank(byte)) else {
            if self.ranks > 0 {
                self.gap.get_or_insert(line);
            }
            return Ok(());
        };
        let indent = text.iter().take_while(|&&byte| is_blank(byte)).count();
        let row = &text[indent..=last];
        // A fold without an early exit compiles to vector instructions.
        if row.iter().fold(0, |stray, &byte| stray | u8::from(!is_square(byte))) != 0 {
            let column = row.iter().take_while(|&&byte| is_square(byte)).count();
            let found = row[column..].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            let found = found.unwrap_or(char::REPLACEMENT_CHARACTER);
            return Err(GridError::Symbol { line, column: (indent + column + 1) as u64, found });
        }
        if self.ranks == 0 {
            self.files = row.len();
        }
        let expected = self.files as u64;
        if let Some(gap) = self.gap {
            return Err(GridError::Ragged { line: gap, found: 0, expected });
        }
        if row.len() != self.files {
            return Err(GridError::Ragged { line, found: row.len() as u64, expected });
        }
        self.ranks += 1;
        if self.files as u64 * self.ranks as u64 > MAX_SQUARES {
            return Err(GridError::TooLarge);
        }
        self.push_rank(row)
    }

    fn push_rank(&mut self, row: &[u8]) -> Result<(), GridError> {
        memory::reserve(&mut self.bits, row.len().div_ceil(8)).map_err(|_| GridError::TooLarge)?;
        let start = self.bits.len();
        let (words, rest) = row.as_chunks();
        self.bits.extend(words.iter().map(|&word| blocked_bits(word)));
        if !rest.is_empty() {
            let padded = std::array::from_fn(|index| *rest.get(index).unwrap_or(&b'.'));
            self.bits.push(blocked_bits(padded));
        }
        self.blocked = self.blocked || self.bits[start..].iter().any(|&bits| bits != 0);
        Ok(())
    }
}

fn is_square(byte: u8) -> bool {
    (byte == b'#') | (byte == b'.') | byte.is_ascii_alphabetic()
}

/// Spaces, tabs and the Ctrl-Z that ends old DOS files.
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x1a)
}

/// One bit for each `#` among eight valid squares: `bits |= u8::from(squares[i] == b'#') << i` for each `i`.
fn blocked_bits(squares: [u8; 8]) -> u8 {
    const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// A product with this has the low bit of byte `i` in bit `i` of its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let word = u64::from_le_bytes(squares);
    // `.` has bit 3, letters have bit 6, and `#` has neither.
    let flags = !(word >> 3 | word >> 6) & LOW_BIT_OF_EACH_BYTE;
    flags.wrapping_mul(GATHER).to_be_bytes()[0]
}

/// What is wrong with a drawing of a board. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// It has no squares.
    #[error("the grid is empty; expected lines of '#', '.' and letters")]
    Empty,
    /// A character is not a square.
    #[error("line {line}, column {column}: found {found:?}; expected '#', '.' or a letter")]
    #[non_exhaustive]
    Symbol {
        /// The line.
        line: u64,
        /// The column.
        column: u64,
        /// The character.
        found: char,
    },
    /// A line differs in length from the first.
    #[error("line {line}: found {found} squares; expected {expected}, as in the first row")]
    #[non_exhaustive]
    Ragged {
        /// The line.
        line: u64,
        /// Its squares.
        found: u64,
        /// The first row's squares.
        expected: u64,
    },
    /// It has more than 2^30 squares, or more than memory holds.
    #[error("the grid is too large; the limit is 2^30 squares, or as many as memory holds")]
    TooLarge,
}
