//! A picture as a self-contained SVG. Lengths are in pixels unless they say otherwise.

mod arrows;
mod board;
mod legend;
mod limits;
mod line;
mod pieces;
mod storyboard;

use std::fmt::{self, Write};

use knightmoves_search::Point;

pub use self::limits::TooLarge;
pub use self::storyboard::Storyboard;
use crate::palette::{INK, PAPER, Rgb};
use crate::{Kind, Picture};

/// Below this many pixels a square, there is no room for numbers, and a chequer shimmers when it is scaled.
const SMALLEST_LABELLED: f64 = 14.0;
const LARGEST_CELL: f64 = 56.0;
const LARGEST_BOARD: f64 = 1024.0;
/// A whole tour would be a blot on smaller squares, so its board may be larger.
const SMALLEST_TOURED_CELL: f64 = 8.0;
/// A generous guess, since the viewer picks the font.
const CHARACTER_WIDTH: f64 = 8.0;
/// How far a baseline is below the middle of its digits, in font sizes.
const BASELINE_DROP: f64 = 0.36;

/// With the title in it.
const TOP_MARGIN: f64 = 44.0;
/// Besides the names of the ranks.
const LEFT_MARGIN: f64 = 18.0;
const RIGHT_MARGIN: f64 = 24.0;
/// With the names of the files in it.
const BOTTOM_MARGIN: f64 = 34.0;
const LEGEND_WIDTH: f64 = 400.0;
const LEGEND_HEIGHT: f64 = 50.0;

impl Picture<'_> {
    /// The picture under a title, which must be plain text with no markup.
    ///
    /// # Errors
    ///
    /// If it would be too large; the error names the limits.
    pub fn svg(&self, title: &str) -> Result<String, TooLarge> {
        self.check_size()?;
        let canvas = Canvas::drawn(self, title, LARGEST_CELL);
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
        let fitted = (LARGEST_BOARD / view.longer_side() as f64).min(largest_cell);
        let is_toured = picture.kind == Kind::WholeTour && !picture.route.is_empty();
        let fitted = if is_toured { fitted.max(SMALLEST_TOURED_CELL) } else { fitted };
        let cell = if fitted >= 1.0 { fitted.floor() } else { fitted };
        let width = cell * view.files as f64;
        let height = cell * view.ranks as f64;
        let lowest_label = text_width(&picture.rank_label(view.corner.rank));
        let highest_label = text_width(&picture.rank_label(view.far_corner().rank));
        let left = LEFT_MARGIN + lowest_label.max(highest_label);
        let top = TOP_MARGIN;

        let mut content_width = width.max(text_width(title));
        let mut bottom = BOTTOM_MARGIN;
        if picture.heat.is_some() || !picture.crosses().is_empty() {
            content_width = content_width.max(LEGEND_WIDTH);
            bottom += LEGEND_HEIGHT;
        }
        let size = ((left + content_width + RIGHT_MARGIN).ceil(), (top + height + bottom).ceil());
        let token = cell.max(SMALLEST_LABELLED);
        let mut canvas =
            Self { picture, out: caption(left, title), size, cell, token, left, top, width, height };
        canvas.draw().expect("a string takes every write");
        canvas
    }

    fn center(&self, point: Point) -> (f64, f64) {
        let (column, row) = self.picture.view.place(point);
        (self.left + (column as f64 + 0.5) * self.cell, self.top + (row as f64 + 0.5) * self.cell)
    }

    fn draw(&mut self) -> fmt::Result {
        self.squares()?;
        self.coordinates()?;
        self.marks()?;
        let is_one_line = self.is_one_line();
        if is_one_line {
            self.line()?;
        }
        self.picture.pieces.iter().try_for_each(|&(point, figure)| self.piece(point, figure))?;
        if !is_one_line {
            self.numbered_arrows()?;
        }
        self.lone_arrows()?;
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
        let [x, y, size] = [x, y + BASELINE_DROP * size, size].map(round);
        writeln!(self.out, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}">{text}</text>"#)
    }
}

fn text_width(text: &str) -> f64 {
    CHARACTER_WIDTH * text.len() as f64
}

/// To a tenth, which keeps the file short.
fn round(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}
