//! Takes the lines of one game from an open file, and leaves the file where python-chess does.
//!
//! A game ends at a blank line outside its comments. One blank line may stand among its tags, or after them.

use knightmoves_position::pgn::split;
use pyo3::intern;
use pyo3::prelude::*;

use super::{GameText, append_text};
use crate::value_error;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Before,
    Tags,
    BlankAfterTags,
    Movetext,
    Comment,
}

/// The next game of a file, or None at its end.
#[pyfunction]
pub fn next_game_text(handle: &Bound<'_, PyAny>) -> PyResult<Option<GameText>> {
    const USUAL_GAME: usize = 4096;
    let read_line = handle.getattr(intern!(handle.py(), "readline"))?;
    let mut text = Vec::with_capacity(USUAL_GAME);
    let mut phase = Phase::Before;
    let mut hides_game = false;
    loop {
        let start = text.len();
        append_text(&read_line.call0()?, &mut text)?;
        if text.len() == start {
            break;
        }
        if text.len() > split::LONGEST_GAME {
            return Err(value_error(
                "the game is longer than the limit of 16 MiB; a comment may be left open",
            ));
        }
        let line = text[start..].strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text[start..]);
        let is_remark = phase != Phase::Comment && matches!(line.first(), Some(b'%' | b';'));
        phase = match phase {
            _ if is_remark => phase,
            Phase::Comment => after_movetext(line, phase),
            Phase::Tags if line.trim_ascii().is_empty() => Phase::BlankAfterTags,
            Phase::Before if line.trim_ascii().is_empty() => phase,
            _ if line.trim_ascii().is_empty() => break,
            Phase::Movetext => {
                hides_game |= split::starts_game(line);
                after_movetext(line, phase)
            }
            _ if line.trim_ascii_start().starts_with(b"[") => Phase::Tags,
            _ => after_movetext(line, Phase::Movetext),
        };
        if is_remark || phase == Phase::Before {
            text.truncate(start);
        }
    }
    Ok((phase != Phase::Before).then(|| GameText::framed(text, hides_game)))
}

/// Whether a line of movetext ends within a comment.
#[inline]
fn after_movetext(mut line: &[u8], mut phase: Phase) -> Phase {
    // With no line comment, the last brace decides.
    if !line.contains(&b';') {
        let last = line.iter().rfind(|byte| b"{}".contains(byte));
        return last.map_or(phase, |&brace| if brace == b'{' { Phase::Comment } else { Phase::Movetext });
    }
    while let [first, rest @ ..] = line {
        phase = match (phase, first) {
            (Phase::Movetext, b';') => break,
            (_, b'{') => Phase::Comment,
            (_, b'}') => Phase::Movetext,
            _ => phase,
        };
        line = rest;
    }
    phase
}
