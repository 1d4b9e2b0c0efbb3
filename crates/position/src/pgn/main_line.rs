//! Playing the main line of a game.

use alloc::vec::Vec;
use core::ops::Range;

use knightmoves_bitboard::lanes::dispatch;

use super::error::{ErrorKind, Fault, excerpt};
use super::lexer::{Lexeme, Lexer};
use super::plain::PlainMoves;
use super::split::LONGEST_GAME;
use super::tag::TagPlace;
use super::{MoveText, Tag};
use crate::{EpdLine, InstructionSet, Move, Position, Setup, Variant};

/// In lower case, with only their letters and digits.
const NAMES_OF_CHESS: [&str; 6] = ["", "standard", "normal", "chess", "classical", "fromposition"];
const NAMES_OF_CHESS960: [&str; 10] = [
    "chess960",
    "960",
    "chess9lx",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "wildfr",
    "freestyle",
    "freestylechess",
];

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
        let outcome = self.read_tags(lexer).and_then(|first| self.read_moves(lexer, first));
        if lexer.finish_game() - first_byte > LONGEST_GAME {
            return Err(Fault::at(first_byte, ErrorKind::TooLong));
        }
        outcome
    }

    /// Reads movetext that is one game, or nothing.
    ///
    /// # Errors
    ///
    /// As [`MainLine::read`], and if a second game follows.
    pub fn read_alone(&mut self, text: &[u8], start: Position) -> Result<(), Fault> {
        let mut lexer = Lexer::new(text);
        self.reset(start);
        if lexer.next_game().is_some() {
            self.read(&mut lexer, start)?;
        }
        lexer.next_game().map_or(Ok(()), |at| Err(Fault::at(at, ErrorKind::SecondGame)))
    }

    /// The tags, given the text that was read.
    #[inline]
    pub fn tags<'a>(&self, text: &'a [u8]) -> impl ExactSizeIterator<Item = Tag<'a>> + Clone {
        self.tags.iter().map(|place| place.of(text))
    }

    /// The comments that follow so many moves, given the text that was read.
    pub fn comments<'a>(&self, plies: usize, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + Clone {
        let later = &self.comments[self.comments.partition_point(|&(before, _)| before < plies)..];
        later.iter().take_while(move |&&(before, _)| before == plies).map(|(_, place)| &text[place.clone()])
    }

    /// Gives the first lexeme that follows them.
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
        self.set_up(lexer.text)?;
        first.transpose()
    }

    /// Follows the tags `Variant` and `FEN`, in whichever order they come.
    fn set_up(&mut self, text: &[u8]) -> Result<(), Fault> {
        let find = |name: &[u8]| {
            let is_it = |place: &&TagPlace| {
                place.name.len() == name.len() && place.of(text).name().eq_ignore_ascii_case(name)
            };
            self.tags.iter().find(is_it).map(|place| (place.name.start, place.of(text).value()))
        };
        let mut start = self.start;
        if let Some((at, name)) = find(b"Variant") {
            let letters = || {
                name.iter()
                    .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
                    .map(u8::to_ascii_lowercase)
            };
            let is_among = |names: &[&str]| names.iter().any(|known| known.bytes().eq(letters()));
            if is_among(&NAMES_OF_CHESS960) {
                start = Position(Setup { variant: Variant::Chess960, ..start.0 });
            } else if !is_among(&NAMES_OF_CHESS) {
                return Err(Fault::at(at, ErrorKind::Variant(excerpt(&name))));
            }
        }
        if let Some((at, fen)) = find(b"FEN").filter(|(_, fen)| !matches!(fen.trim_ascii(), b"" | b"?")) {
            let line = EpdLine::read(&fen, start.variant());
            start = line.map_err(|error| Fault::at(at, ErrorKind::Fen(error)))?.position;
        }
        self.start = start;
        self.end = start;
        Ok(())
    }

    fn read_moves(&mut self, lexer: &mut Lexer, mut next: Option<Lexeme>) -> Result<(), Fault> {
        while let Some(lexeme) = next {
            match lexeme {
                _ if lexer.depth > 0 => {}
                Lexeme::Move(place) => self.play(place.start, MoveText(&lexer.text[place]))?,
                Lexeme::Comment(place) => self.comments.push((self.moves.len(), place)),
                Lexeme::Result(result) => self.result = Some(result),
                _ => {}
            }
            // A page loads one game at a time, and would pay for the quick path in its download.
            if cfg!(not(target_family = "wasm")) && lexer.is_in_main_line() {
                lexer.at = dispatch(
                    self.instruction_set,
                    PlainMoves { main_line: self, text: lexer.text, at: lexer.at },
                );
            }
            next = lexer.next().transpose()?;
        }
        Ok(())
    }

    fn play(&mut self, at: usize, word: MoveText) -> Result<(), Fault> {
        let position = self.end;
        let found = word.find(&position).map_err(|error| {
            let reason = word.illegality(&position);
            Fault::at(at, ErrorKind::Move { text: excerpt(word.as_bytes()), position, error, reason })
        })?;
        self.moves.push(found);
        self.end = position.play_unchecked(found);
        Ok(())
    }
}
