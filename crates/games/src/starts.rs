//! The positions that games start from, as lines of FEN and the rows of a table give them.

use knightmoves_base::text::{is_filler, normalized, quote, trim};
use knightmoves_position::pgn::{self, MainLine, variant_named};
use knightmoves_position::{EpdError, EpdLine, Position, Variant, pasted_fen};
use knightmoves_records::Cause;
use knightmoves_records::table::Cells;

use crate::error::Fault;
use crate::kind::GameColumns;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Starts {
    /// Of a game that names no other.
    pub(crate) usual: Position,
    /// Whether castling rights that cannot be used are dropped.
    pub(crate) is_lenient: bool,
}

/// What the cells of a row say of its start.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RowStart {
    Given(Position),
    Usual(Position),
    /// It is Chess960, and only a tag among its moves can tell from which start.
    Unknown,
}

impl Starts {
    #[inline]
    pub(crate) fn read<'a>(&self, line: &'a [u8]) -> Result<EpdLine<'a>, EpdError> {
        let variant = self.usual.variant();
        if self.is_lenient { EpdLine::read_leniently(line, variant) } else { EpdLine::read(line, variant) }
    }

    pub(crate) fn of_row(mut self, columns: GameColumns, cells: Cells) -> Result<RowStart, Cause> {
        let cell = |column: Option<usize>| column.and_then(|column| cells.value(column)).unwrap_or_default();
        if columns.moves.is_some_and(|moves| cells.value(moves).is_none()) && cell(columns.fen).is_empty() {
            return Err(Cause::new("the moves are null or missing"));
        }
        let name = cell(columns.variant);
        let variant = if name.is_empty() { Some(Variant::Standard) } else { variant_named(&name) };
        let variant = variant.ok_or_else(|| {
            let advice = "if the column names no rules, add --column variant=";
            Cause::new(format_args!("the variant {} is neither chess nor Chess960; {advice}", quote(&name)))
        })?;
        if variant.is_chess960() {
            self.usual = Position::start(variant);
        }
        let fen = cell(columns.fen);
        let read = |fen: &[u8]| self.read(fen).map(|line| RowStart::Given(*line.position()));
        read(&fen).or_else(|_| match tidied(&fen).as_str() {
            "" if columns.moves.is_none() => Err(Cause::new("the FEN is empty, and the table has no moves")),
            "" if variant.is_chess960() => Ok(RowStart::Unknown),
            "" | "startpos" => Ok(RowStart::Usual(self.usual)),
            tidy => read(tidy.as_bytes()).map_err(explain_fen),
        })
    }

    /// Plays a row's moves.
    pub(crate) fn replay(
        &self,
        start: RowStart,
        movetext: &[u8],
        game: &mut MainLine,
    ) -> Result<(), Box<Fault>> {
        let (RowStart::Given(position) | RowStart::Usual(position)) = start else {
            let outcome = game.read_moves(movetext, Position::start(Variant::Chess960));
            if !game.tags(movetext).any(|tag| tag.name().eq_ignore_ascii_case(b"FEN")) {
                return Err(Cause::new("the game is Chess960, but no FEN gives its start").into());
            }
            return outcome.map_err(in_row);
        };
        let outcome = game.read_moves(movetext, position);
        if matches!(start, RowStart::Given(_)) && self.is_no_start(position, movetext, game, outcome.is_ok())
        {
            return Err(Cause::new(
                "the column fen does not hold this game's start, and may hold its last position; \
                 to ignore it, add --column fen=",
            )
            .into());
        }
        outcome.map_err(in_row)
    }

    /// Whether a game that was played from a position has a tag that says otherwise, or leads there from the
    /// usual start.
    fn is_no_start(&self, position: Position, movetext: &[u8], game: &MainLine, is_legal: bool) -> bool {
        let is_it =
            |other: &Position| other.placement() == position.placement() && other.turn() == position.turn();
        if !is_it(game.start()) {
            return true;
        }
        // The same moves are seldom legal twice over, so the number of the move has to suggest it.
        let has_fitting_number =
            [1, 1 + game.moves().len() / 2].contains(&(position.fullmove_number() as usize));
        if is_legal && (game.moves().is_empty() || !has_fitting_number) || is_it(&self.usual) {
            return false;
        }
        let mut trial = MainLine::default();
        trial.read_moves(movetext, self.usual).is_ok() && !is_it(trial.start()) && is_it(trial.end())
    }
}

/// A FEN without what a spreadsheet, a web page or a joined file has put around and in it.
pub(crate) fn tidied(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches('\u{feff}');
    // Operations are the user's text, and stay as they are.
    let fen_len = EpdLine::fen_of(text.as_bytes()).len();
    if text[..fen_len].is_ascii()
        && text[..fen_len].contains('/')
        && text[fen_len..].contains(char::is_alphabetic)
    {
        return text.to_owned();
    }
    let normal = normalized(text);
    pasted_fen(&String::from_utf8_lossy(trim(normal.as_bytes(), |byte| is_filler(byte) || byte == 0)))
}

#[cold]
pub(crate) fn explain_fen(error: EpdError) -> Cause {
    if error.needs_chess960() {
        Cause::new(format_args!("{error}; for Chess960, add --chess960"))
    } else {
        error.into()
    }
}

/// A row is one record, however many lines its moves take.
#[cold]
fn in_row(fault: pgn::Fault) -> Box<Fault> {
    Fault::of_pgn(0, fault.into_kind())
}
