//! The options that give a position of chess.

use anyhow::{Context, Result, bail};
use knightmoves_position::pgn::ErrorKind;
use knightmoves_position::pgn::parts::{Fault, MainLine};
use knightmoves_position::{
    EpdError, EpdLine, Faults, Fen, Game, ParsePositionError, Position, Setup, Square, Variant, pasted_fen,
};
use knightmoves_search::spelling::normalized;

use crate::stream::Cause;
use crate::stream::message::quote;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// The position, as FEN, X-FEN, Shredder-FEN or EPD [default: the start position]
    #[arg(long)]
    fen: Option<String>,

    /// Moves to play first, in SAN or UCI, as 'e4 e5 g1f3' or any movetext of PGN
    #[arg(long)]
    moves: Option<String>,

    /// Castle by the rules of Chess960, written as king takes rook
    #[arg(long)]
    chess960: bool,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        self.fen.is_some() || self.moves.is_some()
    }

    pub fn variant(&self) -> Variant {
        variant(self.chess960)
    }

    /// The en passant square that `--fen` gives, even if nobody can take there, unless moves follow.
    pub fn written_en_passant(&self) -> Option<Square> {
        let line = pasted_fen(&normalized(self.fen.as_deref().filter(|_| self.moves.is_none())?));
        Fen::from_ascii(EpdLine::fen_of(line.as_bytes())).ok()?.en_passant
    }

    pub fn resolve(&self) -> Result<Game> {
        let start = match self.fen.as_deref() {
            None | Some("startpos") => start_position(self.variant()),
            Some(fen) => {
                let line = pasted_fen(&normalized(fen));
                let read = EpdLine::read(line.as_bytes(), self.variant());
                read.map_err(|error| explain_fen(error).about(format_args!("--fen {}", quote(fen))))?.position
            }
        };
        let movetext = normalized(self.moves.as_deref().unwrap_or_default());
        let mut line = MainLine::default();
        if let Err(Fault { kind, .. }) = line.read_moves(movetext.as_bytes(), start) {
            let ErrorKind::Move { text, position, error, reason, .. } = *kind else {
                bail!("--moves: {kind}")
            };
            let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
            bail!(
                "move {} of --moves, {}, in {position}: {error}{reason}",
                line.moves.len() + 1,
                quote(text)
            );
        }
        let mut game = Game::new(line.start);
        line.moves.into_iter().try_for_each(|played| game.push(played)).context("--moves")?;
        Ok(game)
    }
}

pub fn variant(is_chess960: bool) -> Variant {
    if is_chess960 { Variant::Chess960 } else { Variant::Standard }
}

pub fn start_position(variant: Variant) -> Position {
    let mut setup = Setup::from(Position::default());
    setup.variant = variant;
    setup.try_into().expect("it is valid under all rules of castling")
}

/// The library's error, with the option that mends it.
#[cold]
pub fn explain_fen(error: EpdError) -> Cause {
    match error {
        EpdError::Position(ParsePositionError::Illegal(Faults::CHESS960_CASTLING)) => {
            Cause::new(format_args!("{error}; for Chess960, add --chess960"))
        }
        _ => error.into(),
    }
}
