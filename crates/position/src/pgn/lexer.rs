//! Cuts a text into games, and a game into tokens. It knows no position, and keeps no stack.

use alloc::vec::Vec;
use core::ops::Range;

use knightmoves_bitboard::lanes::dispatch;
use memchr::memchr2_iter;

use super::error::{ErrorKind, Fault};
use super::layout::{follows_blank_line, line_end, skip_blanks, skip_spaces, starts_line};
use super::skim::{Skim, Skimmed};
use super::tag::{self, TagPlace};
use super::token::Lexeme;
use super::word::{MoveNumber, Word, first_word, is_notation, result_run};
use super::{MoveText, comment};
use crate::InstructionSet;

/// A name is compared with only so many before it, which keeps the work linear.
const MOST_NAMES: usize = 256;
/// A `1.` starts the next game only once both sides have moved.
const PLIES_BEFORE_RESTART: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Tags,
    Movetext,
    /// After the result, on whose line comments may follow.
    Trailing,
    Ended,
}

/// Goes through the games of a text that is all in memory, with no copy. A [`MainLine`](super::MainLine) reads the
/// game that it has come to.
#[derive(Clone, Debug)]
pub struct Lexer<'a> {
    pub(super) text: &'a [u8],
    pub(super) at: usize,
    /// Whether `;` and `%` start comments. In a mere list of moves, `;` parts them as a comma does.
    pub(super) has_line_comments: bool,
    phase: Phase,
    /// The number of variations that are open.
    pub(super) depth: usize,
    /// Where the outermost of them starts.
    opened_at: usize,
    /// The moves of the main line so far.
    pub(super) plies: usize,
    /// Where the last move number ended.
    number_end: Option<usize>,
    /// Of the game's tags so far.
    names: Vec<Range<usize>>,
    /// Whether more text could not have changed where the game ended.
    pub(super) is_settled: bool,
}

impl<'a> Lexer<'a> {
    /// A lexer before the first game.
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            at: 0,
            has_line_comments: true,
            phase: Phase::Ended,
            depth: 0,
            opened_at: 0,
            plies: 0,
            number_end: None,
            names: Vec::new(),
            is_settled: false,
        }
    }

    /// A lexer for moves from outside a file of PGN, as in a cell of a table.
    pub(super) fn of_moves(text: &'a [u8]) -> Self {
        Self { has_line_comments: false, ..Self::new(text) }
    }

    /// Goes on to the next game, and tells where it starts. Comments, signs and results between games belong
    /// to none, but for comments on the line of a game's result.
    pub fn next_game(&mut self) -> Option<usize> {
        self.next_game_after(|_| {})
    }

    /// Like [`Lexer::next_game`], and shows each comment on the way as it is written.
    #[inline]
    pub fn next_game_after(&mut self, mut comment: impl FnMut(&[u8])) -> Option<usize> {
        self.finish_game();
        self.depth = 0;
        self.plies = 0;
        self.number_end = None;
        self.names.clear();
        self.is_settled = false;
        loop {
            self.skip_spaces();
            let start = self.at;
            match *self.text.get(start)? {
                b';' | b'%' if self.has_line_comments => {
                    self.at = line_end(self.text, start);
                    comment(&self.text[start..self.at]);
                }
                b';' | b'*' => self.at += 1,
                b'{' if self.comment().is_ok() => comment(&self.text[start..self.at]),
                b'$' if !matches!(self.nag(), Lexeme::Move(_)) => {}
                b'[' | b'{' | b'$' => break self.begin(start),
                first => match first_word(&self.text[start..]) {
                    (Word::Move | Word::Number(_), _) => break self.begin(start),
                    (Word::Glyph(_), _) if first.is_ascii_alphabetic() => break self.begin(start),
                    (_, len) => self.at += len,
                },
            }
        }
    }

    pub(super) fn begin(&mut self, start: usize) -> Option<usize> {
        self.at = start;
        self.phase = Phase::Tags;
        self.is_settled = false;
        Some(start)
    }

    /// Goes on after a result, as if the game had not ended.
    pub(super) fn resume(&mut self) {
        self.phase = Phase::Movetext;
    }

    /// Passes over what is left of the game, and tells where it ends.
    pub fn finish_game(&mut self) -> usize {
        while self.next().is_some() {}
        self.at
    }

    /// Like [`Lexer::finish_game`], and many times as fast.
    pub(super) fn skim_game(&mut self, instruction_set: InstructionSet) {
        let mut skimmed_to = 0;
        let mut is_first = true;
        loop {
            let may_skim = is_first || self.plies >= PLIES_BEFORE_RESTART && self.at >= skimmed_to;
            if self.phase == Phase::Movetext && may_skim {
                is_first = false;
                let Some(Skimmed { safe, stop }) =
                    dispatch(instruction_set, Skim { text: self.text, from: self.at })
                else {
                    return;
                };
                // The moves that it passes are not counted, which only matters to a `1.` that may come later.
                let ends_game =
                    || self.depth == 0 && matches!(first_word(&self.text[safe..]), (Word::Result(_), _));
                if self.plies >= PLIES_BEFORE_RESTART || ends_game() {
                    self.at = safe;
                    skimmed_to = stop + 1;
                }
            }
            if self.next().is_none() {
                return;
            }
        }
    }

    /// The next piece of the game, or a fault in its syntax. The game goes on after most faults.
    #[inline]
    pub(super) fn next(&mut self) -> Option<Result<Lexeme, Fault>> {
        while matches!(self.phase, Phase::Tags | Phase::Movetext) {
            self.skip_spaces();
            let start = self.at;
            // Tags and comments return at once, since more tags may follow them.
            let lexeme = match self.text.get(start) {
                None => return self.end(),
                Some(b'[') if tag::is_meant_at(self.text, start) => return self.tag(),
                Some(b'{') => return Some(self.comment().map(Lexeme::Comment)),
                Some(b';') if self.has_line_comments => {
                    self.at = line_end(self.text, start);
                    return Some(Ok(Lexeme::Comment(start + 1..self.at)));
                }
                Some(b'%') if self.has_line_comments && starts_line(self.text, start) => {
                    self.at = line_end(self.text, start);
                    return Some(Ok(Lexeme::Remark(start..self.at)));
                }
                Some(b';') => {
                    self.at += 1;
                    continue;
                }
                Some(b'}') => {
                    self.at += 1;
                    Some(Err(Fault::at(start, ErrorKind::StrayBrace)))
                }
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
        (self.phase == Phase::Trailing).then(|| self.trailing_comment()).flatten().map(Ok)
    }

    fn trailing_comment(&mut self) -> Option<Lexeme> {
        let end = self.at;
        let start = skip_blanks(self.text, end);
        self.at = start;
        let place = match self.text.get(start) {
            Some(b'{') => self.comment().ok(),
            Some(b';') if self.has_line_comments => {
                self.at = line_end(self.text, start);
                Some(start + 1..self.at)
            }
            _ => None,
        };
        if place.is_some() {
            self.is_settled = skip_blanks(self.text, self.at) < self.text.len();
        } else {
            self.at = end;
            self.phase = Phase::Ended;
        }
        place.map(Lexeme::Comment)
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        self.at = skip_spaces(self.text, self.at);
    }

    /// The fast path for the next tag, if the game has one more on the next line.
    #[inline(always)]
    pub(super) fn usual_tag(&mut self) -> Option<TagPlace> {
        let line_end = match self.text[self.at..] {
            [b'\r', b'\n', ..] => 2,
            [b'\n', ..] => 1,
            _ => 0,
        };
        let place = tag::usual_at(self.text, self.at + line_end).filter(|_| self.phase == Phase::Tags)?;
        self.at = place.value.end + b"\"]".len();
        self.names.push(place.name.clone());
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

    fn end(&mut self) -> Option<Result<Lexeme, Fault>> {
        self.phase = Phase::Ended;
        (self.depth > 0).then(|| Err(Fault::at(self.opened_at, ErrorKind::OpenVariation)))
    }

    /// Reads a tag, unless it is the next game's.
    fn tag(&mut self) -> Option<Result<Lexeme, Fault>> {
        let text = self.text;
        let start = self.at;
        if self.phase == Phase::Movetext && starts_line(text, start) {
            self.is_settled = true;
            return self.end();
        }
        let quoted = tag::quoted_at(text, start);
        if self.phase == Phase::Movetext {
            if let Some((_, end)) = quoted {
                self.is_settled = skip_blanks(text, end) < text.len();
                return self.end();
            }
        } else if !self.names.is_empty()
            && follows_blank_line(text, start)
            && let Some(end) = self.repeated_tag_end()
        {
            self.is_settled = skip_blanks(text, end) < text.len();
            return self.end();
        }
        let Some((place, end)) = quoted.or_else(|| self.unquoted_tag()) else {
            self.at = line_end(text, tag::opening_at(text, start).map_or(start, |(_, quote)| quote));
            return Some(Err(Fault::at(start, ErrorKind::Tag)));
        };
        self.at = end;
        self.names.push(place.name.clone());
        Some(Ok(Lexeme::Tag(place)))
    }

    /// With no other tag beside it, it may be a remark, as `[White resigns]` is.
    fn unquoted_tag(&self) -> Option<(TagPlace, usize)> {
        let (place, end) = tag::unquoted_at(self.text, self.at).filter(|_| self.phase == Phase::Tags)?;
        let next = skip_spaces(self.text, end);
        let has_tag_below = self.text.get(next) == Some(&b'[') && !follows_blank_line(self.text, next);
        let is_tag = has_tag_below || !self.names.is_empty() || place.of(self.text).name() == b"FEN";
        is_tag.then_some((place, end))
    }

    /// Where the first tag ends, from here to the next blank line, that has the name of an earlier one.
    #[cold]
    fn repeated_tag_end(&self) -> Option<usize> {
        let earlier = &self.names[..self.names.len().min(MOST_NAMES)];
        let mut ahead = Self { at: self.at, phase: Phase::Tags, ..Self::new(self.text) };
        let mut is_first = true;
        loop {
            ahead.skip_spaces();
            let start = ahead.at;
            if !core::mem::take(&mut is_first) && follows_blank_line(self.text, start) {
                return None;
            }
            let tag = (self.text.get(start) == Some(&b'['))
                .then(|| tag::quoted_at(self.text, start).or_else(|| tag::unquoted_at(self.text, start)));
            if let Some((place, end)) = tag.flatten() {
                let name = place.of(self.text).name();
                if earlier.iter().any(|other| self.text[other.clone()] == *name) {
                    return Some(end);
                }
                ahead.at = end;
            } else if ahead.next().is_none() || ahead.phase != Phase::Tags {
                return None;
            }
        }
    }

    fn comment(&mut self) -> Result<Range<usize>, Fault> {
        let text = self.text;
        let start = self.at + 1;
        let is_end = |&at: &usize| comment::is_end_at(text, at);
        let end = memchr2_iter(b'}', b'[', &text[start..]).map(|len| start + len).find(is_end);
        if let Some(brace) = end.filter(|&end| text[end] == b'}') {
            self.at = brace + 1;
            return Ok(start..brace);
        }
        self.at = end.unwrap_or(text.len());
        self.phase = Phase::Ended;
        self.is_settled = end.is_some();
        Err(Fault::at(start - 1, ErrorKind::OpenComment))
    }

    fn nag(&mut self) -> Lexeme {
        let start = self.at;
        let digits = self.text[start + 1..].iter().take_while(|byte| byte.is_ascii_digit());
        self.at += 1 + digits.clone().count();
        let number =
            digits.copied().try_fold(0u8, |number, digit| number.checked_mul(10)?.checked_add(digit - b'0'));
        match number {
            _ if self.at == start + 1 => Lexeme::Move(start..self.at),
            Some(number) => Lexeme::Nag(number),
            // The standard's numbers end at 255.
            None => Lexeme::Remark(start..self.at),
        }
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
        let place = start..start + len;
        let lexeme = match word {
            Word::Result(result) => return self.result(result, len),
            Word::Number(MoveNumber::FIRST) if self.may_restart() => {
                // More dots could yet make it Black's.
                self.is_settled = self.has_whole_symbol(skip_spaces(self.text, place.end));
                return self.end();
            }
            Word::Number(number) if number.dots > 0 || self.is_bare_number(&place) => {
                self.number_end = Some(place.end);
                Some(Lexeme::Number(number))
            }
            Word::Glyph(number) if !self.is_part_of_move(&place) => Some(Lexeme::Nag(number)),
            Word::Move | Word::Number(_) | Word::Glyph(_) => {
                self.plies += usize::from(self.depth == 0);
                Some(Lexeme::Move(place))
            }
            Word::Sign if !is_notation(&self.text[place.clone()]) => Some(Lexeme::Remark(place)),
            Word::Sign | Word::Space => None,
        };
        if word != Word::Space {
            self.leave_tags();
        }
        self.at += len;
        lexeme.map(Ok)
    }

    /// Whether a `1.` here starts the next game.
    fn may_restart(&self) -> bool {
        self.plies >= PLIES_BEFORE_RESTART && self.depth == 0 && starts_line(self.text, self.at)
    }

    fn follows_number(&self) -> bool {
        self.number_end.is_some_and(|end| skip_spaces(self.text, end) == self.at)
    }

    /// Digits with no dot are a move number only just before a move. Elsewhere they may be a move in some
    /// other notation, such as `5254` or `00`.
    fn is_bare_number(&self, place: &Range<usize>) -> bool {
        let mut rest = &self.text[place.end..];
        let (word, len) = loop {
            match first_word(rest) {
                (Word::Space, len @ 1..) => rest = &rest[len..],
                other => break other,
            }
        };
        let leads_move = word == Word::Move && MoveText(&rest[..len]).is_well_formed();
        leads_move && self.text[place.start] != b'0' && !self.follows_number()
    }

    /// Whether a sign in letters, as the `N` of a novelty is, may be the start of a move that has come apart.
    fn is_part_of_move(&self, place: &Range<usize>) -> bool {
        let is_joined = self.text[..place.start].last().is_some_and(|&last| !last.is_ascii_whitespace());
        let is_cut = self.text.get(place.end).is_none_or(|&next| next == b'[') && !is_joined;
        self.text[place.start].is_ascii_alphabetic() && (is_cut || self.follows_number())
    }

    /// Whether the text has a character at a place, and not just its first bytes.
    fn has_whole_symbol(&self, at: usize) -> bool {
        self.text.get(at).is_some_and(|next| next.is_ascii() || at + char::MAX.len_utf8() <= self.text.len())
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
        // `1/2` may yet go on as `1/2 - 0`.
        self.is_settled = self.has_whole_symbol(self.at.max(end + result_run(&self.text[end..])));
        self.at = end;
        self.end().or_else(|| {
            self.phase = Phase::Trailing;
            Some(Ok(Lexeme::Result(result)))
        })
    }
}
