//! The values that are worked out for a game or a position.

use std::ops::RangeInclusive;

use knightmoves_position::{Perft, PerftError};
use knightmoves_records::table::{Fields, RowFormat};
use knightmoves_records::{Batch, Error};

/// What gets a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// Each game. Its position is its last.
    Games,
    /// Each position after so many half moves of a game; its start is at 0.
    Positions(RangeInclusive<usize>),
}

/// The kind of [`Value`](crate::Value) that a field has, where it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// True or false.
    Boolean,
    /// A whole number.
    Integer,
    /// A number with a fraction.
    Float,
    /// Text.
    Text,
    /// A list of words.
    List,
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
    rows: Rows,
    value_type: Type,
    meaning: Meaning,
    help: &'static str,
}

/// Which rows have a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rows {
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Uci,
    San,
}

const fn field(
    name: &'static str,
    rows: Rows,
    value_type: Type,
    meaning: Meaning,
    help: &'static str,
) -> Field {
    Field { name, rows, value_type, meaning, help }
}

#[rustfmt::skip]
const FIELDS: [Field; 21] = {
    use Rows::{All, OfGames, OfPositions};
    use Spelling::{San, Uci};
    [
        field("game",      All,         Type::Integer, Meaning::Game,          "the game's number"),
        field("line",      All,         Type::Integer, Meaning::Line,          "the line that it starts in"),
        field("file",      All,         Type::Text,    Meaning::File,          "its file"),
        field("error",     All,         Type::Text,    Meaning::Error,         "why it is bad"),
        field("plies",     OfGames,     Type::Integer, Meaning::Ply,           "its length in half moves"),
        field("start",     OfGames,     Type::Text,    Meaning::Start,         "its first position, as FEN"),
        field("uci",       OfGames,     Type::List,    Meaning::Moves(Uci),    "its moves in UCI"),
        field("san",       OfGames,     Type::List,    Meaning::Moves(San),    "its moves in SAN"),
        field("ply",       OfPositions, Type::Integer, Meaning::Ply,           "the half moves since its start"),
        field("uci",       OfPositions, Type::Text,    Meaning::NextMove(Uci), "the move played from here, in UCI"),
        field("san",       OfPositions, Type::Text,    Meaning::NextMove(San), "that move in SAN"),
        field("comment",   OfPositions, Type::Text,    Meaning::Comment,       "the comments after that move"),
        field("clock",     OfPositions, Type::Float,   Meaning::Clock,         "their [%clk], in seconds"),
        field("fen",       All,         Type::Text,    Meaning::Fen,           "the position, which for a game is its last"),
        field("status",    All,         Type::Text,    Meaning::Status,        "whether the game goes on there"),
        field("check",     All,         Type::Boolean, Meaning::Check,         "whether the side to move is in check"),
        field("count",     All,         Type::Integer, Meaning::Count,         "the number of its legal moves"),
        field("legal",     All,         Type::List,    Meaning::Legal(Uci),    "those moves in UCI"),
        field("legal-san", All,         Type::List,    Meaning::Legal(San),    "those moves in SAN"),
        field("hash",      All,         Type::Text,    Meaning::Hash,          "its Zobrist hash, in 16 hex digits"),
        field("perftN",    All,         Type::Text,    Meaning::Perft(0),      "its perft at depth N, as in perft3"),
    ]
};

impl Field {
    /// The fields that the rows of a subject can have.
    pub fn all(subject: &Subject) -> impl Iterator<Item = Self> + use<> {
        let own = if *subject == Subject::Games { Rows::OfGames } else { Rows::OfPositions };
        FIELDS.into_iter().filter(move |field| [Rows::All, own].contains(&field.rows))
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

    fn meaning_of(self, name: &str) -> Option<Meaning> {
        let Meaning::Perft(_) = self.meaning else { return (name == self.name).then_some(self.meaning) };
        let digits = name.strip_prefix("perft")?;
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| Meaning::Perft(digits.parse().unwrap_or(u32::MAX)))
    }
}

/// The rows and columns of a table that is written as text, for any number of sources; see
/// [`Reader::plan_text`](crate::Reader::plan_text).
#[derive(Debug)]
pub struct Selection {
    pub(crate) subject: Subject,
    pub(crate) fields: Fields<Meaning>,
}

impl Selection {
    /// The list has names between commas: of fields, of the input's tags, opcodes or columns, or `*` for all of
    /// those. `is_verbatim` leaves out the guard against formulas in CSV.
    ///
    /// # Errors
    ///
    /// If the list is malformed, or a perft is too deep.
    pub fn new(subject: Subject, list: &str, format: RowFormat, is_verbatim: bool) -> Result<Self, Error> {
        let own_names = match subject {
            Subject::Games => "the fields that `knightmoves games --help` lists",
            Subject::Positions(_) => "the fields that `knightmoves positions --help` lists",
        };
        let meaning = |name: &str| Field::all(&subject).find_map(|field| field.meaning_of(name));
        let selection =
            Self { fields: Fields::parse(list, format, is_verbatim, own_names, meaning)?, subject };
        if selection.deepest_perft() > Perft::MAX_DEPTH {
            return Err(Error::unfit(format_args!("--fields: {}", PerftError::TooDeep)));
        }
        Ok(selection)
    }

    /// After the last source: warns of names that no record had, and writes the header of CSV if no source has.
    pub fn finish(&mut self, out: &mut Batch) {
        self.fields.finish(out);
    }

    pub(crate) fn deepest_perft(&self) -> u32 {
        let depth = |meaning| if let Meaning::Perft(depth) = meaning { Some(depth) } else { None };
        self.fields.own().filter_map(depth).max().unwrap_or(0)
    }
}
