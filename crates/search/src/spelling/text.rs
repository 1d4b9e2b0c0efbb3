//! Spaces, fillers, and the characters that stand for ASCII ones.

use std::borrow::Cow;

/// How far above its ASCII character each full-width form lies.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;
const LATIN_1_NO_BREAK_SPACE: u8 = 0xa0;

/// The ASCII character that a full-width form, an unusual space, a dash or a curly quote stands for.
fn plain(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        // A byte order mark in mid-file is left over from joining two files.
        '\u{feff}' | '\u{200b}' => ' ',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' => '"',
        '\u{3001}' => ',',
        '\u{2192}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}

/// The text with ASCII in place of full-width forms, unusual spaces, dashes and curly quotes.
pub fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() }
}

/// Like [`normalized`], but keeps bytes that are not UTF-8, save Latin-1's no-break space.
pub fn normalize(text: &[u8], normal: &mut Vec<u8>) {
    normal.clear();
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            normal.extend_from_slice(plain(character).encode_utf8(&mut [0; 4]).as_bytes());
        }
        normal.extend(
            chunk.invalid().iter().map(|&byte| if byte == LATIN_1_NO_BREAK_SPACE { b' ' } else { byte }),
        );
    }
}

/// Spaces, tabs, form feeds and the Ctrl-Z that ends old DOS files.
#[inline]
pub const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0c | 0x1a)
}

/// What may stand around squares and between them without meaning anything.
#[inline]
pub const fn is_filler(byte: u8) -> bool {
    is_space(byte) || matches!(byte, b',' | b';' | b'"' | b'\'')
}

/// The text without the unwanted bytes at its start.
#[inline]
pub fn trim_start(text: &[u8], unwanted: impl Fn(u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|&&byte| unwanted(byte)).count()..]
}

/// The text without the unwanted bytes at either end.
#[inline]
pub fn trim(text: &[u8], unwanted: impl Fn(u8) -> bool) -> &[u8] {
    let text = trim_start(text, &unwanted);
    &text[..text.len() - text.iter().rev().take_while(|&&byte| unwanted(byte)).count()]
}

/// Gives `read` the text normalized, with spaces for its line ends. Copies it only if it must.
#[inline]
pub(super) fn as_one_plain_line<T>(text: &[u8], read: impl FnOnce(&[u8]) -> T) -> T {
    if text.iter().all(|&byte| byte.is_ascii() && !is_line_end(byte)) {
        return read(text);
    }
    let mut line = Vec::new();
    normalize(text, &mut line);
    for byte in line.iter_mut().filter(|byte| is_line_end(**byte)) {
        *byte = b' ';
    }
    read(&line)
}

/// LF, CR, and the vertical tab and four separators that Python also takes for white space.
#[inline]
const fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0x0b | 0x1c..=0x1f)
}
