//! Moves as text and positions as FEN. Users store these, so their forms never change.

use core::fmt::{self, Write};

use arrayvec::ArrayString;
use knightmoves_bitboard::Square;
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::fen::FEN_ROOM;
use crate::moves::Kind;
use crate::{Move, Position, Uci, Variant};

type Text = ArrayString<FEN_ROOM>;

fn text(arguments: fmt::Arguments<'_>) -> Text {
    let mut text = Text::new();
    text.write_fmt(arguments).expect("a move is short");
    text
}

impl Serialize for Uci {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Uci {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Text::deserialize(deserializer)?;
        if &text == "0000" {
            return Ok(Self::NULL);
        }
        text.parse().map_err(|_| Error::invalid_value(Unexpected::Str(&text), &"a move such as g1f3"))
    }
}

/// As `"Ng1-f3"`, `"e7-e8=Q"`, `"e5-d6 e.p."`, `"Ke1-g1 O-O"` or `"--"`.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:?}"))
    }
}

/// Refuses a move that no piece can make. Whether it is legal is for [`Position::play`] to say.
impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = Text::deserialize(deserializer)?;
        if &given == "--" {
            return Ok(Self::NULL);
        }
        let read = || {
            let (before, after) = given.as_bytes().split_at(given.find('-')?);
            let from = Square::from_ascii(before.last_chunk::<2>()?).ok()?;
            let to = Square::from_ascii(after.get(1..3)?).ok()?;
            let mut moves = Kind::all().map(|kind| Move::new(kind, from, to));
            moves.find(|&candidate| candidate.is_possible() && text(format_args!("{candidate:?}")) == given)
        };
        read().ok_or_else(|| Error::invalid_value(Unexpected::Str(&given), &"a possible move such as Ng1-f3"))
    }
}

/// A FEN alone does not always say which variant it is.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Position")]
struct Stored {
    fen: Text,
    #[serde(default)]
    variant: Variant,
}

/// As `{"fen": "...", "variant": "standard"}`.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { fen: self.fen_text(), variant: self.variant() }.serialize(serializer)
    }
}

/// Refuses a position that is not valid.
impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { fen, variant } = Stored::deserialize(deserializer)?;
        Self::from_fen(fen.as_bytes(), variant).map_err(Error::custom)
    }
}
