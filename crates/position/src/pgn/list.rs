//! Lists of moves as programs write them: `['e4', 'e5']`, `["e4","e5"]` and `{e4,e5}`.

use alloc::borrow::Cow;

/// The text with spaces for a list's brackets and quotes, so that all else keeps its place. Text that is no list
/// stays as it is.
pub(super) fn as_movetext(text: &[u8]) -> Cow<'_, [u8]> {
    let ([b'[', items @ .., b']'] | [b'{', items @ .., b'}'] | [b'(', items @ .., b')']) = text.trim_ascii()
    else {
        return text.into();
    };
    // Movetext may start with one comment and end with another.
    if items.iter().any(|byte| b"[]{}()".contains(byte)) {
        return text.into();
    }
    text.iter().map(|byte| if b"[]{}()'\"".contains(byte) { b' ' } else { *byte }).collect()
}
