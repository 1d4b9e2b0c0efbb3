//! What a file holds, known by its content, and where its records end.

use knightmoves_position::pgn::parts::{
    LONGEST_SEARCH, first_game, looks_like_pgn, starts_game, whole_games,
};
use knightmoves_search::spelling::normalize;

use crate::stream::lines::{self, Lines};
use crate::stream::{Framing, Record};
use crate::table::preamble::Schema;
use crate::table::{Header, Quoted, Roles, Shape};

/// What `--column` can name.
pub const ROLES: [&str; 2] = ["fen", "moves"];
/// A first word with so many slashes is meant as a FEN, even if it has lost some.
const FEWEST_SLASHES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pgn,
    /// FEN or EPD.
    Lines,
    Table(GameColumns),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameColumns {
    pub shape: Shape,
    pub fen: Option<usize>,
    pub moves: Option<usize>,
}

impl Kind {
    /// By the first line that tells, in a file with no header.
    pub fn of(start: &[u8]) -> Self {
        start.split(|&byte| lines::is_end(byte)).find_map(Self::of_line).unwrap_or(Self::Pgn)
    }

    fn of_line(line: &[u8]) -> Option<Self> {
        if looks_like_pgn(line) { Some(Self::Pgn) } else { looks_like_fen(line).then_some(Self::Lines) }
    }

    pub fn framing(self) -> Box<dyn Framing> {
        match self {
            Self::Pgn => Box::new(Games),
            Self::Table(GameColumns { shape, .. }) if !shape.is_spaced() => Box::new(Quoted(shape.delimiter)),
            Self::Lines | Self::Table(_) => Box::new(Lines),
        }
    }
}

fn looks_like_fen(line: &[u8]) -> bool {
    let mut normal = Vec::new();
    normalize(&line[..line.len().min(lines::LONGEST_LINE)], &mut normal);
    let board = normal.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    !board.starts_with(b"#") && board.iter().filter(|&&byte| byte == b'/').count() >= FEWEST_SLASHES
}

/// A record is a game of PGN.
struct Games;

impl Framing for Games {
    fn first_record(&self, text: &[u8], is_last: bool) -> Option<Record> {
        first_game(text, is_last).map(|len| Record { len, next: len, lines: lines::count_ends(&text[..len]) })
    }

    fn whole_records(&self, text: &[u8]) -> usize {
        whole_games(text)
    }

    fn longest(&self) -> usize {
        LONGEST_SEARCH
    }

    fn resumption(&self) -> Option<fn(&[u8]) -> bool> {
        Some(starts_game)
    }
}

/// What the search for a header needs to know of games.
pub struct GameSchema<'a> {
    pub roles: &'a Roles,
}

impl Schema for GameSchema<'_> {
    type Layout = GameColumns;

    const ADVICE: &'static str =
        "a column fen, moves or both; to read others, use --column fen=NAME or --column moves=NAME";

    fn layout(&self, header: &Header) -> Option<GameColumns> {
        let [fen, moves] = ROLES.map(|role| self.roles.column(header, role, &[role]).ok());
        let mut columns = GameColumns { shape: header.shape(), fen: fen?, moves: moves? };
        if columns.shape.is_spaced() {
            // Both kinds of value have spaces of their own, so there is room for one, at the end.
            columns.fen.xor(columns.moves).filter(|column| column + 1 == columns.shape.width)?;
            columns.shape.last_takes_rest = true;
        }
        columns.fen.or(columns.moves).map(|_| columns)
    }

    fn is_unmistakable(&self, _: &GameColumns) -> bool {
        false
    }

    fn is_record(&self, line: &[u8]) -> bool {
        // A heading such as `a1` or `e4` could pass for a move.
        let is_header = |&delimiter: &u8| {
            let header = Header::new(line, delimiter).filter(|header| header.names.len() > 1);
            line.first().is_some_and(u8::is_ascii_alphabetic)
                && header.is_some_and(|header| self.layout(&header).is_some())
        };
        Kind::of_line(line).is_some() && !b",;\t".iter().any(is_header)
    }

    fn needs_layout(&self, columns: &GameColumns, line: &[u8]) -> bool {
        let mut places = Vec::new();
        let (cells, _) = columns.shape.split(line, &mut places);
        let holds = |column: Option<usize>, kind| {
            column.and_then(|column| Kind::of_line(&cells.value(column)?)) == Some(kind)
        };
        Kind::of_line(line).is_none() && (holds(columns.fen, Kind::Lines) || holds(columns.moves, Kind::Pgn))
    }

    fn is_value(&self, cell: &[u8]) -> bool {
        Kind::of_line(cell).is_some()
    }
}
