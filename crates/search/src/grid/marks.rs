//! The squares of a drawing that have a letter, or another sign of their own.

use super::legend::{BLANK, DOT, Legend};
use crate::sort::sort_unstable;
use crate::{Board, Error, Limit, Point, memory};

/// A sign on more squares is the drawing's floor, and would take more memory than its walls.
const MOST_MARKED: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    /// For each code, its places in reading order, up to one past the limit.
    places: Vec<Vec<u32>>,
    pub(super) row_len: usize,
    pub(super) legend: Legend,
}

impl Marks {
    /// Notes the free signs of a row that starts at this place.
    pub(super) fn note(&mut self, row: &[u8], start: usize, legend: &Legend) -> Result<(), Error> {
        for (&code, place) in row.iter().zip(start as u32..) {
            if code != DOT && code != BLANK && !legend.is_wall(code) && self.count(code) <= MOST_MARKED {
                self.places.resize(self.places.len().max(usize::from(code) + 1), Vec::new());
                memory::push(&mut self.places[usize::from(code)], place)?;
            }
        }
        Ok(())
    }

    /// Makes room for a row above all that were noted.
    pub(super) fn move_down(&mut self, files: usize) {
        self.places.iter_mut().flatten().for_each(|place| *place += files as u32);
    }

    /// The free squares with this code, up to one past the limit.
    #[inline]
    pub(super) fn count(&self, code: u8) -> usize {
        self.places.get(usize::from(code)).map_or(0, Vec::len)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }
}

impl Board {
    /// The free squares that have this letter or other sign in the board's drawing, in ascending order. Case
    /// matters, and `.` marks nothing.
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
        let top = ranks as usize - 1;
        let point =
            |place: usize| Point::new((place % marks.row_len) as i64, (top - place / marks.row_len) as i64);
        let points = places.iter().map(|&place| point(place as usize));
        let mut points = memory::collect(points.filter(|&point| self.is_free(point)))?;
        sort_unstable(&mut points);
        if points.is_empty() { Err(Error::NoMark(letter)) } else { Ok(points) }
    }

    /// Whether the drawing has this letter.
    #[doc(hidden)]
    pub fn has_mark(&self, letter: char) -> bool {
        self.places(letter).is_some()
    }

    fn places(&self, letter: char) -> Option<(&Marks, &[u32])> {
        let marks = self.marks.as_deref()?;
        let places = marks.places.get(usize::from(marks.legend.known_code(letter)?))?;
        (!places.is_empty()).then_some((marks, places))
    }
}
