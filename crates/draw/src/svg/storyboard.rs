//! A shuffle as a grid of small boards, one for each move.

use std::fmt::Write;

use knightmoves_search::{Diagram, Placement, Square};

use super::limits::check_moves;
use super::{Canvas, TooLarge, caption, header, text_width};
use crate::{Kind, Picture, task};

/// The most that a row of boards takes.
const WIDTH: f64 = 1100.0;
const LARGEST_CELL: f64 = 40.0;
const TITLE_HEIGHT: f64 = 36.0;
const TITLE_INDENT: f64 = 26.0;
/// On both its sides together.
const TITLE_MARGINS: f64 = 40.0;

/// A shuffle, or with no steps the task of finding one.
#[derive(Clone, Copy, Debug)]
pub struct Storyboard<'a> {
    /// The pieces as they stand.
    pub start: &'a Diagram,
    /// The pieces as they should stand.
    pub goal: &'a Diagram,
    /// Each from one square to another.
    pub steps: &'a [(Square, Square)],
    /// Whether it is seen from Black's side.
    pub is_flipped: bool,
}

impl Storyboard<'_> {
    /// The caption of one with no steps.
    pub const TASK: &'static str = task::SHUFFLE;

    /// The start, each step with its arrow, and the goal, under a title of plain text.
    ///
    /// # Errors
    ///
    /// As [`Picture::svg`].
    pub fn svg(&self, title: &str) -> Result<String, TooLarge> {
        check_moves(self.steps.len())?;
        let frames = self.frames();
        let canvases: Vec<_> =
            frames.iter().map(|(name, picture)| Canvas::drawn(picture, name, LARGEST_CELL)).collect();
        let (width, height) = canvases[0].size;
        let columns = ((WIDTH / width) as usize).min(canvases.len());
        let rows = canvases.len().div_ceil(columns);
        let whole_width = (columns as f64 * width).max(TITLE_MARGINS + text_width(title));
        let whole_height = TITLE_HEIGHT + rows as f64 * height;
        let mut out = header((whole_width, whole_height), title) + &caption(TITLE_INDENT, title);
        for (index, canvas) in canvases.iter().enumerate() {
            let x = (index % columns) as f64 * width;
            let y = TITLE_HEIGHT + (index / columns) as f64 * height;
            write!(out, "<g transform=\"translate({x} {y})\">\n{}</g>\n", canvas.out)
                .expect("a string takes every write");
        }
        Ok(out + "</svg>\n")
    }

    /// Each small board, after its name.
    fn frames(&self) -> Vec<(String, Picture<'static>)> {
        let board = self.start.board();
        let picture = |placement: &Placement| Picture::position(&board, placement).flipped(self.is_flipped);
        let mut placement = *self.start.placement();
        let mut frames = Vec::new();
        for (number, &(from, to)) in (1..).zip(self.steps) {
            let step = Picture { kind: Kind::Step(number), ..picture(&placement) };
            frames.push((format!("{from}-{to}"), step.with_moves([(from.into(), to.into())])));
            if let Some(piece) = placement.piece_at(from) {
                placement.put(to, piece);
            }
            placement.clear(from);
        }
        if self.steps.is_empty() {
            frames.push(("Start".to_owned(), picture(&placement)));
        }
        frames.push(("Goal".to_owned(), picture(self.goal.placement())));
        frames
    }
}
