//! Boards drawn as text.

mod error;
mod heading;
mod marks;
mod ranks;
mod row;

pub use self::error::GridError;
use self::heading::SizeLine;
pub(crate) use self::marks::Marks;
use self::ranks::{Ranks, too_large};
use self::row::{Layout, Legend, Line};
use crate::board::MAX_SQUARES;
use crate::{Board, memory};

impl Board {
    /// Reads a drawing, top rank first: `#` is blocked, and `.` and letters are free. Letters are
    /// [marks](Board::marked).
    ///
    /// Lines end in LF, CRLF or CR. White space at their ends is ignored, and so are blank lines around the
    /// drawing, and a first line that gives its size. Spaces, tabs, commas or semicolons may separate the
    /// squares. [`GridParser`] reads a drawing with other walls, or one that arrives in pieces.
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
        GridParser::default().parse(text)
    }
}

/// Reads the text of [`Board::from_grid`] piece by piece, keeping one bit for each square.
#[derive(Clone, Debug, Default)]
pub struct GridParser {
    legend: Legend,
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    after_cr: bool,
    lines: u64,
    /// Those of them that were a map's header.
    header_lines: u64,
    size_line: Option<SizeLine>,
    /// The first blank line below the drawing.
    gap: Option<u64>,
    layout: Option<Layout>,
    /// Whether some row does not end in a delimiter. If all do, that is not another column.
    fills_last_column: bool,
    /// Whether a cell has a sign for "free", such as `0`. A row of empty cells is then a blank line.
    has_free_sign: bool,
    /// The first row of empty cells that was read as free squares.
    empty_row: Option<u64>,
    ranks: Ranks,
    room: Vec<u8>,
}

impl GridParser {
    /// A parser for which these characters are blocked, and any other is free.
    ///
    /// ```
    /// use knightmoves_search::GridParser;
    ///
    /// let board = GridParser::with_walls("1").parse("2 3\n0 0 1\n0 1 0\n")?;
    /// assert_eq!(board.size(), Some((3, 2)));
    /// assert!(!board.is_free("c2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_walls(walls: &str) -> Self {
        Self { legend: Legend { walls: Some(walls.into()) }, ..Self::default() }
    }

    /// Reads the whole text, or its last piece, and gives the board.
    ///
    /// # Errors
    ///
    /// As [`Board::from_grid`].
    pub fn parse(mut self, text: impl AsRef<[u8]>) -> Result<Board, GridError> {
        self.feed(text.as_ref())?;
        self.finish()
    }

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
        // Without this, a binary file with no line end would be kept whole.
        let is_doomed = text.iter().any(|&byte| row::is_binary(byte));
        self.extend_partial_line(text)?;
        if is_doomed || self.partial.len() as u64 > MAX_SQUARES { self.end_partial_line() } else { Ok(()) }
    }

    /// Ends the text and gives the board.
    ///
    /// # Errors
    ///
    /// As [`Board::from_grid`].
    pub fn finish(mut self) -> Result<Board, GridError> {
        self.end_partial_line()?;
        if let Some(first) = self.size_line.take() {
            self.settle(&first)?;
        }
        let files = self.files();
        self.ranks.into_board(files)
    }

    fn files(&self) -> usize {
        self.ranks.files.saturating_sub(usize::from(!self.fills_last_column))
    }

    /// Skips a first line of numbers, or takes it as the top row.
    fn settle(&mut self, first: &SizeLine) -> Result<(), GridError> {
        let line = Line { text: &first.text, number: first.number };
        let Some(layout) = self.layout else { return self.read_row(line) };
        let files = self.files();
        let ranks = self.ranks.ranks;
        if first.gives(files, ranks) {
            return Ok(());
        }
        // Among rows with no separators, two numbers are no row, however long they are.
        let may_be_row = first.is_one_number() || !matches!(layout, Layout::Packed { .. });
        match self.legend.row(line, layout, self.ranks.files, &mut self.room) {
            Ok(row) if may_be_row && row.len() == self.ranks.files => {
                self.fills_last_column |= !ends_in_delimiter(line.text, layout);
                self.ranks.push_top(row)
            }
            _ if first.counts(ranks) => Ok(()),
            _ => Err(GridError::Size { line: line.number, files: files as u64, ranks: ranks as u64 }),
        }
    }

    fn extend_partial_line(&mut self, text: &[u8]) -> Result<(), GridError> {
        memory::append(&mut self.partial, text).map_err(too_large)
    }

    fn end_partial_line(&mut self) -> Result<(), GridError> {
        let line = std::mem::take(&mut self.partial);
        self.read_line(&line)
    }

    fn read_line(&mut self, text: &[u8]) -> Result<(), GridError> {
        self.lines += 1;
        let number = self.lines;
        let (_, content) = self.legend.trim(text);
        let is_row_of_empty_cells = self.layout == Some(Layout::Delimited(b'\t')) && text.contains(&b'\t');
        if content.is_empty() && !is_row_of_empty_cells {
            self.gap = self.gap.or(self.layout.map(|_| number));
            return Ok(());
        }
        if self.header_lines + 1 == number && heading::is_map_header(content, number) {
            self.header_lines += 1;
            return Ok(());
        }
        if self.layout.is_none() && self.size_line.is_none() {
            self.size_line = SizeLine::read(text, number);
            if self.size_line.is_some() {
                return Ok(());
            }
        }
        self.read_row(Line { text, number })
    }

    fn read_row(&mut self, line: Line) -> Result<(), GridError> {
        let is_first = self.layout.is_none();
        let layout = *self.layout.get_or_insert_with(|| self.legend.layout(line.text));
        if let Layout::Delimited(delimiter) = layout {
            self.has_free_sign = self.has_free_sign || self.legend.has_free_sign(line.text, delimiter);
            if line.text.iter().all(|&byte| row::is_padding(byte, delimiter)) {
                if self.has_free_sign {
                    self.gap = self.gap.or(Some(line.number));
                    return Ok(());
                }
                self.empty_row = self.empty_row.or(Some(line.number));
            }
        }
        let row = self.legend.row(line, layout, self.ranks.files, &mut self.room)?;
        let expected = self.ranks.files as u64;
        if let Some(gap) = self.empty_row.filter(|_| self.has_free_sign).or(self.gap) {
            return Err(GridError::Ragged { line: gap, found: 0, expected });
        }
        if !is_first && row.len() != self.ranks.files {
            return Err(GridError::Ragged { line: line.number, found: row.len() as u64, expected });
        }
        self.fills_last_column |= !ends_in_delimiter(line.text, layout) || row.last() == Some(&row::BLOCKED);
        self.ranks.push(row)
    }
}

fn ends_in_delimiter(text: &[u8], layout: Layout) -> bool {
    text.iter().rfind(|&&byte| byte != b' ').is_some_and(|&last| layout == Layout::Delimited(last))
}
