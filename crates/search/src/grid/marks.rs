//! The squares of a drawing that have letters.

use std::collections::BTreeMap;

use crate::sort::sort_unstable;
use crate::{Board, Error, Limit, Point, memory};

/// A letter on more squares is the drawing's floor, and would take more memory than its walls.
const MOST_MARKED: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    /// For each letter, its places in reading order, up to one past the limit.
    places: BTreeMap<u8, Vec<u32>>,
    pub(super) row_len: usize,
    /// Those that come before place 0.
    pub(super) ranks_above: usize,
}

impl Marks {
    /// Notes the letters of a row that starts at this place.
    pub(super) fn note(&mut self, row: &[u8], start: usize) -> Result<(), Error> {
        // Of the characters of a row, only letters reach `A`. A fold compiles to vector instructions.
        if row.iter().fold(0, |highest, &byte| byte.max(highest)) < b'A' {
            return Ok(());
        }
        let mut place = start;
        for run in row.chunk_by(PartialEq::eq) {
            if run[0].is_ascii_alphabetic() {
                let places = self.places.entry(run[0]).or_default();
                let kept = run.len().min(MOST_MARKED + 1 - places.len());
                memory::reserve(places, kept)?;
                places.extend(place as u32..(place + kept) as u32);
            }
            place += run.len();
        }
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }
}

impl Board {
    /// The free squares that have this letter in the board's drawing, in ascending order. Case matters.
    ///
    /// ```
    /// use knightmoves_search::{Board, Point};
    ///
    /// assert_eq!(Board::from_grid("E.E\nS#.")?.marked('E')?, [Point::new(0, 1), Point::new(2, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none, or there are more than 2^20.
    pub fn marked(&self, letter: char) -> Result<Vec<Point>, Error> {
        let (Some((marks, places)), Some((_, ranks))) = (self.places(letter), self.size()) else {
            return Err(Error::NoMark(letter));
        };
        if places.len() > MOST_MARKED {
            return Err(Limit::MarkedSquares.into());
        }
        let top = ranks as usize - 1 - marks.ranks_above;
        let point =
            |place: usize| Point::new((place % marks.row_len) as i64, (top - place / marks.row_len) as i64);
        let points = places.iter().map(|&place| point(place as usize));
        let mut points = memory::collect(points.filter(|&point| self.is_free(point)))?;
        sort_unstable(&mut points);
        if points.is_empty() { Err(Error::NoMark(letter)) } else { Ok(points) }
    }

    /// The `X` or `x` of a free square, which the drawing's author may have meant for a wall.
    #[doc(hidden)]
    pub fn free_cross(&self) -> Option<char> {
        ['X', 'x'].into_iter().find(|&cross| self.has_mark(cross))
    }

    /// Whether the drawing has this letter.
    #[doc(hidden)]
    pub fn has_mark(&self, letter: char) -> bool {
        self.places(letter).is_some()
    }

    fn places(&self, letter: char) -> Option<(&Marks, &[u32])> {
        let marks = self.marks.as_deref()?;
        Some((marks, marks.places.get(&u8::try_from(letter).ok()?)?))
    }
}
