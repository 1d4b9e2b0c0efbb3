"""Games in PGN, under the names of `chess.pgn`, read as the command reads them.

>>> import io, knightmoves
>>> game = knightmoves.pgn.read_game(io.StringIO('[White "North"] 1. e4 {[%clk 0:01:05]} e5 *'))
>>> game.headers["White"], [move.uci() for move in game.mainline_moves()], game.next().clock()
('North', ['e2e4', 'e7e5'], 65.0)
"""

from __future__ import annotations

import bz2
import codecs
import contextlib
import gzip
import logging
import lzma
import operator
import os
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING, Any, TypeAlias, overload
from weakref import WeakKeyDictionary

from . import _native
from ._board import Board
from ._chess import _reading
from ._chess._pgn_names import *
from ._choices import Choices, keywords
from ._game import Game as Game
from ._game import start_of
from ._positions import Positions

if TYPE_CHECKING:
    from typing_extensions import Unpack

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

# The native reader knows gzip and zstd by their content.
_OPENERS: dict[str, Any] = {".bz2": bz2.open, ".xz": lzma.open}
# These go back by reading again from their start.
_COMPRESSED = (gzip.GzipFile, bz2.BZ2File, lzma.LZMAFile)
# How the last line of a game most often ends.
_RESULTS = (b"1-0", b"0-1", b"1/2", b"*")
# Games may share a line, so a line is read in pieces.
_PIECE = 2048
# Bytes that may be searched in vain for the end of one game. Past them, it is sought when the text has doubled.
_PATIENCE = 1 << 20
# What was read past the last game of a file that cannot go back, with the file's offset after it.
_unread: WeakKeyDictionary[Any, tuple[int | None, bytes]] = WeakKeyDictionary()
LOGGER = logging.getLogger(__name__)


def _as_bytes(text: str | bytes) -> bytes:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def _offset(handle: IO[Any]) -> int | None:
    with contextlib.suppress(OSError, AttributeError):
        return handle.tell() if handle.seekable() else None
    return None


def _first_game(handle: IO[Any], text: bytearray, can_go_back: bool) -> tuple[_native.GameRecord | None, int]:
    """Reads lines onto the text until it holds a game, or the file ends. Gives the game and where it ends."""
    start = 0
    patience = _PATIENCE
    next_search = _PIECE
    is_due = bool(text)
    is_last = False
    while True:
        while is_due and (found := _native.first_game(bytes(text[start:]), is_last)):
            record, length = found
            start += length
            if record:
                return record, start
        if is_last:
            return None, len(text)
        if is_due:
            patience -= len(text) - start
            next_search = 2 * len(text) + _PIECE
        line = _as_bytes(handle.readline(_PIECE))
        text += line
        is_last = not line
        # A pipe may stay silent after a game, so each of its lines is looked at.
        may_end_game = not can_go_back or line.rstrip().endswith(_RESULTS)
        is_due = is_last or len(text) >= next_search or (may_end_game and patience > 0)


def _next_record(handle: IO[Any]) -> _native.GameRecord | None:
    offset = _offset(handle)
    can_go_back = offset is not None and not isinstance(getattr(handle, "buffer", handle), _COMPRESSED)
    unread_at, unread = (None, b"") if can_go_back else _unread.pop(handle, (None, b""))
    text = bytearray(unread if unread_at == offset else b"")
    record, end = _first_game(handle, text, can_go_back)
    if not text[end:].strip():
        return record
    if can_go_back and offset is not None:
        handle.seek(offset)
        is_text = isinstance(handle.read(0), str)
        handle.read(len(text[:end].decode(errors="surrogateescape")) if is_text else end)
    else:
        _unread[handle] = (_offset(handle), bytes(text[end:]))
    return record


def _start(headers: Headers, report: Callable[[Exception], None]) -> Board | None:
    try:
        return start_of(headers, chess960=False)
    except ValueError as error:
        report(error)
        return None


@overload
def read_game(handle: IO[str] | IO[bytes]) -> Game | None: ...
@overload
def read_game(
    handle: IO[str] | IO[bytes], *, Visitor: Callable[[], BaseVisitor[ResultT]]
) -> ResultT | None: ...
def read_game(handle: IO[str] | IO[bytes], *, Visitor: Callable[[], BaseVisitor[Any]] | None = None) -> Any:
    """The next game of an open file, or None at its end.

    A bad game is logged, and has `errors` and its moves before them. A plain file is left at the end of the game;
    a pipe or a compressed one may have been read further. For many games, `read_games` is quicker.

    With a `Visitor`, it gives the result of one instead.
    """
    record = _next_record(handle)
    if record and Visitor:
        return _reading.visit(record.text(), Visitor(), _start)
    if record and (error := record.error()):
        LOGGER.error("bad game: %s, counted from the end of the game before", error)
    return Game._of(record) if record else None


def read_headers(handle: IO[str] | IO[bytes]) -> Headers | None:
    """The tags of the next game of an open file, or None at its end."""
    record = _next_record(handle)
    return _reading.headers_of(record.text()) if record else None


def skip_game(handle: IO[str] | IO[bytes]) -> bool:
    """Passes over the next game of an open file, and tells whether there was one."""
    return _next_record(handle) is not None


def _to_utf8(encoding: str) -> Callable[[bytes, bool], bytes]:
    # Bytes that cannot be decoded come through as they are, and are refused where their text is asked for.
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
    return lambda piece, is_last: _as_bytes(decoder.decode(piece, is_last))


@contextlib.contextmanager
def _reader(
    source: Source, encoding: str | None, options: dict[str, object], of_positions: bool
) -> Iterator[_native.GameReader]:
    is_utf8 = encoding is None or codecs.lookup(encoding).name in ("utf-8", "utf-8-sig")
    with contextlib.ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            opener = _OPENERS.get(os.path.splitext(source)[1], open)
            if opener is open and is_utf8 and os.path.isfile(source):
                reader = _native.GameReader.of_path(source, options, of_positions)
                yield stack.enter_context(contextlib.closing(reader))
                return
            source = stack.enter_context(opener(source, "rb"))
        if options["shard"]:
            raise ValueError("shard needs the path of a plain file in UTF-8")
        handle: Any = source
        # A text file has been decoded already.
        to_utf8 = None if is_utf8 or isinstance(handle.read(0), str) else _to_utf8(str(encoding))
        read = getattr(handle, "read1", handle.read)
        yield _native.GameReader(lambda size: _as_bytes(read(size)), to_utf8, options, of_positions)


def read_games(
    source: Source,
    *,
    encoding: str | None = None,
    chess960: bool = False,
    keep_going: bool = False,
    **choices: Unpack[Choices],
) -> Iterator[Game]:
    """All games of a path or an open file, which may be in gzip or zstd. A path may also end in .bz2 or .xz.

    A bad game raises ValueError. With `keep_going` it has `errors` instead, and the games after it still come.
    `encoding` is for a file that is not UTF-8 or marked UTF-16, and `chess960` for one that does not say so.
    `knightmoves.Choices` lists the keywords that keep only some games, such as `where="WhiteElo >= 2000"`.
    """
    with _reader(source, encoding, keywords(choices, chess960=chess960), of_positions=False) as reader:
        for record in iter(reader.next_game, None):
            if not keep_going and (error := record.error()):
                raise error
            yield Game._of(record, chess960)


def read_positions(
    source: Source,
    *,
    batch_size: int = 4096,
    skip_errors: bool = False,
    chess960: bool = False,
    **choices: Unpack[Choices],
) -> Iterator[Positions]:
    """Every position of every game, each game's start and end included, in batches that are full but for the last.

    A bad game raises ValueError after the positions before it, unless `skip_errors` leaves it out.
    `knightmoves.Choices` lists the keywords that keep only some positions.
    """
    if operator.index(batch_size) < 1:
        raise ValueError("batch_size: expected 1 or more")
    with _reader(source, None, keywords(choices, chess960=chess960), of_positions=True) as reader:
        while positions := reader.next_positions(batch_size, skip_errors):
            yield Positions._of(positions)
