//! From text to a tree. [`MainLine`] has checked the tags, the syntax and the main line; this adds the rest.

use alloc::vec::Vec;
use core::mem::{replace, take};

use super::{Annotations, NodeId, Tags, Tree};
use crate::Position;
use crate::pgn::line::Line;
use crate::pgn::list::as_movetext;
use crate::pgn::token::Lexeme;
use crate::pgn::{Error, ErrorKind, Fault, Lexer, MainLine, MoveText};

/// How far the main line, or one variation, has been read.
struct Cursor {
    line: Line,
    /// Where its next move is played.
    node: NodeId,
    /// What has been said ahead of that move.
    ahead: Annotations,
}

impl Cursor {
    fn at(node: NodeId) -> Self {
        Self { line: Line::default(), node, ahead: Annotations::default() }
    }
}

impl Tree {
    /// Reads PGN that is one game, or nothing. It starts from `start`, unless its tags say otherwise.
    ///
    /// # Errors
    ///
    /// As [`MainLine::read_alone`], and if a move of a variation is not legal.
    pub fn read(text: &[u8], start: Position) -> Result<Self, Error> {
        let mut main_line = MainLine::default();
        let tree = main_line.read_alone(text, start).and_then(|()| Self::around(&main_line, text));
        tree.map_err(|fault| fault.in_text(text))
    }

    /// The tree of a game whose main line has been read from this text.
    ///
    /// # Errors
    ///
    /// The first fault in a variation, or the one that cut the main line short.
    pub fn around(main_line: &MainLine, text: &[u8]) -> Result<Self, Fault> {
        let mut tree = Self::with_tags(*main_line.start(), Tags::of_game(main_line, text));
        let movetext = if main_line.is_pgn { text.into() } else { as_movetext(text) };
        let mut lexer = main_line.lexer(&movetext);
        if lexer.next_game().is_some() {
            tree.read_movetext(&mut lexer, main_line)?;
        }
        Ok(tree)
    }

    fn read_movetext(&mut self, lexer: &mut Lexer, main_line: &MainLine) -> Result<(), Fault> {
        let text = lexer.text;
        let mut cursor = Cursor::at(NodeId::ROOT);
        let mut outer = Vec::new();
        while let Some(lexeme) = lexer.next().transpose()? {
            let is_variation_start = !outer.is_empty() && !cursor.line.has_moves();
            match &lexeme {
                Lexeme::Move(place) => {
                    let word = MoveText(&text[place.clone()]);
                    if outer.is_empty() && main_line.is_double_forfeit(word, &cursor.line, lexer) {
                        continue;
                    }
                    let found = cursor.line.find(word, self.position(cursor.node));
                    cursor.node =
                        self.add_legal_move(cursor.node, found.map_err(|kind| Fault::at(place.start, kind))?);
                    *self.annotations_mut(cursor.node) = take(&mut cursor.ahead);
                }
                Lexeme::Comment(place) | Lexeme::Remark(place)
                    if is_variation_start || cursor.line.has_number() =>
                {
                    cursor.ahead.comments_before.push(&text[place.clone()]);
                }
                Lexeme::Comment(place) | Lexeme::Remark(place) => {
                    self.annotations_mut(cursor.node).comments.push(&text[place.clone()])
                }
                Lexeme::Nag(nag) if is_variation_start => {
                    cursor.ahead.nags.push(*nag);
                    cursor.ahead.nags_ahead += 1;
                }
                Lexeme::Nag(nag) => self.annotations_mut(cursor.node).nags.push(*nag),
                Lexeme::VariationStart => {
                    let replaced = self.origin(cursor.node).filter(|_| cursor.line.has_moves());
                    let (before, _) =
                        replaced.ok_or_else(|| Fault::at(lexer.at - 1, ErrorKind::EarlyVariation))?;
                    outer.push(replace(&mut cursor, Cursor::at(before)));
                }
                Lexeme::VariationEnd => {
                    let Some(resumed) = outer.pop() else { continue };
                    let ended = replace(&mut cursor, resumed);
                    self.annotate(if ended.line.has_moves() { ended.node } else { cursor.node }, ended.ahead);
                }
                Lexeme::Tag(_) | Lexeme::Number(_) | Lexeme::Result(_) => {}
            }
            cursor.line.note(&lexeme, lexer);
        }
        self.annotate(cursor.node, cursor.ahead);
        Ok(())
    }

    /// Gives a node what was said ahead of a move that never came.
    fn annotate(&mut self, node: NodeId, left_over: Annotations) {
        let annotations = self.annotations_mut(node);
        annotations.nags.extend(left_over.nags);
        left_over.comments_before.iter().for_each(|comment| annotations.comments.push(comment));
    }
}
