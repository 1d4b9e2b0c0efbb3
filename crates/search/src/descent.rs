//! Listing and counting shortest routes, whatever found the distances.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::AddAssign;

use hashbrown::HashMap;
use num_bigint::BigUint;

/// Knows, for each place on a shortest route, which moves bring the target one move nearer.
pub(crate) trait Slope {
    type Place: Copy + Ord + Hash + fmt::Debug;

    /// The start, and its distance from the target.
    fn top(&self) -> (Self::Place, u64);

    /// The places after `at`, which is `left` moves from the target, in ascending order.
    fn downhill(&self, at: Self::Place, left: u64) -> impl Iterator<Item = Self::Place>;
}

/// Every route down a slope, in ascending order.
#[derive(Debug)]
pub(crate) struct Descent<S: Slope> {
    /// `None` once no route is left.
    slope: Option<S>,
    route: Vec<S::Place>,
}

impl<S: Slope> Descent<S> {
    pub(crate) fn new(slope: Option<S>) -> Self {
        Self { slope, route: Vec::new() }
    }
}

impl<S: Slope> Iterator for Descent<S> {
    type Item = Vec<S::Place>;

    fn next(&mut self) -> Option<Self::Item> {
        let slope = self.slope.as_ref()?;
        let (start, moves) = slope.top();
        let choices =
            |route: &[S::Place]| slope.downhill(route[route.len() - 1], moves + 1 - route.len() as u64);
        // Back up to the last place that has an untried choice.
        let turn = loop {
            let Some(tried) = self.route.pop() else { break start };
            if self.route.is_empty() {
                self.slope = None;
                return None;
            }
            if let Some(untried) = choices(&self.route).find(|&place| place > tried) {
                break untried;
            }
        };
        self.route.push(turn);
        while self.route.len() as u64 <= moves {
            let next = choices(&self.route).next().expect("every place on a slope leads down");
            self.route.push(next);
        }
        Some(self.route.clone())
    }
}

impl<S: Slope> FusedIterator for Descent<S> {}

/// The number of routes down a slope, summed layer by layer.
pub(crate) fn count<S: Slope, N>(slope: &S) -> N
where
    N: Default + From<u8> + for<'a> AddAssign<&'a N>,
{
    let (start, moves) = slope.top();
    let mut layer: HashMap<_, _> = HashMap::from_iter([(start, N::from(1))]);
    let mut next = HashMap::<_, N>::new();
    for left in (1..=moves).rev() {
        for (at, ways) in layer.drain() {
            slope.downhill(at, left).for_each(|place| *next.entry(place).or_default() += &ways);
        }
        std::mem::swap(&mut layer, &mut next);
    }
    layer.into_values().next().unwrap_or_default()
}

/// An exact number of routes, of any size. It displays in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RouteCount(pub(crate) BigUint);

impl RouteCount {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The number in base 256, lowest digit first, for any big-integer library.
    pub fn to_bytes_le(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl fmt::Display for RouteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
