//! Searches through short text, eight bytes at a time. They end sooner than a call of `memchr` would begin.

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);

/// Marks the high bit of the first byte below the limit, and perhaps of later ones: that byte is the first to
/// borrow.
#[inline(always)]
pub(super) fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(limit)) & !word & HIGH_BITS
}

/// Like [`below`], for the first byte that is this one.
#[inline(always)]
pub(super) fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}

/// The number of first bytes that are among `count` from `least` on.
#[inline(always)]
pub(super) fn leading(word: u64, least: u8, count: u8) -> u32 {
    // A byte below the range borrows, and one above it carries, into its own high bit. Only later ones suffer.
    let offsets = word.wrapping_sub(ONES * u64::from(least));
    ((offsets | offsets.wrapping_add(ONES * u64::from(0x80 - count))) & HIGH_BITS).trailing_zeros() / 8
}

/// The index of the first byte that `marks` marks, from `start` on. `None` if it is far, or near the text's end.
#[inline(always)]
pub(super) fn find(text: &[u8], start: usize, marks: impl Fn(u64) -> u64) -> Option<usize> {
    const MOST_WORDS: usize = 8;
    let (words, _) = text.get(start..)?.first_chunk::<{ 8 * MOST_WORDS }>()?.as_chunks::<8>();
    for (nth, &word) in words.iter().enumerate() {
        let marked = marks(u64::from_le_bytes(word));
        if marked != 0 {
            return Some(start + 8 * nth + marked.trailing_zeros() as usize / 8);
        }
    }
    None
}
