//! Moves as numbered arrows.

use std::fmt::{self, Write};

use super::{Canvas, SMALLEST_LABELLED, round};
use crate::palette::{PAPER, ROUTE};

// In squares.
const BADGE_RADIUS: f64 = 0.2;
/// How far a badge moves left and up to clear a piece.
const BADGE_ASIDE: f64 = 0.3;
const PIECE_RADIUS: f64 = 0.36;
/// How far a move and its reverse each step aside.
const LANE: f64 = 0.16;
const HALF_SHAFT: f64 = 0.035;
const HEAD: f64 = 0.2;

// In pixels.
const LEAST_BADGE_RADIUS: f64 = 8.0;
const BADGE_OUTLINE: f64 = 1.0;
const BADGE_PADDING: f64 = 3.0;
const LEAST_HALF_SHAFT: f64 = 0.8;
const LEAST_HEAD: f64 = 5.0;

/// The part of an arrow's length that comes before a badge on it.
const BADGE_ALONG: f64 = 0.36;
/// In radii of the badge.
const BADGE_FONT_SIZE: f64 = 1.15;
/// In font sizes.
const HALF_DIGIT_WIDTH: f64 = 0.31;

impl Canvas<'_> {
    pub(super) fn arrows(&mut self) -> fmt::Result {
        let Self { picture, cell, .. } = *self;
        if picture.moves.is_empty() {
            return Ok(());
        }
        if cell < SMALLEST_LABELLED {
            write!(self.out, r#"<polyline fill="none" stroke="{ROUTE}" stroke-width="1.5" points=""#)?;
            for point in [picture.moves[0].0].into_iter().chain(picture.moves.iter().map(|&(_, to)| to)) {
                let (x, y) = self.center(point);
                write!(self.out, "{},{} ", round(x), round(y))?;
            }
            return writeln!(self.out, r#""/>"#);
        }
        let radius = (BADGE_RADIUS * cell).max(LEAST_BADGE_RADIUS);
        let mut badges: Vec<((f64, f64), Vec<String>)> = Vec::new();
        for (index, &(from, to)) in picture.moves.iter().enumerate() {
            let is_repeated = picture.moves[..index].contains(&(from, to));
            let gap = |point| {
                if picture.figure_at(point).is_some() { PIECE_RADIUS * cell } else { radius + BADGE_OUTLINE }
            };
            let aside = if picture.moves.contains(&(to, from)) { LANE * cell } else { 0.0 };
            let end = self.center(to);
            let along = Line::between(self.center(from), end, aside);
            if !is_repeated {
                self.arrow(&along, gap(from), along.length - gap(to))?;
            }
            // A route's numbers stand on its squares, clear of pieces; others' stand on their arrows.
            let place = match picture.figure_at(to) {
                _ if !picture.is_route => along.at(BADGE_ALONG * along.length, 0.0),
                Some(_) => (end.0 - BADGE_ASIDE * cell, end.1 - BADGE_ASIDE * cell),
                None => end,
            };
            let number = (index + picture.first_number).to_string();
            match badges.iter_mut().find(|(other, _)| *other == place) {
                Some((_, numbers)) => numbers.push(number),
                None => badges.push((place, vec![number])),
            }
        }
        badges.into_iter().try_for_each(|(place, numbers)| self.badge(place, radius, &numbers.join(",")))
    }

    fn arrow(&mut self, along: &Line, start: f64, end: f64) -> fmt::Result {
        let shaft = (HALF_SHAFT * self.cell).max(LEAST_HALF_SHAFT);
        let head = (HEAD * self.cell).max(LEAST_HEAD).min(end - start);
        let side = [(start, shaft), (end - head, shaft), (end - head, head / 2.0)];
        let outline =
            side.into_iter().chain([(end, 0.0)]).chain(side.into_iter().rev().map(|(at, off)| (at, -off)));
        let points: Vec<_> = outline
            .map(|(at, off)| along.at(at, off))
            .map(|(x, y)| format!("{},{}", round(x), round(y)))
            .collect();
        writeln!(self.out, r#"<polygon points="{}" fill="{ROUTE}" opacity=".85"/>"#, points.join(" "))
    }

    fn badge(&mut self, (x, y): (f64, f64), radius: f64, text: &str) -> fmt::Result {
        let size = BADGE_FONT_SIZE * radius;
        let half = radius.max(HALF_DIGIT_WIDTH * size * text.len() as f64 + BADGE_PADDING);
        let left = round(x - half);
        let top = round(y - radius);
        let width = round(2.0 * half);
        let height = round(2.0 * radius);
        let radius = round(radius);
        writeln!(
            self.out,
            r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}" fill="{ROUTE}" stroke="{PAPER}"/>"#
        )?;
        self.label((x, y), size, PAPER, text)
    }
}

/// Coordinates along a move and across it.
struct Line {
    start: (f64, f64),
    direction: (f64, f64),
    length: f64,
    /// Moves the whole line to its right, so that a move and its reverse do not hide each other.
    aside: f64,
}

impl Line {
    fn between(start: (f64, f64), end: (f64, f64), aside: f64) -> Self {
        let length = (end.0 - start.0).hypot(end.1 - start.1);
        Self { start, direction: ((end.0 - start.0) / length, (end.1 - start.1) / length), length, aside }
    }

    fn at(&self, along: f64, across: f64) -> (f64, f64) {
        let (x, y) = self.start;
        let (dx, dy) = self.direction;
        let across = across + self.aside;
        (x + dx * along - dy * across, y + dy * along + dx * across)
    }
}
