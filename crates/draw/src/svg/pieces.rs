//! What stands on a square: pieces, marks, and the crosses of attacked squares.

use std::fmt::{self, Write};

use knightmoves_bitboard::Color;
use knightmoves_search::Point;

use super::{Canvas, round};
use crate::Figure;
use crate::palette::{ATTACKED, INK, MARKED, PAPER};
use crate::shapes::{self, BASE, shape};

const SMALLEST_PIECE: f64 = 22.0;
/// What shows of a square on each side of its mark.
const MARK_INSET: f64 = 1.0;
const CROSS: f64 = 9.0;
/// How far a cross moves right and up to clear a piece, in squares.
const CROSS_ASIDE: f64 = 0.36;

impl Canvas<'_> {
    pub(super) fn marks(&mut self) -> fmt::Result {
        let token = self.token;
        let side = token - 2.0 * MARK_INSET;
        for &point in &self.picture.marked {
            let (x, y) = self.center(point);
            let corner = (x - token / 2.0 + MARK_INSET, y - token / 2.0 + MARK_INSET);
            self.rectangle(corner, (side, side), MARKED)?;
        }
        for square in self.picture.attacked {
            let (x, y) = self.center(square.into());
            let is_taken = self.picture.figure_at(square.into()).is_some();
            let aside = if is_taken { CROSS_ASIDE * token } else { 0.0 };
            self.cross((x + aside, y - aside))?;
        }
        Ok(())
    }

    pub(super) fn cross(&mut self, (x, y): (f64, f64)) -> fmt::Result {
        let left = round(x - CROSS / 2.0);
        let top = round(y - CROSS / 2.0);
        writeln!(
            self.out,
            r#"<path d="M{left} {top}l{CROSS} {CROSS}m0-{CROSS}l-{CROSS} {CROSS}" stroke="{ATTACKED}" stroke-width="2.5"/>"#
        )
    }

    pub(super) fn piece(&mut self, point: Point, figure: Figure) -> fmt::Result {
        let (fill, line) = if figure.color == Color::White { (PAPER, INK) } else { (INK, PAPER) };
        let (x, y) = self.center(point);
        let size = self.token.max(SMALLEST_PIECE);
        let shape = shape(figure.role);
        writeln!(
            self.out,
            r#"<g transform="translate({} {}) scale({})" stroke-width="3.5"><path d="{}{BASE}" fill="{fill}" stroke="{INK}"/><path d="{}M33 76h34" fill="none" stroke="{line}"/></g>"#,
            round(x - size / 2.0),
            round(y - size / 2.0),
            size / shapes::SIDE,
            shape.body,
            shape.detail
        )
    }
}
