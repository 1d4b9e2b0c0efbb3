//! The readers of `solve`, against each other.

use std::path::Path;

use super::testing::{self, answer};

/// Checks that a file gets the same answers in large chunks, which take the fast paths, as record by
/// record, where those have too little to look at.
pub fn queries(path: &Path) {
    for options in [&[][..], &["--board", "infinite"], &["--fields", "*,moves"]] {
        let answer = |chunk| {
            let (worker, chunker) = testing::prepare(path, options, None).ok()?;
            let batch = answer(worker, chunker, chunk)?;
            Some((batch.output().to_vec(), batch.lines, batch.records))
        };
        assert_eq!(answer(64 << 10), answer(0));
    }
}
