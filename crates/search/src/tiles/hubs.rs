//! Squares that many routes start or end on. One flood from such a hub serves them all.
//!
//! Routes come one at a time, so nobody knows which squares will be hubs. A square becomes one when its
//! routes have cost as much as a flood. So guessing wrong at most doubles the work.

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use super::trace::Trace;
use super::{Tiled, lock};
use crate::movement::Way;
use crate::watch::Watch;
use crate::{Error, Point, memory};

/// The squares whose costs are remembered.
const MOST_ACCOUNTS: usize = 1 << 12;
/// One hard route makes no hub.
const FEWEST_ROUTES: u32 = 3;
/// The memory of all traces but the latest used.
const MOST_BYTES: usize = 64 << 20;
const MOST_HUBS: usize = 64;

/// A square, and which way a flood from it goes.
type Hub = (Point, Way);

#[derive(Debug, Default)]
pub(super) struct Hubs {
    accounts: Mutex<HashMap<Hub, Account>>,
    /// The latest used comes last.
    traces: Mutex<Vec<(Hub, Arc<Trace>)>>,
}

#[derive(Debug, Default)]
struct Account {
    routes: u32,
    work: u64,
}

impl Tiled {
    fn hub(&self, square: Point, way: Way) -> Hub {
        (square, if self.movement.is_reversible() { Way::Forwards } else { way })
    }

    /// The trace of a whole flood from the square, if it is a hub.
    pub(super) fn hub_trace(&self, square: Point, way: Way) -> Option<Arc<Trace>> {
        let mut traces = lock(&self.hubs.traces);
        let index = traces.iter().position(|&(hub, _)| hub == self.hub(square, way))?;
        traces[index..].rotate_left(1);
        traces.last().map(|(_, trace)| Arc::clone(trace))
    }

    /// Notes what a route to or from a square has cost, and floods from it when that has become too much.
    pub(super) fn charge(&self, square: Point, way: Way, work: u64, watch: &mut Watch) -> Result<(), Error> {
        let hub = self.hub(square, way);
        if !self.hubs.is_due(hub, work, self.flood_cost()) {
            return Ok(());
        }
        let mut trace = Trace::default();
        match self.each_layer(&[square], way, watch, |flood| trace.record(self, flood)) {
            // A hub only saves time.
            Err(Error::OutOfMemory) => Ok(()),
            outcome => outcome.map(|()| self.hubs.keep(hub, trace)),
        }
    }
}

impl Hubs {
    fn is_due(&self, hub: Hub, work: u64, flood_cost: u64) -> bool {
        let mut accounts = lock(&self.accounts);
        if accounts.len() == MOST_ACCOUNTS || accounts.try_reserve(1).is_err() {
            accounts.clear();
            return false;
        }
        let account = accounts.entry(hub).or_default();
        account.routes = account.routes.saturating_add(1);
        account.work += work;
        let is_due = account.routes >= FEWEST_ROUTES && account.work >= flood_cost;
        if is_due {
            accounts.remove(&hub);
        }
        is_due
    }

    fn keep(&self, hub: Hub, trace: Trace) {
        let mut traces = lock(&self.traces);
        traces.retain(|&(other, _)| other != hub);
        while traces.len() >= MOST_HUBS
            || traces.iter().map(|(_, trace)| trace.bytes()).sum::<usize>() > MOST_BYTES
        {
            traces.remove(0);
        }
        _ = memory::push(&mut traces, (hub, Arc::new(trace)));
    }
}
