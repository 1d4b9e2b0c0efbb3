//! Distances for arrays of square numbers or of coordinates. The caller cuts long arrays into parts, and
//! says where each part starts, so that an error can name its pair.

use std::fmt::Display;

use knightmoves_search::{Point, Square};
use wasm_bindgen::prelude::*;

use super::router::{NO_ROUTE, Router};
use super::{LARGEST_EXACT_NUMBER, Result, error, exact};

const SIDE: u64 = 8;
const SQUARES: usize = Square::ALL.len();

#[wasm_bindgen]
impl Router {
    #[wasm_bindgen(js_name = distancesByNumber)]
    pub fn distances_by_number(&self, from: &[f64], to: &[f64], first_pair: usize) -> Result<Vec<i8>> {
        if self.0.board().size().is_none_or(|(files, ranks)| files.max(ranks) > SIDE) {
            return Err(error(
                "square numbers need a board of at most 8x8; give coordinates: true, and x, y for each",
            ));
        }
        let mut known = [[None; SQUARES]; SQUARES];
        let mut distances = Vec::with_capacity(from.len());
        for (index, (&from, &to)) in (first_pair..).zip(from.iter().zip(to)) {
            let (from, to) = numbered(from)
                .zip(numbered(to))
                .ok_or_else(|| bad_pair(index, &"expected square numbers from 0 to 63"))?;
            let entry = &mut known[from.index()][to.index()];
            if entry.is_none() {
                let moves = self
                    .0
                    .router
                    .distance(from.into(), to.into())
                    .map_err(|cause| bad_pair(index, &cause))?;
                *entry = Some(moves.map_or(NO_ROUTE, |moves| moves as i8));
            }
            distances.extend(*entry);
        }
        Ok(distances)
    }

    /// Each array holds a file and a rank for each pair in turn.
    #[wasm_bindgen(js_name = distancesByCoordinates)]
    pub fn distances_by_coordinates(&self, from: &[f64], to: &[f64], first_pair: usize) -> Result<Vec<f64>> {
        let mut pairs = Vec::new();
        for (index, (&from, &to)) in (first_pair..).zip(from.as_chunks().0.iter().zip(to.as_chunks().0)) {
            pairs.push((self.point(from, index)?, self.point(to, index)?));
        }
        let number = |(index, answer)| match answer {
            Ok(Some(moves)) => exact::<u64>(moves),
            Ok(None) => Ok(NO_ROUTE.into()),
            Err(cause) => {
                Err(bad_pair(index, &knightmoves_search::Error::display(cause, self.0.numbering.notation())))
            }
        };
        (first_pair..).zip(self.0.router.distances(&pairs)).map(number).collect()
    }
}

impl Router {
    fn point(&self, [x, y]: [f64; 2], index: usize) -> Result<Point> {
        let is_whole = |number: f64| number.trunc() == number && number.abs() <= LARGEST_EXACT_NUMBER as f64;
        if !(is_whole(x) && is_whole(y)) {
            return Err(bad_pair(index, &"expected whole numbers below 2^53"));
        }
        self.0.numbering.point(x as i64, y as i64).map_err(|cause| bad_pair(index, &cause))
    }
}

fn numbered(number: f64) -> Option<Square> {
    let index = number as u8;
    Square::from_index(index.into()).filter(|_| f64::from(index) == number)
}

fn bad_pair(index: usize, cause: &dyn Display) -> JsError {
    error(format_args!("pair {index}: {cause}"))
}
