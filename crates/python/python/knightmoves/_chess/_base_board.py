"""A board of pieces alone. The questions about squares are native."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from .. import _borrowed
from .._masks import BB_EMPTY, BB_SQUARES, Bitboard
from .._native import BaseBoardCore, chess960_board_fen
from .._pieces import COLORS, PIECE_TYPES, WHITE, Color, Piece
from .._squares import FILE_NAMES, FILES, RANK_NAMES, RANKS, SQUARES_MIRRORED, square

if TYPE_CHECKING:
    from typing_extensions import Self

STARTING_BOARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"

_CHESS960_STARTS = 960
_SVG_SIZE = 400


@functools.cache
def _chess960_numbers() -> dict[str, int]:
    return {chess960_board_fen(number): number for number in range(_CHESS960_STARTS)}


class BaseBoard(BaseBoardCore):
    """Pieces on squares, from the first field of a FEN, or with None from the empty board.

    On a `Board`, whatever moves pieces by hand also clears the move stack.

    >>> BaseBoard("8/8/8/8/8/8/8/N7").attacks(0)
    SquareSet(0x0000_0000_0002_0400)
    """

    __module__ = "knightmoves._chess"

    def __init__(self, board_fen: str | None = STARTING_BOARD_FEN) -> None:
        if board_fen is None:
            BaseBoard.clear_board(self)
        else:
            BaseBoardCore.set_board_fen(self, board_fen)

    @classmethod
    def empty(cls) -> Self:
        """A board with no pieces."""
        return cls(None)

    @classmethod
    def from_chess960_pos(cls, scharnagl: int) -> Self:
        """A start position of Chess960, by its number from 0 to 959."""
        board = cls.empty()
        board.set_chess960_pos(scharnagl)
        return board

    def set_chess960_pos(self, scharnagl: int) -> None:
        """Sets the pieces of a start position of Chess960."""
        self.set_board_fen(chess960_board_fen(scharnagl))

    def chess960_pos(self) -> int | None:
        """The number of the start position of Chess960 that the pieces stand in, or None."""
        return _chess960_numbers().get(self._board_fen())

    def reset_board(self) -> None:
        """Sets the pieces of the start position, and changes nothing else."""
        self.set_board_fen(STARTING_BOARD_FEN)

    def clear_board(self) -> None:
        """Takes all pieces off, and changes nothing else."""
        self._set_masks([], BB_EMPTY)

    def set_piece_at(self, square: int, piece: Piece | None, promoted: bool = False) -> None:
        """Puts a piece on a square, or empties it."""
        self._set_square(square, None if piece is None else (piece.piece_type, piece.color), bool(promoted))

    def remove_piece_at(self, square: int) -> Piece | None:
        """Empties a square, and returns what stood there."""
        piece = self.piece_at(square)
        self._set_square(square, None, False)
        return piece

    def set_piece_map(self, pieces: Mapping[int, Piece]) -> None:
        """Sets the pieces from what `piece_map` gives."""
        BaseBoard.clear_board(self)
        for place, piece in pieces.items():
            self._set_square(place, (piece.piece_type, piece.color), False)

    def board_fen(self, *, promoted: bool | None = None) -> str:
        """The first field of the FEN. With `promoted`, "~" follows each piece that was a pawn."""
        if not promoted:
            return self._board_fen()
        marked = self.promoted
        marks = ("~" if marked & BB_SQUARES[at] else "" for at in SQUARES_MIRRORED if self.piece_at(at))
        return "".join(symbol + next(marks) if symbol.isalpha() else symbol for symbol in self._board_fen())

    def unicode(
        self,
        *,
        invert_color: bool = False,
        borders: bool = False,
        empty_square: str = "⭘",
        orientation: Color = WHITE,
    ) -> str:
        """A diagram in figurines, as one side sees it. `borders` adds lines and coordinates."""
        files = FILES if orientation else FILES[::-1]
        ranks = RANKS[::-1] if orientation else RANKS

        def cells(rank: int) -> list[str]:
            pieces = (self.piece_at(square(file, rank)) for file in files)
            return [
                each.unicode_symbol(invert_color=invert_color) if each else empty_square for each in pieces
            ]

        if not borders:
            return "\n".join(" ".join(cells(rank)) for rank in ranks)
        line = "  -----------------\n"
        rows = (f"{line}{RANK_NAMES[rank]} |{'|'.join(cells(rank))}|\n" for rank in ranks)
        return f"{''.join(rows)}{line}   {' '.join(FILE_NAMES[file] for file in files)}"

    def apply_transform(self, f: Callable[[Bitboard], Bitboard]) -> None:
        """Moves the pieces as a function moves masks, such as `flip_horizontal` or `shift_up`."""
        masks = [f(self.pieces_mask(piece_type, color)) for color in COLORS for piece_type in PIECE_TYPES]
        self._set_masks(masks, f(self.promoted))

    def transform(self, f: Callable[[Bitboard], Bitboard]) -> Self:
        """A copy with `apply_transform` applied."""
        board = self.copy()
        board.apply_transform(f)
        return board

    def mirror(self) -> Self:
        """A copy that is turned over, with the colors swapped."""
        board = self.copy()
        board.apply_mirror()
        return board

    def _blank(self) -> Self:
        """What a copy starts as."""
        return type(self)(None)

    def copy(self) -> Self:
        """Another board with the same pieces."""
        board = self._blank()
        board._copy_from(self, 0)
        return board

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.board_fen(promoted=True),), vars(self) or None

    def __eq__(self, other: object) -> bool:
        return self._has_pieces_of(other) if isinstance(other, BaseBoard) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.board_fen()!r})"

    def _repr_svg_(self) -> str | None:
        return _borrowed.svg("board", self, size=_SVG_SIZE)
