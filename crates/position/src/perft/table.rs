//! Counts of subtrees, shared among threads without a lock.

use alloc::boxed::Box;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use crate::zobrist::{SPARE_KEYS, key};
use crate::{PerftError, Position};

/// A check word, then the two halves of a count. The check is the key mixed with the count, so an
/// entry that two threads wrote at once matches no key.
type Entry = [AtomicU64; 3];

/// Buckets of two entries: the first keeps the largest count, the second the latest.
pub(super) struct Table(Box<[[Entry; 2]]>);

impl Table {
    pub(super) fn new(bytes: usize) -> Result<Self, PerftError> {
        let buckets = (bytes / size_of::<[Entry; 2]>()).max(1);
        bytemuck::try_zeroed_slice_box(buckets).map(Self).map_err(|()| PerftError::OutOfMemory)
    }

    pub(super) fn key(position: &Position, depth: u32) -> u64 {
        position.zobrist_hash() ^ key(SPARE_KEYS + depth as usize)
    }

    pub(super) fn get(&self, key: u64) -> Option<u128> {
        self.bucket(key).iter().map(read).find(|&(found, _)| found == key).map(|(_, count)| count)
    }

    pub(super) fn insert(&self, key: u64, count: u128) {
        let [largest, latest] = self.bucket(key);
        let (_, largest_count) = read(largest);
        let entry = if count >= largest_count { largest } else { latest };
        let low = count as u64;
        let high = (count >> 64) as u64;
        for (word, value) in entry.iter().zip([key ^ mix(low, high), low, high]) {
            word.store(value, Relaxed);
        }
    }

    fn bucket(&self, key: u64) -> &[Entry; 2] {
        // The key as a fraction of the table, which spares a division.
        &self.0[((u128::from(key) * self.0.len() as u128) >> 64) as usize]
    }
}

fn read(entry: &Entry) -> (u64, u128) {
    let [check, low, high] = entry.each_ref().map(|word| word.load(Relaxed));
    (check ^ mix(low, high), u128::from(high) << 64 | u128::from(low))
}

/// Spreads a count over the word, since keys of one bucket share their high bits.
fn mix(low: u64, high: u64) -> u64 {
    (low ^ high.rotate_left(32)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
