//! Lays the words of movetext out in lines.

use alloc::vec::Vec;

use super::Omit;
use super::annotations::{each_comment, fits_braces, trimmed};
use crate::pgn::layout::BYTE_ORDER_MARK;
use crate::{Color, Position, San};

/// The standard's longest line.
const COLUMNS: usize = 80;

/// Each word is written after a space, which turns into a line end if the word does not fit.
pub(super) struct Movetext<'a> {
    out: &'a mut Vec<u8>,
    omitted: Omit,
    line_start: usize,
    /// Where the last word starts.
    word_start: usize,
    /// Whether the last word is a parenthesis that the next is joined to.
    is_at_variation_start: bool,
    /// Whether something stands between the last move and the next, so that even Black's needs its number.
    needs_number: bool,
}

impl<'a> Movetext<'a> {
    pub(super) fn new(omitted: Omit, out: &'a mut Vec<u8>) -> Self {
        let start = out.len();
        Self {
            out,
            omitted,
            line_start: start,
            word_start: start,
            is_at_variation_start: false,
            needs_number: true,
        }
    }

    /// A move with its number, and the comments that lead up to it.
    #[inline]
    pub(super) fn play(&mut self, comments: &[Vec<u8>], before: &Position, san: San) {
        let comments = if self.omitted.contains(Omit::COMMENTS) { &[] } else { comments };
        // Inside a line, only the move's number parts these comments from those of the move before.
        let (first, last) = comments.split_at(if self.is_at_variation_start { comments.len() } else { 0 });
        first.iter().for_each(|comment| self.comment(comment));
        if before.turn() == Color::White || self.needs_number || !comments.is_empty() {
            self.begin_word();
            self.append_short(itoa::Buffer::new().format(before.fullmove_number()).as_bytes());
            if before.turn() == Color::White { self.append(b".") } else { self.append(b"...") }
        }
        last.iter().for_each(|comment| self.comment(comment));
        self.begin_word();
        self.append_short(san.as_bytes());
        self.needs_number = false;
    }

    pub(super) fn is_at_variation_start(&self) -> bool {
        self.is_at_variation_start
    }

    pub(super) fn nag(&mut self, nag: u8) {
        if !self.omitted.contains(Omit::NAGS) {
            self.begin_word();
            self.out.push(b'$');
            self.append(itoa::Buffer::new().format(nag).as_bytes());
        }
    }

    /// Takes any text, as [`Comments::push`](super::Comments::push) does.
    #[inline]
    pub(super) fn comment(&mut self, text: &[u8]) {
        if self.omitted.contains(Omit::COMMENTS) {
            return;
        }
        let text = trimmed(text);
        let is_simple = memchr::memchr3(b'\n', b'\r', b'}', text).is_none();
        if is_simple && (1..=COLUMNS - "({}".len()).contains(&text.len()) {
            // It is kept in one line, where programs that look for its commands expect it.
            self.begin_comment(b"{");
            self.out.extend_from_slice(text);
            self.append(b"}");
        } else {
            each_comment(text, |comment| self.long_comment(comment));
        }
    }

    fn begin_comment(&mut self, opening: &[u8]) {
        self.begin_word();
        self.out.extend_from_slice(opening);
        self.needs_number = true;
    }

    fn long_comment(&mut self, comment: &[u8]) {
        if !fits_braces(comment) {
            self.begin_comment(b"; ");
            self.append(comment);
            return self.end_line();
        }
        self.begin_comment(b"{");
        for (nth, line) in comment.split(|&byte| byte == b'\n').enumerate() {
            if nth > 0 {
                self.end_line();
            }
            let mut copied = 0;
            for space in breaks(line) {
                self.append(&line[copied..space]);
                self.begin_word();
                copied = space + 1;
            }
            self.append(&line[copied..]);
        }
        self.append(b"}");
    }

    pub(super) fn open_variation(&mut self) {
        self.begin_word();
        self.append(b"(");
        self.is_at_variation_start = true;
        self.needs_number = true;
    }

    pub(super) fn close_variation(&mut self) {
        if self.out.len() - self.word_start >= COLUMNS {
            self.begin_word();
        }
        self.append(b")");
        self.needs_number = true;
    }

    /// Ends the game, and leaves a blank line.
    pub(super) fn finish(mut self, result: &str) {
        self.begin_word();
        self.append(result.as_bytes());
        self.out.extend(b"\n\n");
    }

    #[inline]
    fn begin_word(&mut self) {
        if !core::mem::take(&mut self.is_at_variation_start) && self.out.len() > self.line_start {
            self.out.push(b' ');
            self.word_start = self.out.len();
        }
    }

    /// Adds to the last word.
    #[inline(always)]
    fn append(&mut self, text: &[u8]) {
        self.out.extend_from_slice(text);
        if self.out.len() - self.line_start > COLUMNS && self.word_start > self.line_start {
            self.out[self.word_start - 1] = b'\n';
            self.line_start = self.word_start;
        }
    }

    /// A call that copies so few bytes would cost more than a loop.
    #[inline(always)]
    fn append_short(&mut self, text: &[u8]) {
        text.iter().for_each(|&byte| self.out.push(byte));
        self.append(&[]);
    }

    fn end_line(&mut self) {
        self.out.push(b'\n');
        self.line_start = self.out.len();
        self.word_start = self.out.len();
    }
}

/// The spaces at which a line of a comment may be broken: between words, outside commands such as `[%clk 0:01:00]`,
/// and where the next line would look like neither an escape nor a tag.
fn breaks(line: &[u8]) -> impl Iterator<Item = usize> {
    let mut is_in_command = false;
    let mut follows_word = false;
    (0..line.len()).filter(move |&at| {
        match line[at..] {
            [b'[', b'%', ..] => is_in_command = line[at..].iter().take(COLUMNS).any(|&byte| byte == b']'),
            [b']', ..] => is_in_command = false,
            _ => {}
        }
        follows_word |=
            line[at].is_ascii_graphic() || !line[at].is_ascii() && !BYTE_ORDER_MARK.contains(&line[at]);
        let may_start_line = match &line[at + 1..] {
            [b'[', b'%', ..] => true,
            [] | [b'%' | b'[' | ..=b' ', ..] => false,
            rest => !rest.starts_with(BYTE_ORDER_MARK),
        };
        line[at] == b' ' && follows_word && !is_in_command && may_start_line
    })
}
