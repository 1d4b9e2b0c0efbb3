//! The numbers of a heat map, and the key to colours and signs.

use std::fmt;

use knightmoves_search::Point;

use super::{Canvas, SMALLEST_LABELLED};
use crate::palette::{self, BLOCKED, INK, UNREACHED};

/// Font sizes of distances, in squares. Small squares need relatively large digits.
const DIGITS_IN_SMALL_CELL: f64 = 0.6;
const DIGITS_IN_LARGE_CELL: f64 = 0.38;
const LARGE_CELL: f64 = 30.0;
/// A number fits while its digits times its font size are at most so many squares.
const ROOM_FOR_DIGITS: f64 = 1.35;
/// Beside a piece, a distance moves left and up by so many squares, and shrinks.
const ASIDE_LEFT: f64 = 0.36;
const ASIDE_UP: f64 = 0.34;
const ASIDE_SCALE: f64 = 0.7;

/// From the board to the key.
const KEY_DROP: f64 = 36.0;
const SWATCH_WIDTH: f64 = 28.0;
const SWATCH_HEIGHT: f64 = 20.0;
/// Before each entry that follows the scale, and from one such to the next.
const ENTRY_INDENT: f64 = 20.0;
const ENTRY_WIDTH: f64 = 58.0;
const ENTRY_CENTER: f64 = ENTRY_INDENT + SWATCH_WIDTH / 2.0;
/// From the top of a swatch to the middle of its name.
const NAME_DROP: f64 = 31.0;
const TEXT_SIZE: f64 = 12.0;
/// For four digits and more.
const SMALL_TEXT_SIZE: f64 = 8.0;
const MOST_STEPS_OF_SCALE: u64 = 7;

impl Canvas<'_> {
    pub(super) fn distances(&mut self) -> fmt::Result {
        let Self { picture, cell, .. } = *self;
        let Some(map) = picture.heat.filter(|_| cell >= SMALLEST_LABELLED) else { return Ok(()) };
        let view = picture.view;
        let hottest = picture.hottest();
        let largest = if cell < LARGE_CELL { DIGITS_IN_SMALL_CELL } else { DIGITS_IN_LARGE_CELL };
        let size = cell * largest.min(ROOM_FOR_DIGITS / hottest.to_string().len() as f64);
        for point in view.ranks().flat_map(|rank| view.files().map(move |file| Point::new(file, rank))) {
            let Some(distance @ 1..) = map.get(point) else { continue };
            let (x, y) = self.center(point);
            let ink = palette::heat(distance, hottest).contrast();
            if picture.figure_at(point).is_some() {
                self.label((x - ASIDE_LEFT * cell, y - ASIDE_UP * cell), ASIDE_SCALE * size, ink, distance)?;
            } else {
                self.label((x, y), size, ink, distance)?;
            }
        }
        Ok(())
    }

    pub(super) fn legend(&mut self) -> fmt::Result {
        let picture = self.picture;
        let mut x = self.left;
        let y = self.top + self.height + KEY_DROP;
        if picture.heat.is_some() {
            x = self.scale(y)?;
            let blocked = picture.board.has_blocked_squares().then_some((BLOCKED, "blocked"));
            for (fill, name) in [(UNREACHED, "no route")].into_iter().chain(blocked) {
                self.rectangle((x + ENTRY_INDENT, y), (SWATCH_WIDTH, SWATCH_HEIGHT), fill)?;
                self.label((x + ENTRY_CENTER, y + NAME_DROP), TEXT_SIZE, INK, name)?;
                x += ENTRY_WIDTH;
            }
        }
        if !picture.crosses().is_empty() {
            self.cross((x + ENTRY_CENTER, y + SWATCH_HEIGHT / 2.0))?;
            self.label((x + ENTRY_CENTER, y + NAME_DROP), TEXT_SIZE, INK, "attacked")?;
        }
        Ok(())
    }

    /// The colours of some distances, in a row. Returns where it ends.
    fn scale(&mut self, y: f64) -> Result<f64, fmt::Error> {
        let hottest = self.picture.hottest();
        let steps = hottest.min(MOST_STEPS_OF_SCALE);
        let size = if hottest < 1000 { TEXT_SIZE } else { SMALL_TEXT_SIZE };
        let mut x = self.left;
        for distance in (0..=steps).map(|step| hottest * step / steps.max(1)) {
            let fill = palette::heat(distance, hottest);
            self.rectangle((x, y), (SWATCH_WIDTH, SWATCH_HEIGHT), fill)?;
            self.label((x + SWATCH_WIDTH / 2.0, y + SWATCH_HEIGHT / 2.0), size, fill.contrast(), distance)?;
            x += SWATCH_WIDTH;
        }
        self.label(((self.left + x) / 2.0, y + NAME_DROP), TEXT_SIZE, INK, "moves")?;
        Ok(x)
    }
}
