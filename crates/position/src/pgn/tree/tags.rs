//! The tags of a tree.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::pgn::MainLine;
use crate::pgn::layout::is_line_end;
use crate::pgn::start::variant_named;
use crate::pgn::word::STANDARD_RESULTS;
use crate::{Position, Setup, Variant};

/// The seven tags that the standard gives every game, with their values where nothing is known.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    (RESULT, UNFINISHED),
];
const RESULT: &str = "Result";
const UNFINISHED: &str = "*";
const FEN: &str = "FEN";
const VARIANT: &str = "Variant";

/// The tags of a [`Tree`](super::Tree): the standard's seven, and then the others in their order.
///
/// ```
/// let mut tags = knightmoves_position::pgn::Tags::default();
/// tags.set("Result", "1-0")?;
/// assert_eq!((tags.get("Round"), tags.ending()), (Some(&b"?"[..]), "1-0"));
/// # Ok::<(), knightmoves_position::pgn::TagError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tags {
    pairs: Vec<(Vec<u8>, Vec<u8>)>,
    ending: &'static str,
}

/// Why a tag cannot be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    /// The name is not one that the standard allows.
    #[error("a tag's name starts with a letter, and has only letters, digits and underscores")]
    Name,
    /// The value has a line end.
    #[error("a tag's value cannot have a line end")]
    LineEnd,
    /// The tag is `FEN` or `Variant`.
    #[error("the tags FEN and Variant give the start of the game, which cannot change")]
    Start,
}

impl Default for Tags {
    fn default() -> Self {
        Self { pairs: ROSTER.map(|(name, unknown)| (name.into(), unknown.into())).into(), ending: UNFINISHED }
    }
}

impl Tags {
    /// The tags of a game as it was read. A name that stands twice is kept twice.
    pub(super) fn of_game(game: &MainLine, text: &[u8]) -> Self {
        let ending = game.ending();
        let mut tags = Self::default();
        tags.put(RESULT, ending.unwrap_or(UNFINISHED).as_bytes());
        let mut is_given = [false; ROSTER.len()];
        for tag in game.tags(text) {
            let name = tag.name();
            let value = tag.value().into();
            match ROSTER.iter().position(|(required, _)| required.as_bytes() == name) {
                Some(place) if !core::mem::replace(&mut is_given[place], true) => tags.pairs[place].1 = value,
                _ => tags.pairs.push((name.into(), value)),
            }
        }
        tags.ending = ending.unwrap_or_else(|| tags.ending_by_tag());
        tags
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[u8], &[u8])> + DoubleEndedIterator {
        self.pairs.iter().map(|(name, value)| (&name[..], &value[..]))
    }

    /// The value of the last tag with just this name.
    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.iter().rfind(|(other, _)| *other == name.as_bytes()).map(|(_, value)| value)
    }

    /// What ends the movetext: `1-0`, `0-1`, `1/2-1/2` or `*`. It changes with the tag `Result`.
    pub fn ending(&self) -> &'static str {
        self.ending
    }

    /// Sets a tag. A new one goes last.
    ///
    /// # Errors
    ///
    /// If PGN could not hold it, or it would change the start.
    pub fn set(&mut self, name: &str, value: impl AsRef<[u8]>) -> Result<(), TagError> {
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || !name.chars().all(is_in_name) {
            return Err(TagError::Name);
        }
        if value.as_ref().iter().copied().any(is_line_end) {
            return Err(TagError::LineEnd);
        }
        refuse_start(name)?;
        self.put(name, value.as_ref());
        Ok(())
    }

    /// Adds any name with any value, such as a table's column, unless the game has that tag already.
    ///
    /// What PGN cannot hold gives way: to `_` in the name, and to a space in the value. A name that starts with no
    /// letter, or would change the start, gets an `X_` before it. One of the standard's seven is known in any case,
    /// and is filled in if it is unknown.
    pub fn add(&mut self, name: &[u8], value: &[u8]) {
        let in_name = |&byte: &u8| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' };
        let mut name = String::from_iter(name.iter().map(in_name));
        let mut value = Vec::from_iter(value.iter().map(|&byte| if is_line_end(byte) { b' ' } else { byte }));
        // Tables write 2024-05-31, and PGN writes 2024.05.31.
        if let [_, _, _, _, first @ b'-', _, _, second @ b'-', _, _] = &mut value[..]
            && name.eq_ignore_ascii_case("Date")
        {
            *first = b'.';
            *second = b'.';
        }
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || refuse_start(&name).is_err() {
            name.insert_str(0, "X_");
        }
        if let Some((required, unknown)) =
            ROSTER.iter().find(|(required, _)| required.eq_ignore_ascii_case(&name))
        {
            if value.is_empty() {
                return;
            } else if self.get(required) == Some(unknown.as_bytes()) {
                return self.put(required, &value);
            }
            name = required.to_string();
        }
        if self.get(&name) != Some(&value) {
            self.pairs.push((name.into(), value));
        }
    }

    /// Removes each tag with just this name. One of the standard's seven stays, as unknown.
    ///
    /// # Errors
    ///
    /// If it would change the start.
    pub fn remove(&mut self, name: &str) -> Result<(), TagError> {
        refuse_start(name)?;
        self.pairs.extract_if(ROSTER.len().., |(other, _)| other == name.as_bytes()).for_each(drop);
        if let Some((_, unknown)) = ROSTER.iter().find(|(required, _)| *required == name) {
            self.put(name, unknown.as_bytes());
        }
        Ok(())
    }

    fn put(&mut self, name: &str, value: &[u8]) {
        match self.pairs.iter_mut().rfind(|(other, _)| other == name.as_bytes()) {
            Some((_, old)) => *old = value.into(),
            None => self.pairs.push((name.into(), value.into())),
        }
        if name == RESULT {
            self.ending = self.ending_by_tag();
        }
    }

    fn ending_by_tag(&self) -> &'static str {
        let is_it = |result: &&str| self.get(RESULT) == Some(result.as_bytes());
        STANDARD_RESULTS.into_iter().find(is_it).unwrap_or(UNFINISHED)
    }

    /// Adds what a reader needs to know of the start and does not find here, and gives the start as it will be read.
    pub(super) fn describe_start(&mut self, start: Position) -> Position {
        let value = |name: &str| self.iter().find(|(other, _)| other.eq_ignore_ascii_case(name.as_bytes()));
        let has_fen = value(FEN).is_some_and(|(_, fen)| !matches!(fen.trim_ascii(), b"" | b"?"));
        let has_set_up = value("SetUp").is_some();
        let has_chess960 =
            value(VARIANT).and_then(|(_, name)| variant_named(name)) == Some(Variant::Chess960);
        let start =
            Position(Setup { variant: Variant::chess960_if(start.variant().is_chess960()), ..start.0 });
        if start.variant().is_chess960() && !has_chess960 {
            self.replace(VARIANT, "Chess960");
        }
        let usual = Position(Setup { variant: start.variant(), ..Position::default().0 });
        if start != usual && !(has_fen && has_set_up) {
            self.replace("SetUp", "1");
        }
        if start != usual && !has_fen {
            self.replace(FEN, &start.to_string());
        }
        start
    }

    /// Readers take the tags of the start in any case, so the other spellings must go.
    fn replace(&mut self, name: &str, value: &str) {
        self.pairs.retain(|(other, _)| !other.eq_ignore_ascii_case(name.as_bytes()));
        self.put(name, value.as_bytes());
    }
}

fn refuse_start(name: &str) -> Result<(), TagError> {
    let gives_start = [FEN, VARIANT].iter().any(|other| other.eq_ignore_ascii_case(name));
    if gives_start { Err(TagError::Start) } else { Ok(()) }
}
