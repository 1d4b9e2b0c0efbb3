//! The fast path for lines of four numbers. Their digits are copied to the answer, not formatted again.

use knightmoves_records::Batch;
use knightmoves_records::lines::end_len;
use knightmoves_search::{Mover, ResolvedRules, Safety};

use crate::commands::solve::style::Style;
use crate::commands::words::Question;

/// Text is copied in pieces of this size, whatever its length; the next piece overwrites the excess.
pub(super) const PIECE: usize = 32;
/// Room to read four numbers of 20 characters, and a whole piece from the start of the last.
pub(super) const WINDOW: usize = 128;
/// So many cannot wrap a `u64`.
const MOST_DIGITS: usize = 19;

/// The text of an answer around its five numbers.
#[derive(Debug)]
pub struct Template {
    between: [Piece; 6],
    has_squares: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Piece {
    text: [u8; PIECE],
    len: usize,
}

impl Template {
    /// `None` unless an answer depends on its line's numbers and their distance alone.
    pub fn new(resolved: &ResolvedRules, style: Style) -> Option<Self> {
        // The template is found by writing one answer, with a number that no format's own text holds.
        const MARK: i64 = 1 << 40;
        let rules = resolved.router.rules();
        if rules.position.is_some() || rules.safety != Safety::Ignored {
            return None;
        }
        let point = resolved.numbering.point(MARK, MARK).ok()?;
        let mover = rules.mover.unwrap_or(Mover::Knight);
        let mut line = Vec::new();
        style.write(
            &Question { from: point, to: point, notation: resolved.numbering.notation(), mover },
            Some(MARK as u64),
            &[],
            &mut line,
        );
        let line = String::from_utf8(line).ok()?;
        let texts: Vec<_> = line.split(&MARK.to_string()).collect();
        // The plain format has no squares.
        let texts = if let [before, after] = texts[..] { vec!["", "", "", "", before, after] } else { texts };
        let mut between = [Piece::default(); 6];
        for (piece, text) in between.iter_mut().zip(texts) {
            piece.text.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
            piece.len = text.len();
        }
        Some(Self { between, has_squares: between[..4].iter().any(|piece| piece.len > 0) })
    }

    /// Answers lines for as long as they are four plain numbers with a route, and gives the rest.
    pub fn answer<'a>(&self, resolved: &ResolvedRules, mut text: &'a [u8], batch: &mut Batch) -> &'a [u8] {
        while let Some(window) = text.first_chunk() {
            let Some((numbers, len)) = line(window) else { break };
            let Some(moves) = distance(resolved, &numbers) else { break };
            self.write(&numbers, [window; 4], moves, batch);
            batch.count_records(1);
            text = &text[len..];
        }
        text
    }

    /// Appends one answer. Each number is copied from its own window.
    #[inline(always)]
    pub(super) fn write(
        &self,
        numbers: &[Number; 4],
        windows: [&[u8; WINDOW]; 4],
        moves: u64,
        batch: &mut Batch,
    ) {
        let [before_numbers @ .., before_moves, after] = &self.between;
        let room = batch.room(2 * (numbers.len() + 1) * PIECE);
        let mut written = 0;
        let mut put = |piece: &[u8], len: usize| {
            room[written..][..PIECE].copy_from_slice(&piece[..PIECE]);
            written += len;
        };
        if self.has_squares {
            for ((number, window), piece) in numbers.iter().zip(windows).zip(before_numbers) {
                put(&piece.text, piece.len);
                put(&window[number.start..], number.end - number.start);
            }
        }
        put(&before_moves.text, before_moves.len);
        batch.advance(written);
        batch.push(itoa::Buffer::new().format(moves).as_bytes());
        batch.room(PIECE)[..PIECE].copy_from_slice(&after.text);
        batch.advance(after.len);
    }
}

#[inline(always)]
pub(super) fn distance(resolved: &ResolvedRules, [x1, y1, x2, y2]: &[Number; 4]) -> Option<u64> {
    let from = resolved.numbering.point(x1.value, y1.value).ok()?;
    resolved.router.distance(from, resolved.numbering.point(x2.value, y2.value).ok()?).ok()?
}

/// A number, and its place in a window.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Number {
    pub value: i64,
    pub start: usize,
    pub end: usize,
}

/// Four numbers with a single space, tab or comma between them, and the length of their line.
#[inline(always)]
fn line(window: &[u8; WINDOW]) -> Option<([Number; 4], usize)> {
    let mut numbers = [Number::default(); 4];
    let mut start = 0;
    for (nth, slot) in numbers.iter_mut().enumerate() {
        *slot = number(window, start)?;
        start = slot.end + 1;
        if nth < 3 && !matches!(window[slot.end % WINDOW], b' ' | b'\t' | b',') {
            return None;
        }
    }
    let len = start - 1;
    let end_len = end_len(&window[len..]);
    (end_len > 0).then_some((numbers, len + end_len))
}

/// A number that is spelled as it would be written: no `+`, no leading zero, no `-0`.
#[inline(always)]
pub(super) fn number(window: &[u8; WINDOW], start: usize) -> Option<Number> {
    const ONES: u64 = !0 / 0xff;
    const POWERS: [u64; 9] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    let is_negative = window[start % WINDOW] == b'-';
    let first = start + usize::from(is_negative);
    let mut value = 0u64;
    let mut end = first;
    // `value = 10 * value + digit`, for eight digits at a time: pairs are joined, then fours, then all.
    loop {
        let digits = u64::from_le_bytes(*window.get(end..)?.first_chunk()?) ^ (ONES * u64::from(b'0'));
        // A byte is no digit if it, or it plus 6, is past 15.
        let len = ((digits | digits.wrapping_add(ONES * 6)) & (ONES * 0xf0)).trailing_zeros() / 8;
        let digits = digits.unbounded_shl(64 - 8 * len);
        let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
        let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
        value =
            value.wrapping_mul(POWERS[len as usize]).wrapping_add(fours.wrapping_mul(10_000 << 32 | 1) >> 32);
        end += len as usize;
        if len < 8 {
            break;
        }
    }
    let value = i64::try_from(value).ok().filter(|_| (1..=MOST_DIGITS).contains(&(end - first)))?;
    let is_canonical = (window[first % WINDOW] != b'0') | (end == start + 1);
    is_canonical.then_some(Number { value: if is_negative { -value } else { value }, start, end })
}
