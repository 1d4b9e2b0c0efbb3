//! The squares of a drawn board that have a letter, or another sign of their own.

use crate::Point;

/// A sign on more squares is the drawing's floor, and would take more memory than its walls.
pub(crate) const MOST_MARKED: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Marks {
    /// Each sign with its places in reading order, up to one past the limit.
    pub(crate) by_sign: Vec<(char, Vec<u32>)>,
    pub(crate) row_len: usize,
    pub(crate) rows: usize,
}

impl Marks {
    /// The squares of a sign, unless it has none.
    pub(crate) fn squares(&self, sign: char) -> Option<impl ExactSizeIterator<Item = Point>> {
        let (_, places) = self.by_sign.iter().find(|(other, _)| *other == sign)?;
        let point = |place: usize| {
            Point::new((place % self.row_len) as i64, (self.rows - 1 - place / self.row_len) as i64)
        };
        Some(places.iter().map(move |&place| point(place as usize)))
    }
}
