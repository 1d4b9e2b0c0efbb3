"""A game of chess under python-chess's names."""

import copy
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal

from ._layout import Layout
from ._native import Counter, Move
from ._outcome import Outcome, termination_named
from ._pieces import BLACK, PAWN, QUEEN, PieceType
from ._squares import BB_ALL, BB_BACKRANKS, BB_SQUARES, SQUARE_NAMES

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._native import _MoveLike

STARTING_BOARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
STARTING_FEN = f"{STARTING_BOARD_FEN} w KQkq - 0 1"

_EMPTY_FEN = "8/8/8/8/8/8/8/8 w - - 0 1"
_CASTLING_FIELD = 2
_EPD_FIELDS = 4


class Board(Layout):
    """A position of chess or Chess960, with the moves that were played on it.

    It starts out valid. Editing may make it invalid; asking for moves then raises ValueError.

    >>> board = Board()
    >>> board.push_san("e4")
    Move.from_uci('e2e4')
    >>> board.legal_moves.count(), board.piece_at(28), board.perft(3)
    (20, Piece.from_symbol('P'), 13160)
    """

    __module__ = "knightmoves"
    __hash__ = None  # type: ignore[assignment]

    starting_fen = STARTING_FEN

    def __init__(self, fen: str = STARTING_FEN, *, chess960: bool = False) -> None:
        self._start(fen, chess960)

    @classmethod
    def empty(cls, *, chess960: bool = False) -> "Self":
        """A board with no pieces."""
        board = cls()
        board.chess960 = chess960
        board.clear()
        return board

    @classmethod
    def from_chess960_pos(cls, scharnagl: int) -> "Self":
        """A start position of Chess960, by its number from 0 to 959."""
        board = cls()
        board.set_chess960_pos(scharnagl)
        return board

    def set_chess960_pos(self, scharnagl: int) -> None:
        """Sets a start position of Chess960, and turns its rules on."""
        self._start_chess960(scharnagl)

    def set_fen(self, fen: str) -> None:
        """Sets the position from any FEN that is well formed, and clears the stack."""
        self._edit_fen(fen)
        self.clear_stack()

    def set_castling_fen(self, castling_fen: str) -> None:
        """Sets the castling rights from their field of a FEN, and clears the stack."""
        fields = self._fen().split()
        fields[_CASTLING_FIELD] = castling_fen or "-"
        self.set_fen(" ".join(fields))

    def reset(self) -> None:
        """Sets the start position."""
        self.set_fen(STARTING_FEN)

    def clear(self) -> None:
        """Sets the empty board, with White to move."""
        self.set_fen(_EMPTY_FEN)

    def apply_mirror(self) -> None:
        """Turns the board over and swaps the colors, and clears the stack."""
        self._edit_mirror()
        self.clear_stack()

    def mirror(self) -> "Self":
        """A copy that is turned over, with the colors swapped."""
        board = self.copy(stack=False)
        board.apply_mirror()
        return board

    def copy(self, *, stack: bool | int = True) -> "Self":
        """A copy with all the moves that were played, with none, or with so many of the last."""
        board = type(self).__new__(type(self))
        board._copy_from(self, sys.maxsize if stack is True else int(stack))
        vars(board).update(vars(self))
        return board

    def root(self) -> "Self":
        """A copy from before the first move."""
        board = self.copy()
        for _ in self.move_stack:
            board.pop()
        return board

    def fen(self, *, en_passant: Literal["legal"] = "legal") -> str:
        """The position as FEN. It has an en passant square only where the capture is legal."""
        if en_passant != "legal":
            raise ValueError('en_passant: only "legal" is offered')
        return self._fen()

    def epd(self) -> str:
        """The FEN without its clocks."""
        return " ".join(self._fen().split()[:_EPD_FIELDS])

    def castling_xfen(self) -> str:
        """The castling field of the FEN."""
        return self._fen().split()[_CASTLING_FIELD]

    def ply(self) -> int:
        """The half moves since the start of the game, by the number of the move."""
        return 2 * (self.fullmove_number - 1) + (self.turn == BLACK)

    def is_legal(self, move: "_MoveLike") -> bool:
        """Whether a move is among the legal moves."""
        return move in self.legal_moves

    def generate_legal_moves(self, from_mask: int = BB_ALL, to_mask: int = BB_ALL) -> Iterator[Move]:
        """The legal moves from and to the squares of two masks."""
        moves = (move for move in self.legal_moves if BB_SQUARES[move.from_square] & from_mask)
        return (move for move in moves if BB_SQUARES[move.to_square] & to_mask)

    def generate_legal_captures(self, from_mask: int = BB_ALL, to_mask: int = BB_ALL) -> Iterator[Move]:
        """Those of `generate_legal_moves` that take a piece."""
        return iter([move for move in self.generate_legal_moves(from_mask, to_mask) if self.is_capture(move)])

    def find_move(self, from_square: int, to_square: int, promotion: PieceType | None = None) -> Move:
        """The legal move between two squares. A pawn becomes a queen unless told otherwise."""
        if (
            promotion is None
            and self.piece_type_at(from_square) == PAWN
            and BB_SQUARES[to_square] & BB_BACKRANKS
        ):
            promotion = QUEEN
        return self.parse_uci(Move(from_square, to_square, promotion).uci())

    def is_castling(self, move: "_MoveLike") -> bool:
        """Whether a legal move castles."""
        return self._castles_short(move) is not None

    def is_kingside_castling(self, move: "_MoveLike") -> bool:
        """Whether a legal move castles short."""
        return self._castles_short(move) is True

    def is_queenside_castling(self, move: "_MoveLike") -> bool:
        """Whether a legal move castles long."""
        return self._castles_short(move) is False

    def lan(self, move: "_MoveLike") -> str:
        """A legal move in long algebraic notation, such as "Ng1-f3"."""
        san = self.san(move)
        if not move or self.is_castling(move):
            return san
        letter = san[0] if san[0].isupper() else ""
        target = san[san.rindex(SQUARE_NAMES[move.to_square]) :]
        return letter + SQUARE_NAMES[move.from_square] + ("x" if "x" in san else "-") + target

    def san_and_push(self, move: "_MoveLike") -> str:
        """Plays a move, and returns its SAN."""
        san = self.san(move)
        self.push(move)
        return san

    def variation_san(self, variation: Iterable["_MoveLike"]) -> str:
        """Moves from this position, as numbered SAN."""
        board = self.copy(stack=False)
        words: list[str] = []
        for move in variation:
            dots = ". " if board.turn else "..."
            number = f"{board.fullmove_number}{dots}" if board.turn or not words else ""
            words.append(number + board.san_and_push(move))
        return " ".join(words)

    def can_claim_draw(self) -> bool:
        """Whether the side to move can claim a draw, now or with its next move."""
        return self.can_claim_fifty_moves() or self.can_claim_threefold_repetition()

    def outcome(self, *, claim_draw: bool = False) -> Outcome | None:
        """How the game has ended, or None while it goes on."""
        ending = self._outcome(claim_draw)
        return None if ending is None else Outcome(termination_named(ending[0]), ending[1])

    def is_game_over(self, *, claim_draw: bool = False) -> bool:
        """Whether the game has an outcome."""
        return self._outcome(claim_draw) is not None

    def result(self, *, claim_draw: bool = False) -> str:
        """The result of the outcome, or "*" while the game goes on."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def perft(self, depth: int, *, threads: int | None = None, hash_mb: int = 0, reuse: bool = False) -> int:
        """The number of sequences of `depth` legal moves, on `threads` threads (default: every core).

        A transposition table of `hash_mb` MiB, and `reuse` of one count for sibling positions, only save time.
        """
        return Counter(self, depth, threads, hash_mb, reuse).count()

    def perft_divide(
        self, depth: int, *, threads: int | None = None, hash_mb: int = 0, reuse: bool = False
    ) -> dict[str, int]:
        """`perft` by first move, in UCI."""
        return dict(sorted(Counter(self, depth, threads, hash_mb, reuse).divide()))

    def perft_stats(self, depth: int, *, threads: int | None = None) -> dict[str, int]:
        """`perft` as `nodes`, and how many of the last moves were `captures`, `en_passant`, `castles`,
        `promotions`, `checks`, `double_checks` and `checkmates`.
        """
        return dict(Counter(self, depth, threads, 0, False).stats())

    def __eq__(self, other: object) -> bool:
        return self._is_like(other) if isinstance(other, Board) else NotImplemented

    def __copy__(self) -> "Self":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Self":
        board = memo[id(self)] = self.copy()
        vars(board).update(copy.deepcopy(vars(self), memo))
        return board

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), self.chess960, self._history(), self._fen()), vars(self) or None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._fen()!r}{', chess960=True' if self.chess960 else ''})"

    def _repr_svg_(self) -> str | None:
        return self.svg()


def _restore(kind: type[Board], chess960: bool, history: list[tuple[str, str]], fen: str) -> Board:
    """Unpickles a board. Pickles name this function, so its name and arguments stay."""
    board = kind.__new__(kind)
    for before, move in [*history, (fen, "")]:
        # Shredder-FEN turns Chess960 on by itself, and only then is written back in the same way.
        board.chess960 = False
        board._edit_fen(before)
        if chess960 and not board.chess960:
            board.chess960 = True
        if move:
            board.push_uci(move)
    return board


_restore.__module__ = "knightmoves"
