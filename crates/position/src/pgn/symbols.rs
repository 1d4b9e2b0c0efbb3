//! The characters of movetext, in UTF-8 or Latin-1, with what typographers put in place of ASCII.

/// Each character with its place. A byte that is not UTF-8 is read as Latin-1, the standard's encoding.
pub(super) fn symbols(text: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let mut at = 0;
    core::iter::from_fn(move || {
        let start = at;
        let &byte = text.get(start)?;
        let window = &text[start..text.len().min(start + char::MAX.len_utf8())];
        let wide = (!byte.is_ascii()).then(|| window.utf8_chunks().next()?.valid().chars().next()).flatten();
        at += wide.map_or(1, char::len_utf8);
        Some((start, wide.unwrap_or(byte.into())))
    })
}

/// The length of the first characters that pass the test.
pub(super) fn leading(text: &[u8], test: impl Fn(char) -> bool) -> usize {
    symbols(text).find(|&(_, symbol)| !test(symbol)).map_or(text.len(), |(at, _)| at)
}

/// What follows the spelling, if the text starts with it.
pub(super) fn strip_spelling<'a>(text: &'a [u8], spelling: &str) -> Option<&'a [u8]> {
    let mut written = symbols(text);
    let is_spelled =
        spelling.chars().all(|wanted| written.next().is_some_and(|(_, got)| plain(got) == wanted));
    is_spelled.then(|| &text[written.next().map_or(text.len(), |(at, _)| at)..])
}

/// The ASCII that a typographer's sign stands for.
pub(super) fn plain(symbol: char) -> char {
    match symbol {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '×' => 'x',
        _ => symbol,
    }
}

/// Whether annotators use it to judge a move or a position. Theirs are among the arrows, shapes and
/// mathematical signs of Unicode.
pub(super) fn is_sign(symbol: char) -> bool {
    matches!(symbol, '←'..='⏿' | '■'..='◿' | '⟀'..='⟿' | '⨀'..='⫿')
        || "+#!?=-/~±†‡‼⁇⁈⁉✕Δ".contains(plain(symbol))
}

/// Byte order marks are left over from joining files, and Ctrl-Z and NUL end old ones.
pub(super) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

pub(super) fn ends_word(symbol: char) -> bool {
    is_space(symbol) || symbol.is_ascii_control() || "(){}[;$*,".contains(symbol)
}
