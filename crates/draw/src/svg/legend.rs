//! The numbers of a heat map, and the key to colours and signs.

use std::fmt;

use knightmoves_search::Point;

use super::{Canvas, SMALLEST_LABELLED};
use crate::palette::{self, BLOCKED, INK, UNREACHED};

impl Canvas<'_> {
    pub(super) fn distances(&mut self) -> fmt::Result {
        let Some(map) = self.picture.heat.filter(|_| self.cell >= SMALLEST_LABELLED) else { return Ok(()) };
        let (view, hottest) = (self.picture.view, self.picture.hottest());
        let size = self.cell
            * (1.35 / hottest.to_string().len() as f64).min(if self.cell < 30.0 { 0.6 } else { 0.38 });
        for point in view.ranks().flat_map(|rank| view.files().map(move |file| Point::new(file, rank))) {
            let Some(distance @ 1..) = map.get(point) else { continue };
            let ((x, y), ink) = (self.center(point), palette::heat(distance, hottest).contrast());
            match self.picture.figure_at(point) {
                Some(_) => {
                    self.label((x - 0.36 * self.cell, y - 0.34 * self.cell), 0.7 * size, ink, distance)?
                }
                None => self.label((x, y), size, ink, distance)?,
            }
        }
        Ok(())
    }

    pub(super) fn legend(&mut self) -> fmt::Result {
        let (picture, mut x, y) = (self.picture, self.left, self.top + self.height + 36.0);
        if picture.heat.is_some() {
            let hottest = picture.hottest();
            let steps = hottest.min(7);
            for distance in (0..=steps).map(|step| hottest * step / steps.max(1)) {
                let fill = palette::heat(distance, hottest);
                self.rectangle((x, y), (28.0, 20.0), fill)?;
                self.label(
                    (x + 14.0, y + 10.0),
                    if hottest < 1000 { 12.0 } else { 8.0 },
                    fill.contrast(),
                    distance,
                )?;
                x += 28.0;
            }
            self.label(((self.left + x) / 2.0, y + 31.0), 12.0, INK, "moves")?;
            let has_blocks = picture.board.has_blocked_squares();
            for (fill, name) in
                [(UNREACHED, "no route"), (BLOCKED, "blocked")].into_iter().take(1 + usize::from(has_blocks))
            {
                self.rectangle((x + 20.0, y), (28.0, 20.0), fill)?;
                self.label((x + 34.0, y + 31.0), 12.0, INK, name)?;
                x += 58.0;
            }
        }
        if !picture.attacked.is_empty() {
            self.cross((x + 34.0, y + 10.0))?;
            self.label((x + 34.0, y + 31.0), 12.0, INK, "attacked")?;
        }
        Ok(())
    }
}
