//! The fast path: a finished line of output for each of the 4096 pairs of squares from a1 to h8.

use fearless_simd::{Level, Simd, dispatch};
use knightmoves_bitboard::Square;

use super::stencil::Stencil;
use crate::io::Batch;
use crate::read::layout::Layout;
use crate::read::masks::WINDOW;
use crate::read::row::row;
use crate::read::simple::{self, PAIRS, Taken};

/// Lines answered between checks of the room for output.
const RUN: usize = 64;

/// Rows of one width, so that copying one is a fixed number of moves whatever its length.
#[derive(Debug)]
pub struct Table {
    /// The rows, from `start` on, where a cache line begins.
    bytes: Vec<u8>,
    start: usize,
    /// A row's last byte is its length, or 0 if the pair has to take the slow path.
    width: usize,
    stencil: Option<Stencil>,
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
        let stencil = Stencil::new(&lines.clone().collect::<Vec<_>>());
        let mut bytes = vec![0; PAIRS * width + 64];
        let start = bytes.as_ptr().addr().wrapping_neg() % 64;
        for (row, line) in bytes[start..].chunks_mut(width).zip(lines).filter(|(_, line)| line.len() < width)
        {
            row[..line.len()].copy_from_slice(line);
            row[width - 1] = line.len() as u8;
        }
        Self { bytes, start, width, stencil }
    }

    /// The line for a pair, unless it has to take the slow path.
    #[inline]
    pub fn line(&self, from: Square, to: Square) -> Option<&[u8]> {
        let row = &self.bytes[self.start + simple::pair(from, to) * self.width..][..self.width];
        Some(&row[..usize::from(row[self.width - 1])]).filter(|line| !line.is_empty())
    }

    /// Answers lines for as long as they are simple, and gives the rest of the text.
    pub fn answer<'a>(&self, text: &'a [u8], layout: Layout, batch: &mut Batch, level: Level) -> &'a [u8] {
        dispatch!(level, simd => match self.width {
            4 => self.answer_runs::<_, 4>(simd, text, layout, batch),
            16 => self.answer_runs::<_, 16>(simd, text, layout, batch),
            64 => self.answer_runs::<_, 64>(simd, text, layout, batch),
            _ => self.answer_runs::<_, 256>(simd, text, layout, batch),
        })
    }

    #[inline(always)]
    fn answer_runs<'a, S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        mut text: &'a [u8],
        layout: Layout,
        batch: &mut Batch,
    ) -> &'a [u8] {
        let rows = self.bytes[self.start..].as_chunks::<WIDTH>().0;
        let rows = rows.first_chunk().expect("the table has every pair");
        loop {
            // The last window of a run may add lines past its end, each of five bytes or more.
            let room = batch.room((RUN + WINDOW / 5) * WIDTH);
            let mut run = Run { rows, room, written: 0, queries: 0 };
            if layout.starts_with_squares() {
                text = run.copy_clean_lines(text);
            }
            let mut lines = run.queries as u64;
            while run.queries < RUN
                && let Some(taken) = run.copy_other_lines(simd, text, layout)
            {
                (text, lines) = (&text[taken.len..], lines + taken.lines);
            }
            let Run { written, queries, .. } = run;
            batch.advance(written);
            (batch.lines, batch.queries) = (batch.lines + lines, batch.queries + queries as u64);
            if queries < RUN {
                return text;
            }
            if let Some(stencil) = self.stencil.as_ref().filter(|_| layout.starts_with_squares()) {
                text = stencil.answer(text, batch, simd.level());
            }
        }
    }
}

/// Copies rows of the table into the output. Each is copied whole: the next overwrites what is past its line.
struct Run<'a, const WIDTH: usize> {
    rows: &'a [[u8; WIDTH]; PAIRS],
    room: &'a mut [u8],
    written: usize,
    queries: usize,
}

impl<const WIDTH: usize> Run<'_, WIDTH> {
    /// Eight clean lines at a time, with one check for them all. Gives the rest of the text.
    #[inline(always)]
    fn copy_clean_lines<'a>(&mut self, mut text: &'a [u8]) -> &'a [u8] {
        while self.queries < RUN
            && let Some(pairs) = simple::clean_lines(text)
        {
            let (out, mut len, mut known) = (&mut self.room[self.written..][..8 * WIDTH], 0, true);
            for pair in pairs {
                let row = &self.rows[pair % PAIRS];
                out[len..][..WIDTH].copy_from_slice(row);
                len += usize::from(row[WIDTH - 1]) % WIDTH;
                known &= row[WIDTH - 1] != 0;
            }
            if !known {
                break;
            }
            (self.written, self.queries) = (self.written + len, self.queries + 8);
            text = &text[8 * simple::CLEAN_LEN..];
        }
        text
    }

    /// One row, or the lines of one window; `None` if the first is not simple.
    #[inline(always)]
    fn copy_other_lines<S: Simd>(&mut self, simd: S, text: &[u8], layout: Layout) -> Option<Taken> {
        match layout {
            Layout::Columns(columns) if columns.are_simple() => {
                let (pair, len) = row(simd, columns, text)?;
                self.copy(pair).then_some(Taken { len, lines: 1 })
            }
            Layout::Columns(_) => None,
            Layout::Free | Layout::Headed => {
                let taken = simple::lines(
                    simd,
                    text.first_chunk()?,
                    layout == Layout::Free,
                    #[inline(always)]
                    |pair| self.copy(pair),
                );
                (taken.len > 0).then_some(taken)
            }
        }
    }

    /// False if the pair has to take the slow path.
    #[inline(always)]
    fn copy(&mut self, pair: usize) -> bool {
        let row = &self.rows[pair % PAIRS];
        if row[WIDTH - 1] == 0 {
            return false;
        }
        self.room[self.written..][..WIDTH].copy_from_slice(row);
        (self.written, self.queries) = (self.written + usize::from(row[WIDTH - 1]), self.queries + 1);
        true
    }
}
