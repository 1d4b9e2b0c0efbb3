//! The rows of a drawing as they are collected: a bit for each square, and where the letters are.

use super::GridError;
use super::marks::Marks;
use super::row::{BLOCKED, FREE};
use crate::board::MAX_SQUARES;
use crate::tiles::Walls;
use crate::{Board, Error, memory};

#[derive(Clone, Debug, Default)]
pub(super) struct Ranks {
    pub(super) files: usize,
    pub(super) ranks: usize,
    has_walls: bool,
    /// Top first, each padded to whole bytes.
    bits: Vec<u8>,
    marks: Marks,
}

impl Ranks {
    /// Adds a row of `#`, `.` and letters, as long as those before it.
    pub(super) fn push(&mut self, row: &[u8]) -> Result<(), GridError> {
        self.files = row.len();
        if self.files as u64 * (self.ranks as u64 + 1) > MAX_SQUARES {
            return Err(GridError::TooLarge);
        }
        self.marks.note(row, self.ranks * self.files).map_err(too_large)?;
        self.ranks += 1;
        memory::reserve(&mut self.bits, row.len().div_ceil(8)).map_err(too_large)?;
        let (words, rest) = row.as_chunks();
        self.bits.extend(words.iter().map(|&word| blocked_bits(word)));
        if !rest.is_empty() {
            let padded = std::array::from_fn(|index| *rest.get(index).unwrap_or(&FREE));
            self.bits.push(blocked_bits(padded));
        }
        self.has_walls = self.has_walls || row.contains(&BLOCKED);
        Ok(())
    }

    /// Like [`Ranks::push`], for a row with no letters that belongs above the others.
    pub(super) fn push_top(&mut self, row: &[u8]) -> Result<(), GridError> {
        self.push(row)?;
        self.bits.rotate_right(self.files.div_ceil(8));
        self.marks.ranks_above += 1;
        Ok(())
    }

    /// The board of the first so many files. The others must be free and unmarked.
    pub(super) fn into_board(mut self, files: usize) -> Result<Board, GridError> {
        let size = (files as u64, self.ranks as u64);
        self.marks.row_len = self.files;
        let board = Board::new(size.0, size.1).map_err(|_| GridError::Empty)?.with_marks(self.marks);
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
