//! Moves as numbered arrows.

use std::fmt::{self, Write};

use super::{Canvas, SMALLEST_LABELLED, round};
use crate::palette::{PAPER, ROUTE};

impl Canvas<'_> {
    pub(super) fn arrows(&mut self) -> fmt::Result {
        let (picture, cell) = (self.picture, self.cell);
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
        let radius = (0.2 * cell).max(8.0);
        let mut badges: Vec<((f64, f64), Vec<String>)> = Vec::new();
        for (index, &(from, to)) in picture.moves.iter().enumerate() {
            let is_repeated = picture.moves[..index].contains(&(from, to));
            let gap = |point| if picture.figure_at(point).is_some() { 0.36 * cell } else { radius + 1.0 };
            let bend = if picture.moves.contains(&(to, from)) { 0.16 * cell } else { 0.0 };
            let (start, end) = (self.center(from), self.center(to));
            let along = Line::between(start, end, bend);
            if !is_repeated {
                self.arrow(&along, gap(from), along.length - gap(to))?;
            }
            // A route's numbers stand on its squares, clear of pieces; others' stand on their arrows.
            let place = match picture.figure_at(to) {
                _ if !picture.is_route => along.at(0.36 * along.length, 0.0),
                Some(_) => (end.0 - 0.3 * cell, end.1 - 0.3 * cell),
                None => end,
            };
            match badges.iter_mut().find(|(other, _)| *other == place) {
                Some((_, numbers)) => numbers.push((index + picture.first_number).to_string()),
                None => badges.push((place, vec![(index + picture.first_number).to_string()])),
            }
        }
        badges.into_iter().try_for_each(|(place, numbers)| self.badge(place, radius, &numbers.join(",")))
    }

    fn arrow(&mut self, along: &Line, start: f64, end: f64) -> fmt::Result {
        let (shaft, head) = ((0.035 * self.cell).max(0.8), (0.2 * self.cell).max(5.0).min(end - start));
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
        let size = 1.15 * radius;
        let half = radius.max(0.31 * size * text.len() as f64 + 3.0);
        let [left, top, width, height, radius] =
            [x - half, y - radius, 2.0 * half, 2.0 * radius, radius].map(round);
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
        let ((x, y), (dx, dy), across) = (self.start, self.direction, across + self.aside);
        (x + dx * along - dy * across, y + dy * along + dx * across)
    }
}
