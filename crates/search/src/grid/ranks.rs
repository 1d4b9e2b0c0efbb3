//! The rows of a drawing as they are collected: a bit for each square, and where the marks are.

use super::GridError;
use super::legend::{BLANK, DOT, HASH, Legend};
use super::marks::MarkCollector;
use crate::board::MAX_SQUARES;
use crate::tiles::Walls;
use crate::{Board, Error, memory};

#[derive(Clone, Debug, Default)]
pub(super) struct Ranks {
    pub(super) files: usize,
    pub(super) ranks: usize,
    has_walls: bool,
    has_dot: bool,
    /// Whether a space or an empty cell is a free square, before the last of its row.
    pub(super) has_blank: bool,
    /// Top first, each padded to whole bytes.
    bits: Vec<u8>,
    pub(super) marks: MarkCollector,
}

impl Ranks {
    /// Adds a row of codes below the others.
    pub(super) fn push(&mut self, row: &[u8], line: u64, legend: &Legend) -> Result<(), GridError> {
        self.push_from(self.ranks * row.len(), row, line, legend)
    }

    /// Like [`Ranks::push`], for a row that belongs above the others.
    pub(super) fn push_top(&mut self, row: &[u8], line: u64, legend: &Legend) -> Result<(), GridError> {
        self.marks.move_down(self.files);
        self.push_from(0, row, line, legend)?;
        self.bits.rotate_right(self.files.div_ceil(8));
        Ok(())
    }

    fn push_from(&mut self, place: usize, row: &[u8], line: u64, legend: &Legend) -> Result<(), GridError> {
        if self.ranks > 0 && row.len() != self.files {
            return Err(GridError::Ragged { line, found: row.len() as u64, expected: self.files as u64 });
        }
        self.files = row.len();
        self.ranks += 1;
        if self.files as u64 * self.ranks as u64 > MAX_SQUARES {
            return Err(GridError::TooLarge);
        }
        // A fold without an early exit compiles to vector instructions.
        let has_others =
            row.iter().fold(0, |others, &code| others | u8::from((code != HASH) & (code != DOT))) != 0;
        let start = self.bits.len();
        memory::reserve(&mut self.bits, row.len().div_ceil(8)).map_err(too_large)?;
        let mut rest = row;
        if !has_others && legend.is_wall(HASH) && !legend.is_wall(DOT) {
            let words;
            (words, rest) = row.as_chunks();
            self.bits.extend(words.iter().map(|&word| hash_bits(word)));
        } else {
            self.marks.note(row, place, legend).map_err(too_large)?;
            self.has_blank |=
                !legend.is_wall(BLANK) && row.split_last().is_some_and(|(_, inner)| inner.contains(&BLANK));
        }
        let wall_bits =
            |codes: &[u8]| codes.iter().rfold(0, |bits, &code| bits << 1 | u8::from(legend.is_wall(code)));
        self.bits.extend(rest.chunks(8).map(wall_bits));
        self.has_walls = self.has_walls || self.bits[start..].iter().any(|&bits| bits != 0);
        self.has_dot = self.has_dot || !legend.is_wall(DOT) && row.contains(&DOT);
        Ok(())
    }

    /// Whether some sign but these is used for the floor: a usual one, or any that stands on several squares.
    pub(super) fn has_floor(&self, ignored: &[u8]) -> bool {
        let is_floor = |code| self.marks.count(code) > usize::from(!b"01".contains(&code));
        self.has_dot || (0..=u8::MAX).filter(|code| !ignored.contains(code)).any(is_floor)
    }

    /// Refuses a drawing whose walls may well be others than those that were taken.
    pub(super) fn check_walls(&self, legend: &Legend) -> Result<(), GridError> {
        let is_free = |sign: &char| legend.known_code(*sign).is_some_and(|code| self.marks.count(code) > 0);
        let Some(walls) = &legend.walls else {
            return ['X', 'x']
                .into_iter()
                .find(is_free)
                .map_or(Ok(()), |found| Err(GridError::Cross { found }));
        };
        let other_cases =
            walls.chars().flat_map(|wall| [wall.to_ascii_lowercase(), wall.to_ascii_uppercase()]);
        let likely_wall = other_cases.chain(['#']).find(is_free).filter(|_| !self.has_walls);
        likely_wall.map_or(Ok(()), |found| Err(GridError::NoWalls { found }))
    }

    /// The board of the first so many files. The others must be free and unmarked.
    pub(super) fn into_board(self, files: usize, legend: Legend) -> Result<Board, GridError> {
        let size = (files as u64, self.ranks as u64);
        let marks = self.marks.finish(self.files, self.ranks, &legend);
        let board = Board::new(size.0, size.1).map_err(|_| GridError::Empty)?.with_marks(marks);
        if !self.has_walls {
            return Ok(board);
        }
        let mut walls = Walls::around(size).map_err(too_large)?;
        for (rank, bits) in self.bits.chunks(self.files.div_ceil(8)).rev().enumerate() {
            walls.insert_rank(rank, bits);
        }
        Ok(board.with_walls(walls))
    }
}

pub(super) fn too_large(_: Error) -> GridError {
    GridError::TooLarge
}

/// One bit for each `#` among eight of `#` and `.`: `bits |= u8::from(squares[i] == b'#') << i` for each `i`.
fn hash_bits(squares: [u8; 8]) -> u8 {
    const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// A product with this has the low bit of byte `i` in bit `i` of its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    // Of the two, only `#` is odd.
    (u64::from_le_bytes(squares) & LOW_BIT_OF_EACH_BYTE).wrapping_mul(GATHER).to_be_bytes()[0]
}
