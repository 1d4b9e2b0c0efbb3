//! Random positions in which move generators go wrong.

use alloc::vec::Vec;

use knightmoves_bitboard::{Bitboard, Color, Piece, Role, Square};

use crate::moves::Kind;
use crate::tables::{between, reach};
use crate::{Move, Position, Setup, Variant, zobrist};

const MOST_PLIES: usize = 4;
const CHESS960_STARTS: usize = 960;
/// Ranks from a side's own back rank.
const PAWN_RANKS: [u8; 8] = [1, 1, 1, 2, 3, 4, 4, 6];

/// An endless run of seeded positions, rich in castling, en passant, promotion, pins and checks.
///
/// No side has more than its first pieces, and every check and en passant square comes from a real move, so
/// that an engine has no reason to refuse one.
#[derive(Clone, Debug)]
pub struct TrickyPositions {
    state: u64,
    variant: Variant,
}

impl TrickyPositions {
    /// The same seed gives the same positions.
    pub fn new(seed: u64, variant: Variant) -> Self {
        Self { state: seed, variant }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(zobrist::GOLDEN_RATIO);
        (zobrist::mix(self.state) % bound as u64) as usize
    }

    fn one_in(&mut self, cases: usize) -> bool {
        self.below(cases) == 0
    }

    fn pick<T>(&mut self, mut items: impl ExactSizeIterator<Item = T>) -> Option<T> {
        let nth = self.below(items.len().max(1));
        items.nth(nth)
    }

    /// Puts a piece on one of the squares that is free, if there is one.
    fn put(&mut self, setup: &mut Setup, piece: Piece, squares: Bitboard) -> Option<Square> {
        let square = self.pick((squares - setup.placement.occupied()).iter())?;
        setup.placement.put(square, piece);
        Some(square)
    }

    fn setup(&mut self) -> Option<Setup> {
        let start = match self.variant {
            Variant::Standard => Position::default(),
            _ => Position::chess960(self.below(CHESS960_STARTS) as u32)?,
        };
        let turn = self.pick(Color::ALL.into_iter())?;
        let mut setup = Setup { turn, variant: self.variant, ..Setup::default() };
        for color in Color::ALL {
            let is_home = !self.one_in(3);
            let squares = if is_home { start.pieces(color, Role::King) } else { Bitboard::FULL };
            self.put(&mut setup, Piece::new(color, Role::King), squares)?;
            for corner in start.pieces(color, Role::Rook) {
                if is_home && !self.one_in(5) {
                    let rook = self.put(&mut setup, Piece::new(color, Role::Rook), corner.into())?;
                    setup.castling_rooks |= rook;
                }
            }
        }
        for color in Color::ALL {
            for _ in 0..self.below(8) {
                let rank = self.pick(PAWN_RANKS.into_iter())?.abs_diff(color.back_rank());
                self.put(&mut setup, Piece::new(color, Role::Pawn), Bitboard::rank(rank));
            }
        }
        for color in Color::ALL {
            for role in [Role::Knight, Role::Knight, Role::Bishop, Role::Bishop, Role::Rook, Role::Queen] {
                let piece = Piece::new(color, role);
                if setup.placement.by_piece(piece).len() < start.placement().by_piece(piece).len()
                    && self.one_in(2)
                {
                    let squares =
                        if self.one_in(2) { Bitboard::FULL } else { pinning_squares(&setup, piece) };
                    self.put(&mut setup, piece, squares);
                }
            }
        }
        Some(setup)
    }

    /// Plays a few moves, and stops early after one that allows en passant or gives check.
    fn play_on(&mut self, mut position: Position) -> Option<Position> {
        for _ in 0..self.below(MOST_PLIES + 1) {
            let allows_en_passant = |step: &Move| {
                step.kind() == Kind::DOUBLE_STEP && position.play_unchecked(*step).en_passant().is_some()
            };
            let moves = position.legal_moves();
            let wants_check = self.one_in(6);
            let is_sharp = |candidate: &Move| {
                allows_en_passant(candidate) || wants_check && position.gives_check(*candidate)
            };
            let sharp: Vec<_> = moves.iter().copied().filter(is_sharp).collect();
            if let Some(last) = self.pick(sharp.into_iter()) {
                return Some(position.play_unchecked(last));
            }
            position = position.play_unchecked(self.pick(moves.into_iter())?);
        }
        Some(position)
    }
}

/// Where a piece would have one other between itself and the opposing king.
fn pinning_squares(setup: &Setup, piece: Piece) -> Bitboard {
    let Some(king) = setup.placement.by_piece(Piece::new(!piece.color, Role::King)).first() else {
        return Bitboard::EMPTY;
    };
    let lines = match piece.role {
        Role::Bishop => reach(king).diagonals,
        Role::Rook => reach(king).straights,
        _ => reach(king).diagonals | reach(king).straights,
    };
    lines.iter().filter(|&square| (between(king, square) & setup.placement.occupied()).len() == 1).collect()
}

impl Iterator for TrickyPositions {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        loop {
            let valid = self.setup().and_then(|setup| Position::try_from(setup).ok());
            if let Some(position) =
                valid.filter(|start| !start.is_check()).and_then(|start| self.play_on(start))
            {
                return Some(position);
            }
        }
    }
}
