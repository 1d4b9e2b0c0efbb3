//! Exact numbers of routes, of any size.
//!
//! This is the sum of [`crate::descent::count`], with long numbers. A layer of them can fill gigabytes,
//! and a big-integer type aborts when memory runs out, so they lie side by side in one vector.

use std::fmt;
use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::descent::Slope;
use crate::watch::Watch;
use crate::{Error, memory};

/// A digit leaves the top byte of its word empty. A place gets at most eight numbers, so their
/// digits add up without carries, which are settled once for each layer.
const DIGIT_BYTES: usize = 7;
const DIGIT_BITS: usize = 8 * DIGIT_BYTES;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
const LEAPER_TERM_BITS: u32 = 3;

/// An exact number of routes, of any size. It displays in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RouteCount(BigUint);

impl RouteCount {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The number in base 256, lowest digit first, for any big-integer library.
    pub fn to_bytes_le(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    pub(crate) fn of(count: u64) -> Self {
        Self(count.into())
    }

    /// The number of a leaper's routes down a slope.
    pub(crate) fn down<S: Slope>(slope: &S, watch: &mut Watch) -> Result<Self, Error> {
        Self::by_layers(slope.top(), LEAPER_TERM_BITS, |layer, left, next| {
            for (at, ways) in layer.counts() {
                watch.spend(ways.len())?;
                slope.downhill(at, left).try_for_each(|place| next.add(place, ways))?;
            }
            Ok(())
        })
    }

    /// `descend` adds the numbers of a layer with so many moves left to the next. A number there is the
    /// sum of at most `2^term_bits` of them.
    pub(crate) fn by_layers<P: Copy + Eq + Hash>(
        (start, moves): (P, u64),
        term_bits: u32,
        mut descend: impl FnMut(&LayerCounts<P>, u64, &mut LayerCounts<P>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut layer = LayerCounts::new();
        let mut next = LayerCounts::new();
        layer.add(start, &[1])?;
        for left in (1..=moves).rev() {
            next.clear(layer.width_of_sums(term_bits));
            descend(&layer, left, &mut next)?;
            settle_carries(&mut next.digits);
            std::mem::swap(&mut layer, &mut next);
        }
        // Only the target is left.
        let bytes = layer.digits.iter().flat_map(|digit| digit.to_le_bytes().into_iter().take(DIGIT_BYTES));
        Ok(Self(BigUint::from_bytes_le(&Vec::from_iter(bytes))))
    }
}

impl fmt::Display for RouteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number of routes to each place of one layer.
pub(crate) struct LayerCounts<P> {
    places: Vec<P>,
    /// Where each place's digits begin.
    starts: HashMap<P, usize>,
    /// `width` digits for each of `places`, lowest first.
    digits: Vec<u64>,
    width: usize,
}

impl<P: Copy + Eq + Hash> LayerCounts<P> {
    fn new() -> Self {
        Self { places: Vec::new(), starts: HashMap::new(), digits: Vec::new(), width: 1 }
    }

    fn clear(&mut self, width: usize) {
        self.places.clear();
        self.starts.clear();
        self.digits.clear();
        self.width = width;
    }

    /// Each place with its number, less any leading zeros.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (P, &[u64])> {
        let numbers = self.digits.chunks_exact(self.width).map(|digits| {
            let zeros = digits.iter().rev().take_while(|&&digit| digit == 0).count();
            &digits[..digits.len() - zeros]
        });
        self.places.iter().copied().zip(numbers)
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// Enough digits for a sum of up to `2^term_bits` of these numbers.
    fn width_of_sums(&self, term_bits: u32) -> usize {
        let is_nearly_full = |digits: &[u64]| digits[self.width - 1] > DIGIT_MASK >> term_bits;
        self.width + usize::from(self.digits.chunks_exact(self.width).any(is_nearly_full))
    }

    #[inline]
    pub(crate) fn add(&mut self, place: P, ways: &[u64]) -> Result<(), Error> {
        self.starts.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        let end = self.digits.len();
        let start = *self.starts.entry(place).or_insert(end);
        if start == end {
            memory::push(&mut self.places, place)?;
            memory::append(&mut self.digits, ways)?;
            return memory::resize(&mut self.digits, end + self.width);
        }
        for (sum, digit) in self.digits[start..].iter_mut().zip(ways) {
            *sum += digit;
        }
        Ok(())
    }
}

/// For a sum of more numbers than a digit has room for.
pub(crate) fn add_and_carry(sum: &mut [u64], number: &[u64]) {
    sum.iter_mut().zip(number).for_each(|(sum, digit)| *sum += digit);
    settle_carries(sum);
}

/// No number overflows its width, so no carry passes from one number to the next.
fn settle_carries(digits: &mut [u64]) {
    let mut carry = 0;
    for digit in digits {
        let sum = *digit + carry;
        *digit = sum & DIGIT_MASK;
        carry = sum >> DIGIT_BITS;
    }
}
