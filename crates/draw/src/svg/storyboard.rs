//! A shuffle as a grid of small boards, one for each move.

use std::fmt::Write;

use knightmoves_search::{Diagram, Square};

use super::limits::MOST_ARROWS;
use super::{Canvas, TooLarge, caption, header};
use crate::Picture;

const WIDTH: f64 = 1100.0;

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
    if steps.len() > MOST_ARROWS {
        return Err(TooLarge);
    }
    let (board, mut placement) = (start.board(), *start.placement());
    let mut frames = Vec::new();
    for (index, &(from, to)) in steps.iter().enumerate() {
        let mut picture = Picture::position(&board, &placement);
        (picture.moves, picture.first_number) = (vec![(from.into(), to.into())], index + 1);
        frames.push((format!("{from}-{to}"), picture));
        placement.piece_at(from).into_iter().for_each(|piece| placement.put(to, piece));
        placement.clear(from);
    }
    if steps.is_empty() {
        frames.push(("Start".to_owned(), Picture::position(&board, &placement)));
    }
    frames.push(("Goal".to_owned(), Picture::position(&board, goal.placement())));

    let canvases: Vec<_> = frames.iter().map(|(name, picture)| Canvas::drawn(picture, name, 40.0)).collect();
    let (width, height) = canvases[0].size;
    let columns = ((WIDTH / width) as usize).min(canvases.len());
    let size = (
        (columns as f64 * width).max(40.0 + 8.0 * title.len() as f64),
        36.0 + canvases.len().div_ceil(columns) as f64 * height,
    );
    let mut out = header(size, title) + &caption(26.0, title);
    for (index, canvas) in canvases.iter().enumerate() {
        let (x, y) = ((index % columns) as f64 * width, 36.0 + (index / columns) as f64 * height);
        write!(out, "<g transform=\"translate({x} {y})\">\n{}</g>\n", canvas.out)
            .expect("a string takes every write");
    }
    Ok(out + "</svg>\n")
}
