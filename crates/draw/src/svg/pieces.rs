//! What stands on a square: pieces, marks, stars, and the crosses of attacked squares.

use std::fmt::{self, Write};

use knightmoves_bitboard::Color;
use knightmoves_search::Point;

use super::{Canvas, round};
use crate::palette::{ATTACKED, INK, MARKED, PAPER, STAR_OUTLINE};
use crate::shapes::{self, BASE, shape};
use crate::{Figure, Kind};

const SMALLEST_PIECE: f64 = 22.0;
/// What shows of a square on each side of its mark.
const MARK_INSET: f64 = 1.0;
const CROSS: f64 = 9.0;
/// How far a cross moves right and up to clear a piece, in squares.
const CROSS_ASIDE: f64 = 0.36;
/// The radius of a star in squares: one that holds a number, one under a line, and one beside a piece.
const STAR: f64 = 0.47;
const STAR_UNDER_LINE: f64 = 0.3;
const STAR_BESIDE_PIECE: f64 = 0.17;
const STAR_ASIDE: f64 = 0.31;
/// A star's notches, in parts of its radius.
const STAR_WAIST: f64 = 0.52;
const STAR_POINTS: u32 = 5;
/// Of 36 degrees, the turn from a point to a notch. Calling `sin_cos` would enlarge the WebAssembly.
const TURN_SINE: f64 = 0.587_785_252_292_473_1;
const TURN_COSINE: f64 = 0.809_016_994_374_947_5;
const LEAST_STAR: f64 = 8.0;

impl Canvas<'_> {
    pub(super) fn marks(&mut self) -> fmt::Result {
        let Self { picture, token, .. } = *self;
        let side = token - 2.0 * MARK_INSET;
        let are_to_visit = picture.is_tour() || picture.kind == Kind::Route && picture.route.is_empty();
        for &point in &picture.marked {
            let (x, y) = self.center(point);
            if !are_to_visit {
                let corner = (x - token / 2.0 + MARK_INSET, y - token / 2.0 + MARK_INSET);
                self.rectangle(corner, (side, side), MARKED)?;
            } else if picture.figure_at(point).is_none() {
                let radius = if self.is_one_line() { STAR_UNDER_LINE } else { STAR };
                self.star((x, y), (radius * token).max(LEAST_STAR))?;
            } else if point != picture.marked[0] {
                self.star((x + STAR_ASIDE * token, y - STAR_ASIDE * token), STAR_BESIDE_PIECE * token)?;
            }
        }
        for square in picture.crosses() {
            let (x, y) = self.center(square.into());
            let is_taken = picture.figure_at(square.into()).is_some();
            let aside = if is_taken { CROSS_ASIDE * token } else { 0.0 };
            self.cross((x + aside, y - aside))?;
        }
        Ok(())
    }

    fn star(&mut self, (x, y): (f64, f64), radius: f64) -> fmt::Result {
        write!(self.out, r#"<path class="star" fill="{MARKED}" stroke="{STAR_OUTLINE}" d="M"#)?;
        let mut sine = 0.0;
        let mut cosine = 1.0;
        for corner in 0..2 * STAR_POINTS {
            let reach = if corner % 2 == 0 { radius } else { STAR_WAIST * radius };
            write!(self.out, "{},{} ", round(x + reach * sine), round(y - reach * cosine))?;
            (sine, cosine) =
                (sine * TURN_COSINE + cosine * TURN_SINE, cosine * TURN_COSINE - sine * TURN_SINE);
        }
        writeln!(self.out, r#"z"/>"#)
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
