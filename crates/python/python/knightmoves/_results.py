"""Answers: ordinary lists that also draw themselves in a notebook."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from ._rules import Square

_Item = TypeVar("_Item")


class Style(NamedTuple):
    """How an answer is drawn."""

    flip: bool = False
    question: bool = False


PLAIN = Style()


class _Drawn(list[_Item]):
    _draw: Callable[..., str | None] | None = None
    """Takes the list, and a style if that is not the plain one."""

    def __init__(self, items: Iterable[_Item] = (), draw: Callable[..., str | None] | None = None) -> None:
        super().__init__(items)
        self._draw = draw

    def svg(self, *, flip: bool = False, question: bool = False) -> str:
        """The picture, as the text of an SVG file.

        `flip` shows the board from Black's side, and `question` the task without its answer.
        Raises ValueError if it would be too large, and for a copy or an unpickled answer.
        """
        if self._draw is None:
            raise ValueError("a copied or unpickled answer does not keep its board, so it cannot be drawn")
        style = Style(bool(flip), bool(question))
        picture = self._draw(self) if style == PLAIN else self._draw(self, style)
        if picture is None:
            raise ValueError("the answer is too large to draw, or was changed and no longer fits its board")
        return picture

    def _repr_svg_(self) -> str | None:
        """None where `svg` raises, so that a notebook shows the list instead."""
        return self._draw(self) if self._draw else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_draw"}


class Route(_Drawn[Square]):
    """Every landing of a route, with both its ends."""

    @property
    def moves(self) -> int:
        """The number of moves."""
        return len(self) - 1


class Tour(Route):
    """Every landing of a tour."""

    lower_bound: int
    """No tour has fewer moves."""

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no tour is shorter."""
        return self.lower_bound == self.moves


class DistanceMap(_Drawn[list[int | None]]):
    """Rows of distances, top rank first, with None where there is no route."""


class Shuffle(_Drawn[tuple[str, str]]):
    """The steps of a shuffle, each from one square to another."""

    @property
    def moves(self) -> int:
        """The number of moves."""
        return len(self)


# Pickles name the module, and this one is private.
for _answer in Route, Tour, DistanceMap, Shuffle:
    _answer.__module__ = "knightmoves"
