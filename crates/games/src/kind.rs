//! What a file holds, known by its content, and where its records end.

use knightmoves_base::text::normalize;
use knightmoves_position::pgn::split::{
    LONGEST_SEARCH, first_game, looks_like_pgn, starts_game, sure_start, whole_games,
};
use knightmoves_records::lines::{self, Lines};
use knightmoves_records::table::preamble::Schema;
use knightmoves_records::table::{Cells, Header, Quoted, Roles, Shape, Usage};
use knightmoves_records::{Cause, Framing, Record};

/// What `--column` can name.
pub(crate) const ROLES: [&str; 3] = ["fen", "moves", "variant"];
/// The usual names of each role's column, in lower case.
const NAMES: [&[&str]; 3] = [&["fen", "initialfen", "initial_fen"], &["moves", "pgn"], &["variant"]];
/// A first word with so many slashes is meant as a FEN, even if it has lost some.
const FEWEST_SLASHES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Pgn,
    /// FEN or EPD.
    Lines,
    Table(GameColumns),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameColumns {
    pub(crate) shape: Shape,
    pub(crate) fen: Option<usize>,
    pub(crate) moves: Option<usize>,
    pub(crate) variant: Option<usize>,
    pub(crate) usage: Usage,
}

impl GameColumns {
    /// Those that a game is read from.
    pub(crate) fn read(&self) -> impl Iterator<Item = usize> {
        [self.fen, self.moves, self.variant].into_iter().flatten()
    }

    /// Whether the cells look like a game, in the columns from this one on.
    pub(crate) fn hold_game(&self, cells: Cells, first_column: usize) -> bool {
        let holds = |column: Option<usize>, kind| {
            let cell = column.filter(|&column| column >= first_column).and_then(|column| cells.value(column));
            cell.and_then(|cell| Kind::of_line(&cell)) == Some(kind)
        };
        holds(self.fen, Kind::Lines) || holds(self.moves, Kind::Pgn)
    }
}

impl Kind {
    /// By the first line that tells, in a file with no header.
    pub(crate) fn of(start: &[u8]) -> Result<Self, Cause> {
        // To PGN, each object would be a comment.
        if looks_like_json(start) {
            return Err(Cause::new("it is JSON, but not one whole object on each line, as in JSON Lines"));
        }
        Ok(start.split(|&byte| lines::is_end(byte)).find_map(Self::of_line).unwrap_or(Self::Pgn))
    }

    fn of_line(line: &[u8]) -> Option<Self> {
        if looks_like_pgn(line) { Some(Self::Pgn) } else { looks_like_fen(line).then_some(Self::Lines) }
    }

    pub(crate) fn framing(self) -> Box<dyn Framing> {
        match self {
            Self::Pgn => Box::new(Games),
            Self::Table(GameColumns { shape, .. }) if !shape.is_spaced() => Box::new(Quoted(shape.delimiter)),
            Self::Lines | Self::Table(_) => Box::new(Lines),
        }
    }
}

/// Whether it starts with an object's first key, perhaps in an array.
fn looks_like_json(text: &[u8]) -> bool {
    fn after(text: &[u8], sign: u8) -> Option<&[u8]> {
        text.trim_ascii_start().strip_prefix(&[sign])
    }
    let object = after(text, b'[').unwrap_or(text);
    let key = after(object, b'{').and_then(|inside| after(inside, b'"'));
    key.and_then(|key| key.split(|&byte| byte == b'"').nth(1)).is_some_and(|next| after(next, b':').is_some())
}

fn looks_like_fen(line: &[u8]) -> bool {
    let mut normal = Vec::new();
    normalize(&line[..line.len().min(lines::LONGEST_LINE)], &mut normal);
    let board = normal.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    !board.starts_with(b"#") && board.iter().filter(|&&byte| byte == b'/').count() >= FEWEST_SLASHES
}

/// A record is a game of PGN.
#[derive(Debug)]
struct Games;

impl Framing for Games {
    fn first_record(&self, text: &[u8], is_last: bool) -> Option<Record> {
        first_game(text, is_last).map(|len| Record { len, next: len, lines: lines::count_ends(&text[..len]) })
    }

    fn whole_records(&self, text: &[u8]) -> usize {
        whole_games(text)
    }

    fn sure_start(&self, text: &[u8]) -> Option<usize> {
        sure_start(text)
    }

    fn longest(&self) -> usize {
        LONGEST_SEARCH
    }

    fn resumption(&self) -> Option<fn(&[u8]) -> bool> {
        Some(starts_game)
    }
}

/// What the search for a header needs to know of games.
pub(crate) struct GameSchema<'a> {
    pub(crate) roles: &'a Roles,
}

impl GameSchema<'_> {
    /// Refuses a header in which two columns could play one role.
    pub(crate) fn check(&self, header: &Header) -> Result<(), Cause> {
        match ROLES.into_iter().zip(NAMES).find(|(role, names)| self.roles.is_disputed(header, role, names)) {
            Some((role, _)) => Err(Cause::new(format_args!(
                "the header {} has two columns that could hold the {role}; name one with --column {role}=NAME",
                header.listed()
            ))),
            None => Ok(()),
        }
    }
}

impl Schema for GameSchema<'_> {
    type Layout = GameColumns;

    const ADVICE: &'static str =
        "a column fen, moves or pgn; to read others, use --column fen=NAME or --column moves=NAME";
    const OPTIONAL_ROLES: &'static [(&'static str, &'static [&'static str])] =
        &[(ROLES[0], NAMES[0]), (ROLES[1], NAMES[1]), (ROLES[2], NAMES[2])];

    fn layout(&self, header: &Header) -> Option<GameColumns> {
        let column = |role: usize| self.roles.column(header, ROLES[role], NAMES[role]).ok();
        let read @ [fen, moves, variant] = [column(0)?, column(1)?, column(2)?];
        let usage = Usage { last_read: read.into_iter().flatten().max()?, last_copied: None };
        let mut columns = GameColumns { shape: header.shape(), fen, moves, variant, usage };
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
        Kind::of_line(line).is_none() && columns.hold_game(cells, 0)
    }

    fn is_other_comment(&self, line: &[u8]) -> bool {
        line.starts_with(b";") || line.starts_with(b"%")
    }

    fn is_value(&self, cell: &[u8]) -> bool {
        Kind::of_line(cell).is_some()
    }
}
