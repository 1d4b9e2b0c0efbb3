//! Counts of subtrees, shared among threads without a lock.

use alloc::boxed::Box;
use core::hint::{black_box, select_unpredictable};
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU64, AtomicUsize};

use knightmoves_bitboard::{Color, Role};

use crate::tables::table;
use crate::zobrist::{self, SPARE_KEYS};
use crate::{PerftError, Position};

const CACHE_LINE: usize = 64;
/// Marks the three entries that hold a count of 2^63 or more between them. It also keeps them in the table.
const WIDE: u64 = 1 << 63;
const WIDE_PIECES: u64 = 3;
const PIECE_BITS: u64 = 63;
/// Memory costs time when it is first touched, so a table starts on one shelf and doubles as it fills. The low
/// bits of a key's check choose its shelf, which lets an entry tell where it has to move.
const SHELVES: usize = 16;
/// A table with fewer buckets to a shelf is all one shelf.
const SMALLEST_SHELF: usize = 64;
/// One entry in 2^8 is counted, so that threads seldom write the counter.
const SAMPLE_BITS: u32 = 8;
/// Of a bucket's four. The table doubles when it has been given so many for each bucket in use.
const ENTRIES_WHEN_FULL: usize = 3;

/// A position and a depth, hashed to 128 bits: half chooses the bucket, and half is kept in it.
#[derive(Clone, Copy)]
pub(super) struct Key {
    place: u64,
    check: u64,
}

impl Key {
    /// The NH hash of UMAC, five multiplications, where Zobrist's would loop over the pieces.
    #[inline(always)]
    pub(super) fn new(position: &Position, depth: u32) -> Self {
        const SALTS: [[u64; 2]; 5] =
            table!(pair < 5 => table!(half < 2 => zobrist::key(SPARE_KEYS + 2 * pair + half)));
        let placement = position.placement();
        let [pawns, knights, bishops, rooks, queens, kings] =
            Role::ALL.map(|role| placement.by_role(role).bits());
        let [white, black] = Color::ALL.map(|color| placement.by_color(color).bits());
        let en_passant = position.en_passant().map_or(0, |square| square.index() as u8);
        let rest = u32::from_le_bytes([depth as u8, position.turn() as u8, en_passant, 0]);
        let castling = position.0.castling_rooks.bits();
        let pairs =
            [[pawns, knights], [bishops, rooks], [queens, kings], [white, black], [castling, rest.into()]];
        let mut sum = 0u128;
        for ([left, right], [left_salt, right_salt]) in pairs.into_iter().zip(SALTS) {
            let product =
                u128::from(left.wrapping_add(left_salt)) * u128::from(right.wrapping_add(right_salt));
            sum = sum.wrapping_add(product);
        }
        // Each half comes to depend on the whole sum, and no two sums become one key.
        let place = sum as u64 ^ scramble((sum >> 64) as u64);
        Self { place, check: (sum >> 64) as u64 ^ scramble(place) }
    }

    /// The key of a piece of a wide count. The first is the count's own.
    fn piece(self, nth: u64) -> Self {
        Self { place: self.place ^ scramble(nth), check: self.check ^ scramble(nth) }
    }
}

/// Spreads each bit over the word, and leaves 0 as it is.
#[inline(always)]
fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(zobrist::GOLDEN_RATIO);
    product as u64 ^ (product >> 64) as u64
}

/// The key's check mixed with the count, and the count. So an entry that two threads wrote at once matches no key.
type Entry = [AtomicU64; 2];
/// One cache line.
type Bucket = [Entry; CACHE_LINE / size_of::<Entry>()];

pub(super) struct Table {
    entries: Box<[Entry]>,
    /// Those before the first cache line. Asking the allocator to align them would have it clear every page.
    skipped: usize,
    shelves: usize,
    /// The buckets of each.
    shelf_len: usize,
    /// The shelves in use, less one.
    shelf_mask: AtomicUsize,
    sampled: AtomicUsize,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Result<Self, PerftError> {
        let buckets = (bytes / CACHE_LINE).max(1);
        let entries: Box<[Entry]> =
            bytemuck::try_zeroed_slice_box((buckets + 1) * (CACHE_LINE / size_of::<Entry>()))
                .map_err(|()| PerftError::OutOfMemory)?;
        let skipped = entries.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Entry>();
        ask_for_huge_pages(&entries);
        let shelves = if buckets >= SHELVES * SMALLEST_SHELF { SHELVES } else { 1 };
        Ok(Self {
            entries,
            skipped,
            shelves,
            shelf_len: buckets / shelves,
            shelf_mask: 0.into(),
            sampled: 0.into(),
        })
    }

    /// Brings the buckets into the cache all at once, so that their waits for memory overlap.
    #[inline(always)]
    pub(super) fn fetch(&self, keys: &[Key]) {
        black_box(keys.iter().fold(0, |any, &key| any | self.bucket(key)[0][0].load(Relaxed)));
    }

    /// For a count that is known to be under 2^63.
    #[inline(always)]
    pub(super) fn get_narrow(&self, key: Key) -> Option<u64> {
        let mut found = None;
        for [check, count] in self.bucket(key) {
            let count = count.load(Relaxed);
            found = select_unpredictable(check.load(Relaxed) ^ count == key.check, Some(count), found);
        }
        found
    }

    pub(super) fn get(&self, key: Key) -> Option<u128> {
        let first = self.get_narrow(key)?;
        if first < WIDE {
            return Some(first.into());
        }
        let piece = |nth| Some(u128::from(self.get_narrow(key.piece(nth))? & !WIDE) << (PIECE_BITS * nth));
        (0..WIDE_PIECES).map(piece).sum()
    }

    #[inline(always)]
    pub(super) fn insert(&self, key: Key, count: u128) {
        if key.check.leading_zeros() >= SAMPLE_BITS {
            self.grow_if_full();
        }
        if count < WIDE.into() {
            return replace_least(self.bucket(key), key.check, count as u64);
        }
        for nth in 0..WIDE_PIECES {
            let piece = key.piece(nth);
            replace_least(self.bucket(piece), piece.check, (count >> (PIECE_BITS * nth)) as u64 | WIDE);
        }
    }

    /// Other threads go on meanwhile. They may miss an entry that has yet to move, which only costs time.
    #[cold]
    fn grow_if_full(&self) {
        let mask = self.shelf_mask.load(Relaxed);
        let in_use = mask + 1;
        if in_use == self.shelves
            || self.sampled.fetch_add(1, Relaxed)
                < (in_use * self.shelf_len * ENTRIES_WHEN_FULL) >> SAMPLE_BITS
            || self.shelf_mask.compare_exchange(mask, mask + in_use, Relaxed, Relaxed).is_err()
        {
            return;
        }
        let (old, new) = self.buckets().split_at(in_use * self.shelf_len);
        for (bucket, twin) in old.iter().zip(new) {
            for entry in bucket {
                let count = entry[1].load(Relaxed);
                let check = entry[0].load(Relaxed) ^ count;
                if check as usize & in_use != 0 {
                    replace_least(twin, check, count);
                    entry.iter().for_each(|word| word.store(0, Relaxed));
                }
            }
        }
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        self.entries[self.skipped..].as_chunks().0
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        let shelf = key.check as usize & self.shelf_mask.load(Relaxed);
        // The key as a fraction of the shelf, which spares a division.
        let index = (u128::from(key.place) * self.shelf_len as u128) >> 64;
        &self.buckets()[shelf * self.shelf_len + index as usize]
    }
}

/// The least count is the cheapest to make again.
#[inline(always)]
fn replace_least(bucket: &Bucket, check: u64, count: u64) {
    let mut least = (u64::MAX, &bucket[0]);
    for entry in bucket {
        let stored = entry[1].load(Relaxed);
        least = select_unpredictable(stored < least.0, (stored, entry), least);
    }
    let (_, [stored_check, stored_count]) = least;
    stored_check.store(check ^ count, Relaxed);
    stored_count.store(count, Relaxed);
}

/// Linux gives them only when asked. With small ones, the walks of page tables add half to a count.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages(entries: &[Entry]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = entries.as_ptr().cast::<core::ffi::c_void>().cast_mut();
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let len = size_of_val(entries).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range lies within the entries, and this advice changes none of its bytes. A refusal is harmless.
    _ = unsafe {
        rustix::mm::madvise(start.wrapping_byte_add(skipped), len, rustix::mm::Advice::LinuxHugepage)
    };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: &[Entry]) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_keeps_its_entries_as_it_grows() {
        let table = Table::new(16 << 20).unwrap();
        let key = |nth: u64| Key { place: scramble(scramble(nth)), check: scramble(scramble(!nth)) };
        let entries = 1..=300_000;
        entries.clone().for_each(|nth| table.insert(key(nth), nth.into()));
        assert_eq!(table.shelf_mask.load(Relaxed), 7);
        let kept =
            entries.filter_map(|nth| table.get(key(nth)).inspect(|&count| assert_eq!(count, nth.into())));
        assert!(kept.count() > 240_000);
    }
}
