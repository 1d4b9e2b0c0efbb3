//! Boards drawn as text.

mod doubts;
mod error;
mod heading;
mod legend;
mod list;
mod marks;
mod ranks;
mod row;

use self::doubts::Doubts;
pub use self::error::GridError;
use self::heading::{MapHeader, SizeLine};
pub(crate) use self::legend::tidied;
use self::legend::{BLANK, Legend};
use self::list::NestedList;
use self::ranks::{Ranks, too_large};
use self::row::{Layout, Line};
use crate::board::MAX_SQUARES;
use crate::{Board, memory};

impl Board {
    /// Reads a drawing, top rank first: `#` is blocked, and `.` and letters are free. Letters are
    /// [marks](Board::marked).
    ///
    /// Lines end in LF, CRLF or CR. White space at their ends is ignored, and so are blank lines around the
    /// drawing, and a first line that gives its size. Spaces, tabs, commas or semicolons may separate the
    /// squares. A nested list and a Moving AI map are read too.
    /// [`GridParser`] reads a drawing with other walls, or one that arrives in pieces.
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
    /// If it is empty or ragged, holds another character, or has more than 2^30 squares. Also if it could
    /// be read in two ways: if it has an `X`, which many draw walls with, or labels or rules beside its squares.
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
    map: Option<MapHeader>,
    list: Option<NestedList>,
    size_line: Option<SizeLine>,
    /// The first blank line below the drawing.
    gap: Option<u64>,
    layout: Option<Layout>,
    /// Whether some row does not end in a delimiter. If all do, that may be no column.
    fills_last_column: bool,
    /// Whether a cell has a sign for "free", such as `0`. A row of empty cells is then a blank line.
    has_free_sign: bool,
    /// The first row of empty cells that was read as free squares.
    empty_row: Option<u64>,
    ranks: Ranks,
    doubts: Doubts,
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
        Self { legend: Legend::with_walls(walls), ..Self::default() }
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
        match (self.map, &self.list, self.layout) {
            (Some(map), ..) => map.check(files as u64, self.ranks.ranks as u64)?,
            (_, Some(list), _) => list.finish()?,
            (_, _, Some(layout)) => {
                let takes_spaces = self.legend.walls.is_some() && self.legend.is_spare(' ');
                self.doubts.check(&self.ranks, layout, takes_spaces)?;
            }
            _ => {}
        }
        if self.map.is_none() {
            self.ranks.check_walls(&self.legend)?;
        }
        self.ranks.into_board(files, self.legend)
    }

    /// A delimiter at the end of every row starts one more column only where the floor is empty cells.
    fn files(&self) -> usize {
        let is_delimited = matches!(self.layout, Some(Layout::Delimited(_)));
        let has_sign_for_floor = self.ranks.has_floor(&[]) && !self.ranks.has_blank;
        self.ranks.files - usize::from(is_delimited && !self.fills_last_column && has_sign_for_floor)
    }

    /// Skips a first line of numbers, or takes it as the top row.
    fn settle(&mut self, first: &SizeLine) -> Result<(), GridError> {
        let line = Line { text: &first.text, number: first.number };
        let Some(layout) = self.layout else {
            let size = GridError::Size {
                line: line.number,
                files: self.ranks.files as u64,
                ranks: self.ranks.ranks as u64,
            };
            return match self.list {
                Some(_) => first.gives(self.ranks.files, self.ranks.ranks).then_some(()).ok_or(size),
                None => self.read_row(line),
            };
        };
        let files = self.files();
        let ranks = self.ranks.ranks;
        // Among rows with no separators, two numbers are no row, however long they are.
        let may_be_row = first.is_one_number() || !matches!(layout, Layout::Packed { .. });
        let row = self.legend.row(line, layout, self.ranks.files, &mut self.room).ok();
        let row = row.filter(|row| may_be_row && row.len() == self.ranks.files);
        let is_in_drawing = |&code: &u8| self.legend.is_wall(code) || self.ranks.marks.count(code) > 0;
        match (row, first.gives(files, ranks)) {
            (Some(row), true) if row.iter().all(is_in_drawing) => {
                Err(GridError::SizeOrRow { line: line.number })
            }
            (_, true) => Ok(()),
            (Some(row), _) if doubts::are_labels(row) => Err(GridError::LabelRow { line: line.number }),
            (Some(row), _) => {
                self.fills_last_column |= row.last() != Some(&BLANK);
                self.ranks.push_top(row, line.number, &self.legend)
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

    fn read_line(&mut self, bytes: &[u8]) -> Result<(), GridError> {
        self.lines += 1;
        let number = self.lines;
        let text = match str::from_utf8(bytes) {
            Ok(text) if text.is_ascii() => text,
            _ => &tidied(&String::from_utf8_lossy(bytes)),
        };
        let line = Line { text, number };
        let (_, content) = self.legend.trim(text);
        let is_row_of_empty_cells = self.layout == Some(Layout::Delimited('\t')) && text.contains('\t');
        if content.is_empty() && !is_row_of_empty_cells {
            self.gap = self.gap.or(self.layout.map(|_| number));
            self.doubts.note_blank_line(text);
            return Ok(());
        }
        let is_above_rows = self.layout.is_none() && self.list.is_none();
        if is_above_rows
            && content.starts_with(|first| list::OPENING.contains(&first) && self.legend.is_spare(first))
        {
            self.list = Some(NestedList::default());
        }
        if let Some(list) = &mut self.list {
            return list.read(line, &mut self.legend, &mut self.ranks);
        }
        if let Some(map) = self.map.as_mut().filter(|map| !map.is_complete) {
            return map.read(content, number);
        }
        if is_above_rows && self.size_line.is_none() && self.map.is_none() {
            if content == MapHeader::FIRST_LINE {
                self.map = Some(MapHeader::default());
                self.legend.add_terrain();
                return Ok(());
            }
            self.size_line = SizeLine::read(text, number);
            if self.size_line.is_some() {
                return Ok(());
            }
        }
        self.read_row(line)
    }

    fn read_row(&mut self, line: Line) -> Result<(), GridError> {
        let layout = *self.layout.get_or_insert_with(|| self.legend.layout(line.text));
        if let Layout::Delimited(delimiter) = layout {
            self.has_free_sign = self.has_free_sign || self.legend.has_free_sign(line.text, delimiter);
            if line.text.chars().all(|character| row::is_padding(character, delimiter)) {
                if self.has_free_sign {
                    self.gap = self.gap.or(Some(line.number));
                    return Ok(());
                }
                self.empty_row = self.empty_row.or(Some(line.number));
            }
        }
        let row = self.legend.row(line, layout, self.ranks.files, &mut self.room)?;
        if let Some(gap) = self.empty_row.filter(|_| self.has_free_sign).or(self.gap) {
            return Err(GridError::Ragged { line: gap, found: 0, expected: self.ranks.files as u64 });
        }
        self.fills_last_column |=
            row.last() != Some(&BLANK) || self.legend.is_wall(BLANK) || line.text.ends_with('"');
        self.doubts.note_row(row, line.number, |code| !self.legend.is_wall(code));
        if let Layout::Packed { indent } = layout {
            self.doubts
                .note_line_end(line.text.ends_with(' ') && line.text.chars().count() > indent + row.len());
        }
        self.ranks.push(row, line.number, &self.legend)
    }
}
