//! When each stage of a tour's search has to stop.

use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use super::TourProgress;
use crate::Router;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Finding the distances between the stops.
    Measuring,
    /// Finding their order.
    Proving,
    /// Walking the legs in that order.
    Joining,
}

impl Stage {
    /// Time past the limit. Without its legs there is no tour to return, however poor.
    const fn grace(self) -> Duration {
        match self {
            Self::Measuring => Duration::from_millis(600),
            Self::Proving => Duration::ZERO,
            Self::Joining => Duration::from_millis(850),
        }
    }
}

pub(super) struct Clock<'a> {
    router: &'a Router,
    watcher: &'a mut dyn FnMut(TourProgress) -> ControlFlow<()>,
    deadline: Option<Instant>,
}

impl<'a> Clock<'a> {
    pub(super) fn start(
        router: &'a Router,
        limit: Option<Duration>,
        watcher: &'a mut dyn FnMut(TourProgress) -> ControlFlow<()>,
    ) -> Self {
        Self { router, watcher, deadline: limit.and_then(|limit| Instant::now().checked_add(limit)) }
    }

    /// Reports the progress, and tells whether the stage may go on. A watcher's `Break` ends the time at once.
    pub(super) fn allows(&mut self, stage: Stage, progress: TourProgress) -> bool {
        if (self.watcher)(progress).is_break() {
            self.deadline = self.deadline.into_iter().chain([Instant::now()]).min();
            if stage != Stage::Joining {
                return false;
            }
        }
        let overtime = self.deadline.and_then(|deadline| Instant::now().checked_duration_since(deadline));
        overtime < Some(stage.grace()) && !self.router.is_cancelled()
    }
}
