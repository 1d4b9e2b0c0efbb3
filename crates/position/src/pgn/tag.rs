//! Tags, such as `[White "North"]`.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

use memchr::{memchr_iter, memchr3};

use super::layout::{ends_line, skip_blanks, skip_spaces};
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

/// Whether the bracket at `at` is meant as a tag's: a letter follows it, or digits and a letter.
#[inline]
pub(super) fn is_meant_at(text: &[u8], at: usize) -> bool {
    let name = &text[skip_blanks(text, at + 1)..];
    name.iter().find(|byte| !byte.is_ascii_digit()).is_some_and(u8::is_ascii_alphabetic)
}

/// The name of the tag whose bracket is at `at`, and the place of the quote that opens its value.
pub(super) fn opening_at(text: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let start = skip_blanks(text, at + 1);
    let is_in_name = |byte: &&u8| **byte == b' ' || **byte > b'"' && **byte != b'[';
    let name = &text[start..start + text[start..].iter().take_while(is_in_name).count()];
    let quote = skip_spaces(text, start + name.len());
    let name = name.trim_ascii_end();
    // `[White North]` is a whole tag, even if the next line starts with a quote.
    let is_tag = is_meant_at(text, at) && text.get(quote) == Some(&b'"') && !name.ends_with(b"]");
    is_tag.then(|| (start..start + name.len(), quote))
}

/// The fast path of [`quoted_at`], for a tag just like `[White "North"]`.
#[inline(always)]
pub(super) fn usual_at(text: &[u8], at: usize) -> Option<TagPlace> {
    let &[b'[', first] = text.get(at..)?.first_chunk()? else { return None };
    let name =
        at + 1..scan::find(text, at + 1, |word| scan::below(word, b'"' + 1) | scan::equal(word, b'['))?;
    let start = name.end + b" \"".len();
    let end = scan::find(text, start, |word| scan::equal(word, b'"') | scan::below(word, b' '))?;
    let is_usual = first.is_ascii_alphabetic()
        && matches!(text[name.end - 1..], [last, b' ', b'"', ..] if last != b']')
        && matches!(text[end - 1..], [last, b'"', b']', ..] if last != b'\\');
    is_usual.then_some(TagPlace { name, value: start..end })
}

/// The tag whose bracket is at `at`, if its value opens with a quote, and where the tag ends.
pub(super) fn quoted_at(text: &[u8], at: usize) -> Option<(TagPlace, usize)> {
    let (name, quote) = opening_at(text, at)?;
    let (value, end) = closed_value(text, quote + 1).or_else(|| bare_value(text, quote + 1))?;
    // A tag that was cut short has run into the next.
    let written = &text[value.clone()];
    let opens_tag =
        |bracket| opening_at(written, bracket).is_some_and(|(_, quote)| written[quote - 1] != b'\\');
    let is_cut = memchr_iter(b'[', written).any(opens_tag);
    (!is_cut).then_some((TagPlace { name, value }, end))
}

/// Like [`quoted_at`], for a tag like `[White North]`.
pub(super) fn unquoted_at(text: &[u8], at: usize) -> Option<(TagPlace, usize)> {
    let start = skip_blanks(text, at + 1);
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let name = start..start + text[start..].iter().take_while(is_in_name).count();
    let value_start = Some(skip_blanks(text, name.end)).filter(|&value_start| value_start > name.end)?;
    let (value, end) = bare_value(text, value_start)?;
    Some((TagPlace { name, value }, end))
}

/// People leave quotes unescaped, and end values in a lone backslash. So the value ends at the first quote
/// that a bracket follows; at an escaped one only if that bracket ends the same line.
fn closed_value(text: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    let mut at = start;
    loop {
        let end = at + memchr3(b'"', b'\n', b'\r', &text[at..]).filter(|len| text[at + len] == b'"')?;
        at = end + 1;
        let bracket = skip_spaces(text, at);
        if text.get(bracket) == Some(&b']') {
            let backslashes = text[start..end].iter().rev().take_while(|&&byte| byte == b'\\').count();
            if backslashes % 2 == 0 || bracket == skip_blanks(text, at) && ends_line(text, bracket + 1) {
                return Some((start..end, bracket + 1));
            }
        }
    }
}

/// A value that no quote closes has no quotes or brackets, and its tag ends the line.
fn bare_value(text: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    let bracket = start + text[start..].iter().position(|byte| b"\"[]\n\r".contains(byte))?;
    let value = start..start + text[start..bracket].trim_ascii_end().len();
    (text[bracket] == b']' && ends_line(text, bracket + 1)).then_some((value, bracket + 1))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_agrees_with_the_general_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..50_000 {
            let mut text = [&b"[Ab \"cd\"]\n"[..], &b"Nf3 Nf6 Ng1 Ng8 ".repeat(5)].concat();
            for _ in 0..rng.usize(..4) {
                let at = rng.usize(1..10);
                text.splice(at..at + rng.usize(..2), rng.choice(*b"[]\" \\\n\r\t!x1\xc2\xa0"));
            }
            if let Some(place) = usual_at(&text, 0) {
                let end = place.value.end + b"\"]".len();
                assert_eq!(Some((place, end)), quoted_at(&text, 0), "{}", text.escape_ascii());
                taken += 1;
            }
        }
        assert!(taken > 10_000);
    }
}
