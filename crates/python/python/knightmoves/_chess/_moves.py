"""The part of `Board` that selects, describes and spells moves. Generating and playing them is native."""

from collections.abc import Iterable, Iterator

from .._masks import BB_ALL, BB_BACKRANKS, BB_EMPTY, BB_SQUARES, Bitboard
from .._native import IllegalMoveError, Move, SquareSet
from .._pieces import KING, PAWN, QUEEN, PieceType
from .._squares import A1, A8, C1, C8, E1, E8, G1, G8, H1, H8, SQUARE_NAMES
from ._fen import Fields

# The two spellings of castling, where both exist.
_ONTO_ROOK = {(E1, G1): H1, (E1, C1): A1, (E8, G8): H8, (E8, C8): A8}
_TWO_STEPS = {(king, rook): target for (king, target), rook in _ONTO_ROOK.items()}


class PseudoLegalMoveGenerator:
    """The moves of a board with those that leave the king in check. It follows the board as that changes."""

    def __init__(self, board: "Moves") -> None:
        self.board = board

    def count(self) -> int:
        """The number of moves."""
        return len(list(self))

    def __bool__(self) -> bool:
        return any(self)

    def __iter__(self) -> Iterator[Move]:
        return self.board.generate_pseudo_legal_moves()

    def __contains__(self, move: Move) -> bool:
        return self.board.is_pseudo_legal(move)

    def __repr__(self) -> str:
        names = (self.board.san(move) if self.board.is_legal(move) else self.board.uci(move) for move in self)
        return f"<PseudoLegalMoveGenerator at {id(self):#x} ({', '.join(names)})>"


class Moves(Fields):
    """A base of `Board`."""

    @property
    def pseudo_legal_moves(self) -> PseudoLegalMoveGenerator:
        """The legal moves, and those that leave the king in check."""
        return PseudoLegalMoveGenerator(self)

    def generate_pseudo_legal_ep(
        self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL
    ) -> Iterator[Move]:
        """Those of `generate_pseudo_legal_moves` that take en passant."""
        _, crossed = self._written()
        target = BB_EMPTY if crossed is None else BB_SQUARES[crossed] & ~self.occupied
        return self.generate_pseudo_legal_captures(from_mask, to_mask & target)

    def generate_legal_ep(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        """Those of `generate_legal_moves` that take en passant."""
        return filter(self.is_legal, self.generate_pseudo_legal_ep(from_mask, to_mask))

    def generate_castling_moves(
        self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL
    ) -> Iterator[Move]:
        """Those of `generate_legal_moves` that castle."""
        return self.generate_pseudo_legal_moves(
            from_mask & self.kings, to_mask & self._castling_rooks(self.turn)
        )

    def find_move(self, from_square: int, to_square: int, promotion: PieceType | None = None) -> Move:
        """The legal move between two squares. A pawn becomes a queen unless told otherwise."""
        if (
            promotion is None
            and self.piece_type_at(from_square) == PAWN
            and BB_SQUARES[to_square] & BB_BACKRANKS
        ):
            promotion = QUEEN
        move = Move(from_square, to_square, promotion)
        if not self.is_legal(move):
            raise IllegalMoveError(f"no matching legal move for {move} in {self.fen()}")
        return self.parse_uci(move.uci())

    def checkers(self) -> SquareSet:
        """The pieces that give check."""
        return SquareSet(self.checkers_mask())

    def is_into_check(self, move: Move) -> bool:
        """Whether a pseudo-legal or null move leaves the mover's king in check."""
        return self.is_pseudo_legal(move) and not self.is_legal(move) if move else self.is_check()

    def is_irreversible(self, move: Move) -> bool:
        """Whether a move captures, moves a pawn, loses a castling right or gives up a capture en passant."""
        touched = BB_SQUARES[move.from_square] ^ BB_SQUARES[move.to_square]
        rights = self.clean_castling_rights()
        moves_king = touched & self.pieces_mask(KING, self.turn) and self.has_castling_rights(self.turn)
        return self.is_zeroing(move) or bool(touched & rights or moves_king) or self.has_legal_en_passant()

    def is_kingside_castling(self, move: Move) -> bool:
        """Whether a move castles short."""
        return self.is_castling(move) and move.to_square > move.from_square

    def is_queenside_castling(self, move: Move) -> bool:
        """Whether a move castles long."""
        return self.is_castling(move) and move.to_square < move.from_square

    def uci(self, move: Move, *, chess960: bool | None = None) -> str:
        """A move in UCI. The king castles onto its rook if `chess960`, which by default is the board's."""
        if not self.is_castling(move):
            return move.uci()
        target = move.to_square
        if not (self.chess960 if chess960 is None else chess960):
            target = _TWO_STEPS.get((move.from_square, target), target)
        elif not self.rooks & BB_SQUARES[target]:
            target = _ONTO_ROOK.get((move.from_square, target), target)
        return Move(move.from_square, target).uci()

    def xboard(self, move: Move, *, chess960: bool | None = None) -> str:
        """A move as XBoard spells it, which in Chess960 is "O-O" or "O-O-O" for castling."""
        if (self.chess960 if chess960 is None else chess960) and self.is_castling(move):
            return "O-O" if self.is_kingside_castling(move) else "O-O-O"
        return move.xboard()

    def parse_xboard(self, xboard: str) -> Move:
        """The legal or null move that XBoard's text means."""
        return self.parse_san(xboard)

    def push_xboard(self, san: str) -> Move:
        """Plays a move given in XBoard's text, and returns it."""
        return self.push_san(san)

    def lan(self, move: Move) -> str:
        """A move in long algebraic notation, such as "Ng1-f3"."""
        san = self.san(move)
        if not move or self.is_castling(move):
            return san
        letter = san[0] if san[0].isupper() else ""
        target = san[san.rindex(SQUARE_NAMES[move.to_square]) :]
        return letter + SQUARE_NAMES[move.from_square] + ("x" if "x" in san else "-") + target

    def san_and_push(self, move: Move) -> str:
        """Plays a move, and returns its SAN."""
        san = self._bare_san(move)
        self.push(move)
        if not move or not self.is_check():
            return san
        return san + ("#" if self.is_checkmate() else "+")

    def _san_by_own_rules(self, move: Move) -> str:
        """The native `san` calls this in a subclass, whose own `push` and `is_check` decide the sign of check."""
        san = self.san_and_push(move)
        self.pop()
        return san

    def variation_san(self, variation: Iterable[Move]) -> str:
        """Legal moves from this position, as numbered SAN."""
        board = self.copy(stack=False)
        words: list[str] = []
        for move in variation:
            if not board.is_legal(move) and (move or not self._is_strict):
                raise IllegalMoveError(f"illegal move {move} in {board.fen()}")
            if board.turn or not words:
                words.append(f"{board.fullmove_number}{'.' if board.turn else '...'}")
            words.append(board.san_and_push(move))
        return " ".join(words)
