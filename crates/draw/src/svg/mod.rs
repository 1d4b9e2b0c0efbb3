//! A picture as a self-contained SVG.

mod arrows;
mod legend;
mod limits;
mod storyboard;

use std::fmt::{self, Write};

use knightmoves_bitboard::Color;
use knightmoves_search::{Notation, Origin, Point};

pub use self::limits::TooLarge;
pub use self::storyboard::storyboard;
use crate::palette::{self, ATTACKED, BLOCKED, DARK, INK, LIGHT, MARKED, PAPER, Rgb, UNREACHED};
use crate::shapes::{BASE, shape};
use crate::{Figure, Picture, is_dark};

/// Below this many pixels a square, there is no room for numbers.
const SMALLEST_LABELLED: f64 = 14.0;

impl Picture<'_> {
    /// The picture under a title, which must be plain text with no markup.
    ///
    /// # Errors
    ///
    /// If it would be too large; the error names the limits.
    pub fn svg(&self, title: &str) -> Result<String, TooLarge> {
        self.check_size()?;
        let canvas = Canvas::drawn(self, title, 56.0);
        Ok(header(canvas.size, title) + &canvas.out + "</svg>\n")
    }
}

/// Opens a picture on white paper.
fn header((width, height): (f64, f64), title: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">
<title>{title}</title>
<rect width="100%" height="100%" fill="{PAPER}"/>
"#
    )
}

fn caption(left: f64, text: &str) -> String {
    format!(r#"<text x="{left}" y="27" font-size="15" text-anchor="start" fill="{INK}">{text}</text>"#) + "\n"
}

struct Canvas<'a> {
    picture: &'a Picture<'a>,
    out: String,
    /// The whole picture's width and height.
    size: (f64, f64),
    /// Pixels in a square.
    cell: f64,
    /// Pixels in a piece or mark, which stay visible when squares do not.
    token: f64,
    /// Where the board is, and its size, in pixels.
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

impl<'a> Canvas<'a> {
    fn drawn(picture: &'a Picture<'a>, title: &str, largest_cell: f64) -> Self {
        let view = picture.view;
        let fitted = (1024.0 / view.files.max(view.ranks) as f64).min(largest_cell);
        let cell = if fitted >= 1.0 { fitted.floor() } else { fitted };
        let (width, height) = (cell * view.files as f64, cell * view.ranks as f64);
        let ends = [0, view.ranks as i64 - 1].map(|row| picture.rank_label(view.corner.rank + row).len());
        let (left, top) = (18.0 + 8.0 * ends[0].max(ends[1]) as f64, 44.0);
        let (legend_width, bottom) =
            if picture.heat.is_some() || !picture.attacked.is_empty() { (400.0, 84.0) } else { (0.0, 34.0) };
        let content = width.max(8.0 * title.len() as f64).max(legend_width);
        let size = ((left + content + 24.0).ceil(), (top + height + bottom).ceil());
        let token = cell.max(SMALLEST_LABELLED);
        let mut canvas =
            Self { picture, out: caption(left, title), size, cell, token, left, top, width, height };
        canvas.draw().expect("a string takes every write");
        canvas
    }

    fn center(&self, point: Point) -> (f64, f64) {
        let corner = self.picture.view.corner;
        let (column, row) = ((point.file - corner.file) as f64, (point.rank - corner.rank) as f64);
        (self.left + (column + 0.5) * self.cell, self.top + self.height - (row + 0.5) * self.cell)
    }

    fn draw(&mut self) -> fmt::Result {
        self.squares()?;
        self.coordinates()?;
        self.marks()?;
        self.picture.pieces.iter().try_for_each(|&(point, figure)| self.piece(point, figure))?;
        self.arrows()?;
        self.distances()?;
        self.legend()
    }

    fn rectangle(
        &mut self,
        (x, y): (f64, f64),
        (width, height): (f64, f64),
        fill: impl fmt::Display,
    ) -> fmt::Result {
        let [x, y, width, height] = [x, y, width, height].map(round);
        writeln!(self.out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#)
    }

    /// Text centred on a point.
    fn label(&mut self, (x, y): (f64, f64), size: f64, fill: Rgb, text: impl fmt::Display) -> fmt::Result {
        let [x, y, size] = [x, y + 0.36 * size, size].map(round);
        writeln!(self.out, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}">{text}</text>"#)
    }

    fn squares(&mut self) -> fmt::Result {
        let Self { picture, cell, left, top, width, height, .. } = *self;
        self.rectangle((left, top), (width, height), LIGHT)?;
        if cell >= 4.0 && picture.heat.is_none() {
            // Dashed lines as wide as a rank make the dark squares, at a few bytes for each rank.
            write!(
                self.out,
                r#"<path stroke="{DARK}" stroke-width="{cell}" stroke-dasharray="{cell}" stroke-linecap="butt" d=""#
            )?;
            for first in picture.view.ranks().map(|rank| Point::new(picture.view.corner.file, rank)) {
                let (indent, y) = (if is_dark(first) { 0.0 } else { cell }, self.center(first).1);
                write!(self.out, "M{} {y}h{}", left + indent, width - indent)?;
            }
            writeln!(self.out, r#""/>"#)?;
        }
        if picture.heat.is_some() || picture.board.has_blocked_squares() {
            self.colored_squares()?;
        }
        if picture.heat.is_some() && cell >= SMALLEST_LABELLED {
            write!(self.out, r#"<path stroke="{PAPER}" stroke-opacity=".6" d=""#)?;
            (1..picture.view.files)
                .try_for_each(|file| write!(self.out, "M{} {top}v{height}", left + file as f64 * cell))?;
            (1..picture.view.ranks)
                .try_for_each(|row| write!(self.out, "M{left} {}h{width}", top + row as f64 * cell))?;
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
        let (picture, hottest) = (self.picture, self.picture.hottest());
        let mut paths = std::collections::BTreeMap::<_, String>::new();
        for (row, rank) in picture.view.ranks().enumerate() {
            let fill = |point| match picture.heat {
                _ if !picture.board.is_free(point) => Some(BLOCKED),
                map => map
                    .map(|map| map.get(point).map_or(UNREACHED, |distance| palette::heat(distance, hottest))),
            };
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
        paths.iter().try_for_each(|(&color, path)| {
            writeln!(self.out, r#"<path stroke="{}" d="{path}"/>"#, Rgb(color))
        })?;
        writeln!(self.out, "</g>")
    }

    fn coordinates(&mut self) -> fmt::Result {
        let (picture, view) = (self.picture, self.picture.view);
        let widest =
            [0, view.files as i64 - 1].map(|column| picture.file_label(view.corner.file + column).len());
        let crowding = if self.cell < SMALLEST_LABELLED { 24.0 } else { 0.0 };
        let first = if picture.notation == Notation::Numeric(Origin::Zero) { 0 } else { 1 };
        let (cell, label_width) = (self.cell, 8.0 * widest[0].max(widest[1]) as f64 + 4.0);
        let is_round =
            |coordinate: i64, pixels: f64| (coordinate + first) % stride((pixels + crowding) / cell) == 0;
        for file in view.files().filter(|&file| view.files == 1 || is_round(file, label_width)) {
            let x = self.center(Point::new(file, view.corner.rank)).0;
            self.label((x, self.top + self.height + 14.0), 13.0, BLOCKED, picture.file_label(file))?;
        }
        for rank in view.ranks().filter(|&rank| view.ranks == 1 || is_round(rank, SMALLEST_LABELLED)) {
            let point = Point::new(view.corner.file, rank);
            let label = picture.rank_label(point.rank);
            self.label(
                (self.left - 8.0 - 4.0 * label.len() as f64, self.center(point).1),
                13.0,
                BLOCKED,
                label,
            )?;
        }
        Ok(())
    }

    fn marks(&mut self) -> fmt::Result {
        let token = self.token;
        for &point in &self.picture.marked {
            let (x, y) = self.center(point);
            self.rectangle(
                (x - token / 2.0 + 1.0, y - token / 2.0 + 1.0),
                (token - 2.0, token - 2.0),
                MARKED,
            )?;
        }
        for square in self.picture.attacked {
            let (x, y) = self.center(square.into());
            let is_taken = self.picture.figure_at(square.into()).is_some();
            self.cross(if is_taken { (x + 0.36 * token, y - 0.36 * token) } else { (x, y) })?;
        }
        Ok(())
    }

    fn cross(&mut self, (x, y): (f64, f64)) -> fmt::Result {
        let [x, y] = [x - 4.5, y - 4.5].map(round);
        writeln!(self.out, r#"<path d="M{x} {y}l9 9m0-9l-9 9" stroke="{ATTACKED}" stroke-width="2.5"/>"#)
    }

    fn piece(&mut self, point: Point, figure: Figure) -> fmt::Result {
        let (fill, line) = if figure.color == Color::White { (PAPER, INK) } else { (INK, PAPER) };
        let ((x, y), size, shape) = (self.center(point), self.token.max(22.0), shape(figure.role));
        writeln!(
            self.out,
            r#"<g transform="translate({} {}) scale({})" stroke-width="3.5"><path d="{}{BASE}" fill="{fill}" stroke="{INK}"/><path d="{}M33 76h34" fill="none" stroke="{line}"/></g>"#,
            round(x - size / 2.0),
            round(y - size / 2.0),
            size / 100.0,
            shape.body,
            shape.detail
        )
    }
}

fn round(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

/// The least of 1, 2, 5, 10, 20... that is at least so many squares.
fn stride(squares: f64) -> i64 {
    let round_numbers = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
    round_numbers.into_iter().find(|&stride| stride as f64 >= squares).unwrap_or(i64::MAX)
}
