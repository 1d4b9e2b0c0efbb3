//! The fast path: a finished line of output for each of the 4096 pairs of squares from a1 to h8.

use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{InstructionSet, Square};

use crate::io::Batch;

const PAIRS: usize = 64 * 64;
/// Lines answered between checks of the room for output.
const RUN: usize = 256;

/// Rows of one width, so that copying one is a fixed number of moves whatever its length.
#[derive(Debug)]
pub struct Table {
    /// The rows, from `start` on, where a cache line begins.
    bytes: Vec<u8>,
    start: usize,
    /// A row's last byte is its length, or 0 if the pair has to take the slow path.
    width: usize,
}

impl Table {
    /// `render` appends the line for a pair, or nothing if it is an error.
    pub fn new(mut render: impl FnMut(Square, Square, &mut Vec<u8>)) -> Self {
        let (mut text, mut ends) = (Vec::new(), vec![0]);
        for to in Square::ALL {
            for from in Square::ALL {
                render(from, to, &mut text);
                ends.push(text.len());
            }
        }
        let lines = ends.windows(2).map(|ends| &text[ends[0]..ends[1]]);
        let longest = lines.clone().map(<[u8]>::len).max().unwrap_or(0);
        let width = [4, 16, 64].into_iter().find(|&width| longest < width).unwrap_or(256);
        let mut bytes = vec![0; PAIRS * width + 64];
        let start = bytes.as_ptr().addr().wrapping_neg() % 64;
        for (row, line) in bytes[start..].chunks_mut(width).zip(lines).filter(|(_, line)| line.len() < width)
        {
            row[..line.len()].copy_from_slice(line);
            row[width - 1] = line.len() as u8;
        }
        Self { bytes, start, width }
    }

    /// The line for a pair, unless it has to take the slow path.
    #[inline]
    pub fn line(&self, from: Square, to: Square) -> Option<&[u8]> {
        let row = &self.bytes[self.start + (to.index() * 64 + from.index()) * self.width..][..self.width];
        Some(&row[..usize::from(row[self.width - 1])]).filter(|line| !line.is_empty())
    }

    /// Answers lines for as long as they are simple, and gives the rest of the text.
    #[inline]
    pub fn answer<'a>(&self, text: &'a [u8], batch: &mut Batch, instruction_set: InstructionSet) -> &'a [u8] {
        // Not worth a dispatch if the very first line is unusual.
        if text.first_chunk().and_then(simple_line).is_none() {
            return text;
        }
        dispatch(instruction_set, Answer { table: self, text, batch })
    }
}

/// Dispatched for the sake of its copies, which take one instruction with AVX-512.
struct Answer<'a, 'b> {
    table: &'b Table,
    text: &'a [u8],
    batch: &'b mut Batch,
}

impl<'a> Kernel for Answer<'a, '_> {
    type Output = &'a [u8];

    #[inline(always)]
    fn run<W: Word>(self, _: W) -> &'a [u8] {
        let rows = &self.table.bytes[self.table.start..];
        match self.table.width {
            4 => answer::<4>(rows, self.text, self.batch),
            16 => answer::<16>(rows, self.text, self.batch),
            64 => answer::<64>(rows, self.text, self.batch),
            _ => answer::<256>(rows, self.text, self.batch),
        }
    }
}

#[inline(always)]
fn answer<'a, const WIDTH: usize>(rows: &[u8], mut text: &'a [u8], batch: &mut Batch) -> &'a [u8] {
    let rows: &[[u8; WIDTH]; PAIRS] = rows.as_chunks().0.first_chunk().expect("the table has every pair");
    loop {
        let mut output = Output { rows, room: batch.room(RUN * WIDTH), len: 0 };
        let mut lines = 0;
        while lines < RUN {
            let Some(window) = text.first_chunk::<WINDOW>() else { break };
            let line = match clean_line(window) {
                Some(pair) => Some((pair, CLEAN_LEN)),
                None => simple_line(window),
            };
            let Some((pair, len)) = line else { break };
            if !output.push(pair) {
                break;
            }
            text = &text[len..];
            lines += 1;
        }
        let len = output.len;
        batch.advance(len);
        batch.lines += lines as u64;
        batch.queries += lines as u64;
        if lines < RUN {
            return text;
        }
    }
}

struct Output<'a, const WIDTH: usize> {
    rows: &'a [[u8; WIDTH]; PAIRS],
    room: &'a mut [u8],
    len: usize,
}

impl<const WIDTH: usize> Output<'_, WIDTH> {
    /// Copies the whole row; the next overwrites what is past its line. False if the pair has no line.
    #[inline(always)]
    fn push(&mut self, pair: usize) -> bool {
        let row = &self.rows[pair % PAIRS];
        self.room[self.len..][..WIDTH].copy_from_slice(row);
        self.len += usize::from(row[WIDTH - 1]);
        row[WIDTH - 1] != 0
    }
}

/// The most that the fast path looks ahead. The last lines of a chunk go to the tolerant reader.
const WINDOW: usize = 32;
const CLEAN_LEN: usize = 6;

/// The pair of a line that is exactly like `e2 e4\n`.
#[inline(always)]
fn clean_line(window: &[u8; WINDOW]) -> Option<usize> {
    const LEAST: u64 = u64::from_le_bytes(*b"a1 a1\n\0\0");
    const SPAN: u64 = u64::from_le_bytes([7, 7, 0, 7, 7, 0, 0xff, 0xff]);
    // A byte below its range borrows, which sets its own high bits.
    let digits = u64::from_le_bytes(*window.first_chunk()?).wrapping_sub(LEAST);
    if digits & !SPAN != 0 {
        return None;
    }
    let squares = (digits | digits >> 5) & 0x3f00_003f;
    Some((squares | squares >> 18) as usize % PAIRS)
}

/// The pair and length of a line of two squares in either case, with plain separators and any line end.
#[inline(always)]
fn simple_line(window: &[u8; WINDOW]) -> Option<(usize, usize)> {
    let byte = |at: usize| window[at % WINDOW];
    let square =
        |at: usize| Square::new((byte(at) | 0x20).wrapping_sub(b'a'), byte(at + 1).wrapping_sub(b'1'));
    let skip_fillers = |mut at: usize| {
        while at < WINDOW && FILLERS[usize::from(byte(at))] {
            at += 1;
        }
        at
    };
    let mut at = skip_fillers(0);
    let from = square(at)?;
    at = skip_fillers(at + 2);
    if byte(at) == b'-' {
        at = skip_fillers(at + 1 + usize::from(byte(at + 1) == b'>'));
    }
    let to = square(at)?;
    at = skip_fillers(at + 2);
    let len = match (byte(at), byte(at + 1)) {
        (b'\r', b'\n') => at + 2,
        (b'\r' | b'\n', _) => at + 1,
        _ => return None,
    };
    // Past the window, `byte` has wrapped round.
    (len < WINDOW).then_some((to.index() * 64 + from.index(), len))
}

static FILLERS: [bool; 256] = {
    let (mut fillers, mut byte) = ([false; 256], 0);
    while byte < 256 {
        fillers[byte] = crate::read::line::is_filler(byte as u8);
        byte += 1;
    }
    fillers
};
