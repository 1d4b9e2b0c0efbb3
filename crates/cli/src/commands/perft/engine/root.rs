//! The position that an engine is set up on.

use knightmoves_position::{Position, Setup, Square, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Root {
    pub position: Position,
    /// As the user's FEN has it. Where nobody can take there, a position drops it, and a faulty engine may not.
    pub en_passant: Option<Square>,
}

impl From<Position> for Root {
    fn from(position: Position) -> Self {
        Self { position, en_passant: None }
    }
}

impl Root {
    /// What sets an engine up on the position that these moves lead to.
    pub fn command(self, path: &[String]) -> String {
        let moves = if path.is_empty() { String::new() } else { format!(" moves {}", path.join(" ")) };
        format!("position fen {}{moves}", self.fen())
    }

    /// The rights of Chess960 are written as files, which every engine that plays it reads.
    pub fn fen(self) -> String {
        const EN_PASSANT_FIELD: usize = 3;
        let mut setup = Setup::from(self.position);
        if setup.variant.is_chess960() {
            setup.variant = Variant::Chess960Shredder;
        }
        let fen = Position::try_from(setup).unwrap_or(self.position).to_string();
        let mut fields = Vec::from_iter(fen.split(' ').map(str::to_owned));
        if let Some(square) = self.en_passant {
            fields[EN_PASSANT_FIELD] = square.to_string();
        }
        fields.join(" ")
    }
}
