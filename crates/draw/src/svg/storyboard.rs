//! A shuffle as a grid of small boards, one for each move.

use std::fmt::Write;

use knightmoves_search::{Diagram, Square};

use super::{Canvas, TooLarge, caption, header, text_width};
use crate::Picture;

/// The most that a row of boards takes.
const WIDTH: f64 = 1100.0;
const LARGEST_CELL: f64 = 40.0;
const TITLE_HEIGHT: f64 = 36.0;
const TITLE_INDENT: f64 = 26.0;
/// On both its sides together.
const TITLE_MARGINS: f64 = 40.0;

/// The start, each step with its arrow, and the goal, under a title of plain text.
///
/// # Errors
///
/// As [`Picture::svg`].
pub fn storyboard(
    title: &str,
    start: &Diagram,
    steps: &[(Square, Square)],
    goal: &Diagram,
) -> Result<String, TooLarge> {
    Picture::check_moves(steps.len())?;
    let board = start.board();
    let mut placement = *start.placement();
    let mut frames = Vec::new();
    for (index, &(from, to)) in steps.iter().enumerate() {
        let mut picture = Picture::position(&board, &placement);
        picture.moves = vec![(from.into(), to.into())];
        picture.first_number = index + 1;
        frames.push((format!("{from}-{to}"), picture));
        if let Some(piece) = placement.piece_at(from) {
            placement.put(to, piece);
        }
        placement.clear(from);
    }
    if steps.is_empty() {
        frames.push(("Start".to_owned(), Picture::position(&board, &placement)));
    }
    frames.push(("Goal".to_owned(), Picture::position(&board, goal.placement())));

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
