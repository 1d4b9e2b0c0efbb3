"""The keyword arguments that say what moves, and on what board."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias, TypedDict

from ._native import Router

Square: TypeAlias = str | int | tuple[int, int]


class Rules(TypedDict, total=False):
    """The rules of movement, as the command's options of the same names.

    piece: "knight" (default), "king", "bishop", "rook", "queen", "pawn", "camel", "zebra", "giraffe",
        or a leaper as (m, n).
    board: a side (default 8), (files, ranks), "WxH" or "infinite".
    block: squares that cannot be landed on or slid through, or one text such as "c3,d4".
    grid: a drawing of the board, top rank first, with "#" for blocked and "." for free; as text, as
        rows, or the pathlib.Path of a UTF-8 file.
    fen: a position, or its first field. The piece on the first square moves, and may take with its
        last move.
    safe: in a position, never land on a square that the other side attacks or defends.
    origin: what the first file and rank are called in numeric coordinates, 0 (default) or 1.
    """

    piece: str | tuple[int, int] | None
    board: int | str | tuple[int, int] | None
    block: str | Iterable[Square]
    grid: str | Iterable[str] | os.PathLike[str] | None
    fen: str | None
    safe: bool
    origin: int


def split(squares: str | Iterable[Square]) -> list[Square]:
    """A list of squares from any iterable, or from text such as "c3,d4" or "2,2 3,3"."""
    if isinstance(squares, str):
        return re.findall(r"\(?-?\d+,\s*-?\d+\)?|[^\s,;]+", squares)
    return list(squares)


def router(rules: Rules) -> Router:
    """Checks the rules, and makes what answers under them."""
    if not rules:
        return _CLASSIC
    if unknown := rules.keys() - Rules.__annotations__:
        raise TypeError(
            f"unexpected keyword argument {min(unknown)!r}; expected one of {', '.join(Rules.__annotations__)}"
        )
    grid = rules.get("grid")
    if isinstance(grid, os.PathLike):
        grid = Path(grid).read_text(encoding="utf-8-sig", errors="replace")
    return Router(
        _as_text(rules.get("piece"), ","),
        _as_text(rules.get("board"), "x"),
        split(rules.get("block", ())),
        grid if grid is None or isinstance(grid, str) else "\n".join(grid),
        rules.get("fen"),
        bool(rules.get("safe")),
        rules.get("origin", 0),
    )


def _as_text(value: object, separator: str) -> str | None:
    if isinstance(value, tuple | list):
        return separator.join(map(str, value))
    return None if value is None else str(value)


_CLASSIC = Router(None, None, [], None, None, False, 0)
