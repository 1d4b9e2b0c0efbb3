"""The keyword arguments that say which games or positions are kept."""

import operator
import os
from collections.abc import Iterable
from typing import Any, TypeAlias, TypedDict

Path: TypeAlias = str | os.PathLike[str]


class Choices(TypedDict, total=False):
    """Which games or positions are kept, as by the command's options of the same names. All must hold.

    where: a clause such as "WhiteElo >= 2000" or "White|Black ~ tal", or a list of them.
    reaches: a FEN's pieces, and its side to move if it has one.
    material: as in "KRPvKR", with White's first. "P*" is any number of pawns, and "R+" one rook or more.
    has: pieces on their squares, as in "Nd5 pd6". Capitals are White's.
    either_side: also take that position with the ranks reversed and the colours exchanged.
    unique: True to keep only the first of those that are alike, or the fields to go by.
    limit: stop reading once so many are kept.
    shard: (k, n) for the kth of n equal shares of plain files, with k from 1.
    names: a file with the names of openings, or a list of them. They give the fields eco and opening.
    """

    where: str | Iterable[str] | None
    reaches: str | None
    material: str | None
    has: str | None
    either_side: bool
    unique: bool | str | Iterable[str] | None
    limit: int | None
    shard: tuple[int, int] | None
    names: Path | Iterable[Path] | None


def listed(items: Any) -> list[Any]:
    """One text or path, several, or None, as a list."""
    return [items] if isinstance(items, str | os.PathLike) else list(() if items is None else items)


def count(number: int | None, name: str, least: int) -> int | None:
    """Checks a number that the native module takes with no sign."""
    if number is not None and operator.index(number) < least:
        raise ValueError(f"{name}: expected {least} or more")
    return number


def keywords(
    choices: Choices,
    *,
    chess960: bool,
    lenient: bool = False,
    column: Iterable[str] = (),
    threads: int | None = None,
) -> dict[str, object]:
    """All that the native module asks for."""
    if unknown := choices.keys() - Choices.__annotations__:
        known = ", ".join(Choices.__annotations__)
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}; the choices are {known}")
    unique = choices.get("unique")
    if isinstance(unique, bool):
        unique = [] if unique else None
    elif unique is not None:
        unique = unique.split(",") if isinstance(unique, str) else list(unique)
    shard = choices.get("shard")
    return {
        "where": listed(choices.get("where")),
        "reaches": choices.get("reaches"),
        "material": choices.get("material"),
        "has": choices.get("has"),
        "either_side": bool(choices.get("either_side")),
        "unique": unique,
        "limit": count(choices.get("limit"), "limit", 0),
        "shard": None if shard is None else tuple(count(number, "shard", 1) for number in shard),
        "names": listed(choices.get("names")),
        "column": list(column),
        "chess960": bool(chess960),
        "lenient": bool(lenient),
        "threads": count(threads, "threads", 1),
    }
