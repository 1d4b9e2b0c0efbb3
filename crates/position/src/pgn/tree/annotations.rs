//! What is said of a move.

use alloc::vec::Vec;
use core::ops::Deref;

use memchr::memchr2_iter;

use crate::pgn::comment::{is_end_at, with_line_feeds};

/// The comments and NAGs of one node of a [`Tree`](super::Tree).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// Those that lead up to the move, as at the start of a variation. The root has no move, so its own are
    /// read back among its `comments`.
    pub comments_before: Comments,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u8>,
    /// Those that follow the move.
    pub comments: Comments,
}

/// Comments, each in a form that PGN can hold.
///
/// ```
/// let mut comments = knightmoves_position::pgn::Comments::default();
/// comments.push(" two\r\nlines ");
/// comments.push("a brace }\nin two lines");
/// assert_eq!(*comments, [&b"two\nlines"[..], b"a brace }", b"in two lines"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments(Vec<Vec<u8>>);

impl Comments {
    /// Adds a comment, trimmed and with LF for its line ends, unless it is blank. One that cannot stand between
    /// braces becomes a comment for each of its lines.
    pub fn push(&mut self, text: impl AsRef<[u8]>) {
        let text = with_line_feeds(text.as_ref().trim_ascii());
        let is_whole = fits_braces(&text);
        let parts = text.split(|&byte| byte == b'\n' && !is_whole).map(<[u8]>::trim_ascii);
        self.0.extend(parts.filter(|part| !part.is_empty()).map(Vec::from));
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Deref for Comments {
    type Target = [Vec<u8>];

    fn deref(&self) -> &[Vec<u8>] {
        &self.0
    }
}

/// Whether nothing in a text would end a comment in braces.
pub(super) fn fits_braces(text: &[u8]) -> bool {
    !memchr2_iter(b'}', b'[', text).any(|at| is_end_at(text, at))
}
