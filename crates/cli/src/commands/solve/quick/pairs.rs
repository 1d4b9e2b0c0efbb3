//! A finished line of output for each of the 4096 pairs of squares from a1 to h8.

use fearless_simd::{Level, Simd, dispatch};
use knightmoves_bitboard::Square;
use knightmoves_records::Batch;
use knightmoves_records::table::masks::WINDOW;

use super::lines::{self, CLEAN_LEN, CLEAN_LINES, LineForm, PAIRS};
use super::stencil::Stencil;

/// Lines answered between checks of the room for output.
const RUN: usize = 64;
/// The last window of a run may add lines past its end.
const MOST_LINES_IN_A_RUN: usize = RUN + WINDOW / "e2e4\n".len();
const CACHE_LINE: usize = 64;
/// A row has the first of these that holds every line. Longer lines take the slow path.
const WIDTHS: [usize; 4] = [4, 16, 64, 256];

/// Rows of one width, so that copying one is a fixed number of moves whatever its length.
#[derive(Debug)]
pub struct PairTable {
    /// The rows, from `start` on, where a cache line begins.
    bytes: Vec<u8>,
    start: usize,
    /// A row's last byte is its length, or 0 if the pair has to take the slow path.
    width: usize,
    pub(super) stencil: Option<Stencil>,
}

impl PairTable {
    /// `render` appends the line for a pair, or nothing if it is an error.
    pub fn new(mut render: impl FnMut(Square, Square, &mut Batch)) -> Self {
        let mut text = Batch::default();
        let mut ends = vec![0];
        for to in Square::ALL {
            for from in Square::ALL {
                render(from, to, &mut text);
                ends.push(text.output().len());
            }
        }
        let lines = Vec::from_iter(ends.windows(2).map(|ends| &text.output()[ends[0]..ends[1]]));
        let longest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        let [.., widest] = WIDTHS;
        let width = WIDTHS.into_iter().find(|&width| longest < width).unwrap_or(widest);
        let mut bytes = vec![0; CACHE_LINE + PAIRS * width + Batch::PADDING];
        let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        for (row, line) in bytes[start..].chunks_mut(width).zip(&lines).filter(|(_, line)| line.len() < width)
        {
            row[..line.len()].copy_from_slice(line);
            row[width - 1] = line.len() as u8;
        }
        Self { bytes, start, width, stencil: Stencil::new(&lines) }
    }

    /// Text that starts with the line for a pair, and the line's length; unless it has to take the slow path.
    #[inline(always)]
    pub fn padded_line(&self, pair: usize) -> Option<(&[u8], usize)> {
        let row = &self.bytes[self.start + pair * self.width..];
        let len = usize::from(row[self.width - 1]);
        (len > 0).then_some((row, len))
    }

    /// Answers lines for as long as they are two squares, and gives the rest of the text.
    pub fn answer<'a>(&self, level: Level, form: LineForm, text: &'a [u8], batch: &mut Batch) -> &'a [u8] {
        dispatch!(level, simd => match self.width {
            4 => self.answer_runs::<_, 4>(simd, form, text, batch),
            16 => self.answer_runs::<_, 16>(simd, form, text, batch),
            64 => self.answer_runs::<_, 64>(simd, form, text, batch),
            _ => self.answer_runs::<_, 256>(simd, form, text, batch),
        })
    }

    /// Like [`PairTable::answer`], with `lead` and the number of its line before each answer.
    pub fn answer_numbered<'a>(
        &self,
        level: Level,
        form: LineForm,
        lead: &[u8],
        mut text: &'a [u8],
        batch: &mut Batch,
    ) -> &'a [u8] {
        dispatch!(level, simd => while let Some(window) = text.first_chunk() {
            let taken = lines::untidy_lines(
                simd,
                window,
                form.comment,
                #[inline(always)]
                |pair, lines_before| {
                    let Some((line, len)) = self.padded_line(pair) else { return false };
                    if !lead.is_empty() {
                        batch.push(lead);
                    }
                    batch.push_line_number(batch.lines + lines_before);
                    batch.push_start(line, len);
                    batch.records += 1;
                    true
                },
            );
            if taken.len == 0 {
                break;
            }
            batch.lines += taken.lines;
            text = &text[taken.len..];
        });
        text
    }

    #[inline(always)]
    fn answer_runs<'a, S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        form: LineForm,
        mut text: &'a [u8],
        batch: &mut Batch,
    ) -> &'a [u8] {
        let rows = self.bytes[self.start..].as_chunks::<WIDTH>().0;
        let rows = rows.first_chunk().expect("the table has every pair");
        loop {
            let room = batch.room(MOST_LINES_IN_A_RUN * WIDTH);
            let mut run = Run { rows, room, written: 0, queries: 0, lines: 0 };
            if form.uses_clean_lines {
                text = run.copy_clean_lines(text);
            }
            text = run.copy_untidy_lines(simd, form.comment, text);
            let Run { written, queries, lines, .. } = run;
            batch.advance(written);
            batch.lines += lines;
            batch.records += queries as u64;
            if queries < RUN {
                return text;
            }
            if let Some(stencil) = self.stencil.as_ref().filter(|_| form.uses_stencil) {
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
    lines: u64,
}

impl<const WIDTH: usize> Run<'_, WIDTH> {
    /// Eight clean lines at a time, with one check for them all. Gives the rest of the text.
    #[inline(always)]
    fn copy_clean_lines<'a>(&mut self, mut text: &'a [u8]) -> &'a [u8] {
        while self.queries < RUN
            && let Some(pairs) = lines::clean_lines(text)
        {
            let out = &mut self.room[self.written..][..CLEAN_LINES * WIDTH];
            let mut len = 0;
            let mut are_known = true;
            for pair in pairs {
                let row = &self.rows[pair % PAIRS];
                out[len..][..WIDTH].copy_from_slice(row);
                len += usize::from(row[WIDTH - 1]) % WIDTH;
                are_known &= row[WIDTH - 1] != 0;
            }
            if !are_known {
                break;
            }
            self.written += len;
            self.queries += CLEAN_LINES;
            self.lines += CLEAN_LINES as u64;
            text = &text[CLEAN_LINES * CLEAN_LEN..];
        }
        text
    }

    /// A window at a time. Gives the rest of the text.
    #[inline(always)]
    fn copy_untidy_lines<'a, S: Simd>(
        &mut self,
        simd: S,
        comment: Option<u8>,
        mut text: &'a [u8],
    ) -> &'a [u8] {
        while self.queries < RUN
            && let Some(window) = text.first_chunk()
        {
            let taken = lines::untidy_lines(
                simd,
                window,
                comment,
                #[inline(always)]
                |pair, _| self.copy(pair),
            );
            if taken.len == 0 {
                break;
            }
            self.lines += taken.lines;
            text = &text[taken.len..];
        }
        text
    }

    /// False if the pair has to take the slow path.
    #[inline(always)]
    fn copy(&mut self, pair: usize) -> bool {
        let row = &self.rows[pair % PAIRS];
        if row[WIDTH - 1] == 0 {
            return false;
        }
        self.room[self.written..][..WIDTH].copy_from_slice(row);
        self.written += usize::from(row[WIDTH - 1]);
        self.queries += 1;
        true
    }
}
