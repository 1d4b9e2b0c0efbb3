//! What is said of a move.

use alloc::vec::Vec;
use core::ops::Deref;

use memchr::memchr2_iter;

use crate::pgn::comment::{is_end_at, with_line_feeds};
use crate::pgn::layout::without_padding;

/// The comments and NAGs of one node of a [`Tree`](super::Tree).
#[derive(Clone, Debug, Default, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// Those that lead up to the move, as at the start of a variation. The root has no move, so its own are
    /// read back among its `comments`.
    pub comments_before: Comments,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u8>,
    /// Those that follow the move.
    pub comments: Comments,
    /// How many of the NAGs stood before the move, as "better is" does at the start of a variation.
    pub(super) nags_ahead: usize,
}

impl PartialEq for Annotations {
    fn eq(&self, other: &Self) -> bool {
        (&self.comments_before, &self.nags, &self.comments)
            == (&other.comments_before, &other.nags, &other.comments)
    }
}

/// Comments, each in a form that PGN can hold. They are equal wherever their lines are broken.
///
/// ```
/// let mut comments = knightmoves_position::pgn::Comments::default();
/// comments.push(" two\r\nlines ");
/// comments.push("a brace }\nin two lines");
/// assert_eq!(*comments, [&b"two\nlines"[..], b"a brace }", b"in two lines"]);
/// ```
#[derive(Clone, Debug, Default, Eq)]
pub struct Comments(Vec<Vec<u8>>);

impl Comments {
    /// Adds a comment, trimmed and with LF for its line ends, unless it is blank. One that cannot stand between
    /// braces becomes a comment for each of its lines.
    pub fn push(&mut self, text: impl AsRef<[u8]>) {
        each_comment(text.as_ref(), |comment| self.0.push(comment.into()));
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl PartialEq for Comments {
    fn eq(&self, other: &Self) -> bool {
        fn unbroken(comment: &[u8]) -> impl Iterator<Item = u8> {
            comment.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte })
        }
        self.len() == other.len() && self.iter().zip(other.iter()).all(|(a, b)| unbroken(a).eq(unbroken(b)))
    }
}

impl Deref for Comments {
    type Target = [Vec<u8>];

    fn deref(&self) -> &[Vec<u8>] {
        &self.0
    }
}

/// Shows the comments that [`Comments::push`] makes of a text.
pub(super) fn each_comment(text: &[u8], show: impl FnMut(&[u8])) {
    let text = with_line_feeds(trimmed(text));
    let is_whole = fits_braces(&text);
    let parts = text.split(|&byte| byte == b'\n' && !is_whole).map(trimmed);
    parts.filter(|part| !part.is_empty()).for_each(show);
}

/// A comment after a semicolon may run into the padding at the end of its file.
#[inline]
pub(super) fn trimmed(text: &[u8]) -> &[u8] {
    without_padding(text.trim_ascii_start())
}

/// Whether nothing in a text would end a comment in braces.
pub(super) fn fits_braces(text: &[u8]) -> bool {
    !memchr2_iter(b'}', b'[', text).any(|at| is_end_at(text, at))
}
