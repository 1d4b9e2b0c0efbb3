//! A game written out just as it was read.

use alloc::vec::Vec;

use memchr::{memchr, memrchr, memrchr2};

use super::MainLine;
use super::layout::{line_end, without_padding};
use super::tree::write_tag;
use super::word::STANDARD_RESULTS;

impl MainLine {
    /// Appends a game that was read from this text of PGN, byte for byte, and a blank line. A game with no result
    /// gets that of its tag, or `*`. Each of the new tags takes the place of its namesakes, or follows the others.
    ///
    /// ```
    /// use knightmoves_position::pgn::MainLine;
    ///
    /// let text = b"[Result \"1-0\"]\n\n1.e4!  (1.d4)";
    /// let mut game = MainLine::default();
    /// game.read_alone(text, Default::default()).map_err(|fault| fault.in_text(text))?;
    /// let mut copy = Vec::new();
    /// game.write_copy(text, &[("ECO", b"B00")], &mut copy);
    /// assert_eq!(copy, b"[Result \"1-0\"]\n[ECO \"B00\"]\n\n1.e4!  (1.d4) 1-0\n\n");
    /// # Ok::<(), knightmoves_position::pgn::Error>(())
    /// ```
    pub fn write_copy(&self, text: &[u8], new_tags: &[(&str, &[u8])], out: &mut Vec<u8>) {
        let span = self.span();
        // A game with no result runs up to the next, over what stands between joined files.
        let text = &text[..span.start + without_padding(&text[span.clone()]).len()];
        let newline: &[u8] =
            if text[line_end(text, span.start)..].starts_with(b"\r\n") { b"\r\n" } else { b"\n" };
        let copied =
            if new_tags.is_empty() { span.start } else { self.copy_tags(text, new_tags, newline, out) };
        out.extend_from_slice(&text[copied..]);
        if self.ending().is_none() {
            let last_line = &text[memrchr2(b'\n', b'\r', text).unwrap_or(0).max(span.start)..];
            if self.tags_end(text) == Some(text.len()) {
                out.extend([newline, newline].concat());
            } else if last_line.iter().any(|byte| b";%".contains(byte)) {
                // The line may end in a comment.
                out.extend(newline);
            } else {
                out.push(b' ');
            }
            let tag = self.tag("Result", text);
            let result =
                STANDARD_RESULTS.into_iter().find(|result| tag.as_deref() == Some(result.as_bytes()));
            out.extend(result.unwrap_or("*").bytes());
        }
        out.extend(newline);
        out.extend(newline);
    }

    /// Gives the place up to which the text has been dealt with.
    fn copy_tags(&self, text: &[u8], new_tags: &[(&str, &[u8])], newline: &[u8], out: &mut Vec<u8>) -> usize {
        let mut copied = self.span().start;
        for place in &self.tags {
            if let Some((name, value)) =
                new_tags.iter().find(|(name, _)| name.as_bytes() == place.of(text).name())
            {
                out.extend(&text[copied..memrchr(b'[', &text[..place.name.start]).unwrap_or(copied)]);
                write_tag(name.as_bytes(), value, out);
                copied = bracket_after(text, place.value.end);
            }
        }
        let end = self.tags_end(text).unwrap_or(copied);
        out.extend(&text[copied..end]);
        for (nth, (name, value)) in
            new_tags.iter().filter(|(name, _)| self.tag(name, text).is_none()).enumerate()
        {
            if nth > 0 || !self.tags.is_empty() {
                out.extend(newline);
            }
            write_tag(name.as_bytes(), value, out);
        }
        if self.tags.is_empty() {
            out.extend([newline, newline].concat());
        }
        end
    }

    fn tags_end(&self, text: &[u8]) -> Option<usize> {
        self.tags.last().map(|last| bracket_after(text, last.value.end))
    }
}

/// Where the tag ends whose value ends here.
fn bracket_after(text: &[u8], value_end: usize) -> usize {
    memchr(b']', &text[value_end..]).map_or(text.len(), |len| value_end + len + 1)
}
