"""The keyword arguments that say what moves, and on what board."""

import os
import re
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import TypeAlias, TypedDict

from ._native import Router

Square: TypeAlias = str | int | tuple[int, int]


class Rules(TypedDict, total=False):
    """The rules of movement, as the command's options of the same names.

    piece: "knight" (default), "king", "bishop", "rook", "queen", "pawn", "camel", "zebra", "giraffe",
        or a leaper as (m, n).
    board: a side (default 8), (files, ranks), "WxH" or "infinite".
    block: a list of squares that cannot be landed on or slid through, or one text such as "c3,d4".
    grid: a drawing of the board, top rank first, with "#" for blocked and "." for free; as text, as
        rows, or the pathlib.Path of a UTF-8 file.
    fen: a position, or its first field. The piece on the first square moves, and may take with its
        last move.
    safe: in a position, never land on a square that the other side attacks or defends.
    origin: what the first file and rank are called in numeric coordinates, 0 (default) or 1.
    """

    piece: str | tuple[int, int] | None
    board: int | str | tuple[int, int] | None
    block: str | Iterable[Square] | None
    grid: str | Iterable[str] | os.PathLike[str] | None
    fen: str | None
    safe: bool
    origin: int


def listed(squares: str | Iterable[Square]) -> str | list[Square]:
    """Squares that can be read twice. Text such as "c3,d4" is left whole, for the library to read."""
    return squares if isinstance(squares, str) else list(squares)


def router(rules: Rules) -> Router:
    """Checks the rules, and makes what answers under them."""
    if not rules:
        return _CLASSIC
    if unknown := rules.keys() - Rules.__annotations__:
        raise TypeError(
            f"unexpected keyword argument {min(unknown)!r}; expected one of {', '.join(Rules.__annotations__)}"
        )
    return Router(
        _as_text(rules.get("piece"), ","),
        _as_text(rules.get("board"), "x"),
        _blocked(rules.get("block")),
        _drawing(rules.get("grid")),
        rules.get("fen"),
        bool(rules.get("safe")),
        rules.get("origin", 0),
    )


def _blocked(block: str | Iterable[Square] | None) -> str | list[Square]:
    if isinstance(block, tuple) and len(block) == 2 and all(isinstance(item, Integral) for item in block):
        x, y = block
        raise ValueError(f"block ({x}, {y}): write [({x}, {y})] for one square, or [{x}, {y}] for two")
    return [] if block is None else listed(block)


def _drawing(grid: str | Iterable[str] | os.PathLike[str] | None) -> str | None:
    if isinstance(grid, os.PathLike):
        return Path(grid).read_text(encoding="utf-8-sig", errors="replace")
    # A name such as maze.txt would pass for one row of free squares.
    if isinstance(grid, str) and re.fullmatch(r"[^\r\n]*", grid) and re.search("[A-Za-z]", grid):
        raise ValueError(f"grid {grid[:80]!r}: give a file as a pathlib.Path, and a single row in a list")
    if grid is None or isinstance(grid, str):
        return grid
    return "\n".join(str.rstrip(row, "\r\n") for row in grid)


def _as_text(value: object, separator: str) -> str | None:
    if isinstance(value, tuple | list):
        return separator.join(map(str, value))
    return None if value is None else str(value)


_CLASSIC = Router(None, None, [], None, None, False, 0)
