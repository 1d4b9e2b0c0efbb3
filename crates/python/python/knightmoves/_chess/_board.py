"""A position with its moves, as python-chess has it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from .. import _borrowed
from .._masks import BB_SQUARES, Bitboard, msb
from .._native import BoardCore, Counter, Move, chess960_board_fen
from .._outcome import Outcome, termination_named
from .._pieces import BLACK
from . import _epd
from ._base_board import STARTING_BOARD_FEN
from ._fen import EnPassantSpec, Fields
from ._moves import Moves
from ._status import Status, status_of

if TYPE_CHECKING:
    from typing_extensions import Self

    from .._native import _Stretch

STARTING_FEN = f"{STARTING_BOARD_FEN} w KQkq - 0 1"

_EMPTY_FEN = "8/8/8/8/8/8/8/8 w - - 0 1"
_EPD_FIELDS = 4


class Board(Moves):
    """Any position of chess or Chess960, valid or not, with the moves that were played on it.

    It starts from a FEN, or with None from the empty board.

    >>> board = Board("8/8/8/8/8/8/8/N7 w - - 0 1")
    >>> list(map(board.san, board.legal_moves)), board.is_valid()
    (['Nb3', 'Nc2'], False)
    """

    __module__ = "knightmoves._chess"

    # What engines, tablebases and PGN's tag Variant need to know of the rules.
    aliases: ClassVar[list[str]] = ["Standard", "Chess", "Classical", "Normal", "Illegal", "From Position"]
    starting_fen = STARTING_FEN
    uci_variant = "chess"
    xboard_variant = "normal"
    tbw_suffix = ".rtbw"
    tbz_suffix = ".rtbz"
    tbw_magic = bytes.fromhex("71e8235d")
    tbz_magic = bytes.fromhex("d7660ca5")
    pawnless_tbw_suffix = pawnless_tbz_suffix = pawnless_tbw_magic = pawnless_tbz_magic = None
    one_king = True
    connected_kings = captures_compulsory = has_drops = False

    @classmethod
    def empty(cls, *, chess960: bool = False) -> Self:
        """A board with no pieces."""
        return cls(None, chess960=chess960)

    @classmethod
    def from_chess960_pos(cls, scharnagl: int) -> Self:
        """A start position of Chess960, by its number from 0 to 959."""
        board = cls.empty(chess960=True)
        board.set_chess960_pos(scharnagl)
        return board

    @classmethod
    def from_epd(cls, epd: str, *, chess960: bool = False) -> tuple[Self, dict[str, _epd.Operand]]:
        """A board, and what `set_epd` returns."""
        board = cls.empty(chess960=chess960)
        return board, board.set_epd(epd)

    def reset(self) -> None:
        """Sets the start position."""
        Fields.set_fen(self, STARTING_FEN)

    def clear(self) -> None:
        """Sets the empty board, with White to move."""
        Fields.set_fen(self, _EMPTY_FEN)

    def set_chess960_pos(self, scharnagl: int) -> None:
        """Sets a start position of Chess960, and turns its rules on."""
        fen = f"{chess960_board_fen(scharnagl)} w KQkq - 0 1"
        self.chess960 = True
        self.set_fen(fen)

    def chess960_pos(
        self, *, ignore_turn: bool = False, ignore_castling: bool = False, ignore_counters: bool = True
    ) -> int | None:
        """The number of the start position of Chess960 that this is, or None."""
        is_start = (
            self.ep_square is None
            and (ignore_turn or self.turn)
            and (ignore_castling or self.clean_castling_rights() == self.rooks)
            and (ignore_counters or (self.halfmove_clock, self.fullmove_number) == (0, 1))
        )
        return super().chess960_pos() if is_start else None

    def epd(
        self,
        operations: Mapping[str, object] | None = None,
        *,
        shredder: bool = False,
        en_passant: EnPassantSpec = "legal",
        promoted: bool | None = None,
        **more_operations: object,
    ) -> str:
        """The FEN without its clocks, and then operations, given as a mapping or as keywords.

        An operand is text, a number, a move or None; that of `pv`, `am` or `bm` may be a list of moves.
        """
        fields = BoardCore.fen(self, shredder=shredder, en_passant=en_passant, promoted=promoted).split()
        written = _epd.write_operations(self, {**(operations or {}), **more_operations})
        return " ".join(fields[:_EPD_FIELDS] + written)

    def set_epd(self, epd: str) -> dict[str, _epd.Operand]:
        """Sets the position from a line of EPD, and returns its operations. `hmvc` and `fmvn` set the clocks."""
        words = epd.strip().rstrip(";").split(maxsplit=_EPD_FIELDS)
        fields = " ".join(words[:_EPD_FIELDS])
        position = self.copy(stack=False)
        position.set_fen(fields)
        operations = _epd.read_operations(position, "".join(words[_EPD_FIELDS:]))
        self.set_fen(
            f"{fields} {operations.get('hmvc', 0)} {operations.get('fmvn', 1)}" if operations else fields
        )
        return operations

    def apply_transform(self, f: Callable[[Bitboard], Bitboard]) -> None:
        """Moves the pieces, the castling rights and the en passant square as a function moves masks."""
        rights, crossed = self._written()
        super().apply_transform(f)
        moved = 0 if crossed is None else f(BB_SQUARES[crossed])
        self.ep_square = msb(moved) if moved else None
        self.castling_rights = f(rights)

    def mirror(self) -> Self:
        """A copy with no moves that is turned over, with the colors swapped."""
        board = self.copy(stack=False)
        board.apply_mirror()
        return board

    def root(self) -> Self:
        """A copy from before the first move."""
        board = self.copy()
        for _ in range(len(self.move_stack)):
            BoardCore.pop(board)
        return board

    def ply(self) -> int:
        """The half moves since the start of the game, by the number of the move."""
        return 2 * (self.fullmove_number - 1) + (self.turn == BLACK)

    def status(self) -> Status:
        """The faults of the position. It may have none and still be one that no game reaches."""
        return status_of(self)

    def is_valid(self) -> bool:
        """Whether `status` finds no fault."""
        return not self.status()

    def can_claim_draw(self) -> bool:
        """Whether the side to move can claim a draw, now or with its next move."""
        return self.can_claim_fifty_moves() or self.can_claim_threefold_repetition()

    def outcome(self, *, claim_draw: bool = False) -> Outcome | None:
        """How the game has ended, or None while it goes on."""
        ending = self._outcome(bool(claim_draw))
        return None if ending is None else Outcome(termination_named(ending[0]), ending[1])

    def result(self, *, claim_draw: bool = False) -> str:
        """The result of the outcome, or "*" while the game goes on."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def is_variant_end(self) -> bool:
        """False, since neither chess nor Chess960 has such an ending."""
        return False

    is_variant_win = is_variant_loss = is_variant_draw = is_variant_end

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

    def _transposition_key(self) -> Hashable:
        """Private in python-chess too, but many bots key their tables with it."""
        black, white = self.occupied_co
        pieces = self.pawns, self.knights, self.bishops, self.rooks, self.queens, self.kings
        en_passant = self.ep_square if self.has_legal_en_passant() else None
        return *pieces, 0, white, black, self.turn, self.clean_castling_rights(), en_passant

    def __eq__(self, other: object) -> bool:
        return self._is_like(other) if isinstance(other, Board) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self._stretches()), vars(self) or None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r}{', chess960=True' if self.chess960 else ''})"

    def _repr_svg_(self) -> str | None:
        last = self.peek() if self.move_stack else None
        king = self.king(self.turn) if self.is_check() else None
        return (
            _borrowed.svg("board", self, size=_borrowed.BOARD_SIZE, lastmove=last, check=king) or self.svg()
        )


def edit_as_stored(board: Board, fen: str, chess960: bool) -> None:
    """Sets the position from a pickle's FEN, and keeps the move stack."""
    # Shredder-FEN may turn Chess960 on by itself, and only then is written back in the same way.
    board.chess960 = False
    board._edit_fen(fen)
    if chess960 and not board.chess960:
        board.chess960 = True


def _rebuild(kind: type[Board], stretches: list[_Stretch]) -> Board:
    """Unpickles a board. Pickles name this function, so its name and arguments stay."""
    board = kind.__new__(kind)
    for fen, chess960, rights, en_passant, promoted, moves in stretches:
        edit_as_stored(board, fen, chess960)
        board.castling_rights = rights
        board.ep_square = en_passant
        board.promoted = promoted
        for move in moves.split():
            BoardCore.push(board, Move.from_uci(move))
    return board


_rebuild.__module__ = "knightmoves._chess"
