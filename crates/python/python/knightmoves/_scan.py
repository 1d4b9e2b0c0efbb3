"""Games and positions as streams of Arrow, for polars, DuckDB, pyarrow and pandas."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._choices import Choices, Path, count, keywords, listed

if TYPE_CHECKING:
    from typing_extensions import Unpack

Source: TypeAlias = Path | Iterable[Path] | IO[bytes]


class ScanOptions(Choices, total=False):
    """The `Choices`, and these options of the command.

    column: which column of a table holds what, as in {"moves": "movetext"}.
    encoding: that of a text which is not UTF-8 or marked UTF-16, such as "latin1".
    keep_going: make a row of nulls of a bad game, with its cause in the field error, instead of raising.
    chess960: castle by the rules of Chess960, whatever a game's tags say.
    lenient: in lines and columns of FEN, drop castling rights that cannot be used.
    threads: at most so many; by default one for each core.
    """

    column: Mapping[str, str] | str | Iterable[str] | None
    encoding: str | None
    keep_going: bool
    chess960: bool
    lenient: bool
    threads: int | None


class Scan:
    """Rows that are read only as a library asks for them, by Arrow's C stream interface.

    Give it to `polars.DataFrame` or `pyarrow.table`, or name it in a query of DuckDB. A scan of paths starts over
    each time; one of an open file can be read once.
    """

    def __init__(self, rows: _native.RowScan) -> None:
        self._rows = rows

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """A capsule with the stream. The types are always the scan's own."""
        return self._rows.stream()

    def __repr__(self) -> str:
        return f"<Scan of {', '.join(self._rows.columns())}>"


def scan_games(
    source: Source, *, fields: str | Iterable[str] | None = None, **options: Unpack[ScanOptions]
) -> Scan:
    """A row for each game of a path, a list of paths or a binary file, as `knightmoves games` writes them.

    The files are PGN, lines of FEN or EPD, or tables. `fields` are the command's, tags or columns, and
    `ScanOptions` lists the other keywords. A bad game is an error of the library that reads the scan.

    >>> import io
    >>> scan_games(io.BytesIO(b"1. e4 e5 *"), fields=["White", "plies"], where="plies > 1")
    <Scan of White, plies>
    """
    return _scan(source, None, fields, options)


def scan_positions(
    source: Source,
    *,
    fields: str | Iterable[str] | None = None,
    plies: int | tuple[int | None, int | None] | None = None,
    **options: Unpack[ScanOptions],
) -> Scan:
    """Like `scan_games`, with a row for each position of each game.

    `plies` keeps those after so many half moves, or from the first to the last of a pair, where None is no bound.

    >>> import io
    >>> scan_positions(io.BytesIO(b"1. e4 e5 *"), fields="fen,san", plies=(1, None))
    <Scan of fen, san>
    """
    first, last = plies if isinstance(plies, tuple | list) else (plies, plies)
    first = count(first, "plies", 0) or 0
    last = count(last, "plies", first)
    return _scan(source, (first, sys.maxsize if last is None else last), fields, options)


def _scan(
    source: Any, plies: tuple[int, int] | None, fields: str | Iterable[str] | None, options: ScanOptions
) -> Scan:
    choices: Any = dict(options)
    column = choices.pop("column", None)
    encoding = choices.pop("encoding", None)
    keep_going = bool(choices.pop("keep_going", False))
    reading = {name: choices.pop(name, None) for name in ("chess960", "lenient", "threads")}
    roles = map("=".join, column.items()) if isinstance(column, Mapping) else listed(column)
    native = keywords(choices, column=roles, **reading)
    if not hasattr(source, "read"):
        source = [os.fspath(path) for path in listed(source)]
    elif isinstance(source.read(0), str):
        raise TypeError("source: expected a binary file; open it with 'rb', or give its path")
    elif native["shard"]:
        raise ValueError("shard needs paths, and not an open file")
    else:
        source = getattr(source, "read1", source.read)
    if not isinstance(fields, str | None):
        fields = ",".join('"' + name.replace('"', '""') + '"' for name in fields)
    return Scan(_native.RowScan(source, plies, fields, native, encoding, keep_going))
