//! Tags, such as `[White "North"]`.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use memchr::{memchr2, memchr3};

use super::scan;

/// A name and a value from the head of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag<'a> {
    name: &'a [u8],
    written: &'a [u8],
}

impl<'a> Tag<'a> {
    /// Its name.
    #[inline]
    pub fn name(&self) -> &'a [u8] {
        self.name
    }

    /// Its value, with `\"` and `\\` read.
    #[inline]
    pub fn value(&self) -> Cow<'a, [u8]> {
        unescape(self.written)
    }
}

/// Where the parts of a tag lie in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TagPlace {
    pub(super) name: Range<usize>,
    pub(super) value: Range<usize>,
}

impl TagPlace {
    #[inline]
    pub(super) fn of<'a>(&self, text: &'a [u8]) -> Tag<'a> {
        Tag { name: &text[self.name.clone()], written: &text[self.value.clone()] }
    }
}

#[inline]
fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    while let Some(b' ' | b'\t') = text.get(at) {
        at += 1;
    }
    at
}

/// The name of the tag whose bracket is at `at`; `None` if it opens no tag.
#[inline]
pub(super) fn name_at(text: &[u8], at: usize) -> Option<Range<usize>> {
    let start = skip_blanks(text, at + 1);
    text.get(start).filter(|first| first.is_ascii_alphabetic())?;
    // The bytes up to a quote include the spaces.
    let len = text[start..].iter().take_while(|&&byte| byte > b'"').count();
    Some(start..start + len)
}

/// The fast path of [`name_at`] and [`value_after`], for a tag just like `[White "North"]`.
#[inline(always)]
pub(super) fn usual_at(text: &[u8], at: usize) -> Option<TagPlace> {
    let &[b'[', first] = text.get(at..)?.first_chunk()? else { return None };
    let name = at + 1..scan::find(text, at + 1, |word| scan::below(word, b'"' + 1))?;
    let start = name.end + b" \"".len();
    let end = scan::find(text, start, |word| scan::equal(word, b'"') | scan::below(word, b' '))?;
    let is_usual = first.is_ascii_alphabetic()
        && text[name.end..].starts_with(b" \"")
        && matches!(text[end - 1..], [last, b'"', b']', ..] if last != b'\\');
    is_usual.then_some(TagPlace { name, value: start..end })
}

/// The value that follows a name, and where the tag ends. For a malformed tag, the end of its line.
///
/// People leave quotes unescaped, and end values in a lone backslash. So the value ends at the first quote
/// that a bracket follows; at an escaped one only if that bracket ends the line.
#[inline]
pub(super) fn value_after(text: &[u8], name_end: usize) -> Result<(Range<usize>, usize), usize> {
    let line_end = |from: usize| memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |len| from + len);
    let quote = skip_blanks(text, name_end);
    if text.get(quote) != Some(&b'"') {
        return Err(line_end(quote));
    }
    let start = quote + 1;
    let mut at = start;
    while let Some(len) = memchr3(b'"', b'\n', b'\r', &text[at..]).filter(|len| text[at + len] == b'"') {
        let end = at + len;
        at = end + 1;
        let bracket = skip_blanks(text, at);
        if text.get(bracket) == Some(&b']') {
            let backslashes = text[start..end].iter().rev().take_while(|&&byte| byte == b'\\').count();
            let ends_line = || matches!(text.get(skip_blanks(text, bracket + 1)), None | Some(b'\n' | b'\r'));
            if backslashes % 2 == 0 || ends_line() {
                return Ok((start..end, bracket + 1));
            }
        }
    }
    Err(line_end(at))
}

/// A backslash before anything but a quote or a backslash is text.
#[inline]
pub(crate) fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let mut value = Vec::with_capacity(text.len());
    while let [b'\\', byte @ (b'"' | b'\\'), rest @ ..] | [byte, rest @ ..] = text {
        value.push(*byte);
        text = rest;
    }
    value.into()
}
