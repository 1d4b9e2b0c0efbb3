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
    /// A first line of numbers is both the size of the rest and a row like the others.
    #[error(
        "line {line} could be the size of the grid or its top row; put the size of all the rows above it"
    )]
    #[non_exhaustive]
    SizeOrRow {
        /// The line.
        line: u64,
    },
    /// No walls were named, and it has an `X` or `x`.
    #[error("{found:?} could be a wall or a free square")]
    #[non_exhaustive]
    Cross {
        /// The character.
        found: char,
    },
    /// It has none of the walls that were named, but `#` or one of them in the other case.
    #[error("the grid has none of the walls that were named, but it has {found:?}")]
    #[non_exhaustive]
    NoWalls {
        /// The character.
        found: char,
    },
    /// A character that frames or separates squares, such as `|`, is no wall.
    #[error(
        "line {line}, column {column}: found {found:?}, which is no square; remove it unless it is a wall"
    )]
    #[non_exhaustive]
    Frame {
        /// The line.
        line: u64,
        /// The column.
        column: u64,
        /// The character.
        found: char,
    },
    /// A line of dashes or the like stands among rows with another floor.
    #[error("line {line} is ruled, and has no squares; remove it unless it is a wall")]
    #[non_exhaustive]
    Rule {
        /// The line.
        line: u64,
    },
    /// The first or last row counts up, as `a b c` does.
    #[error("line {line} labels the columns; remove it")]
    #[non_exhaustive]
    LabelRow {
        /// The line.
        line: u64,
    },
    /// The first or last column counts up or down.
    #[error("the first or last column labels the rows; remove it")]
    LabelColumn,
    /// Spaces could be its floor, or only stand between or around its squares.
    #[error("the spaces between or around the squares could be free squares too; draw those with '.'")]
    Spaces,
    /// A character is out of place in a nested list.
    #[error("line {line}, column {column}: found {found:?}; expected a list of rows, as in [[0, 1], [1, 0]]")]
    #[non_exhaustive]
    List {
        /// The line.
        line: u64,
        /// The column.
        column: u64,
        /// The character.
        found: char,
    },
    /// A nested list has no end.
    #[error("the list of rows is not closed")]
    OpenList,
    /// A line of a Moving AI map's header is malformed.
    #[error("line {line}: expected 'height N', 'width N' and 'map' under 'type octile'")]
    #[non_exhaustive]
    MapHeader {
        /// The line.
        line: u64,
    },
    /// A Moving AI map is not of the size that its header gives.
    #[error("the map's header gives {width}x{height} squares, but {files}x{ranks} follow")]
    #[non_exhaustive]
    MapSize {
        /// The width that the header gives.
        width: u64,
        /// The height that it gives.
        height: u64,
        /// The files of the map.
        files: u64,
        /// The ranks of the map.
        ranks: u64,
    },
    /// It has more than 2^30 squares, or more than memory holds.
    #[error("the grid is too large; the limit is 2^30 squares, or as many as memory holds")]
    TooLarge,
}

impl GridError {
    /// Whether naming the walls, or naming others, may mend it. Each front end has its own way to do that.
    pub const fn concerns_walls(self) -> bool {
        matches!(
            self,
            Self::Symbol { .. }
                | Self::Cross { .. }
                | Self::NoWalls { .. }
                | Self::Frame { .. }
                | Self::Rule { .. }
        )
    }
}
