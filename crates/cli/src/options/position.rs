//! The options that give a position of chess.

use anyhow::{Context, Result, anyhow};
use knightmoves_position::{Faults, Game, ParsePositionError, Position, Variant};
use knightmoves_search::spelling::normalized;

use crate::stream::message::quote;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// The position, as FEN, X-FEN or Shredder-FEN [default: the start position]
    #[arg(long)]
    fen: Option<String>,

    /// Moves to play first, in SAN or UCI, as 'e4 e5 g1f3'
    #[arg(long)]
    moves: Option<String>,

    /// Castle by the rules of Chess960, written as king takes rook
    #[arg(long)]
    chess960: bool,
}

impl PositionArgs {
    pub fn variant(&self) -> Variant {
        if self.chess960 { Variant::Chess960 } else { Variant::Standard }
    }

    pub fn resolve(&self) -> Result<Game> {
        let start = Position::default().to_string();
        let fen = self.fen.as_ref().filter(|&fen| fen != "startpos").unwrap_or(&start);
        let position =
            Position::from_fen(normalized(fen).as_bytes(), self.variant()).map_err(|error| match error {
                ParsePositionError::Illegal(Faults::CHESS960_CASTLING) => {
                    anyhow!("{error}; for Chess960, add --chess960")
                }
                _ => error.into(),
            });
        let mut game = Game::new(position.with_context(|| format!("--fen {}", quote(fen)))?);
        for (index, text) in move_texts(&normalized(self.moves.as_deref().unwrap_or_default())).enumerate() {
            let position = *game.position();
            let played = position.parse_move(text).and_then(|found| game.push(found));
            played
                .with_context(|| format!("move {} of --moves, {}, in {position}", index + 1, quote(text)))?;
        }
        Ok(game)
    }
}

/// The moves of a score, without its move numbers and result.
fn move_texts(score: &str) -> impl Iterator<Item = &str> {
    let results = ["1-0", "0-1", "1/2-1/2", "*"];
    let score = results.iter().find_map(|result| score.trim_end().strip_suffix(result)).unwrap_or(score);
    let words = score.split(|symbol: char| symbol.is_whitespace() || symbol == ',').map(|word| {
        let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        if after_digits.starts_with('.') { after_digits.trim_start_matches('.') } else { word }
    });
    words.filter(|word| !["", "e.p."].contains(word))
}
