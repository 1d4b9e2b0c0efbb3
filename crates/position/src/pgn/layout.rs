//! Lines and blanks, which decide where a game starts. A line ends in LF, CRLF or CR.

use memchr::{memchr_iter, memchr2};

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The place of the next line end, or the end of the text.
pub(super) fn line_end(text: &[u8], from: usize) -> usize {
    memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |len| from + len)
}

/// The number of line ends in a text. A CRLF counts once.
pub(super) fn count_line_ends(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// The next place that has no space or tab.
#[inline]
pub(super) fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    while let Some(b' ' | b'\t') = text.get(at) {
        at += 1;
    }
    at
}

/// The next place that has no space, tab or line end.
#[inline(always)]
pub(super) fn skip_spaces(text: &[u8], mut at: usize) -> usize {
    while let Some(b' ' | b'\n' | b'\r' | b'\t') = text.get(at) {
        at += 1;
    }
    at
}

/// Without the white space at its end, and what a file may end or the next begin with.
#[inline]
pub(super) fn without_padding(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text.trim_ascii_end() {
            [rest @ .., 0xef, 0xbb, 0xbf] | [rest @ .., 0 | 0x1a] => rest,
            bare => return bare,
        };
    }
}

/// Whether only blanks stand between a place and the end of its line.
pub(super) fn ends_line(text: &[u8], at: usize) -> bool {
    text.get(skip_blanks(text, at)).is_none_or(|&next| is_line_end(next))
}

/// Whether only blanks stand between a line end and a place.
pub(super) fn starts_line(text: &[u8], at: usize) -> bool {
    lines_above(text, at).is_some()
}

/// Whether a place starts a line, and the line above it is blank.
pub(super) fn follows_blank_line(text: &[u8], at: usize) -> bool {
    lines_above(text, at).is_some_and(|above| starts_line(above, above.len()))
}

/// If a place starts a line, the text before the last line end.
fn lines_above(text: &[u8], at: usize) -> Option<&[u8]> {
    let mut before = &text[..at];
    loop {
        before = match before {
            [above @ .., b'\r', b'\n'] | [above @ .., b'\n' | b'\r'] => return Some(above),
            [rest @ .., b' ' | b'\t'] => rest,
            _ => before.strip_suffix(BYTE_ORDER_MARK)?,
        };
    }
}
