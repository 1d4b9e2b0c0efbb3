//! An arrangement of pieces on a small board with holes.

use std::fmt::{self, Write};
use std::str::FromStr;

use knightmoves_bitboard::{Bitboard, Piece, Placement, Role, Square};

use crate::Board;

/// Pieces other than pawns on a board of up to 8x8, for [`shuffle`](crate::shuffle()).
///
/// It is read and displayed like the first field of a FEN, of any size, with `#` for a hole.
///
/// ```
/// let diagram: knightmoves_search::Diagram = "n11/1#1/N1N".parse()?;
/// assert_eq!(diagram.to_string(), "n2/1#1/N1N");
/// # Ok::<(), knightmoves_search::ParseDiagramError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Diagram {
    pub(super) size: (u8, u8),
    /// The squares of the board, without its holes.
    pub(super) squares: Bitboard,
    placement: Placement,
}

impl Diagram {
    /// The pieces, with the board's bottom left corner on a1.
    pub const fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The board, with its holes blocked.
    pub fn board(&self) -> Board {
        let (files, ranks) = self.size;
        let with_holes = Board::new(files.into(), ranks.into()).and_then(|mut board| {
            let holes = Bitboard::rectangle(files, ranks) - self.squares;
            holes.iter().try_for_each(|hole| board.block(hole.into()))?;
            Ok(board)
        });
        // `expect` would bring the `Debug` of every error into the WebAssembly.
        with_holes.unwrap_or_else(|_| unreachable!("a diagram has a square, and its holes are on it"))
    }

    /// What is written for a square, unless it is empty.
    fn symbol(&self, square: Square) -> Option<char> {
        if self.squares.contains(square) {
            self.placement.piece_at(square).map(Piece::letter)
        } else {
            Some('#')
        }
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (files, ranks) = self.size;
        for rank in (0..ranks).rev() {
            let row = Bitboard::rectangle(files, ranks) & Bitboard::rank(rank);
            let mut symbols = row.iter().map(|square| self.symbol(square)).peekable();
            while let Some(symbol) = symbols.next() {
                match symbol {
                    Some(symbol) => f.write_char(symbol)?,
                    None => {
                        let gap = 1 + std::iter::from_fn(|| symbols.next_if_eq(&None)).count();
                        write!(f, "{gap}")?;
                    }
                }
            }
            if rank > 0 {
                f.write_char('/')?;
            }
        }
        Ok(())
    }
}

impl FromStr for Diagram {
    type Err = ParseDiagramError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let is_known = |symbol| "123456789#/".contains(symbol) || Piece::from_letter(symbol).is_some();
        if let Some(stray) = text.chars().find(|&symbol| !is_known(symbol)) {
            return Err(ParseDiagramError::Symbol(stray));
        }
        let rows = text.split('/');
        let ranks = match rows.clone().count() {
            ranks @ ..=8 => ranks as u8,
            _ => return Err(ParseDiagramError::Size),
        };
        let mut placement = Placement::EMPTY;
        let mut holes = Bitboard::EMPTY;
        let mut width = None;
        for (row, rank) in rows.zip((0..ranks).rev()) {
            let mut file = 0;
            for symbol in row.chars() {
                let square = Square::new(file, rank).ok_or(ParseDiagramError::Size)?;
                match (symbol, Piece::from_letter(symbol)) {
                    (_, Some(Piece { role: Role::Pawn, .. })) => return Err(ParseDiagramError::Pawn),
                    (_, Some(piece)) => placement.put(square, piece),
                    ('#', _) => holes |= square,
                    (digit, None) => file += digit as u8 - b'1',
                }
                file += 1;
            }
            if !(1..=8).contains(&file) {
                return Err(ParseDiagramError::Size);
            }
            if *width.get_or_insert(file) != file {
                return Err(ParseDiagramError::Ragged { rank: rank + 1 });
            }
        }
        let files = width.unwrap_or_default();
        Ok(Self { size: (files, ranks), squares: Bitboard::rectangle(files, ranks) - holes, placement })
    }
}

/// The text is not a [`Diagram`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseDiagramError {
    /// A side is 0 or past 8.
    #[error("expected 1 to 8 ranks between slashes, each of 1 to 8 squares")]
    Size,
    /// A rank differs in length from the top one.
    #[error("rank {rank} is not as long as the top rank")]
    #[non_exhaustive]
    Ragged {
        /// The rank, from 1.
        rank: u8,
    },
    /// It has a pawn.
    #[error("pawns cannot be shuffled; expected N, B, R, Q or K, in either case")]
    Pawn,
    /// It holds this stray character.
    #[error("found {0:?}; expected piece letters, digits, '#' and '/'")]
    Symbol(char),
}
