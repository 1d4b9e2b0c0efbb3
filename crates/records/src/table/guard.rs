//! The guard that keeps a spreadsheet from running the input's text: a `'` before what it would take for a formula.
//!
//! Spreadsheets in many countries cut CSV at semicolons, so the text after each of those is guarded too.

use std::borrow::Cow;

use memchr::memchr_iter;

/// What a spreadsheet takes for the start of a formula.
pub const FORMULA_SIGNS: &[u8; 4] = b"=+-@";
const GUARD: char = '\'';

/// The text with its guards. It is borrowed if it needs none.
#[inline]
pub(super) fn guarded(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| FORMULA_SIGNS.contains(&byte)) {
        return text.into();
    }
    let mut guarded = String::new();
    let mut copied = 0;
    for start in formulas(text) {
        guarded.push_str(&text[copied..start]);
        guarded.push(GUARD);
        copied = start;
    }
    if guarded.is_empty() { text.into() } else { (guarded + &text[copied..]).into() }
}

/// The text that [`guarded`] made this of.
#[inline]
pub(super) fn unguarded(cell: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    let Some(text) = cell.contains(&(GUARD as u8)).then(|| str::from_utf8(&cell).ok()).flatten() else {
        return cell;
    };
    let mut bare = Vec::new();
    let mut copied = 0;
    for start in formulas(text).filter(|&start| text[start..].starts_with(GUARD)) {
        bare.extend_from_slice(&cell[copied..start]);
        copied = start + 1;
    }
    bare.extend_from_slice(&cell[copied..]);
    bare.into()
}

/// The places where a cell could start and be a formula. Text that has a guard already counts too, so that
/// taking one off gives it back.
fn formulas(text: &str) -> impl Iterator<Item = usize> {
    let starts = [0].into_iter().chain(memchr_iter(b';', text.as_bytes()).map(|semicolon| semicolon + 1));
    starts.filter(move |&start| {
        let cell = if start == 0 { text } else { text[start..].split(';').next().unwrap_or_default() };
        let is_ignored = |symbol: char| symbol.is_whitespace() || symbol == '"' && start > 0;
        let content = cell.trim_start_matches(GUARD).trim_start_matches(is_ignored).trim_end();
        // Rust would also take `-inf` and `+NaN` for numbers.
        let is_number =
            || content.contains(|symbol: char| symbol.is_ascii_digit()) && content.parse::<f64>().is_ok();
        content.as_bytes().first().is_some_and(|first| FORMULA_SIGNS.contains(first))
            && content != "-"
            && !is_number()
    })
}

#[test]
fn guards_stand_before_formulas_and_come_off_again() {
    assert_eq!(guarded(" =1+1;\"@x;-3;-;a=b"), "' =1+1;'\"@x;-3;-;a=b");
    assert_eq!(guarded("'-3"), "'-3");
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text =
            String::from_iter((0..rng.usize(..8)).filter_map(|_| rng.choice(*b"=-';\" 1a").map(char::from)));
        assert_eq!(*unguarded(guarded(&text).as_bytes().into()), *text.as_bytes(), "{text}");
    }
}
