//! The kinds of tour.

use std::time::Duration;

/// Which squares a tour lands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coverage {
    /// Those that it is given.
    #[default]
    Listed,
    /// Every free square, from the one that it is given; see [`Router::whole_tour`](crate::Router::whole_tour).
    Whole,
}

/// Where a tour ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// On its first square.
    #[default]
    Closed,
    /// On any of its squares. Starting counts as the first square's landing.
    Open,
}

/// How often a tour may land on each of its squares. Other squares are free to use again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Visits {
    /// Exactly once.
    #[default]
    Once,
    /// At least once.
    Repeated,
}

/// Which tour is wanted. The default is closed, lands on each square once, and has no time limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct TourOptions {
    /// Which squares it lands on.
    pub coverage: Coverage,
    /// Where it ends.
    pub ending: Ending,
    /// How often it may land on each square.
    pub visits: Visits,
    /// When to settle for the best so far. The searches for its legs may take up to a second more.
    pub time_limit: Option<Duration>,
}

impl TourOptions {
    /// Sets [`TourOptions::coverage`].
    pub const fn with_coverage(self, coverage: Coverage) -> Self {
        Self { coverage, ..self }
    }

    /// Sets [`TourOptions::ending`].
    pub const fn with_ending(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }

    /// Sets [`TourOptions::visits`].
    pub const fn with_visits(self, visits: Visits) -> Self {
        Self { visits, ..self }
    }

    /// Sets [`TourOptions::time_limit`].
    pub const fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }
}

/// A kind of tour, by the switches that every front end has under these names.
///
/// ```
/// use knightmoves_search::{Ending, TourOptions, TourSwitches};
///
/// let options = TourOptions::from(TourSwitches { open: true, ..TourSwitches::default() });
/// assert_eq!(options, TourOptions::default().with_ending(Ending::Open));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TourSwitches {
    /// [`Coverage::Whole`].
    pub whole: bool,
    /// [`Ending::Open`].
    pub open: bool,
    /// [`Visits::Repeated`].
    pub revisit: bool,
}

impl From<TourSwitches> for TourOptions {
    fn from(TourSwitches { whole, open, revisit }: TourSwitches) -> Self {
        Self {
            coverage: if whole { Coverage::Whole } else { Coverage::Listed },
            ending: if open { Ending::Open } else { Ending::Closed },
            visits: if revisit { Visits::Repeated } else { Visits::Once },
            time_limit: None,
        }
    }
}
