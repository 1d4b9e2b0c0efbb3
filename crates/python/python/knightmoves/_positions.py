"""Many positions at once, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ._chess import Board
from ._native import PositionList

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Positions:
    """A batch of positions, from FENs or boards. Each array has a row for each position.

    The work is done in parallel, without the GIL. A bad FEN raises ValueError with its index.

    >>> batch = Positions(["4k3/8/8/8/8/8/8/4K2R w K - 0 1"])
    >>> batch.planes().shape, batch.move_counts().tolist()
    ((1, 12, 8, 8), [15])
    """

    __module__ = "knightmoves"

    def __init__(self, fens: Iterable[str | Board], *, chess960: bool = False) -> None:
        if isinstance(fens, str | bytes | Mapping) or getattr(fens, "ndim", 1) != 1:
            raise TypeError(f"expected a list or one column of FENs, not {type(fens).__name__}")
        self._list = PositionList(fens, chess960)

    @classmethod
    def _of(cls, positions: PositionList) -> Positions:
        batch = cls.__new__(cls)
        batch._list = positions
        return batch

    def _array(self, fill: Callable[[NDArray[Any]], None], dtype: str, *row: int) -> NDArray[Any]:
        import numpy as np

        array = np.zeros((len(self), *row), dtype)
        fill(array)
        return array

    def __len__(self) -> int:
        return len(self._list)

    def __getstate__(self) -> dict[str, Any]:
        return {"positions": self._list.stored()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._list = PositionList.restore(state["positions"])

    def __repr__(self) -> str:
        return f"<Positions ({len(self)})>"

    def fens(self) -> list[str]:
        """Each position as FEN."""
        return self._list.fens()

    def bitboards(self) -> NDArray[np.uint64]:
        """Shape (n, 12): the masks of White's pawns, knights, bishops, rooks, queens and king, then Black's."""
        return self._array(self._list.fill_bitboards, "uint64", 12)

    def planes(self) -> NDArray[np.uint8]:
        """Shape (n, 12, 8, 8): the bitboards as 0 and 1, by rank and file, with rank 1 first."""
        return self._array(self._list.fill_planes, "uint8", 12, 8, 8)

    def legal_masks(self) -> NDArray[np.bool_]:
        """Shape (n, 64, 64): whether a legal move goes from one square to another, as UCI spells it."""
        return self._array(self._list.fill_legal_masks, "bool", 64, 64)

    def legal_indices(self) -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
        """The legal moves as 64 * origin + target, and offsets: position i has `indices[offsets[i] : offsets[i + 1]]`.

        It says what `legal_masks` says, in a fiftieth of the memory.
        """
        return self._list.legal_indices()

    def move_counts(self) -> NDArray[np.uint16]:
        """The number of legal moves."""
        return self._array(self._list.fill_move_counts, "uint16")

    def turns(self) -> NDArray[np.bool_]:
        """True where White is to move."""
        return self._array(self._list.fill_turns, "bool")

    def castling_rights(self) -> NDArray[np.bool_]:
        """Shape (n, 4): the rights K, Q, k and q."""
        return self._array(self._list.fill_castling_rights, "bool", 4)

    def ep_squares(self) -> NDArray[np.int8]:
        """The square of a legal capture en passant, or -1."""
        return self._array(self._list.fill_ep_squares, "int8")

    def halfmove_clocks(self) -> NDArray[np.uint32]:
        """The half moves since the last capture or pawn move."""
        return self._array(self._list.fill_halfmove_clocks, "uint32")

    def moves(self) -> NDArray[np.int8]:
        """Shape (n, 3): the move played from each position of a game, as from, to and the promotion or 0.

        All three are -1 where none was played, or a null move.
        """
        return self._array(self._list.fill_moves, "int8", 3)

    def games(self) -> NDArray[np.int64]:
        """The index of each position's game in its file, or -1."""
        return self._array(self._list.fill_games, "int64")

    def results(self) -> NDArray[np.float32]:
        """White's score in each position's game: 1, 0.5 or 0, and NaN where it is not known."""
        return self._array(self._list.fill_results, "float32")
