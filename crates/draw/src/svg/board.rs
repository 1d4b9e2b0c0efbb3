//! The squares, and the names of the files and ranks.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use knightmoves_search::Point;

use super::{Canvas, SMALLEST_LABELLED, round, text_width};
use crate::is_dark;
use crate::palette::{self, BLOCKED, DARK, INK, LIGHT, PAPER, Rgb, UNREACHED};

const LABEL_SIZE: f64 = 13.0;
/// From the board to the middle of a file's name.
const FILE_LABEL_DROP: f64 = 14.0;
/// From the board to the end of a rank's name.
const RANK_LABEL_GAP: f64 = 8.0;
/// The least between the names of two files.
const FILE_LABEL_GAP: f64 = 4.0;
/// More room between names, where squares are too small to have one each.
const SPARSE_LABEL_GAP: f64 = 24.0;

impl Canvas<'_> {
    pub(super) fn squares(&mut self) -> fmt::Result {
        let Self { picture, cell, left, top, width, height, .. } = *self;
        self.rectangle((left, top), (width, height), LIGHT)?;
        if cell >= SMALLEST_LABELLED && picture.heat.is_none() {
            // Dashed lines as wide as a rank make the dark squares, at a few bytes for each rank.
            write!(
                self.out,
                r#"<path stroke="{DARK}" stroke-width="{cell}" stroke-dasharray="{cell}" stroke-linecap="butt" d=""#
            )?;
            for first in picture.view.ranks().map(|rank| Point::new(picture.view.top_left().file, rank)) {
                let indent = if is_dark(first) { 0.0 } else { cell };
                let (_, y) = self.center(first);
                write!(self.out, "M{} {y}h{}", left + indent, width - indent)?;
            }
            writeln!(self.out, r#""/>"#)?;
        }
        if picture.heat.is_some() || picture.board.has_blocked_squares() {
            self.colored_squares()?;
        }
        if picture.heat.is_some() && cell >= SMALLEST_LABELLED {
            write!(self.out, r#"<path stroke="{PAPER}" stroke-opacity=".6" d=""#)?;
            for column in 1..picture.view.files {
                write!(self.out, "M{} {top}v{height}", left + column as f64 * cell)?;
            }
            for row in 1..picture.view.ranks {
                write!(self.out, "M{left} {}h{width}", top + row as f64 * cell)?;
            }
            writeln!(self.out, r#""/>"#)?;
        }
        let [width, height] = [width, height].map(round);
        writeln!(
            self.out,
            r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="none" stroke="{INK}"/>"#
        )
    }

    /// One path for each colour, which keeps large maps small.
    fn colored_squares(&mut self) -> fmt::Result {
        let picture = self.picture;
        let hottest = picture.hottest();
        let fill = |point| {
            if !picture.board.is_free(point) {
                return Some(BLOCKED);
            }
            let distance = picture.heat?.get(point);
            Some(distance.map_or(UNREACHED, |distance| palette::heat(distance, hottest)))
        };
        let mut paths = BTreeMap::<_, String>::new();
        for (row, rank) in picture.view.ranks().enumerate() {
            let fills: Vec<_> = picture.view.files().map(|file| fill(Point::new(file, rank))).collect();
            let mut column = 0;
            for run in fills.chunk_by(PartialEq::eq) {
                if let Some(Rgb(color)) = run[0] {
                    write!(paths.entry(color).or_default(), "M{column} {row}.5h{}", run.len())?;
                }
                column += run.len();
            }
        }
        let Self { cell, left, top, .. } = *self;
        writeln!(
            self.out,
            r#"<g transform="translate({left} {top}) scale({cell})" stroke-linecap="butt" shape-rendering="crispEdges">"#
        )?;
        for (color, path) in paths {
            writeln!(self.out, r#"<path stroke="{}" d="{path}"/>"#, Rgb(color))?;
        }
        writeln!(self.out, "</g>")
    }

    pub(super) fn coordinates(&mut self) -> fmt::Result {
        let Self { picture, cell, .. } = *self;
        let view = picture.view;
        let first_label = text_width(&picture.file_label(view.corner.file));
        let last_label = text_width(&picture.file_label(view.far_corner().file));
        let label_width = first_label.max(last_label) + FILE_LABEL_GAP;
        let gap = if cell < SMALLEST_LABELLED { SPARSE_LABEL_GAP } else { 0.0 };
        let is_round = |number: i64, room: f64| number % stride((room + gap) / cell) == 0;
        let is_round_file = |file| is_round(picture.axis_numbers(Point::new(file, 0))[0], label_width);
        let is_round_rank = |rank| is_round(picture.axis_numbers(Point::new(0, rank))[1], SMALLEST_LABELLED);
        for file in view.files().filter(|&file| view.files == 1 || is_round_file(file)) {
            let (x, _) = self.center(Point::new(file, view.corner.rank));
            let y = self.top + self.height + FILE_LABEL_DROP;
            self.label((x, y), LABEL_SIZE, BLOCKED, picture.file_label(file))?;
        }
        for rank in view.ranks().filter(|&rank| view.ranks == 1 || is_round_rank(rank)) {
            let label = picture.rank_label(rank);
            let x = self.left - RANK_LABEL_GAP - text_width(&label) / 2.0;
            let (_, y) = self.center(Point::new(view.corner.file, rank));
            self.label((x, y), LABEL_SIZE, BLOCKED, label)?;
        }
        Ok(())
    }
}

/// The least of 1, 2, 5, 10, 20... that is at least so many squares.
fn stride(squares: f64) -> i64 {
    let round_numbers = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
    round_numbers.into_iter().find(|&stride| stride as f64 >= squares).unwrap_or(i64::MAX)
}
