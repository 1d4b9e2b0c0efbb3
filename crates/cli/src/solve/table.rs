//! The fast path: a finished line of output for each of the 4096 pairs of squares from a1 to h8.

use knightmoves_bitboard::lanes::{Kernel, Word, dispatch};
use knightmoves_bitboard::{InstructionSet, Square};

use super::stencil::Stencil;
use crate::io::Batch;
use crate::read::simple::{self, PAIRS};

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
    #[inline]
    pub fn answer<'a>(&self, text: &'a [u8], batch: &mut Batch, instruction_set: InstructionSet) -> &'a [u8] {
        // Not worth a dispatch if the very first line is unusual.
        if text.first_chunk().and_then(simple::line).is_none() {
            return text;
        }
        dispatch(instruction_set, Answer { table: self, text, batch, instruction_set })
    }
}

/// Dispatched for the sake of its copies, which take one instruction with AVX-512.
struct Answer<'a, 'b> {
    table: &'b Table,
    text: &'a [u8],
    batch: &'b mut Batch,
    instruction_set: InstructionSet,
}

impl<'a> Kernel for Answer<'a, '_> {
    type Output = &'a [u8];

    #[inline(always)]
    fn run<W: Word>(self, _: W) -> &'a [u8] {
        match self.table.width {
            4 => answer::<4>(self),
            16 => answer::<16>(self),
            64 => answer::<64>(self),
            _ => answer::<256>(self),
        }
    }
}

#[inline(always)]
fn answer<'a, const WIDTH: usize>(
    Answer { table, mut text, batch, instruction_set }: Answer<'a, '_>,
) -> &'a [u8] {
    let rows = table.bytes[table.start..].as_chunks::<WIDTH>().0;
    let rows: &[_; PAIRS] = rows.first_chunk().expect("the table has every pair");
    loop {
        let (room, mut written, mut lines) = (&mut batch.room(RUN * WIDTH)[..RUN * WIDTH], 0, 0);
        let mut blanks = 0;
        // Eight clean lines at a time, with one check for them all.
        while let (Some(pairs), Some(out)) =
            (simple::clean_lines(text), room.get_mut(written..written + 8 * WIDTH))
        {
            let (mut len, mut known) = (0, true);
            for pair in pairs {
                // The whole row: the next overwrites what is past its line.
                let row = &rows[pair % PAIRS];
                out[len..][..WIDTH].copy_from_slice(row);
                len += usize::from(row[WIDTH - 1]) % WIDTH;
                known &= row[WIDTH - 1] != 0;
            }
            if !known || lines == RUN {
                break;
            }
            (text, written, lines) = (&text[8 * simple::CLEAN_LEN..], written + len, lines + 8);
        }
        while lines < RUN {
            let Some(window) = text.first_chunk() else { break };
            let Some((pair, len)) = simple::line(window) else {
                let ([b'\r', b'\n', rest @ ..] | [b'\n', rest @ ..]) = text else { break };
                (text, blanks) = (rest, blanks + 1);
                continue;
            };
            let row = &rows[pair % PAIRS];
            if row[WIDTH - 1] == 0 {
                break;
            }
            room[written..][..WIDTH].copy_from_slice(row);
            (text, written, lines) = (&text[len..], written + usize::from(row[WIDTH - 1]), lines + 1);
        }
        batch.advance(written);
        batch.count_queries(lines);
        batch.lines += blanks;
        if lines < RUN {
            return text;
        }
        if let Some(stencil) = &table.stencil {
            text = stencil.answer(text, batch, instruction_set);
        }
    }
}
