//! The options that give a position of chess.

use anyhow::{Result, anyhow, bail};
use knightmoves_base::text::{normalized, quote};
use knightmoves_position::pgn::{ErrorKind, Fault, MainLine};
use knightmoves_position::{EpdLine, Fen, Game, Position, Square, Variant, pasted_fen};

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
        Variant::chess960_if(self.chess960)
    }

    /// The en passant square that `--fen` gives, even if nobody can take there, unless moves follow.
    pub fn written_en_passant(&self) -> Option<Square> {
        let line = pasted_fen(&normalized(self.fen.as_deref().filter(|_| self.moves.is_none())?));
        Fen::from_ascii(EpdLine::fen_of(line.as_bytes())).ok()?.en_passant
    }

    pub fn resolve(&self) -> Result<Game> {
        let start = match self.fen.as_deref() {
            None | Some("startpos") => Position::start(self.variant()),
            Some(fen) => {
                let line = pasted_fen(&normalized(fen));
                let read = EpdLine::read(line.as_bytes(), self.variant()).map_err(|error| {
                    let advice = if error.needs_chess960() { "; for Chess960, add --chess960" } else { "" };
                    anyhow!("--fen {}: {error}{advice}", quote(fen))
                });
                *read?.position()
            }
        };
        let movetext = normalized(self.moves.as_deref().unwrap_or_default());
        let mut line = MainLine::default();
        match line.read_moves(movetext.as_bytes(), start).map_err(Fault::into_kind) {
            Ok(()) => Ok(Game::replaying(*line.start(), line.moves())),
            Err(ErrorKind::Move { text, position, error, reason, .. }) => {
                let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
                bail!(
                    "move {} of --moves, {}, in {position}: {error}{reason}",
                    line.moves().len() + 1,
                    quote(text)
                )
            }
            Err(kind) => bail!("--moves: {kind}"),
        }
    }
}
