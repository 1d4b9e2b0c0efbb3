//! Moves as arrows.

use std::fmt::{self, Write};

use knightmoves_search::Point;

use super::{Canvas, round};
use crate::Kind;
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
/// How far a lone arrow stops short of its square's middle, so that those that meet there stay apart.
const LONE_GAP: f64 = 0.1;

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
const OPACITY: f64 = 0.85;

impl Canvas<'_> {
    /// A route, with each landing's number on its square.
    pub(super) fn numbered_arrows(&mut self) -> fmt::Result {
        let Self { picture, cell, .. } = *self;
        let moves = Vec::from_iter(picture.route.windows(2).map(|ends| (ends[0], ends[1])));
        let mut badges: Vec<((f64, f64), Vec<String>)> = Vec::new();
        for (index, &(from, to)) in moves.iter().enumerate() {
            let is_repeated = moves[..index].contains(&(from, to));
            let aside = if moves.contains(&(to, from)) { LANE * cell } else { 0.0 };
            let end = self.center(to);
            let along = Line::between(self.center(from), end, aside);
            if !is_repeated {
                self.arrow(&along, self.clearance(from), along.length - self.clearance(to), OPACITY)?;
            }
            let beside_piece = (end.0 - BADGE_ASIDE * cell, end.1 - BADGE_ASIDE * cell);
            let place = if picture.figure_at(to).is_some() { beside_piece } else { end };
            let number = (index + 1).to_string();
            match badges.iter_mut().find(|(other, _)| *other == place) {
                Some((_, numbers)) => numbers.push(number),
                None => badges.push((place, vec![number])),
            }
        }
        badges.into_iter().try_for_each(|(place, numbers)| self.badge(place, &numbers.join(",")))
    }

    /// Legal moves, or the step of a shuffle.
    pub(super) fn lone_arrows(&mut self) -> fmt::Result {
        let Self { picture, cell, .. } = *self;
        if picture.moves.is_empty() {
            return Ok(());
        }
        // As a group, the arrows along a slider's line do not darken each other.
        writeln!(self.out, r#"<g opacity="{OPACITY}">"#)?;
        for &(from, to) in &picture.moves {
            let along = Line::between(self.center(from), self.center(to), 0.0);
            let gap = if picture.figure_at(to).is_some() { self.clearance(to) } else { LONE_GAP * cell };
            self.arrow(&along, self.clearance(from), along.length - gap, 1.0)?;
        }
        writeln!(self.out, "</g>")?;
        let (Kind::Step(number), &[(from, to)]) = (picture.kind, &picture.moves[..]) else { return Ok(()) };
        let along = Line::between(self.center(from), self.center(to), 0.0);
        self.badge(along.at(BADGE_ALONG * along.length, 0.0), &number.to_string())
    }

    /// Which way a line goes.
    pub(super) fn first_arrow(&mut self, from: Point, to: Point) -> fmt::Result {
        let along = Line::between(self.center(from), self.center(to), 0.0);
        self.arrow(&along, 0.0, along.length - LONE_GAP * self.cell, 1.0)
    }

    fn badge_radius(&self) -> f64 {
        (BADGE_RADIUS * self.cell).max(LEAST_BADGE_RADIUS)
    }

    /// How far arrows keep from the middle of a square.
    fn clearance(&self, point: Point) -> f64 {
        let has_piece = self.picture.figure_at(point).is_some();
        if has_piece { PIECE_RADIUS * self.cell } else { self.badge_radius() + BADGE_OUTLINE }
    }

    fn arrow(&mut self, along: &Line, start: f64, end: f64, opacity: f64) -> fmt::Result {
        let shaft = (HALF_SHAFT * self.cell).max(LEAST_HALF_SHAFT);
        let head = (HEAD * self.cell).max(LEAST_HEAD).min(end - start);
        let side = [(start, shaft), (end - head, shaft), (end - head, head / 2.0)];
        let outline =
            side.into_iter().chain([(end, 0.0)]).chain(side.into_iter().rev().map(|(at, off)| (at, -off)));
        let points: Vec<_> = outline
            .map(|(at, off)| along.at(at, off))
            .map(|(x, y)| format!("{},{}", round(x), round(y)))
            .collect();
        writeln!(self.out, r#"<polygon points="{}" fill="{ROUTE}" opacity="{opacity}"/>"#, points.join(" "))
    }

    fn badge(&mut self, (x, y): (f64, f64), text: &str) -> fmt::Result {
        let radius = self.badge_radius();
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
