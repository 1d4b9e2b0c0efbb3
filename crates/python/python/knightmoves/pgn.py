"""Games in PGN. Only main lines are read; variations are skipped.

>>> import io, knightmoves
>>> game = knightmoves.pgn.read_game(io.StringIO('[White "North"] 1. e4 {[%clk 0:01:05]} e5 *'))
>>> game.headers["White"], [move.uci() for move in game.mainline_moves()], game.next().clock()
('North', ['e2e4', 'e7e5'], 65.0)
"""

import bz2
import codecs
import contextlib
import lzma
import operator
import os
import re
from collections.abc import Iterator
from typing import IO, Any, TypeAlias
from weakref import WeakKeyDictionary

from . import _native
from ._game import ChildNode, Game, GameNode, Headers
from ._positions import Positions

__all__ = [
    "ChildNode",
    "Game",
    "GameNode",
    "Headers",
    "read_game",
    "read_games",
    "read_headers",
    "read_positions",
]

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

# The native reader knows gzip and zstd by their content.
_OPENERS: dict[str, Any] = {".bz2": bz2.open, ".xz": lzma.open}
# A game can only be complete after a line with a result, or with a tag that may be the next game's.
_RESULT = re.compile(rb"1-0|0-1|1/2|\*")
_TAG = re.compile(rb"\W*\[ *[A-Za-z]")
# What was read past the last game, from files that cannot seek back.
_unread: WeakKeyDictionary[Any, bytes] = WeakKeyDictionary()


def _as_bytes(text: str | bytes) -> bytes:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def _offset(handle: IO[Any]) -> int | None:
    with contextlib.suppress(OSError, AttributeError):
        return handle.tell() if handle.seekable() else None
    return None


def _first_game(handle: IO[Any], text: bytearray) -> tuple[_native.GameRecord | None, int]:
    """Reads lines onto the text until it holds a game, or the file ends. Gives the game and where it ends."""
    start = 0
    may_be_whole = bool(text)
    follows_tag = False
    is_last = False
    while True:
        while may_be_whole and (found := _native.first_game(bytes(text[start:]), is_last)):
            record, length = found
            start += length
            if record:
                return record, start
        if is_last:
            return None, len(text)
        line = _as_bytes(handle.readline())
        text += line
        is_last = not line
        is_tag = bool(_TAG.match(line))
        may_be_whole = is_last or (is_tag and not follows_tag) or bool(_RESULT.search(line))
        follows_tag = is_tag


def read_game(handle: IO[str] | IO[bytes]) -> Game | None:
    """The next game of an open file, or None at its end. A bad game has `errors`, and its moves before them.

    The file is left at the end of the game. For many games, `read_games` is quicker.
    """
    offset = _offset(handle)
    text = bytearray(_unread.pop(handle, b"") if offset is None else b"")
    record, end = _first_game(handle, text)
    if text[end:].strip() and offset is None:
        _unread[handle] = bytes(text[end:])
    elif text[end:].strip() and offset is not None:
        handle.seek(offset)
        is_text = isinstance(handle.read(0), str)
        handle.read(len(text[:end].decode(errors="surrogateescape")) if is_text else end)
    return Game(record) if record else None


def read_headers(handle: IO[str] | IO[bytes]) -> Headers | None:
    """The tags of the next game of an open file, or None at its end."""
    game = read_game(handle)
    return Headers(game._record.tags()) if game else None


@contextlib.contextmanager
def _reader(source: Source, encoding: str | None, chess960: bool) -> Iterator[_native.GameReader]:
    label = None if encoding is None else codecs.lookup(encoding).name.replace("euc_", "euc-")
    with contextlib.ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(_OPENERS.get(os.path.splitext(source)[1], open)(source, "rb"))
        handle: Any = source
        # A text file has been decoded already.
        if isinstance(handle.read(0), str) or label in ("utf-8", "utf-8-sig"):
            label = None
        read = getattr(handle, "read1", handle.read)
        yield _native.GameReader(lambda size: _as_bytes(read(size)), label, chess960)


def read_games(source: Source, *, encoding: str | None = None, chess960: bool = False) -> Iterator[Game]:
    """All games of a path or an open file, which may be in gzip or zstd. A path may also end in .bz2 or .xz.

    A bad game has `errors`, and the games after it still come. `encoding` is for a file that is not UTF-8 or
    marked UTF-16, and `chess960` for one that does not say so.
    """
    with _reader(source, encoding, chess960) as reader:
        yield from map(Game, iter(reader.next_game, None))


def read_positions(
    source: Source, *, batch_size: int = 4096, skip_errors: bool = False, chess960: bool = False
) -> Iterator[Positions]:
    """Every position of every game, each game's start and end included, in batches that are full but for the last.

    A bad game raises ValueError after the positions before it, unless `skip_errors` leaves it out.
    """
    if operator.index(batch_size) < 1:
        raise ValueError("batch_size: expected 1 or more")
    with _reader(source, None, chess960) as reader:
        while positions := reader.next_positions(batch_size, skip_errors):
            yield Positions._of(positions)
