//! The position that a game starts from, by its tags `Variant` and `FEN`.

use alloc::borrow::Cow;

use super::error::{ErrorKind, Fault, excerpt};
use super::tag::TagPlace;
use crate::{EpdLine, Position, Setup, Variant};

/// In lower case, with only their letters and digits.
const NAMES_OF_CHESS: [&str; 17] = [
    "",
    "chess",
    "classic",
    "classical",
    "classicalchess",
    "fromposition",
    "normal",
    "normalchess",
    "odds",
    "oddschess",
    "orthodox",
    "orthodoxchess",
    "regular",
    "regularchess",
    "standard",
    "standardchess",
    "wild0",
];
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

/// Follows the two tags, in whichever order they come. `start` is for a game that has neither.
pub(super) fn from_tags(mut start: Position, tags: &[TagPlace], text: &[u8]) -> Result<Position, Fault> {
    if let Some((at, name)) = only_value("Variant", tags, text)? {
        let variant =
            variant_named(&name).ok_or_else(|| Fault::at(at, ErrorKind::Variant(excerpt(&name))))?;
        if variant.is_chess960() {
            start = Position(Setup { variant, ..start.0 });
        }
    }
    let Some((at, fen)) = only_value("FEN", tags, text)? else { return Ok(start) };
    match fen.trim_ascii() {
        b"" | b"?" if start.variant().is_chess960() => Err(Fault::at(at, ErrorKind::UnknownStart)),
        b"" | b"?" => Ok(start),
        fen => match EpdLine::read_leniently(fen, start.variant()) {
            Ok(line) => Ok(*line.position()),
            Err(error) => Err(Fault::at(at, ErrorKind::Fen(error))),
        },
    }
}

/// The rules that a name such as `Standard` or `Fischer Random` stands for; `None` for another game.
pub fn variant_named(name: &[u8]) -> Option<Variant> {
    let letters = || {
        name.iter()
            .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
            .map(u8::to_ascii_lowercase)
    };
    let is_among = |names: &[&str]| names.iter().any(|known| known.bytes().eq(letters()));
    is_among(&NAMES_OF_CHESS)
        .then_some(Variant::Standard)
        .or_else(|| is_among(&NAMES_OF_CHESS960).then_some(Variant::Chess960))
}

/// The place of a tag, and its value.
type Found<'a> = (usize, Cow<'a, [u8]>);

/// Finds the tag with a name, in any case. It may stand again only with the same value.
#[inline(always)]
fn only_value<'a>(name: &'static str, tags: &[TagPlace], text: &'a [u8]) -> Result<Option<Found<'a>>, Fault> {
    // Few names have its length, and those are found without a look at the text.
    let as_long = || tags.iter().filter(|place| place.name.len() == name.len());
    let is_it = |place: &&TagPlace| text[place.name.clone()].eq_ignore_ascii_case(name.as_bytes());
    if !as_long().any(|place| text[place.name.start].eq_ignore_ascii_case(&name.as_bytes()[0])) {
        return Ok(None);
    }
    let mut values = as_long().filter(is_it).map(|place| (place.name.start, place.of(text).value()));
    let Some(first) = values.next() else { return Ok(None) };
    match values.find(|(_, value)| value.trim_ascii() != first.1.trim_ascii()) {
        Some((at, _)) => Err(Fault::at(at, ErrorKind::TagsDiffer(name))),
        None => Ok(Some(first)),
    }
}
