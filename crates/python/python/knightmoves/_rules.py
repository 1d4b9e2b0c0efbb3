"""The keyword arguments that say what moves, and on what board."""

import functools
import operator
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, SupportsIndex, TypeAlias, TypedDict, TypeGuard, cast

from . import _arrays
from ._native import Router

Square: TypeAlias = str | int | tuple[int, int]
_Grid: TypeAlias = str | Iterable[str] | Iterable[Iterable[object]] | os.PathLike[str]


class Rules(TypedDict, total=False):
    """The rules of movement, as the command's options of the same names.

    piece: "knight" (default), "king", "bishop", "rook", "queen", "pawn" or its letter; "camel", "zebra",
        "giraffe", "wazir", "ferz", or a leaper as (m, n); or xiangqi's "horse".
    board: a side (default 8), (files, ranks), "WxH" or "infinite".
    block: a list of squares that cannot be landed on or slid through, or one text such as "c3,d4".
    grid: a drawing of the board, top rank first, with "#" for blocked and "." for free; as text, as
        rows, or the pathlib.Path of a UTF-8 file. Or a two-dimensional array, top rank first, of those
        characters or with True or 1 for blocked and False or 0 for free. Letters are free, and a
        letter in place of a square stands for those that it marks, of which the nearest are taken.
    walls: the characters of the grid that are blocked; any other is then free.
    fen: a position, or its first field. The piece on the first square moves, and may take with its
        last move.
    safe: in a position, never land on a square that the other side attacks or defends.
    origin: what the first file and rank are called in numeric coordinates, 0 (default) or 1.
    matrix: numeric coordinates are the row and then the column, from the top left.
    """

    piece: str | tuple[int, int] | None
    board: int | str | tuple[int, int] | None
    block: str | Iterable[Square] | None
    grid: _Grid | None
    walls: str | None
    fen: str | None
    safe: bool
    origin: int
    matrix: bool


def listed(squares: str | Iterable[Square], name: str, matrix: bool) -> str | list[Square]:
    """Squares that can be read twice. Text such as "c3,d4" is left whole, for the library to read."""
    if isinstance(squares, str):
        return squares
    if isinstance(squares, bytes | bytearray):
        raise TypeError(f"{name}: expected a str or a list of squares, not {type(squares).__name__}")
    if _arrays.is_table(squares):
        return _arrays.table_squares(squares, name, matrix)
    # As everywhere in Python, a mapping stands for its keys. But those of {0: "a1"} are labels.
    if isinstance(squares, Mapping) and squares and all(map(_labels_a_square, squares.items())):
        raise ValueError(f"{name}: this mapping can be read two ways; give its .keys() or its .values()")
    return list(squares)


def _labels_a_square(item: tuple[object, object]) -> bool:
    key, value = item
    is_name = isinstance(value, str) and re.fullmatch(r"[A-Za-z]+\d+|\d+,\d+", value) is not None
    return isinstance(key, SupportsIndex) and (is_name or isinstance(value, tuple))


def _is_whole(value: object) -> TypeGuard[SupportsIndex]:
    """Every NumPy array has `__index__`, though only one of no dimensions is a number."""
    return isinstance(value, SupportsIndex) and not getattr(value, "ndim", 0)


def router(rules: Rules) -> Router:
    """Checks the rules, and makes what answers under them."""
    if not rules:
        return _CLASSIC
    board = rules.get("board", 0)
    is_plain = all(type(value) in _PLAIN_RULES.get(name, ()) for name, value in rules.items())
    if is_plain and isinstance(board, int) and board <= _LARGEST_KEPT_SIDE:
        return _kept_router(frozenset(rules.items()))
    return _new_router(rules)


@functools.lru_cache(maxsize=16)
def _kept_router(rules: frozenset[tuple[str, object]]) -> Router:
    """A router remembers its maps and buffers, so the next call under the same rules is quicker."""
    return _new_router(cast(Rules, dict(rules)))


def _new_router(rules: Rules) -> Router:
    if unknown := rules.keys() - Rules.__annotations__:
        raise TypeError(
            f"unexpected keyword argument {min(unknown)!r}; expected one of {', '.join(Rules.__annotations__)}"
        )
    walls = rules.get("walls")
    drawing = _drawing(rules.get("grid"), has_walls=walls is not None)
    if drawing is None and walls is not None:
        raise ValueError("walls needs a grid")
    matrix = bool(rules.get("matrix"))
    return Router(
        _as_text(rules.get("piece"), ","),
        _as_text(rules.get("board"), "x"),
        _blocked(rules.get("block"), matrix),
        None if drawing is None else (drawing, walls),
        rules.get("fen"),
        bool(rules.get("safe")),
        (rules.get("origin", 0), matrix),
    )


def _blocked(block: str | Iterable[Square] | None, matrix: bool) -> str | list[Square]:
    if isinstance(block, tuple) and len(block) == 2 and all(map(_is_whole, block)):
        x, y = block
        raise ValueError(f"block ({x}, {y}): write [({x}, {y})] for one square, or [{x}, {y}] for two")
    return [] if block is None else listed(block, "block", matrix)


def _drawing(grid: _Grid | None, has_walls: bool) -> str | None:
    if isinstance(grid, os.PathLike):
        with open(grid, encoding="utf-8-sig", errors="replace") as file:
            return file.read()
    # A name such as maze.txt would pass for one row of free squares.
    if isinstance(grid, str) and re.fullmatch(r"[^\r\n]*", grid) and re.search("[A-Za-z]", grid):
        raise ValueError(f"grid {grid[:80]!r}: give a file as a pathlib.Path, and a single row in a list")
    if grid is None or isinstance(grid, str):
        return grid
    if isinstance(grid, set | frozenset | Mapping):
        raise TypeError(f"grid: expected rows in order, which a {type(grid).__name__} does not give")
    if _arrays.is_table(grid) or getattr(grid, "ndim", 1) != 1:
        return _arrays.drawing(grid, has_walls)
    rows: list[Any] = list(grid)
    if all(isinstance(row, str) for row in rows):
        return "\n".join(row.rstrip("\r\n") for row in rows)
    return _arrays.drawing(rows, has_walls)


def _as_text(value: object, separator: str) -> str | None:
    if isinstance(value, tuple | list) or (isinstance(value, Iterable) and getattr(value, "ndim", 0) == 1):
        if hasattr(value, "keys") and _arrays.names_rank_first(value.keys()):
            raise ValueError("the files come first, but these labels put the ranks first")
        return separator.join(map(_word, value))
    return None if value is None else _word(value)


def _word(value: object) -> str:
    # As text, True and a masked number are refused; as numbers they would pass.
    if _is_whole(value) and not isinstance(value, bool) and not _arrays.hides_values(value):
        with suppress(TypeError):
            return str(operator.index(value))
    return str(value)


_PLAIN_RULES: dict[str, tuple[type, ...]] = {
    "piece": (str,),
    "board": (int,),
    "origin": (int,),
    "matrix": (bool,),
}
# A router for a larger board may hold much memory.
_LARGEST_KEPT_SIDE = 2048
_CLASSIC = Router(None, None, [], None, None, False, (0, False))
