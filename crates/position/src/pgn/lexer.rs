//! Cuts a text into games, and a game into tokens. It knows no position, and keeps no stack.

use alloc::vec::Vec;
use core::ops::Range;

use memchr::{memchr, memchr2};

use super::error::{ErrorKind, Fault};
use super::tag::{self, TagPlace};
use super::word::{Word, first_word};
use super::{MoveText, Tag};

/// A name is compared with only so many before it, which keeps the work linear.
const MOST_NAMES: usize = 256;

/// A piece of a game as it is written. Move numbers, and signs with no number in the standard, give none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Token<'a> {
    /// All tags come before the first move.
    Tag(Tag<'a>),
    /// A move, of the main line or of a variation.
    Move(MoveText<'a>),
    /// The text between braces, or after a semicolon.
    Comment(&'a [u8]),
    /// A numeric annotation glyph, written as `$14` or as its sign.
    Nag(u8),
    /// The moves up to the matching end replace the last one.
    VariationStart,
    /// The line from before the matching start goes on.
    VariationEnd,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    Result(&'static str),
}

/// A [`Token`] by its place in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Tag(TagPlace),
    Move(Range<usize>),
    Comment(Range<usize>),
    Nag(u8),
    VariationStart,
    VariationEnd,
    Result(&'static str),
}

impl Lexeme {
    pub(super) fn token(self, text: &[u8]) -> Token<'_> {
        match self {
            Self::Tag(place) => Token::Tag(place.of(text)),
            Self::Move(place) => Token::Move(MoveText(&text[place])),
            Self::Comment(place) => Token::Comment(&text[place]),
            Self::Nag(number) => Token::Nag(number),
            Self::VariationStart => Token::VariationStart,
            Self::VariationEnd => Token::VariationEnd,
            Self::Result(result) => Token::Result(result),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Tags,
    Movetext,
    Ended,
}

/// Reads the games of a text, one after the other.
#[derive(Clone, Debug)]
pub struct Lexer<'a> {
    pub(super) text: &'a [u8],
    pub(super) at: usize,
    phase: Phase,
    /// The number of variations that are open.
    pub(super) depth: usize,
    /// Where the outermost of them starts.
    opened_at: usize,
    names: Vec<Range<usize>>,
    /// A bit for the hash of each name.
    name_bits: [u64; 4],
    /// Whether more text could not have changed where the game ended.
    pub(super) is_settled: bool,
}

impl<'a> Lexer<'a> {
    /// A lexer before the first game.
    pub fn new(text: &'a [u8]) -> Self {
        let phase = Phase::Ended;
        Self {
            text,
            at: 0,
            phase,
            depth: 0,
            opened_at: 0,
            names: Vec::new(),
            name_bits: [0; 4],
            is_settled: false,
        }
    }

    /// Goes on to the next game, and tells where it starts. Comments and signs between games belong to none.
    pub fn next_game(&mut self) -> Option<usize> {
        self.finish_game();
        self.depth = 0;
        self.names.clear();
        self.name_bits = [0; 4];
        self.is_settled = false;
        loop {
            self.skip_spaces();
            let start = self.at;
            match *self.text.get(start)? {
                b';' | b'%' => self.at = self.line_end(),
                b'{' if self.comment().is_ok() => {}
                b'$' => _ = self.nag(),
                b'[' | b'{' | b'(' | b')' | b'*' => break self.begin(start),
                _ => match first_word(&self.text[start..]) {
                    (Word::Move | Word::Result(_), _) => break self.begin(start),
                    (_, len) => self.at += len,
                },
            }
        }
    }

    fn begin(&mut self, start: usize) -> Option<usize> {
        self.at = start;
        self.phase = Phase::Tags;
        Some(start)
    }

    /// Passes over what is left of the game, and tells where it ends.
    pub fn finish_game(&mut self) -> usize {
        while self.next().is_some() {}
        self.at
    }

    /// The next piece of the game, or a fault in its syntax. The game goes on after most faults.
    #[inline]
    pub(super) fn next(&mut self) -> Option<Result<Lexeme, Fault>> {
        while self.phase != Phase::Ended {
            self.skip_spaces();
            let start = self.at;
            let lexeme = match self.text.get(start) {
                None => return self.end(),
                Some(b'%') => {
                    self.at = self.line_end();
                    continue;
                }
                // It may stand among the tags.
                Some(b';') => {
                    self.at = self.line_end();
                    return Some(Ok(Lexeme::Comment(start + 1..self.at)));
                }
                Some(b'[') => match tag::name_at(self.text, start) {
                    Some(name) => return self.tag(name),
                    None => self.word(),
                },
                Some(b'{') => Some(self.comment().map(Lexeme::Comment)),
                Some(b'$') => Some(Ok(self.nag())),
                Some(b'(') => Some(Ok(self.open_variation())),
                Some(b')') => Some(self.close_variation()),
                Some(b'*') => self.result("*", 1),
                Some(_) => self.word(),
            };
            if let Some(lexeme) = lexeme {
                self.leave_tags();
                return Some(lexeme);
            }
        }
        None
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        while let Some(b' ' | b'\n' | b'\r' | b'\t') = self.text.get(self.at) {
            self.at += 1;
        }
    }

    /// The fast path for the next tag, if the game has one more.
    #[inline(always)]
    pub(super) fn usual_tag(&mut self) -> Option<TagPlace> {
        self.skip_spaces();
        let place = tag::usual_at(self.text, self.at)?;
        if self.phase != Phase::Tags || self.repeats(place.name.clone()) {
            return None;
        }
        self.at = place.value.end + b"\"]".len();
        Some(place)
    }

    /// Whether the fast paths for the main line may be taken.
    #[inline(always)]
    pub(super) fn is_in_main_line(&self) -> bool {
        self.phase == Phase::Movetext && self.depth == 0
    }

    fn leave_tags(&mut self) {
        if self.phase == Phase::Tags {
            self.phase = Phase::Movetext;
        }
    }

    fn line_end(&self) -> usize {
        memchr2(b'\n', b'\r', &self.text[self.at..]).map_or(self.text.len(), |len| self.at + len)
    }

    fn end(&mut self) -> Option<Result<Lexeme, Fault>> {
        self.phase = Phase::Ended;
        (self.depth > 0).then(|| Err(Fault::at(self.opened_at, ErrorKind::OpenVariation)))
    }

    #[inline]
    fn tag(&mut self, name: Range<usize>) -> Option<Result<Lexeme, Fault>> {
        if self.phase == Phase::Movetext || self.repeats(name.clone()) {
            self.is_settled = name.end < self.text.len();
            return self.end();
        }
        let start = self.at;
        Some(match tag::value_after(self.text, name.end) {
            Ok((value, end)) => {
                self.at = end;
                Ok(Lexeme::Tag(TagPlace { name, value }))
            }
            Err(line_end) => {
                self.at = line_end;
                Err(Fault::at(start, ErrorKind::Tag))
            }
        })
    }

    /// Notes a tag's name, and tells whether the game has it already.
    #[inline(always)]
    fn repeats(&mut self, place: Range<usize>) -> bool {
        let name = &self.text[place.clone()];
        let hash = usize::from(name[0]) * 31 + usize::from(name[name.len() - 1]) * 7 + name.len() * 67;
        let bits = &mut self.name_bits[hash / 64 % 4];
        let bit = 1 << (hash % 64);
        let is_known = *bits & bit != 0 && self.names.iter().any(|other| self.text[other.clone()] == *name);
        *bits |= bit;
        if self.names.len() < MOST_NAMES {
            self.names.push(place);
        }
        is_known
    }

    fn comment(&mut self) -> Result<Range<usize>, Fault> {
        let start = self.at + 1;
        let Some(end) = memchr(b'}', &self.text[start..]).map(|len| start + len) else {
            self.at = self.text.len();
            return Err(Fault::at(start - 1, ErrorKind::OpenComment));
        };
        self.at = end + 1;
        Ok(start..end)
    }

    fn nag(&mut self) -> Lexeme {
        let start = self.at;
        let digits = self.text[start + 1..].iter().take_while(|byte| byte.is_ascii_digit());
        self.at += 1 + digits.clone().count();
        // A number past the standard's is read as the null annotation.
        let number =
            digits.copied().try_fold(0u8, |number, digit| number.checked_mul(10)?.checked_add(digit - b'0'));
        if self.at > start + 1 { Lexeme::Nag(number.unwrap_or(0)) } else { Lexeme::Move(start..self.at) }
    }

    fn open_variation(&mut self) -> Lexeme {
        if self.depth == 0 {
            self.opened_at = self.at;
        }
        self.depth += 1;
        self.at += 1;
        Lexeme::VariationStart
    }

    fn close_variation(&mut self) -> Result<Lexeme, Fault> {
        self.at += 1;
        self.depth =
            self.depth.checked_sub(1).ok_or_else(|| Fault::at(self.at - 1, ErrorKind::StrayParenthesis))?;
        Ok(Lexeme::VariationEnd)
    }

    fn word(&mut self) -> Option<Result<Lexeme, Fault>> {
        let start = self.at;
        let (word, len) = first_word(&self.text[start..]);
        let lexeme = match word {
            Word::Result(result) => return self.result(result, len),
            Word::Move => Some(Lexeme::Move(start..start + len)),
            Word::Glyph(number) => Some(Lexeme::Nag(number)),
            Word::Filler | Word::Space => None,
        };
        if word != Word::Space {
            self.leave_tags();
        }
        self.at += len;
        lexeme.map(Ok)
    }

    /// A variation may end in a result of its own. Where no `)` follows, it was left open, and the game is over.
    fn result(&mut self, result: &'static str, len: usize) -> Option<Result<Lexeme, Fault>> {
        self.at += len;
        let end = self.at;
        if self.depth > 0 {
            self.skip_spaces();
            while self.text.get(self.at) == Some(&b'{') && self.comment().is_ok() {
                self.skip_spaces();
            }
            if self.text.get(self.at) == Some(&b')') {
                self.at = end;
                return None;
            }
        }
        // A byte outside ASCII may be half a character, of the same word.
        self.is_settled = self
            .text
            .get(self.at)
            .is_some_and(|next| next.is_ascii() || self.at + char::MAX.len_utf8() <= self.text.len());
        self.at = end;
        self.end().or(Some(Ok(Lexeme::Result(result))))
    }
}
