//! Playing the main line of a game.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;
use core::time::Duration;

use knightmoves_bitboard::lanes::dispatch;

use super::error::{ErrorKind, Fault, excerpt};
use super::lexer::Lexer;
use super::line::Line;
use super::plain::PlainMoves;
use super::split::LONGEST_GAME;
use super::tag::{self, TagPlace};
use super::token::Lexeme;
use super::{Evaluation, MoveText, Tag, comment, list, start};
use crate::{InstructionSet, Move, Position};

/// Castling as some write it, and the result of a game that both players forfeit.
const TWO_ZEROS: &[u8] = b"0-0";

/// A game that has been read, with its tags and comments as places in its text. It can be filled again, so that
/// reading many games allocates nothing. [`Game`](super::Game) is one that owns its text.
///
/// ```
/// use knightmoves_position::Position;
/// use knightmoves_position::pgn::{Lexer, MainLine};
///
/// let text = b"[White \"North\"] 1. e4 e5 1-0 [White \"South\"] 1. d4 *";
/// let mut lexer = Lexer::new(text);
/// let mut game = MainLine::default();
/// let mut plies = 0;
/// while lexer.next_game().is_some() {
///     game.read(&mut lexer, Position::default()).map_err(|fault| fault.in_text(text))?;
///     plies += game.moves().len();
/// }
/// assert_eq!((plies, game.tag("White", text).as_deref()), (3, Some(&b"South"[..])));
/// # Ok::<(), knightmoves_position::pgn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MainLine {
    start: Position,
    moves: Vec<Move>,
    end: Position,
    ending: Option<&'static str>,
    /// Where the game lies in its text.
    span: Range<usize>,
    pub(super) tags: Vec<TagPlace>,
    /// Each with the number of moves before it.
    pub(super) comments: Vec<(usize, Range<usize>)>,
    pub(super) nags: Vec<(usize, u8)>,
    /// Whether those are all that the game has, so that it can be written with no tree.
    pub(super) is_all: bool,
    /// False for the moves of a cell or an argument, which may be a list.
    pub(super) is_pgn: bool,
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
            ending: None,
            span: 0..0,
            tags: Vec::new(),
            comments: Vec::new(),
            nags: Vec::new(),
            is_all: true,
            is_pgn: true,
            instruction_set,
        }
    }

    /// Makes it a game of no moves.
    #[inline]
    pub fn reset(&mut self, start: Position) {
        self.start = start;
        self.end = start;
        self.ending = None;
        self.span = 0..0;
        self.moves.clear();
        self.tags.clear();
        self.comments.clear();
        self.nags.clear();
        self.is_all = true;
    }

    /// Reads the game that the lexer has just come to. It starts from `start`, unless its tags say otherwise.
    ///
    /// # Errors
    ///
    /// The first fault. All the tags are kept even so, and the moves before it.
    pub fn read(&mut self, lexer: &mut Lexer, start: Position) -> Result<(), Fault> {
        self.read_if(lexer, start, |_| true).unwrap_or(Ok(()))
    }

    /// Like [`MainLine::read`], but shows the game to `is_wanted` once its tags are read. If that declines, the
    /// moves are passed over unchecked, and the answer is `None`.
    #[inline]
    pub fn read_if(
        &mut self,
        lexer: &mut Lexer,
        start: Position,
        is_wanted: impl FnOnce(&Self) -> bool,
    ) -> Option<Result<(), Fault>> {
        self.reset(start);
        self.span = lexer.at..lexer.at;
        self.is_pgn = lexer.has_line_comments;
        let first = self.read_tags(lexer);
        self.span.end = lexer.at;
        if !is_wanted(self) {
            lexer.skim_game(self.instruction_set);
            return None;
        }
        Some(self.read_rest(lexer, first))
    }

    fn read_rest(&mut self, lexer: &mut Lexer, first: Result<Option<Lexeme>, Fault>) -> Result<(), Fault> {
        let mut outcome = first.and_then(|first| self.read_movetext(lexer, first));
        while let Some(lexeme) = lexer.next() {
            // The words before a stray brace were meant as a comment, so it is the true cause.
            if let Err(fault) = lexeme
                && matches!(*fault.kind, ErrorKind::StrayBrace)
                && outcome.as_ref().is_err_and(|first| matches!(*first.kind, ErrorKind::Move { .. }))
            {
                outcome = Err(fault);
            }
        }
        self.span.end = lexer.at;
        if self.span.len() > LONGEST_GAME {
            return Err(Fault::at(self.span.start, ErrorKind::TooLong));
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

    /// The position before the first move.
    #[inline]
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Each is legal or [`Move::NULL`].
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position that it was played in.
    #[inline]
    pub fn history(&self) -> impl ExactSizeIterator<Item = (Position, Move)> + Clone {
        let mut position = self.start;
        self.moves.iter().map(move |&played| {
            let before = position;
            position = before.play_unchecked(played);
            (before, played)
        })
    }

    /// The position after the last move.
    #[inline]
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// What ends the movetext: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn ending(&self) -> Option<&'static str> {
        self.ending
    }

    /// The game's result, given the text that was read: its `Result` tag, unless that is `*`, or else its ending.
    pub fn result<'a>(&self, text: &'a [u8]) -> Option<Cow<'a, [u8]>> {
        let tagged = self.tag("Result", text);
        let ending = self.ending.map(|ending| ending.as_bytes().into());
        if tagged.as_deref().is_none_or(|tagged| tagged == b"*") { ending.or(tagged) } else { tagged }
    }

    /// The game as it is written, given the text that was read.
    pub fn text<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.span.clone()]
    }

    /// Where the game lies in the text that was read.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// A copy that goes with [`MainLine::text`] in place of the whole text that was read.
    #[must_use]
    pub fn detached(&self) -> Self {
        let moved = |place: &Range<usize>| place.start - self.span.start..place.end - self.span.start;
        let tags = self.tags.iter().map(|tag| TagPlace { name: moved(&tag.name), value: moved(&tag.value) });
        let comments = self.comments.iter().map(|(plies, place)| (*plies, moved(place)));
        Self {
            moves: self.moves.clone(),
            span: moved(&self.span),
            tags: tags.collect(),
            comments: comments.collect(),
            nags: self.nags.clone(),
            ..*self
        }
    }

    /// The value of the last tag with just this name, given the text that was read.
    pub fn tag<'a>(&self, name: &str, text: &'a [u8]) -> Option<Cow<'a, [u8]>> {
        self.tags(text).rfind(|tag| tag.name() == name.as_bytes()).map(|tag| tag.value())
    }

    /// The tags, given the text that was read.
    #[inline]
    pub fn tags<'a>(
        &self,
        text: &'a [u8],
    ) -> impl ExactSizeIterator<Item = Tag<'a>> + DoubleEndedIterator + Clone {
        self.tags.iter().map(|place| place.of(text))
    }

    /// The comments that follow so many moves, trimmed and joined by spaces, given the text that was read.
    pub fn comment<'a>(&self, plies: usize, text: &'a [u8]) -> Option<Cow<'a, [u8]>> {
        comment::joined(self.comments(plies, text))
    }

    /// The time that a `[%clk]` gives after so many moves, given the text that was read.
    pub fn clock(&self, plies: usize, text: &[u8]) -> Option<Duration> {
        comment::clock(self.comments(plies, text))
    }

    /// The engine's score that the comments give after so many moves, given the text that was read.
    pub fn evaluation(&self, plies: usize, text: &[u8]) -> Option<Evaluation> {
        let mover = if plies % 2 == 1 { self.start.turn() } else { !self.start.turn() };
        Evaluation::in_comments(self.comments(plies, text), mover)
    }

    /// The NAGs that follow so many moves, whether written as numbers or as signs.
    pub fn nags(&self, plies: usize) -> impl Iterator<Item = u8> {
        let later = &self.nags[self.nags.partition_point(|&(before, _)| before < plies)..];
        later.iter().take_while(move |&&(before, _)| before == plies).map(|&(_, nag)| nag)
    }

    fn comments<'a>(&self, plies: usize, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + Clone {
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
                Some(Ok(Lexeme::Remark(_))) => self.is_all = false,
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
        let mut line = Line::default();
        while let Some(lexeme) = next {
            match &lexeme {
                Lexeme::Move(place) => {
                    let word = MoveText(&text[place.clone()]);
                    let read = if lexer.depth > 0 {
                        check_spelling(word)
                    } else if self.is_double_forfeit(word, &line, lexer) {
                        self.ending = Some("*");
                        Ok(())
                    } else {
                        line.find(word, &self.end).map(|found| self.push(found))
                    };
                    read.map_err(|kind| Fault::at(place.start, kind))?;
                }
                Lexeme::VariationStart | Lexeme::Remark(_) => self.is_all = false,
                _ if lexer.depth > 0 => {}
                Lexeme::Comment(place) => {
                    // After its number, a comment leads up to the next move.
                    self.is_all &= !line.has_number();
                    self.comments.push((self.moves.len(), place.clone()));
                }
                Lexeme::Nag(nag) => self.nags.push((self.moves.len(), *nag)),
                Lexeme::Result(result) => self.ending = Some(result),
                _ => {}
            }
            if lexer.depth == 0 {
                line.note(&lexeme, lexer);
            }
            if line.is_plain() && lexer.is_in_main_line() {
                let before = self.moves.len();
                let Self { end, moves, comments, nags, .. } = self;
                lexer.at = dispatch(
                    self.instruction_set,
                    PlainMoves { end, moves, comments, nags, text, at: lexer.at },
                );
                lexer.plies += self.moves.len() - before;
            }
            next = lexer.next().transpose()?;
        }
        Ok(())
    }

    /// Whether the word is a `0-0` that ends a game whose `Result` tag says the same.
    pub(super) fn is_double_forfeit(&self, word: MoveText, line: &Line, lexer: &Lexer) -> bool {
        let says_so = |tag: Tag| tag.name() == b"Result" && *tag.value() == *TWO_ZEROS;
        let is_last = || {
            let mut ahead = lexer.clone();
            let mut rest = core::iter::from_fn(|| ahead.next());
            rest.all(|lexeme| matches!(lexeme, Ok(Lexeme::Comment(_) | Lexeme::Remark(_) | Lexeme::Nag(_))))
        };
        word.as_bytes() == TWO_ZEROS && !line.has_number() && self.tags(lexer.text).any(says_so) && is_last()
    }

    fn push(&mut self, legal_move: Move) {
        self.moves.push(legal_move);
        self.end = self.end.play_unchecked(legal_move);
    }

    /// A lexer that comes to this game next, given the text that was read.
    pub(super) fn lexer<'a>(&self, text: &'a [u8]) -> Lexer<'a> {
        let mut lexer = Lexer::new(text);
        lexer.has_line_comments = self.is_pgn;
        lexer.at = self.span.start;
        lexer
    }
}

/// Variations are not played, but their words must be moves.
fn check_spelling(word: MoveText) -> Result<(), ErrorKind> {
    if word.is_well_formed() { Ok(()) } else { Err(ErrorKind::Word(excerpt(word.as_bytes()))) }
}
