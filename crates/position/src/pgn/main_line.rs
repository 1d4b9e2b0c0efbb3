//! Playing the main line of a game.

use alloc::vec::Vec;
use core::ops::Range;

use knightmoves_bitboard::lanes::dispatch;

use super::error::{ErrorKind, Fault, excerpt};
use super::lexer::Lexer;
use super::numbering::Numbering;
use super::plain::PlainMoves;
use super::split::LONGEST_GAME;
use super::tag::{self, TagPlace};
use super::token::Lexeme;
use super::word::NOVELTY;
use super::{MoveText, Tag, list, start};
use crate::{InstructionSet, Move, Position};

/// Castling as some write it, and the result of a game that both players forfeit.
const TWO_ZEROS: &[u8] = b"0-0";

/// A game that has been read, with its tags and comments as places in its text. It can be filled again.
#[derive(Clone, Debug)]
pub struct MainLine {
    /// The position before the first move.
    pub start: Position,
    /// All are legal, or null.
    pub moves: Vec<Move>,
    /// The position after the last.
    pub end: Position,
    /// What ends the movetext.
    pub result: Option<&'static str>,
    pub(super) tags: Vec<TagPlace>,
    /// Each with the number of moves before it.
    pub(super) comments: Vec<(usize, Range<usize>)>,
    instruction_set: InstructionSet,
}

impl Default for MainLine {
    fn default() -> Self {
        Self::new(InstructionSet::detect())
    }
}

impl MainLine {
    /// A game of no moves, which will be read with these instructions.
    pub fn new(instruction_set: InstructionSet) -> Self {
        let start = Position::default();
        Self {
            start,
            moves: Vec::new(),
            end: start,
            result: None,
            tags: Vec::new(),
            comments: Vec::new(),
            instruction_set,
        }
    }

    /// Makes it a game of no moves.
    #[inline]
    pub fn reset(&mut self, start: Position) {
        self.start = start;
        self.end = start;
        self.result = None;
        self.moves.clear();
        self.tags.clear();
        self.comments.clear();
    }

    /// Reads the game that the lexer has just come to. It starts from `start`, unless its tags say otherwise.
    ///
    /// # Errors
    ///
    /// The first fault. All the tags are kept even so, and the moves before it.
    pub fn read(&mut self, lexer: &mut Lexer, start: Position) -> Result<(), Fault> {
        self.reset(start);
        let first_byte = lexer.at;
        let mut outcome = self.read_tags(lexer).and_then(|first| self.read_movetext(lexer, first));
        while let Some(lexeme) = lexer.next() {
            // The words before a stray brace were meant as a comment, so it is the true cause.
            if let Err(fault) = lexeme
                && matches!(*fault.kind, ErrorKind::StrayBrace)
                && outcome.as_ref().is_err_and(|first| matches!(*first.kind, ErrorKind::Move { .. }))
            {
                outcome = Err(fault);
            }
        }
        if lexer.at - first_byte > LONGEST_GAME {
            return Err(Fault::at(first_byte, ErrorKind::TooLong));
        }
        outcome
    }

    /// Reads PGN that is one game, or nothing.
    ///
    /// # Errors
    ///
    /// As [`MainLine::read`], and if a second game follows.
    pub fn read_alone(&mut self, text: &[u8], start: Position) -> Result<(), Fault> {
        self.read_only_game(Lexer::new(text), start)
    }

    /// Reads the moves of one game, as a cell of a table or an argument holds them: in PGN if they start with
    /// a tag, and else as movetext with no line comments, or as a list in Python, JSON or PostgreSQL.
    ///
    /// # Errors
    ///
    /// As [`MainLine::read_alone`].
    pub fn read_moves(&mut self, text: &[u8], start: Position) -> Result<(), Fault> {
        let first = text.len() - text.trim_ascii_start().len();
        if text[first..].starts_with(b"[") && tag::opening_at(text, first).is_some() {
            return self.read_alone(text, start);
        }
        self.read_only_game(Lexer::of_moves(&list::as_movetext(text)), start)
    }

    fn read_only_game(&mut self, mut lexer: Lexer, start: Position) -> Result<(), Fault> {
        self.reset(start);
        if lexer.next_game().is_some() {
            self.read(&mut lexer, start)?;
        }
        lexer.next_game().map_or(Ok(()), |at| Err(Fault::at(at, ErrorKind::SecondGame)))
    }

    /// The tags, given the text that was read.
    #[inline]
    pub fn tags<'a>(
        &self,
        text: &'a [u8],
    ) -> impl ExactSizeIterator<Item = Tag<'a>> + DoubleEndedIterator + Clone {
        self.tags.iter().map(|place| place.of(text))
    }

    /// The comments that follow so many moves, given the text that was read.
    pub fn comments<'a>(&self, plies: usize, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + Clone {
        let later = &self.comments[self.comments.partition_point(|&(before, _)| before < plies)..];
        later.iter().take_while(move |&&(before, _)| before == plies).map(|(_, place)| &text[place.clone()])
    }

    /// Reads the tags, applies `FEN` and `Variant`, and gives the first lexeme of the movetext.
    fn read_tags(&mut self, lexer: &mut Lexer) -> Result<Option<Lexeme>, Fault> {
        let mut malformed = None;
        let first = loop {
            while let Some(place) = lexer.usual_tag() {
                self.tags.push(place);
            }
            match lexer.next() {
                Some(Ok(Lexeme::Tag(place))) => self.tags.push(place),
                Some(Ok(Lexeme::Comment(place))) => self.comments.push((0, place)),
                Some(Err(fault)) if matches!(*fault.kind, ErrorKind::Tag) => {
                    _ = malformed.get_or_insert(fault)
                }
                Some(Ok(Lexeme::VariationStart)) if self.tags.is_empty() => {
                    break Some(Err(Fault::at(lexer.at - 1, ErrorKind::StrayParenthesis)));
                }
                other => break other,
            }
        };
        malformed.map_or(Ok(()), Err)?;
        self.start = start::from_tags(self.start, &self.tags, lexer.text)?;
        self.end = self.start;
        first.transpose()
    }

    fn read_movetext(&mut self, lexer: &mut Lexer, mut next: Option<Lexeme>) -> Result<(), Fault> {
        let text = lexer.text;
        let mut numbering = Numbering::default();
        let mut follows_lone_n = false;
        while let Some(lexeme) = next {
            let is_lone_n = lexeme == Lexeme::Nag(NOVELTY)
                && matches!(text[..lexer.at], [.., before, b'N'] if before.is_ascii_whitespace());
            match lexeme {
                Lexeme::Move(place) => {
                    let word = MoveText(&text[place.clone()]);
                    let read = if lexer.depth > 0 {
                        check_spelling(word)
                    } else if !numbering.has_number() && self.is_double_forfeit(word, lexer) {
                        self.result = Some("*");
                        Ok(())
                    } else {
                        self.play(word, &mut numbering, follows_lone_n)
                    };
                    read.map_err(|kind| Fault::at(place.start, kind))?;
                }
                _ if lexer.depth > 0 => {}
                Lexeme::Number(number) => numbering.note(number),
                Lexeme::Comment(place) => self.comments.push((self.moves.len(), place)),
                Lexeme::Result(result) => self.result = Some(result),
                _ => {}
            }
            follows_lone_n = is_lone_n;
            let is_plain = !self.moves.is_empty() && !numbering.has_number() && !follows_lone_n;
            // A page loads one game at a time, and would pay for the quick path in its download.
            if cfg!(not(target_family = "wasm")) && is_plain && lexer.is_in_main_line() {
                let before = self.moves.len();
                lexer.at = dispatch(self.instruction_set, PlainMoves { main_line: self, text, at: lexer.at });
                lexer.plies += self.moves.len() - before;
            }
            next = lexer.next().transpose()?;
        }
        Ok(())
    }

    /// Whether the word is a `0-0` that ends a game whose `Result` tag says the same.
    fn is_double_forfeit(&self, word: MoveText, lexer: &Lexer) -> bool {
        let says_so = |tag: Tag| tag.name() == b"Result" && *tag.value() == *TWO_ZEROS;
        let is_last = || {
            let mut ahead = lexer.clone();
            let mut rest = core::iter::from_fn(|| ahead.next());
            rest.all(|lexeme| matches!(lexeme, Ok(Lexeme::Comment(_) | Lexeme::Nag(_))))
        };
        word.as_bytes() == TWO_ZEROS && self.tags(lexer.text).any(says_so) && is_last()
    }

    fn play(
        &mut self,
        word: MoveText,
        numbering: &mut Numbering,
        follows_lone_n: bool,
    ) -> Result<(), ErrorKind> {
        let position = self.end;
        let text = || excerpt(word.as_bytes());
        if numbering.shows_gap(&position, self.moves.is_empty()) && word.is_well_formed() {
            return Err(ErrorKind::MissingMove { text: text(), position });
        }
        if follows_lone_n && position.parse_san([b"N", word.as_bytes()].concat()).is_ok() {
            return Err(ErrorKind::LoneKnight(text()));
        }
        let found = word.find(&position).map_err(|error| ErrorKind::Move {
            text: text(),
            position,
            error,
            reason: word.illegality(&position),
        })?;
        self.moves.push(found);
        self.end = position.play_unchecked(found);
        Ok(())
    }
}

/// Variations are not played, but their words must be moves.
fn check_spelling(word: MoveText) -> Result<(), ErrorKind> {
    if word.is_well_formed() { Ok(()) } else { Err(ErrorKind::Word(excerpt(word.as_bytes()))) }
}
