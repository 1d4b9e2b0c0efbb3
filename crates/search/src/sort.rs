//! The sorts of `std`, or in WebAssembly small ones: each use of those of `std` adds a kilobyte to the download.

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::quick::{sort_by, sort_by_key, sort_unstable, sort_unstable_by_key};
#[cfg(target_family = "wasm")]
pub(crate) use tiny_sort::{
    stable::{sort_by, sort_by_key},
    unstable::{sort as sort_unstable, sort_by_key as sort_unstable_by_key},
};

#[cfg(not(target_family = "wasm"))]
mod quick {
    pub(crate) fn sort_by<T>(items: &mut [T], compare: impl FnMut(&T, &T) -> std::cmp::Ordering) {
        items.sort_by(compare);
    }

    pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
        items.sort_by_key(key);
    }

    pub(crate) fn sort_unstable<T: Ord>(items: &mut [T]) {
        items.sort_unstable();
    }

    pub(crate) fn sort_unstable_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
        items.sort_unstable_by_key(key);
    }
}
