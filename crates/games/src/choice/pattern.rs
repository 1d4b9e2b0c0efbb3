//! What a position must be like: its placement, its material, or some of its pieces.

use std::ops::RangeInclusive;

use knightmoves_base::text::{normalized, quote};
use knightmoves_position::{
    Bitboard, Color, EpdLine, Fen, Move, Piece, Placement, Position, Role, Square, pasted_fen,
};
use knightmoves_records::Cause;

use crate::Game;

const ANY_NUMBER: RangeInclusive<usize> = 0..=Square::ALL.len();
const ROLES: usize = Role::ALL.len();

/// All that is set must hold. The default fits any position.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// For each side and role, the squares on which such a piece must stand, and how many there may be.
    squares: [[Bitboard; ROLES]; 2],
    counts: [[RangeInclusive<usize>; ROLES]; 2],
    turn: Option<Color>,
}

impl Default for Pattern {
    fn default() -> Self {
        Self { squares: Default::default(), counts: [const { [ANY_NUMBER; ROLES] }; 2], turn: None }
    }
}

fn pieces() -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)))
}

impl Pattern {
    fn squares(&self, piece: Piece) -> Bitboard {
        self.squares[piece.color as usize][piece.role as usize]
    }

    fn counts(&self, piece: Piece) -> &RangeInclusive<usize> {
        &self.counts[piece.color as usize][piece.role as usize]
    }

    fn narrow(&mut self, piece: Piece, squares: Bitboard, counts: RangeInclusive<usize>) {
        self.squares[piece.color as usize][piece.role as usize] |= squares;
        let least = self.squares(piece).len().max(*counts.start());
        let known = &mut self.counts[piece.color as usize][piece.role as usize];
        *known = least.max(*known.start())..=*counts.end().min(known.end());
    }

    /// Asks for just these pieces.
    pub(crate) fn require_placement(&mut self, placement: &Placement, turn: Option<Color>) {
        for piece in pieces() {
            self.narrow(piece, placement.by_piece(piece), 0..=placement.by_piece(piece).len());
        }
        self.turn = turn.or(self.turn);
    }

    /// Asks for the pieces of a FEN, and for its side to move if it has one.
    pub(crate) fn require_fen(&mut self, text: &str) -> Result<(), Cause> {
        let line = pasted_fen(&normalized(text));
        EpdLine::check_operations(line.as_bytes())?;
        let fen = Fen::from_ascii(EpdLine::fen_of(line.as_bytes()))?;
        self.require_placement(&fen.placement, line.split_whitespace().nth(1).map(|_| fen.turn));
        Ok(())
    }

    /// Asks for material such as `KR+P*vKR`. A king need not be named.
    pub(crate) fn require_material(&mut self, text: &str) -> Result<(), Cause> {
        let malformed = || Cause::new("expected White's pieces, v and Black's, as in KRPvKR or KR+P*vKQ");
        let (white, black) = text.trim().split_once(['v', 'V']).ok_or_else(malformed)?;
        for (color, side) in [(Color::White, white), (Color::Black, black)] {
            let mut counts = [(0, 0); ROLES];
            let mut letters = side.trim().chars().peekable();
            while let Some(letter) = letters.next() {
                let (least, most) = &mut counts[Role::from_letter(letter).ok_or_else(malformed)? as usize];
                let sign = letters.next_if(|&sign| sign == '*' || sign == '+');
                *least += usize::from(sign != Some('*'));
                *most += sign.map_or(1, |_| *ANY_NUMBER.end());
            }
            if counts[Role::King as usize].0 > 1 {
                return Err(malformed());
            }
            counts[Role::King as usize] = (1, 1);
            for (role, (least, most)) in Role::ALL.into_iter().zip(counts) {
                self.narrow(Piece::new(color, role), Bitboard::EMPTY, least..=most);
            }
        }
        Ok(())
    }

    /// Asks for pieces such as `Nd5 pd6`.
    pub(crate) fn require_pieces(&mut self, text: &str) -> Result<(), Cause> {
        let words = Vec::from_iter(text.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty()));
        for word in if words.is_empty() { vec![text] } else { words } {
            let mut letters = word.chars();
            let piece = letters.next().and_then(Piece::from_letter);
            let Some((piece, square)) = piece.zip(letters.as_str().parse::<Square>().ok()) else {
                let expected = "a piece and its square, as Nd5 for White or pd6 for Black";
                return Err(Cause::new(format_args!("expected {expected}, not {}", quote(word))));
            };
            if pieces().any(|other| other != piece && self.squares(other).contains(square)) {
                return Err(Cause::new(format_args!("two pieces cannot both stand on {square}")));
            }
            self.narrow(piece, square.into(), ANY_NUMBER);
        }
        Ok(())
    }

    /// The same with the ranks reversed and the colours exchanged.
    pub(crate) fn mirrored(&self) -> Self {
        let [white, black] = self.squares.map(|side| side.map(Bitboard::flip_ranks));
        let [white_counts, black_counts] = self.counts.clone();
        Self {
            squares: [black, white],
            counts: [black_counts, white_counts],
            turn: self.turn.map(|turn| !turn),
        }
    }
}

/// A pattern with what tells soonest that a position, or all the rest of a game, does not fit it.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pattern: Pattern,
    occupied: Bitboard,
    /// The number of all pieces.
    total: RangeInclusive<usize>,
    fewest_pawns: usize,
    /// The pawns that it has on their first squares, to which none comes back.
    unmoved_pawns: Bitboard,
}

impl From<Pattern> for Target {
    fn from(pattern: Pattern) -> Self {
        let pawns = Color::ALL.map(|color| Piece::new(color, Role::Pawn));
        let unmoved = |pawn: Piece| pattern.squares(pawn) & Bitboard::rank(pawn.color.back_rank() ^ 1);
        let sum = |end: fn(&RangeInclusive<usize>) -> &usize| {
            pieces().map(|piece| end(pattern.counts(piece))).sum()
        };
        Self {
            occupied: pieces().fold(Bitboard::EMPTY, |all, piece| all | pattern.squares(piece)),
            total: sum(RangeInclusive::start)..=sum(RangeInclusive::end),
            fewest_pawns: pawns.iter().map(|&pawn| pattern.counts(pawn).start()).sum(),
            unmoved_pawns: unmoved(pawns[0]) | unmoved(pawns[1]),
            pattern,
        }
    }
}

impl Target {
    #[inline]
    pub(crate) fn fits(&self, position: &Position) -> bool {
        let placement = position.placement();
        let has = |piece| {
            let squares = placement.by_piece(piece);
            (self.pattern.squares(piece) - squares).is_empty()
                && self.pattern.counts(piece).contains(&squares.len())
        };
        (self.occupied - placement.occupied()).is_empty()
            && self.pattern.turn.is_none_or(|turn| turn == position.turn())
            && self.total.contains(&placement.occupied().len())
            && pieces().all(has)
    }

    /// False once no later position can fit, since material only falls and pawns never go back.
    #[inline]
    pub(crate) fn may_follow(&self, position: &Position) -> bool {
        let pawns = position.placement().by_role(Role::Pawn);
        (self.unmoved_pawns - pawns).is_empty()
            && pawns.len() >= self.fewest_pawns
            && position.placement().occupied().len() >= *self.total.start()
    }

    /// Each position of a game that fits, with the move that is played from it.
    #[inline]
    pub(crate) fn find_in(&self, game: &Game) -> impl Iterator<Item = (Position, Option<Move>)> {
        let steps =
            game.history().map(|(position, played)| (position, Some(played))).chain([(*game.end(), None)]);
        let comes_low_enough = self.comes_low_enough(game);
        steps
            .take_while(move |(position, _)| comes_low_enough && self.may_follow(position))
            .filter(|(position, _)| self.fits(position))
    }

    /// False if a game has too many of some piece even at its end, where only a promotion could have added one.
    fn comes_low_enough(&self, game: &Game) -> bool {
        let is_promoted = |role| game.moves().iter().any(|played| played.promotion() == Some(role));
        pieces().all(|piece| {
            game.end().placement().by_piece(piece).len() <= *self.pattern.counts(piece).end()
                || is_promoted(piece.role)
        })
    }
}
