"""The board that refuses what is not chess."""

import copy
from typing import TYPE_CHECKING, Any

from . import _chess
from ._chess._board import edit_as_stored

if TYPE_CHECKING:
    from typing_extensions import Self


class Board(_chess.Board):
    """A position of chess or Chess960, with the moves that were played on it.

    It has the methods of python-chess's board, but starts out valid and takes only legal moves. Editing may make
    it invalid; asking for moves then raises ValueError.

    >>> board = Board()
    >>> board.push_san("e4")
    Move.from_uci('e2e4')
    >>> board.legal_moves.count(), board.piece_at(28), board.perft(3)
    (20, Piece.from_symbol('P'), 13160)
    """

    __module__ = "knightmoves"

    _is_strict = True

    @classmethod
    def empty(cls, *, chess960: bool = False) -> "Self":
        """A board with no pieces."""
        board = cls()
        board.chess960 = chess960
        board.clear()
        return board

    def is_valid(self) -> bool:
        """Whether it can be asked for moves: one king a side, no pawn on a back rank, and no king to be taken."""
        return self._is_playable()

    def _blank(self) -> "Self":
        board = type(self).__new__(type(self))
        vars(board).update(vars(self))
        return board

    def __deepcopy__(self, memo: dict[int, Any]) -> "Self":
        board = memo[id(self)] = self.copy()
        vars(board).update(copy.deepcopy(vars(self), memo))
        return board

    def _repr_svg_(self) -> str | None:
        return self.svg()


def _restore(kind: type[Board], chess960: bool, history: list[tuple[str, str]], fen: str) -> Board:
    """Unpickles a board of version 2. Its pickles name this function, so its name and arguments stay."""
    board = kind.__new__(kind)
    for before, move in [*history, (fen, "")]:
        edit_as_stored(board, before, chess960)
        if move:
            board.push_uci(move)
    return board


_restore.__module__ = "knightmoves"
