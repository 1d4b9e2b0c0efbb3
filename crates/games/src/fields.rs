//! The values that are worked out for a game or a position.

use std::ops::RangeInclusive;

use knightmoves_records::table::{OwnField, Type};

/// What gets a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// Each game. Its position is its last.
    Games,
    /// Each position after so many half moves of a game; its start is at 0.
    Positions(RangeInclusive<usize>),
}

impl Subject {
    /// Every position of every game.
    pub const ALL_POSITIONS: Self = Self::Positions(0..=usize::MAX);

    /// The fields of a table for which none are named.
    pub fn default_fields(&self) -> &'static str {
        if *self == Self::Games { "game,plies,status,fen" } else { "game,ply,status,count,fen" }
    }

    /// Tells a user what its fields are.
    pub(crate) fn own_names(&self) -> &'static str {
        match self {
            Self::Games => "the fields that `knightmoves games --help` lists",
            Self::Positions(_) => "the fields that `knightmoves positions --help` lists",
        }
    }

    /// The field with a name. Those of an opening are there only with a list of names.
    pub(crate) fn field(&self, name: &str, has_opening_names: bool) -> Option<Field> {
        let is_there =
            |field: &Field| has_opening_names || !matches!(field.meaning, Meaning::Eco | Meaning::Opening);
        Field::all(self).filter(is_there).find_map(|field| field.named(name))
    }
}

/// A value that can be asked for by name.
///
/// ```
/// use knightmoves_games::{Field, Subject, Type};
///
/// let uci = Field::all(&Subject::Games).find(|field| field.name() == "uci");
/// assert_eq!(uci.map(Field::value_type), Some(Type::List));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    name: &'static str,
    rows: Scope,
    value_type: Type,
    pub(crate) meaning: Meaning,
    help: &'static str,
}

/// Which rows have a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    All,
    OfGames,
    OfPositions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Game,
    Line,
    File,
    Error,
    /// The moves before the row's position.
    Ply,
    Start,
    /// All the moves of the game.
    Moves(Spelling),
    /// The one that is played from the row's position.
    NextMove(Spelling),
    Comment,
    Clock,
    Fen,
    Status,
    Check,
    Count,
    Legal(Spelling),
    Hash,
    Perft(u32),
    Material,
    Result,
    Turn,
    Polyglot,
    Piece,
    From,
    To,
    Capture,
    Centipawns,
    Mate,
    Nags,
    Eco,
    Opening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Uci,
    San,
}

const fn field(
    name: &'static str,
    rows: Scope,
    value_type: Type,
    meaning: Meaning,
    help: &'static str,
) -> Field {
    Field { name, rows, value_type, meaning, help }
}

#[rustfmt::skip]
const FIELDS: [Field; 34] = {
    use Scope::{All, OfGames, OfPositions};
    use Spelling::{San, Uci};
    [
        field("game",      All,         Type::Integer, Meaning::Game,          "the game's number"),
        field("line",      All,         Type::Integer, Meaning::Line,          "the line that it starts in"),
        field("file",      All,         Type::Text,    Meaning::File,          "its file"),
        field("error",     All,         Type::Text,    Meaning::Error,         "why it is bad"),
        field("result",    All,         Type::Text,    Meaning::Result,        "its tag Result, or else what ends its moves"),
        field("plies",     OfGames,     Type::Integer, Meaning::Ply,           "its length in half moves"),
        field("start",     OfGames,     Type::Text,    Meaning::Start,         "its first position, as FEN"),
        field("uci",       OfGames,     Type::List,    Meaning::Moves(Uci),    "its moves in UCI"),
        field("san",       OfGames,     Type::List,    Meaning::Moves(San),    "its moves in SAN"),
        field("ply",       OfPositions, Type::Integer, Meaning::Ply,           "the half moves since its start"),
        field("uci",       OfPositions, Type::Text,    Meaning::NextMove(Uci), "the move played from here, in UCI"),
        field("san",       OfPositions, Type::Text,    Meaning::NextMove(San), "that move in SAN"),
        field("piece",     OfPositions, Type::Text,    Meaning::Piece,         "the piece that makes it"),
        field("from",      OfPositions, Type::Text,    Meaning::From,          "the square that it leaves"),
        field("to",        OfPositions, Type::Text,    Meaning::To,            "the square that it lands on"),
        field("capture",   OfPositions, Type::Boolean, Meaning::Capture,       "whether it takes a piece"),
        field("nags",      OfPositions, Type::Integers, Meaning::Nags,         "its NAGs, as numbers"),
        field("comment",   OfPositions, Type::Text,    Meaning::Comment,       "the comments after that move"),
        field("clock",     OfPositions, Type::Float,   Meaning::Clock,         "their [%clk], in seconds"),
        field("eval",      OfPositions, Type::Integer, Meaning::Centipawns,    "their engine's score, in centipawns for White"),
        field("mate",      OfPositions, Type::Integer, Meaning::Mate,          "or its moves to mate, below 0 if Black mates"),
        field("fen",       All,         Type::Text,    Meaning::Fen,           "the position, which for a game is its last"),
        field("status",    All,         Type::Text,    Meaning::Status,        "whether the game goes on there"),
        field("check",     All,         Type::Boolean, Meaning::Check,         "whether the side to move is in check"),
        field("count",     All,         Type::Integer, Meaning::Count,         "the number of its legal moves"),
        field("legal",     All,         Type::List,    Meaning::Legal(Uci),    "those moves in UCI"),
        field("legal-san", All,         Type::List,    Meaning::Legal(San),    "those moves in SAN"),
        field("hash",      All,         Type::Text,    Meaning::Hash,          "its Zobrist hash, in 16 hex digits"),
        field("perftN",    All,         Type::Text,    Meaning::Perft(0),      "its perft at depth N, as in perft3"),
        field("turn",      All,         Type::Text,    Meaning::Turn,          "its side to move: white or black"),
        field("material",  All,         Type::Text,    Meaning::Material,      "its pieces, as in KRPvKR"),
        field("polyglot",  All,         Type::Text,    Meaning::Polyglot,      "its key in Polyglot books, in 16 hex digits"),
        field("eco",       All,         Type::Text,    Meaning::Eco,           "with --names, the code of the last named position so far"),
        field("opening",   All,         Type::Text,    Meaning::Opening,       "and its name"),
    ]
};

impl Field {
    /// The fields that the rows of a subject can have.
    pub fn all(subject: &Subject) -> impl Iterator<Item = Self> + use<> {
        let own = if *subject == Subject::Games { Scope::OfGames } else { Scope::OfPositions };
        FIELDS.into_iter().filter(move |field| [Scope::All, own].contains(&field.rows))
    }

    /// Its name. The `N` of `perftN` stands for a depth.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The kind of its values. A perft is text, since it can pass 2^64.
    pub const fn value_type(self) -> Type {
        self.value_type
    }

    /// What it is, in a few words that follow on from the field before it.
    pub const fn help(self) -> &'static str {
        self.help
    }

    /// Itself, if it has this name.
    fn named(self, name: &str) -> Option<Self> {
        let Meaning::Perft(_) = self.meaning else { return (name == self.name).then_some(self) };
        let digits = name.strip_prefix("perft")?;
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| Self { meaning: Meaning::Perft(digits.parse().unwrap_or(u32::MAX)), ..self })
    }

    /// 0 unless it is a perft.
    pub(crate) fn depth(self) -> u32 {
        if let Meaning::Perft(depth) = self.meaning { depth } else { 0 }
    }
}

impl OwnField for Field {
    fn value_type(self) -> Type {
        self.value_type
    }

    /// Tables and lines of EPD often have these names for values of their own.
    fn yields(self) -> bool {
        use Meaning::{Capture, Centipawns, From, Mate, Material, Nags, Piece, Polyglot, Result, To, Turn};
        matches!(
            self.meaning,
            Material | Result | Turn | Polyglot | Piece | From | To | Capture | Centipawns | Mate | Nags
        )
    }
}
