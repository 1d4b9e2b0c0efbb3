//! Choices among rows that depend on the rows before, and so are made as the batches come in order.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashSet;

use crate::{Batch, Counts, RowKey};

/// Tells from the numbers of a row's record and line, both from 1, whether it is wanted.
pub type NumberTest = Box<dyn Fn(u64, u64) -> bool + Send>;

/// Leaves out repeats, and ends a run at its limit. It sees the rows that [`Batch::begin_row`] marks. Its clones
/// are the same sieve, so that it can serve several sources in turn.
#[derive(Clone)]
pub struct Sieve(Arc<Mutex<State>>);

struct State {
    test: NumberTest,
    seen: HashSet<u128>,
    /// The rows that may yet be kept.
    room: u64,
    /// Those of the sources before this one, and of this one so far.
    earlier_records: u64,
    records: u64,
}

impl Sieve {
    /// A sieve that keeps at most so many rows. Records are numbered across its sources.
    pub fn new(limit: Option<u64>, test: NumberTest) -> Self {
        let room = limit.unwrap_or(u64::MAX);
        Self(Arc::new(Mutex::new(State { test, seen: HashSet::new(), room, earlier_records: 0, records: 0 })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn begin_source(&self) {
        let state = &mut *self.state();
        state.earlier_records += std::mem::take(&mut state.records);
    }

    pub(crate) fn sift<T>(&self, batch: &mut Batch<T>, before: Counts) {
        let State { test, seen, room, earlier_records, records } = &mut *self.state();
        *records = before.records + batch.records;
        batch.retain_rows(|row| {
            let is_kept = *room > 0
                && test(*earlier_records + before.records + row.record, before.lines + row.line + 1)
                && !matches!(row.key, RowKey::Hash(hash) if !seen.insert(hash));
            *room -= u64::from(is_kept && row.key != RowKey::Report);
            is_kept
        });
        batch.is_final |= *room == 0;
    }
}

impl fmt::Debug for Sieve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sieve").finish_non_exhaustive()
    }
}
