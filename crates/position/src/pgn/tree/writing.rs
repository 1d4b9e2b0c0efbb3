//! From a game to the export form of PGN.

use alloc::vec::Vec;

use super::movetext::Movetext;
use super::{NodeId, Step, Tags, Tree};
use crate::pgn::{Fault, MainLine};

bitflags::bitflags! {
    /// What is left out when a game is written.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Omit: u8 {
        /// Comments, with their clocks and scores.
        const COMMENTS = 1;
        /// All but the main line.
        const VARIATIONS = 2;
        /// Numeric annotation glyphs, which `!` and `?` are too.
        const NAGS = 4;
    }
}

impl Tree {
    /// Appends the game in the standard's export form, and a blank line.
    ///
    /// Moves are in SAN, with `--` for a null move. A line has at most 80 bytes, unless a tag or a word is longer. A
    /// comment that has a `}` follows a semicolon, and is not broken.
    pub fn write(&self, out: &mut Vec<u8>) {
        self.write_without(Omit::empty(), out);
    }

    /// Like [`Tree::write`], without some parts.
    pub fn write_without(&self, omitted: Omit, out: &mut Vec<u8>) {
        write_tags(&self.tags, out);
        let mut movetext = Movetext::new(omitted, out);
        let root = self.annotations(NodeId::ROOT);
        write_annotations(&[], &root.comments_before, &mut movetext);
        write_annotations(&root.nags, &root.comments, &mut movetext);
        let write_step = |step| match step {
            Step::Move(node) => self.write_move(node, &mut movetext),
            Step::VariationStart => movetext.open_variation(),
            Step::VariationEnd => movetext.close_variation(),
        };
        if omitted.contains(Omit::VARIATIONS) {
            self.line_after(NodeId::ROOT).map(Step::Move).for_each(write_step);
        } else {
            self.walk().for_each(write_step);
        }
        movetext.finish(self.tags.ending());
    }

    fn write_move(&self, node: NodeId, movetext: &mut Movetext) {
        let Some((parent, played)) = self.origin(node) else { return };
        let annotations = self.annotations(node);
        let mut comments_before = &annotations.comments_before[..];
        let mut nags = &annotations.nags[..];
        if movetext.is_at_variation_start() && annotations.nags_ahead > 0 {
            let ahead;
            (ahead, nags) = nags.split_at(annotations.nags_ahead.min(nags.len()));
            ahead.iter().for_each(|&nag| movetext.nag(nag));
            core::mem::take(&mut comments_before).iter().for_each(|comment| movetext.comment(comment));
        }
        let before = self.position(parent);
        movetext.play(comments_before, before, before.san_leading_to(played, self.position(node)));
        write_annotations(nags, &annotations.comments, movetext);
    }
}

impl MainLine {
    /// Appends what [`Tree::write_without`] would for the game that was read from this text, once its tags are edited.
    /// Most games need no tree for that, and are written several times as fast.
    ///
    /// # Errors
    ///
    /// As [`Tree::around`]; nothing is then written.
    pub fn write_tidy(
        &self,
        text: &[u8],
        omitted: Omit,
        edit: impl FnOnce(&mut Tags),
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        if !self.is_all {
            let mut tree = Tree::around(self, text)?;
            edit(&mut tree.tags);
            tree.write_without(omitted, out);
            return Ok(());
        }
        let mut tags = Tags::of_game(self, text);
        let mut position = tags.describe_start(*self.start());
        edit(&mut tags);
        write_tags(&tags, out);
        let mut movetext = Movetext::new(omitted, out);
        let mut nags = self.nags.iter().peekable();
        let mut comments = self.comments.iter().peekable();
        for plies in 0..=self.moves().len() {
            while let Some(&(_, nag)) = nags.next_if(|&&(before, _)| before == plies) {
                movetext.nag(nag);
            }
            while let Some((_, place)) = comments.next_if(|&&(before, _)| before == plies) {
                movetext.comment(&text[place.clone()]);
            }
            let Some(&played) = self.moves().get(plies) else { break };
            let next = position.play_unchecked(played);
            let has_reply = || plies + 1 < self.moves().len() || next.count_legal_moves() > 0;
            movetext.play(&[], &position, position.san_with_replies(played, &next, has_reply));
            position = next;
        }
        movetext.finish(tags.ending());
        Ok(())
    }
}

fn write_annotations(nags: &[u8], comments: &[Vec<u8>], movetext: &mut Movetext) {
    nags.iter().for_each(|&nag| movetext.nag(nag));
    comments.iter().for_each(|comment| movetext.comment(comment));
}

fn write_tags(tags: &Tags, out: &mut Vec<u8>) {
    for (name, value) in tags.iter() {
        write_tag(name, value, out);
        out.push(b'\n');
    }
    out.push(b'\n');
}

pub(in crate::pgn) fn write_tag(name: &[u8], value: &[u8], out: &mut Vec<u8>) {
    out.push(b'[');
    out.extend(name);
    out.extend(b" \"");
    let mut copied = 0;
    for special in memchr::memchr2_iter(b'"', b'\\', value) {
        out.extend(&value[copied..special]);
        out.push(b'\\');
        copied = special;
    }
    out.extend(&value[copied..]);
    out.extend(b"\"]");
}
