"""The tags of a game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from typing import TYPE_CHECKING

from ._board import Board
from .variant import find_variant

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._builders import HeadersBuilder

# The seven tags that the standard gives every game, as they stand for something unknown.
ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}

_NAME = re.compile(r"[A-Za-z0-9][\w+#=:-]*", re.ASCII)
_CHESS960 = {"chess960", "chess 960", "fischerandom", "fischerrandom", "fischer random"}
# The shuffled starts of the Free Internet Chess Server, which keep the usual rules.
_WILD = {f"wild/{number}" for number in [*"012345678", "8a"]}


class Headers(dict[str, str]):
    """Tags by name, with the standard's seven first. With no data, it has those seven as unknown.

    >>> list(Headers({"Opening": "Dutch"}, White="North"))
    ['White', 'Opening']
    """

    __module__ = "knightmoves._chess.pgn"

    # After `read_headers`, the fault of a tag that could not be read.
    errors: Sequence[Exception] = ()

    def __init__(
        self, data: Mapping[str, str] | Iterable[tuple[str, str]] | None = None, **kwargs: str
    ) -> None:
        if data is None:
            super().__init__(ROSTER)
        if data or kwargs:
            self.update(data or (), **kwargs)

    def __setitem__(self, key: str, value: str) -> None:
        if not isinstance(value, str):
            raise TypeError(f"tag {key}: expected text, not {type(value).__name__}")
        if not _NAME.fullmatch(key):
            raise ValueError(f"tag {key!r}: expected a name of letters, digits and _+#=:-")
        if "\n" in value or "\r" in value:
            raise ValueError(f"tag {key}: a value cannot have a line break")
        self._set(key, value)

    def _set(self, key: str, value: str) -> None:
        is_out_of_order = key in ROSTER and key not in self
        super().__setitem__(key, value)
        if is_out_of_order:
            ordered = {name: self[name] for name in ROSTER if name in self} | self
            self.clear()
            super().update(ordered)

    # Those of `dict` would go around `__setitem__`.
    update = MutableMapping.update
    setdefault = MutableMapping.setdefault
    popitem = MutableMapping.popitem

    def __ior__(self, other: Mapping[str, str]) -> Self:  # type: ignore[override,misc]
        self.update(other)
        return self

    def copy(self) -> Self:
        """Another mapping with the same tags."""
        headers = type(self)({})
        dict.update(headers, self)
        return headers

    def is_chess960(self) -> bool:
        """Whether the tag Variant names Chess960."""
        return self.get("Variant", "").lower() in _CHESS960

    def is_wild(self) -> bool:
        """Whether it names a shuffled start such as "wild/0"."""
        return self.get("Variant", "").lower() in _WILD

    def variant(self) -> type[Board]:
        """The class of the game's boards. Raises ValueError for a variant with other rules."""
        if "Variant" not in self or self.is_chess960() or self.is_wild():
            return Board
        return find_variant(self["Variant"])

    def board(self) -> Board:
        """The start that the tags FEN and Variant give."""
        return self._start_on(self.variant())

    def _start_on(self, kind: type[Board]) -> Board:
        if "FEN" not in self:
            return kind(chess960=self.is_chess960())
        board = kind(self["FEN"], chess960=self.is_chess960())
        board.chess960 = board.chess960 or board.has_chess960_castling_rights()
        return board

    @classmethod
    def builder(cls) -> HeadersBuilder:
        """A visitor that collects tags in this class."""
        from ._builders import HeadersBuilder

        return HeadersBuilder(Headers=cls)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.items())})"
