"""A deep count, in parts."""

from collections.abc import Iterable, Iterator
from typing import Any

from . import _native
from ._chess import Board


class PerftParts:
    """A count in parts, whose records are those of the command's `--checkpoint` and `--shard`.

    >>> records = list(PerftParts(Board(), 5).count(shard=(1, 2)))
    >>> parts = PerftParts(Board(), 5)
    >>> parts.restore(records), parts.left(), parts.total()
    (0, 10, None)
    >>> len(list(parts.count())), parts.total()
    (10, 4865609)
    """

    __module__ = "knightmoves"

    def __init__(self, board: Board, depth: int) -> None:
        self._board = board.copy(stack=False)
        self._depth = depth
        self._parts = _native.Counter(board, depth, None, 0, False).split()

    def __len__(self) -> int:
        return len(self._parts.shard(1, 1))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._board, self._depth), self._parts.records()

    def __setstate__(self, records: list[str]) -> None:
        self.restore(records)

    def left(self) -> int:
        """The number of parts that are not known yet."""
        return sum(not is_known for _, is_known in self._parts.shard(1, 1))

    def restore(self, records: Iterable[str | bytes]) -> int:
        """Takes records, such as the lines of a file. Gives the number that are damaged or of another count."""
        if isinstance(records, str | bytes):
            records = records.splitlines()
        lines = (line.encode(errors="replace") if isinstance(line, str) else line for line in records)
        return sum(not self._parts.restore(line) for line in lines if line.strip())

    def count(
        self,
        *,
        shard: tuple[int, int] = (1, 1),
        threads: int | None = None,
        hash_mb: int = 0,
        reuse: bool = False,
    ) -> Iterator[str]:
        """Counts each part that is not known as its record is asked for. A `shard` is (K, N), with K from 1.

        The other arguments are those of `Board.perft`.
        """
        counter = _native.Counter(self._board, self._depth, threads, hash_mb, reuse)
        own = self._parts.shard(*shard)
        return (counter.count_part(self._parts, part) for part, is_known in own if not is_known)

    def total(self) -> int | None:
        """The whole count, once every part is known."""
        return self._parts.total()
