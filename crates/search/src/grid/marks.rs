//! Collects the marks of a drawing while it is read.

use super::legend::{BLANK, DOT, Legend};
use crate::marks::{MOST_MARKED, Marks};
use crate::{Error, memory};

#[derive(Clone, Debug, Default)]
pub(super) struct MarkCollector {
    /// For each code, its places in reading order, up to one past the limit.
    places: Vec<Vec<u32>>,
}

impl MarkCollector {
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

    pub(super) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub(super) fn finish(self, row_len: usize, rows: usize, legend: &Legend) -> Marks {
        let used = self.places.into_iter().zip(0..=u8::MAX).filter(|(places, _)| !places.is_empty());
        let by_sign = used.filter_map(|(places, code)| Some((legend.character(code)?, places))).collect();
        Marks { by_sign, row_len, rows }
    }
}
