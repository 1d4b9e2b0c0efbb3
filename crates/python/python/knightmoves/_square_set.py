"""A set of squares, under python-chess's names."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsIndex, SupportsInt, TypeAlias

from . import _native
from ._squares import BB_ALL, BB_SQUARES, SQUARES, flip_vertical, lsb, scan_forward, scan_reversed

IntoSquareSet: TypeAlias = SupportsInt | Iterable[int]


def diagram(cells: Sequence[str]) -> str:
    """One cell for each square, with the eighth rank on top."""
    return "\n".join(" ".join(cells[start : start + 8]) for start in reversed(range(0, 64, 8)))


def _bit(square: SupportsIndex) -> int:
    if operator.index(square) not in range(64):
        raise ValueError(f"square {square!r}: expected a number from 0 to 63")
    return BB_SQUARES[square]


def _mask(squares: IntoSquareSet) -> int:
    if isinstance(squares, SquareSet):
        return squares.mask
    if isinstance(squares, Iterable):
        return sum({_bit(square) for square in squares})
    return operator.index(squares) & BB_ALL  # type: ignore[arg-type]


class SquareSet:
    """A set of squares, from a mask or from squares. It has the methods and operators of `set`.

    >>> list(SquareSet([0, 63]) | 0b10)
    [0, 1, 63]
    """

    __module__ = "knightmoves"
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, squares: IntoSquareSet = 0) -> None:
        self.mask = squares & BB_ALL if type(squares) is int else _mask(squares)

    @classmethod
    def from_square(cls, square: int) -> "SquareSet":
        """The set of one square."""
        return cls(_bit(square))

    @classmethod
    def between(cls, a: int, b: int) -> "SquareSet":
        """The squares between two, if they share a line."""
        return cls(_native.between(a, b))

    @classmethod
    def ray(cls, a: int, b: int) -> "SquareSet":
        """The whole line through two squares, if they share one."""
        return cls(_native.ray(a, b))

    def add(self, square: int) -> None:
        """Puts a square in."""
        self.mask |= _bit(square)

    def discard(self, square: int) -> None:
        """Takes a square out, if it is there."""
        self.mask &= ~_bit(square)

    def remove(self, square: int) -> None:
        """Takes a square out. Raises KeyError if it is not there."""
        if square not in self:
            raise KeyError(square)
        self.discard(square)

    def pop(self) -> int:
        """Takes the lowest square out, and returns it. Raises KeyError if there is none."""
        if not self.mask:
            raise KeyError("the set is empty")
        square = lsb(self.mask)
        self.discard(square)
        return square

    def clear(self) -> None:
        """Takes all squares out."""
        self.mask = 0

    def copy(self) -> "SquareSet":
        """Another set of the same squares."""
        return SquareSet(self.mask)

    def mirror(self) -> "SquareSet":
        """The set with each square mirrored."""
        return SquareSet(flip_vertical(self.mask))

    def tolist(self) -> list[bool]:
        """For each of the 64 squares, whether it is in the set."""
        return [square in self for square in SQUARES]

    def union(self, other: IntoSquareSet) -> "SquareSet":
        """The squares in either."""
        return SquareSet(self.mask | _mask(other))

    def intersection(self, other: IntoSquareSet) -> "SquareSet":
        """The squares in both."""
        return SquareSet(self.mask & _mask(other))

    def difference(self, other: IntoSquareSet) -> "SquareSet":
        """The squares that the other lacks."""
        return SquareSet(self.mask & ~_mask(other))

    def symmetric_difference(self, other: IntoSquareSet) -> "SquareSet":
        """The squares in just one."""
        return SquareSet(self.mask ^ _mask(other))

    __or__ = __ror__ = union
    __and__ = __rand__ = intersection
    __xor__ = __rxor__ = symmetric_difference
    __sub__ = difference

    def update(self, *others: IntoSquareSet) -> None:
        """Puts the others' squares in."""
        for other in others:
            self.mask |= _mask(other)

    def isdisjoint(self, other: IntoSquareSet) -> bool:
        """Whether no square is in both."""
        return not self & other

    def issubset(self, other: IntoSquareSet) -> bool:
        """Whether the other has all of these squares."""
        return not self - other

    def issuperset(self, other: IntoSquareSet) -> bool:
        """Whether this has all of the other's squares."""
        return SquareSet(other).issubset(self)

    def __contains__(self, square: int) -> bool:
        return bool(self.mask & _bit(square))

    def __iter__(self) -> Iterator[int]:
        return scan_forward(self.mask)

    def __reversed__(self) -> Iterator[int]:
        return scan_reversed(self.mask)

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __int__(self) -> int:
        return self.mask

    __index__ = __int__

    def __invert__(self) -> "SquareSet":
        return SquareSet(~self.mask)

    def __lshift__(self, shift: int) -> "SquareSet":
        return SquareSet(self.mask << shift)

    def __rshift__(self, shift: int) -> "SquareSet":
        return SquareSet(self.mask >> shift)

    def __eq__(self, other: object) -> bool:
        try:
            return self.mask == _mask(other)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            return NotImplemented

    def __repr__(self) -> str:
        return f"SquareSet({self.mask:#021_x})"

    def __str__(self) -> str:
        return diagram(["1" if is_in else "." for is_in in self.tolist()])
