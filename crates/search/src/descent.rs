//! Listing and counting shortest routes, whatever found the distances.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use hashbrown::HashMap;

use crate::{Error, memory};

/// Knows, for each place on a shortest route, which moves bring the target one move nearer.
pub(crate) trait Slope {
    type Place: Copy + Ord + Hash + fmt::Debug;

    /// The start, and its distance from the target.
    fn top(&self) -> (Self::Place, u64);

    /// The length of its routes.
    fn moves(&self) -> u64 {
        let (_, moves) = self.top();
        moves
    }

    /// The places after `at`, which is `left` moves from the target, in ascending order.
    fn downhill(&self, at: Self::Place, left: u64) -> impl Iterator<Item = Self::Place>;
}

/// The first route down a slope, without its start.
pub(crate) fn landings<S: Slope>(slope: &S) -> impl Iterator<Item = S::Place> {
    let (mut at, moves) = slope.top();
    (1..=moves).rev().map(move |left| {
        at = slope.downhill(at, left).next().expect("every place on a slope leads down");
        at
    })
}

/// Every route down a slope, in ascending order.
#[derive(Clone, Debug)]
pub(crate) struct Descent<S: Slope> {
    /// `None` once no route is left.
    slope: Option<S>,
    route: Vec<S::Place>,
}

impl<S: Slope> Descent<S> {
    pub(crate) fn new(slope: Option<S>) -> Self {
        Self { slope, route: Vec::new() }
    }

    /// For routes that may be long. After this, [`Descent::advance`] allocates nothing.
    pub(crate) fn reserved(slope: Option<S>) -> Result<Self, Error> {
        let mut descent = Self::new(slope);
        if let Some(slope) = &descent.slope {
            memory::reserve(&mut descent.route, slope.moves() as usize + 1)?;
        }
        Ok(descent)
    }

    /// The next route, without a copy of it.
    pub(crate) fn into_next(mut self) -> Option<Vec<S::Place>> {
        self.advance()?;
        Some(self.route)
    }

    /// Turns the last route into the next, and lends it.
    pub(crate) fn advance(&mut self) -> Option<&[S::Place]> {
        let slope = self.slope.as_ref()?;
        let (start, moves) = slope.top();
        let choices = |route: &[S::Place]| {
            let made = route.len() - 1;
            slope.downhill(route[made], moves - made as u64)
        };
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
        Some(&self.route)
    }
}

impl<S: Slope> Iterator for Descent<S> {
    type Item = Vec<S::Place>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().map(<[_]>::to_vec)
    }
}

impl<S: Slope> FusedIterator for Descent<S> {}

/// The number of routes down a slope, summed layer by layer. It must fit in a word, as it does up to 8x8.
pub(crate) fn count<S: Slope>(slope: &S) -> u64 {
    let (start, moves) = slope.top();
    let mut layer: HashMap<_, _> = HashMap::from_iter([(start, 1)]);
    let mut next = HashMap::new();
    for left in (1..=moves).rev() {
        for (at, ways) in layer.drain() {
            for place in slope.downhill(at, left) {
                *next.entry(place).or_default() += ways;
            }
        }
        std::mem::swap(&mut layer, &mut next);
    }
    layer.into_values().sum()
}
