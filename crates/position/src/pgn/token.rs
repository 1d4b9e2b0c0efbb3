//! The pieces that a game is written in.

use core::ops::Range;

use super::tag::TagPlace;
use super::word::MoveNumber;
use super::{MoveText, Tag};

/// A piece of a game as it is written. Move numbers, and signs with no number in the standard, give none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Token<'a> {
    /// All tags come before the first move.
    Tag(Tag<'a>),
    /// A move, of the main line or of a variation.
    Move(MoveText<'a>),
    /// The text between braces, or after a semicolon.
    Comment(&'a [u8]),
    /// A numeric annotation glyph, written as `$14` or as its sign.
    Nag(u8),
    /// The moves up to the matching end replace the last one.
    VariationStart,
    /// The line from before the matching start goes on.
    VariationEnd,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    Result(&'static str),
}

/// A [`Token`] by its place in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Tag(TagPlace),
    Number(MoveNumber),
    Move(Range<usize>),
    Comment(Range<usize>),
    /// A sign that has no NAG, or a line that starts with `%`. Only a tree keeps it, as a comment.
    Remark(Range<usize>),
    Nag(u8),
    VariationStart,
    VariationEnd,
    Result(&'static str),
}

impl Lexeme {
    pub(super) fn token(self, text: &[u8]) -> Option<Token<'_>> {
        Some(match self {
            Self::Number(_) | Self::Remark(_) => return None,
            Self::Tag(place) => Token::Tag(place.of(text)),
            Self::Move(place) => Token::Move(MoveText(&text[place])),
            Self::Comment(place) => Token::Comment(&text[place]),
            Self::Nag(number) => Token::Nag(number),
            Self::VariationStart => Token::VariationStart,
            Self::VariationEnd => Token::VariationEnd,
            Self::Result(result) => Token::Result(result),
        })
    }
}
