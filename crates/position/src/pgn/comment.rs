//! What comments say.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::time::Duration;

use memchr::memmem;

use super::layout::follows_blank_line;
use super::tag;

/// Whether a comment in braces ends at the `}` or `[` in this place. One that runs over a blank line and into a
/// tag was left open, and the next game starts there.
pub(super) fn is_end_at(text: &[u8], at: usize) -> bool {
    let is_tag = || tag::opening_at(text, at).is_some_and(|(name, _)| !text[name].contains(&b'}'));
    text[at] == b'}' || follows_blank_line(text, at) && is_tag()
}

/// The comments of one move as one text: each trimmed, with LF for its line ends, and a space between them.
/// `None` if they say nothing.
pub(super) fn joined<'a>(comments: impl Iterator<Item = &'a [u8]>) -> Option<Cow<'a, [u8]>> {
    let mut texts = comments.map(<[u8]>::trim_ascii).filter(|text| !text.is_empty()).map(with_line_feeds);
    let mut whole = texts.next()?;
    for text in texts {
        whole.to_mut().push(b' ');
        whole.to_mut().extend_from_slice(&text);
    }
    Some(whole)
}

pub(super) fn with_line_feeds(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\r') {
        return text.into();
    }
    let lines = text.split(|&byte| byte == b'\r').map(|line| line.strip_prefix(b"\n").unwrap_or(line));
    Vec::from_iter(lines).join(&b'\n').into()
}

/// The time of the first command like `[%clk 1:05:09.4]`. It needs all three parts: `1:29` could be hours or
/// minutes.
pub(super) fn clock<'a>(mut comments: impl Iterator<Item = &'a [u8]>) -> Option<Duration> {
    const COMMAND: &[u8] = b"[%clk";
    const UNITS: usize = 3;
    const NANOSECOND_DIGITS: usize = 9;
    let rest = comments.find_map(|text| Some(&text[memmem::find(text, COMMAND)? + COMMAND.len()..]))?;
    let time = rest[..rest.iter().position(|&byte| byte == b']')?].trim_ascii();
    let mut parts = time.splitn(2, |byte| b".,".contains(byte));
    let mut units = parts.next()?.split(|&byte| byte == b':');
    if units.clone().count() != UNITS {
        return None;
    }
    let seconds = units.try_fold(0u64, |sum, unit| sum.checked_mul(60)?.checked_add(number(unit.iter())?))?;
    let nanoseconds = match parts.next() {
        Some(fraction) => number(fraction.iter().chain(&[b'0'; NANOSECOND_DIGITS]).take(NANOSECOND_DIGITS))?,
        None => 0,
    };
    Some(Duration::new(seconds, nanoseconds as u32))
}

fn number<'a>(mut digits: impl Iterator<Item = &'a u8>) -> Option<u64> {
    let value = |&digit: &u8| char::from(digit).to_digit(10).map(u64::from);
    let first = value(digits.next()?)?;
    digits.try_fold(first, |number, digit| number.checked_mul(10)?.checked_add(value(digit)?))
}
