//! Where a text can be cut between games, so that each part reads as it does in the whole.
//!
//! ```
//! use knightmoves_position::pgn::split;
//!
//! let text = b"1. e4 *\n[White \"North\"]\n1. d4";
//! assert_eq!(split::first_game(text, false), Some(7));
//! assert_eq!(split::whole_games(text), 8);
//! ```

use memchr::{memchr2, memchr2_iter, memrchr_iter, memrchr2};

use super::MoveText;
use super::layout::{follows_blank_line, is_line_end};
use super::lexer::Lexer;
use super::tag::{is_meant_at, opening_at};
use super::word::{STANDARD_RESULTS, Word, first_word};

/// The most bytes that a game may have.
pub const LONGEST_GAME: usize = 16 << 20;
/// More text than this before a game is given on its own.
const LONGEST_LEAD: usize = 1 << 10;
/// [`first_game`] looks no further. If it finds no end in more text than this, the game is too long.
pub const LONGEST_SEARCH: usize = LONGEST_GAME + 2 * LONGEST_LEAD;
/// Brackets that are looked at for a quick cut. Past them, the text is read from its start.
const MOST_TRIES: usize = 4096;

/// The length of the first game, with what stands before it; or of text that holds no game. `None` if more must
/// arrive to tell.
pub fn first_game(text: &[u8], is_last: bool) -> Option<usize> {
    let is_last = is_last && text.len() <= LONGEST_SEARCH;
    let text = &text[..text.len().min(LONGEST_SEARCH)];
    let mut lexer = Lexer::new(text);
    match lexer.next_game() {
        None => text.last().filter(|&&last| is_last || is_line_end(last)).map(|_| text.len()),
        Some(start) if start > LONGEST_LEAD => Some(start),
        Some(_) => Some(lexer.finish_game()).filter(|_| lexer.is_settled || is_last),
    }
}

/// The length of some first games that are complete, whatever may follow: most often all but the last.
pub fn whole_games(text: &[u8]) -> usize {
    let mut tries = memrchr_iter(b'[', text).take(MOST_TRIES);
    if let Some(cut) = tries.find(|&at| is_sure_cut(text, at)) {
        return cut;
    }
    let mut len = 0;
    while let Some(game) = first_game(&text[len..], false) {
        len += game;
    }
    len
}

/// A place where a game is sure to start, in a text from anywhere in a file.
pub fn sure_start(text: &[u8]) -> Option<usize> {
    // The text may start inside a comment. That has ended at a brace, or at a tag below a blank line, or has made
    // its game too long.
    let outside_comments = memchr2(b'{', b'}', text).unwrap_or(usize::MAX).min(LONGEST_SEARCH);
    let first_line_end = memchr2(b'\n', b'\r', text)?;
    let is_start = |&at: &usize| match text.get(at) {
        _ if text[..at].trim_ascii_end().len() <= first_line_end => false,
        Some(b'[') if at > outside_comments => is_sure_cut(text, at),
        Some(b'[') => follows_blank_line(text, at) && opening_at(text, at).is_some() && is_sure_cut(text, at),
        Some(first) if first.is_ascii_alphanumeric() && at > outside_comments => {
            let last_word =
                text[..at].trim_ascii_end().rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
            STANDARD_RESULTS.iter().chain(&["*"]).any(|result| result.as_bytes() == last_word)
                && follows_movetext(text, at)
        }
        _ => false,
    };
    let line_starts = memchr2_iter(b'\n', b'\r', text).rev().map(|end| end + 1);
    line_starts.filter(|&at| text.get(at).is_some_and(u8::is_ascii_graphic)).take(MOST_TRIES).find(is_start)
}

/// Whether a game starts at a bracket, as far as the lines just above it can tell. It does if the bracket
/// starts a line and a tag, and the line above ends in a word of movetext, outside any comment.
fn is_sure_cut(text: &[u8], at: usize) -> bool {
    text[..at].last().is_some_and(|&last| is_line_end(last))
        && is_meant_at(text, at)
        && follows_movetext(text, at)
}

fn follows_movetext(text: &[u8], at: usize) -> bool {
    let above = text[..at].trim_ascii_end();
    if !above.last().is_some_and(|last| last.is_ascii_alphanumeric() || b"*+#)".contains(last)) {
        return false;
    }
    let line = above[memrchr2(b'\n', b'\r', above).map_or(0, |end| end + 1)..].trim_ascii_start();
    let is_movetext = (line[0].is_ascii_alphanumeric() || b"{}()[*".contains(&line[0]))
        && memchr2_iter(b'[', b';', line).all(|at| line[at] == b'[' && !is_meant_at(line, at));
    // Within a comment, the last brace would be the one that opened it.
    is_movetext && memrchr2(b'{', b'}', above).is_none_or(|brace| above[brace] == b'}')
}

/// Whether reading can go on at a line, after a game that was too long to find the end of.
pub fn starts_game(line: &[u8]) -> bool {
    line.starts_with(b"[") && is_meant_at(line, 0)
}

/// Whether a text starts as PGN does: with a tag, a comment, a move number or a move.
pub fn looks_like_pgn(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    match (text.first(), first_word(text)) {
        (Some(b'['), _) => opening_at(text, 0).is_some(),
        (Some(b'{' | b'%' | b'*'), _) | (_, (Word::Result(_), _)) => true,
        (Some(b'0'..=b'9'), (Word::Number(number), len)) => number.dots > 0 || starts_with_move(&text[len..]),
        _ => starts_with_move(text),
    }
}

fn starts_with_move(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    matches!(first_word(text), (Word::Move, len) if MoveText(&text[..len]).san().is_ok())
}
