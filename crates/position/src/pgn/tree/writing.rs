//! From a tree to the export form of PGN.

use alloc::format;
use alloc::vec::Vec;

use super::annotations::fits_braces;
use super::{Comments, NodeId, Step, Tree};
use crate::Color;

/// The standard's longest line.
const COLUMNS: usize = 80;

impl Tree {
    /// Appends the game in the standard's export form, and a blank line.
    ///
    /// Moves are in SAN, with `--` for a null move. A line has at most 80 bytes, unless a tag or a comment is
    /// longer: those are written as they are. A comment that has a `}` follows a semicolon.
    pub fn write(&self, out: &mut Vec<u8>) {
        self.tags.iter().for_each(|(name, value)| write_tag(name, value, out));
        out.push(b'\n');
        let mut movetext = Movetext { line_start: out.len(), out, word: Vec::new(), needs_number: true };
        movetext.comments(&self.annotations(NodeId::ROOT).comments_before);
        self.write_annotations(NodeId::ROOT, &mut movetext);
        for step in self.walk() {
            match step {
                Step::Move(node) => self.write_move(node, &mut movetext),
                Step::VariationStart => movetext.open_variation(),
                Step::VariationEnd => movetext.close_variation(),
            }
        }
        movetext.word(self.tags.ending().as_bytes());
        movetext.end_line();
        out.push(b'\n');
    }

    fn write_move(&self, node: NodeId, movetext: &mut Movetext) {
        let Some((parent, played)) = self.origin(node) else { return };
        let before = self.position(parent);
        let comments_before = &self.annotations(node).comments_before;
        // Inside a line, only the move's number parts these comments from those of the move before.
        let starts_variation = movetext.is_at_variation_start();
        if starts_variation {
            movetext.comments(comments_before);
        }
        if before.turn() == Color::White || movetext.needs_number || !comments_before.is_empty() {
            let dots = if before.turn() == Color::White { "." } else { "..." };
            movetext.word(format!("{}{dots}", before.fullmove_number()).as_bytes());
        }
        if !starts_variation {
            movetext.comments(comments_before);
        }
        movetext.word(before.san_leading_to(played, self.position(node)).as_bytes());
        movetext.needs_number = false;
        self.write_annotations(node, movetext);
    }

    fn write_annotations(&self, node: NodeId, movetext: &mut Movetext) {
        let annotations = self.annotations(node);
        annotations.nags.iter().for_each(|nag| movetext.word(format!("${nag}").as_bytes()));
        movetext.comments(&annotations.comments);
    }
}

fn write_tag(name: &[u8], value: &[u8], out: &mut Vec<u8>) {
    out.push(b'[');
    out.extend(name);
    out.extend(b" \"");
    for &byte in value {
        if matches!(byte, b'"' | b'\\') {
            out.push(b'\\');
        }
        out.push(byte);
    }
    out.extend(b"\"]\n");
}

/// Lays words out in lines.
struct Movetext<'a> {
    out: &'a mut Vec<u8>,
    line_start: usize,
    /// The last word. It is held back, since a parenthesis may yet be joined to it.
    word: Vec<u8>,
    /// Whether something stands between the last move and the next, so that even Black's needs its number.
    needs_number: bool,
}

impl Movetext<'_> {
    fn word(&mut self, word: &[u8]) {
        if !self.is_at_variation_start() {
            self.flush();
        }
        self.word.extend(word);
    }

    fn comments(&mut self, comments: &Comments) {
        for comment in comments.iter() {
            if fits_braces(comment) {
                self.word(&[b"{", &comment[..], b"}"].concat());
            } else {
                self.word(&[b"; ", &comment[..]].concat());
                self.end_line();
            }
            self.needs_number = true;
        }
    }

    fn is_at_variation_start(&self) -> bool {
        self.word == b"("
    }

    fn open_variation(&mut self) {
        self.word(b"(");
        self.needs_number = true;
    }

    fn close_variation(&mut self) {
        if self.word.len() >= COLUMNS {
            self.flush();
        }
        self.word.push(b')');
        self.needs_number = true;
    }

    fn flush(&mut self) {
        let used = self.out.len() - self.line_start;
        if used > 0 && !self.word.is_empty() {
            let fits = used + 1 + self.word.len() <= COLUMNS;
            self.out.push(if fits { b' ' } else { b'\n' });
            self.line_start = if fits { self.line_start } else { self.out.len() };
        }
        self.out.append(&mut self.word);
    }

    fn end_line(&mut self) {
        self.flush();
        self.out.push(b'\n');
        self.line_start = self.out.len();
    }
}
