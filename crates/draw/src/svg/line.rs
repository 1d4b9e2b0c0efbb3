//! A long route as one line, where an arrow and a number for each move would hide its shape.

use std::fmt::{self, Write};

use knightmoves_search::Point;

use super::{Canvas, SMALLEST_LABELLED, round};
use crate::palette::{PAPER, ROUTE};

/// A longer tour crosses itself too often for its arrows to be followed.
const MOST_NUMBERED_MOVES: usize = 24;

// In squares.
const WIDTH: f64 = 0.06;
const DOT_RADIUS: f64 = 0.09;
const END_RADIUS: f64 = 0.18;

// In pixels.
const LEAST_WIDTH: f64 = 1.2;
const LEAST_END_RADIUS: f64 = 4.0;

/// A slide runs over other landings and other slides, so only numbers tell their order.
fn is_slide(ends: &[Point]) -> bool {
    let files = ends[0].file.abs_diff(ends[1].file);
    let ranks = ends[0].rank.abs_diff(ends[1].rank);
    files.max(ranks) > 1 && (files == ranks || files.min(ranks) == 0)
}

impl Canvas<'_> {
    pub(super) fn is_one_line(&self) -> bool {
        let moves = self.picture.route_moves();
        let is_long_tour = self.picture.is_tour() && moves > MOST_NUMBERED_MOVES;
        moves > 0 && self.cell < SMALLEST_LABELLED
            || is_long_tour && !self.picture.route.windows(2).any(is_slide)
    }

    /// A dot shows each landing, an arrow the first move, and a ring where an open tour ends.
    pub(super) fn line(&mut self) -> fmt::Result {
        let Self { picture, cell, .. } = *self;
        let route = picture.route;
        let (x, y) = self.center(route[0]);
        let width = (WIDTH * cell).max(LEAST_WIDTH);
        // In squares from the start, a move takes a few bytes.
        writeln!(
            self.out,
            r#"<g transform="translate({x} {y}) scale({cell})" fill="none" stroke="{ROUTE}">"#
        )?;
        self.strokes(width / cell, "l", "")?;
        if cell >= SMALLEST_LABELLED {
            self.strokes(2.0 * DOT_RADIUS, "m", "h0")?;
        }
        writeln!(self.out, "</g>")?;
        if cell >= SMALLEST_LABELLED {
            self.first_arrow(route[0], route[1])?;
        }
        let end = route[route.len() - 1];
        if end == route[0] || !picture.is_tour() {
            return Ok(());
        }
        let (x, y) = self.center(end);
        let [x, y, radius, width] = [x, y, (END_RADIUS * cell).max(LEAST_END_RADIUS), width].map(round);
        writeln!(
            self.out,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{PAPER}" stroke="{ROUTE}" stroke-width="{width}"/>"#
        )
    }

    /// A path with a command for each move, and then some text.
    fn strokes(&mut self, width: f64, command: &str, after: &str) -> fmt::Result {
        /// Some viewers refuse an attribute of megabytes.
        const MOVES_TO_A_PATH: usize = 1 << 16;
        let picture = self.picture;
        let (first_column, first_row) = picture.view.place(picture.route[0]);
        let mut at = (0, 0);
        for landings in picture.route[1..].chunks(MOVES_TO_A_PATH) {
            write!(self.out, r#"<path stroke-width="{width:.3}" d="M{} {}"#, at.0, at.1)?;
            for &landing in landings {
                let (column, row) = picture.view.place(landing);
                let next = (column - first_column, row - first_row);
                write!(self.out, "{command}{} {}{after}", next.0 - at.0, next.1 - at.1)?;
                at = next;
            }
            writeln!(self.out, r#""/>"#)?;
        }
        Ok(())
    }
}
