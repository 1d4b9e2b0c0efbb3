//! The faults of a drawing.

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
    /// A line has a control character, or bytes that are not UTF-8, where any text would do.
    #[error("line {line}, column {column}: found {found:?}, which is not text in UTF-8")]
    #[non_exhaustive]
    NotText {
        /// The line.
        line: u64,
        /// The column.
        column: u64,
        /// The character.
        found: char,
    },
    /// A cell between separators has more than one character.
    #[error(
        "line {line}, cell {cell}: found several characters; expected one for each square, as the first row has separators"
    )]
    #[non_exhaustive]
    LongCell {
        /// The line.
        line: u64,
        /// The cell.
        cell: u64,
    },
    /// A first line of numbers is neither the size of the rest nor a row of it.
    #[error(
        "line {line}: expected the size of the grid below it, which is {files}x{ranks}, or a row of that grid"
    )]
    #[non_exhaustive]
    Size {
        /// The line.
        line: u64,
        /// The files of the rest.
        files: u64,
        /// The ranks of the rest.
        ranks: u64,
    },
    /// It has more than 2^30 squares, or more than memory holds.
    #[error("the grid is too large; the limit is 2^30 squares, or as many as memory holds")]
    TooLarge,
}
