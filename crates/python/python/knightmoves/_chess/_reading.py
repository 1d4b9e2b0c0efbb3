"""Reads one game from an open file, and leaves the file where python-chess does: after the next blank line."""

import functools
from collections.abc import Callable
from typing import IO, Any, overload

from .._native import GameText, next_game_text
from ._board import Board
from ._builders import LOGGER, GameBuilder, keep_error, keep_result
from ._game import Game
from ._headers import Headers
from ._visitor import SKIP, BaseVisitor, ResultT
from .variant import is_other_variant

_HIDDEN_GAME = "the tags of another game follow this game's moves; a blank line must stand between two games"


def _start(headers: Headers, report: Callable[[Exception], None]) -> Board | None:
    """The game's start, or None if its moves cannot be read."""
    try:
        headers.variant()
    except ValueError as error:
        report(error)
        # A name that nobody knows is most often a kind of event, and the moves are those of chess.
        if is_other_variant(headers["Variant"]):
            return None
    try:
        return headers._start_on(Board)
    except ValueError as error:
        report(error)
        return None


def _build(text: GameText) -> Game:
    """The fast path of visiting with a `GameBuilder`."""
    game = Game()
    report = functools.partial(keep_error, game)
    if error := text.fill(game.headers):
        report(error)
    board = _start(game.headers, report)
    if board is None:
        return game
    if only_line := text.only_line(board):
        moves, result = only_line
        game._defer(text, board, moves)
    else:
        result, errors = text.build(board, game)
        for fault in errors:
            report(fault)
    if result:
        keep_result(game, result)
    return game


def visit(
    text: GameText,
    visitor: BaseVisitor[Any],
    start: Callable[[Headers, Callable[[Exception], None]], Board | None],
) -> Any:
    """Shows a visitor the text of a game, and returns the visitor's result."""
    is_wanted = visitor.begin_game() is not SKIP
    if is_wanted:
        own = visitor.begin_headers()
        tags, error = text.tags()
        for name, value in tags:
            visitor.visit_header(name, value)
        if error:
            visitor.handle_error(error)
        is_wanted = visitor.end_headers() is not SKIP
    if is_wanted:
        headers = Headers({})
        dict.update(headers, own if isinstance(own, Headers) else tags)
        if board := start(headers, visitor.handle_error):
            text.visit(board, visitor, SKIP)
    elif text.hides_game:
        visitor.handle_error(ValueError(_HIDDEN_GAME))
    visitor.end_game()
    return visitor.result()


@overload
def read_game(handle: IO[str]) -> Game | None: ...
@overload
def read_game(handle: IO[str], *, Visitor: Callable[[], BaseVisitor[ResultT]]) -> ResultT | None: ...
def read_game(handle: IO[str], *, Visitor: Callable[[], BaseVisitor[Any]] = GameBuilder) -> Any:
    """The next game of an open file, or None at its end. Its faults are logged, and kept in its `errors`.

    With another `Visitor`, it gives the result of one.
    """
    text = next_game_text(handle)
    if text is None:
        return None
    return _build(text) if Visitor is GameBuilder else visit(text, Visitor(), _start)


def _skipped(handle: IO[str]) -> GameText | None:
    text = next_game_text(handle)
    if text is not None and text.hides_game:
        raise ValueError(_HIDDEN_GAME)
    return text


def headers_of(text: GameText) -> Headers:
    """The tags as they are written. A malformed one is logged, and kept in their `errors`."""
    headers = Headers({})
    if error := text.fill(headers):
        LOGGER.error("%s while parsing %r", error, headers)
        headers.errors = [error]
    return headers


def read_headers(handle: IO[str]) -> Headers | None:
    """The tags of the next game of an open file, or None at its end."""
    text = _skipped(handle)
    return None if text is None else headers_of(text)


def skip_game(handle: IO[str]) -> bool:
    """Passes over the next game, and tells whether there was one."""
    return _skipped(handle) is not None
