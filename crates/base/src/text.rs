//! Text as people type it, and as messages repeat it.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

/// How far above its ASCII character each full-width form lies.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;
const LATIN_1_NO_BREAK_SPACE: u8 = 0xa0;
/// Long enough for a query with its FEN.
const LONGEST_QUOTE: usize = 100;
const LONGEST_PATH: usize = 500;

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

/// The text in quotes, shortened, with control characters and bytes that are not UTF-8 escaped.
pub fn quote(text: impl AsRef<[u8]>) -> String {
    format!("'{}'", escape(text.as_ref(), LONGEST_QUOTE))
}

/// A file's name as messages give it.
pub fn file_name(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes(), LONGEST_PATH)
}

fn escape(text: &[u8], longest: usize) -> String {
    let mut escaped = String::new();
    for chunk in text.utf8_chunks() {
        let valid = chunk.valid().chars().map(Ok);
        for piece in valid.chain(chunk.invalid().iter().map(Err)) {
            if escaped.len() >= longest {
                return escaped + "...";
            }
            match piece {
                Ok(plain @ ('"' | '\'' | '\\')) => escaped.push(plain),
                Ok(character) => escaped.extend(character.escape_debug()),
                Err(byte) => drop(write!(escaped, "\\x{byte:02x}")),
            }
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::quote;

    #[test]
    fn quotes_hide_nothing_and_run_nothing() {
        assert_eq!(quote(b"\x1b[2J\xff\0 d\xc3\xa9"), r"'\u{1b}[2J\xff\0 dé'");
        assert_eq!(quote("\u{202e}\u{9b}"), r"'\u{202e}\u{9b}'");
        assert_eq!(quote("e".repeat(101)), format!("'{}...'", "e".repeat(100)));
    }
}
