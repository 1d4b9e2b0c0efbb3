//! The ways to ask for legal moves.

use core::convert::Infallible;
use core::ops::ControlFlow;

use knightmoves_bitboard::{Bitboard, Color, Rank, Role, Square};

use crate::generate::{Counter, Visitor};
use crate::moves::{Kind, MOST_MOVES};
use crate::{Move, MoveList, Position};

impl Position {
    /// Every legal move, in an order that is the same on every run.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut list = MoveList::default();
        self.legal_moves_into(&mut list);
        list
    }

    /// The legal moves in the alphabetical order of their UCI.
    ///
    /// ```
    /// let start = knightmoves_position::Position::default();
    /// assert_eq!(start.uci(start.sorted_legal_moves()[0]).to_string(), "a2a3");
    /// ```
    pub fn sorted_legal_moves(&self) -> MoveList {
        /// Keys that are compared at once.
        const BLOCK: usize = 16;
        let moves = self.legal_moves();
        let mut keys = [i16::MAX; MOST_MOVES.next_multiple_of(BLOCK)];
        for (key, &legal) in keys.iter_mut().zip(moves.iter()) {
            let by_file = |square: Square| i16::from(square.file() << 3 | square.rank());
            // The letters b, n, q and r.
            let letter = legal.promotion().map_or(0, |role| [0, 2, 1, 4, 3, 0][role as usize]);
            *key = by_file(legal.from()) << 9 | by_file(self.uci_target(legal)) << 3 | letter;
        }
        // A move's place is the number of lesser keys. Unlike a sort, counting them has no branch to mispredict.
        let (blocks, _) = keys[..moves.len().next_multiple_of(BLOCK)].as_chunks::<BLOCK>();
        let mut sorted = moves.clone();
        for (&key, &legal) in keys.iter().zip(moves.iter()) {
            let mut lesser = [0u16; BLOCK];
            for block in blocks {
                lesser.iter_mut().zip(block).for_each(|(count, &other)| *count += u16::from(other < key));
            }
            sorted.as_mut_slice()[usize::from(lesser.iter().sum::<u16>())] = legal;
        }
        sorted
    }

    /// Like [`Position::legal_moves`], in place of what a list held.
    pub fn legal_moves_into(&self, list: &mut MoveList) {
        *list = MoveList::default();
        self.visit(Bitboard::FULL, Bitboard::FULL, list);
    }

    /// Calls a function with each legal move, in the order of [`Position::legal_moves`], and keeps no list.
    ///
    /// ```
    /// use knightmoves_position::{Position, Role};
    ///
    /// let mut by_knights = 0;
    /// Position::default().for_each_legal_move(|found| by_knights += u32::from(found.role() == Role::Knight));
    /// assert_eq!(by_knights, 4);
    /// ```
    #[inline]
    pub fn for_each_legal_move(&self, mut callback: impl FnMut(Move)) {
        let ControlFlow::Continue(()) = self.try_for_each_legal_move::<Infallible>(|legal_move| {
            callback(legal_move);
            ControlFlow::Continue(())
        });
    }

    /// Like [`Position::for_each_legal_move`], until the function breaks. It gives what that broke with.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use knightmoves_position::Position;
    ///
    /// let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?;
    /// let mate = position.try_for_each_legal_move(|found| {
    ///     let mates = position.play_unchecked(found).is_checkmate();
    ///     if mates { ControlFlow::Break(found) } else { ControlFlow::Continue(()) }
    /// });
    /// assert_eq!(mate.break_value(), Some(position.parse_san("Ra8#")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn try_for_each_legal_move<B>(&self, callback: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        let mut caller = Caller { callback, flow: ControlFlow::Continue(()) };
        self.visit(Bitboard::FULL, Bitboard::FULL, &mut caller);
        caller.flow
    }

    /// The legal moves from a square of `origins` to a square of `targets`, as [`Move::from`] and
    /// [`Move::to`] give them.
    ///
    /// ```
    /// use knightmoves_position::{Bitboard, Position, Square};
    ///
    /// let start = Position::default();
    /// assert_eq!(start.legal_moves_between(Square::G1, Bitboard::FULL).len(), 2);
    /// assert_eq!(start.legal_moves_between(Bitboard::FULL, Bitboard::rank(3)).len(), 8);
    /// ```
    #[inline]
    pub fn legal_moves_between(
        &self,
        origins: impl Into<Bitboard>,
        targets: impl Into<Bitboard>,
    ) -> MoveList {
        let mut list = MoveList::default();
        self.list_some(origins.into(), targets.into(), &mut list);
        list
    }

    /// The legal moves that take a piece, en passant included.
    pub fn legal_captures(&self) -> MoveList {
        let mut list = self.legal_moves_between(Bitboard::FULL, self.placement().by_color(!self.turn()));
        if let Some(square) = self.en_passant() {
            self.list_some(self.placement().by_role(Role::Pawn), square.into(), &mut list);
        }
        list
    }

    /// The legal moves that take a piece or promote a pawn, as a quiescence search wants them.
    ///
    /// ```
    /// let position: knightmoves_position::Position = "4k3/P7/8/8/8/8/7p/4K2R w".parse()?;
    /// assert_eq!(position.legal_captures_and_promotions().len(), 5);
    /// assert_eq!(position.legal_quiet_moves().len(), position.count_legal_moves() - 5);
    /// # Ok::<(), knightmoves_position::ParsePositionError>(())
    /// ```
    pub fn legal_captures_and_promotions(&self) -> MoveList {
        let mut list = self.legal_captures();
        let promoting = self.promoting_pawns();
        if !promoting.is_empty() {
            self.list_some(promoting, !self.placement().occupied(), &mut list);
        }
        list
    }

    /// The legal moves that neither take nor promote, castling included.
    pub fn legal_quiet_moves(&self) -> MoveList {
        let enemies = self.placement().by_color(!self.turn());
        let mut list = self.legal_moves_between(!self.promoting_pawns(), !enemies);
        if self.en_passant().is_some() {
            list.retain(|listed| !listed.is_en_passant());
        }
        list
    }

    /// Those of the side to move that are one step from the last rank.
    #[inline]
    fn promoting_pawns(&self) -> Bitboard {
        let rank = if self.turn() == Color::White { Rank::Seventh } else { Rank::Second };
        self.pieces(self.turn(), Role::Pawn) & Bitboard::from(rank)
    }

    /// The legal moves as a set of targets for each origin.
    ///
    /// ```
    /// use knightmoves_position::{Bitboard, Position, Square};
    ///
    /// let sets = Position::default().legal_move_sets();
    /// assert_eq!(sets.targets(Square::E2), Bitboard::from_iter([Square::E3, Square::E4]));
    /// assert_eq!(sets.iter().count(), 10);
    /// ```
    pub fn legal_move_sets(&self) -> MoveSets {
        let sets = MoveSets { origins: Bitboard::EMPTY, targets: [Bitboard::EMPTY; 64] };
        let mut collector = SetCollector { position: self, sets };
        self.visit(Bitboard::FULL, Bitboard::FULL, &mut collector);
        collector.sets
    }

    /// The number of legal moves, without listing them. For many positions see
    /// [`batch_move_counts`](crate::batch_move_counts).
    pub fn count_legal_moves(&self) -> usize {
        let mut counter = Counter(0);
        self.visit(Bitboard::FULL, Bitboard::FULL, &mut counter);
        counter.0
    }

    /// Whether the move is legal here.
    pub fn is_legal(&self, candidate: Move) -> bool {
        let mut list = MoveList::default();
        self.list_some(candidate.from().into(), candidate.to().into(), &mut list);
        list.contains(&candidate)
    }

    fn list_some(&self, origins: Bitboard, targets: Bitboard, list: &mut MoveList) {
        self.visit(origins, targets, list);
    }

    /// Compiles the generator once for each side.
    #[inline(always)]
    fn visit(&self, origins: Bitboard, targets: Bitboard, visitor: &mut impl Visitor) {
        match self.turn() {
            Color::White => self.generate(Color::White, origins, targets, visitor),
            Color::Black => self.generate(Color::Black, origins, targets, visitor),
        }
    }
}

/// For each piece that can move, the squares that it can move to; see [`Position::legal_move_sets`].
///
/// A promotion is one target for its four moves. Castling has the target that UCI gives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveSets {
    origins: Bitboard,
    targets: [Bitboard; 64],
}

impl MoveSets {
    #[cfg(feature = "alloc")]
    pub(crate) fn of(position: &Position, moves: &[Move]) -> Self {
        let sets = Self { origins: Bitboard::EMPTY, targets: [Bitboard::EMPTY; 64] };
        let mut collector = SetCollector { position, sets };
        moves.iter().for_each(|&listed| collector.single(listed));
        collector.sets
    }

    /// The pieces that can move.
    #[inline]
    pub const fn origins(&self) -> Bitboard {
        self.origins
    }

    /// Where the piece on a square can move to.
    #[inline]
    pub const fn targets(&self, from: Square) -> Bitboard {
        self.targets[from.index()]
    }

    /// Each origin with its targets, from a1 up.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Square, Bitboard)> {
        self.origins.iter().map(|from| (from, self.targets(from)))
    }
}

struct SetCollector<'a> {
    position: &'a Position,
    sets: MoveSets,
}

impl Visitor for SetCollector<'_> {
    #[inline(always)]
    fn piece(&mut self, _: Role, from: Square, targets: Bitboard) {
        if !targets.is_empty() {
            self.sets.origins |= from;
            self.sets.targets[from.index()] |= targets;
        }
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, targets: Bitboard, offset: i32) {
        targets.iter().for_each(|to| self.single(Move::with_offset(kind, to, offset)));
    }

    #[inline(always)]
    fn single(&mut self, special: Move) {
        self.piece(special.role(), special.from(), self.position.uci_target(special).into());
    }
}

/// Hands each move to a function, until that breaks.
struct Caller<F, B> {
    callback: F,
    flow: ControlFlow<B>,
}

impl<F: FnMut(Move) -> ControlFlow<B>, B> Caller<F, B> {
    #[inline(always)]
    fn call(&mut self, mut moves: impl Iterator<Item = Move>) {
        if self.flow.is_continue() {
            self.flow = moves.try_for_each(&mut self.callback);
        }
    }
}

impl<F: FnMut(Move) -> ControlFlow<B>, B> Visitor for Caller<F, B> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        self.call(targets.iter().map(|to| Move::new(Kind::plain(role), from, to)));
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, targets: Bitboard, offset: i32) {
        self.call(targets.iter().map(|to| Move::with_offset(kind, to, offset)));
    }

    #[inline(always)]
    fn single(&mut self, special: Move) {
        self.call(core::iter::once(special));
    }
}
