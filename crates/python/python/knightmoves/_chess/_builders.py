"""Visitors that build something of what they are shown."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from .._native import Move
from . import _game, _headers
from ._board import Board
from ._game import Game
from ._headers import Headers
from ._nodes import GameNode, listed
from ._visitor import SKIP, BaseVisitor, SkipType

# Scripts silence it by this name.
LOGGER = logging.getLogger("chess.pgn")


def keep_error(game: Game, error: Exception) -> None:
    """Adds to a game's `errors`, and logs it."""
    LOGGER.error("%s while parsing %r", error, game)
    game.errors.append(error)


def keep_result(game: Game, result: str) -> None:
    """The result after the moves counts only where the tag gives none."""
    if game.headers.get("Result", "*") == "*":
        game.headers["Result"] = result


@dataclass
class _Notes:
    """What has been said at the start of a variation, until its first move comes."""

    comments: list[str] = field(default_factory=list)
    nags: set[int] = field(default_factory=set)


@dataclass
class _Line:
    """How far the main line, or one variation, has been built."""

    node: GameNode
    ahead: _Notes | None = None


class GameBuilder(BaseVisitor[Game]):
    """Builds a game. Faults are logged, and kept in its `errors`."""

    def __init__(self, *, Game: Callable[[], Game] = _game.Game) -> None:
        self.Game = Game

    def begin_game(self) -> None:
        self.game = self.Game()
        self.variation_stack = [_Line(self.game)]

    def _noted(self) -> GameNode | _Notes:
        line = self.variation_stack[-1]
        return line.ahead or line.node

    def begin_headers(self) -> Headers:
        return self.game.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.game.headers._set(tagname, tagvalue)

    def visit_move(self, board: Board, move: Move) -> None:
        line = self.variation_stack[-1]
        line.node = line.node.add_variation(move)
        if line.ahead:
            line.node.starting_comments = line.ahead.comments
            line.node.starting_nags = line.ahead.nags
            line.ahead = None

    def visit_comment(self, comment: str | list[str]) -> None:
        self._noted().comments.extend(listed(comment))

    def visit_nag(self, nag: int) -> None:
        self._noted().nags.add(nag)

    def begin_variation(self) -> SkipType | None:
        last = self.variation_stack[-1].node
        self.variation_stack.append(_Line(last.parent or last, _Notes()))
        return None

    def end_variation(self) -> None:
        # What a variation with no moves says goes to the move before it.
        if left_over := self.variation_stack.pop().ahead:
            node = self.variation_stack[-1].node
            node.comments.extend(left_over.comments)
            node.nags.update(left_over.nags)

    def visit_result(self, result: str) -> None:
        keep_result(self.game, result)

    def handle_error(self, error: Exception) -> None:
        keep_error(self.game, error)

    def result(self) -> Game:
        return self.game


class HeadersBuilder(BaseVisitor[Headers]):
    """Collects the tags, and skips the moves."""

    def __init__(self, *, Headers: Callable[[dict[str, str]], Headers] = _headers.Headers) -> None:
        self.Headers = Headers

    def begin_headers(self) -> Headers:
        self.headers = self.Headers({})
        return self.headers

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.headers._set(tagname, tagvalue)

    def end_headers(self) -> SkipType:
        return SKIP

    def result(self) -> Headers:
        return self.headers


class BoardBuilder(BaseVisitor[Board]):
    """Gives the board at the end of the main line, with that line as its stack."""

    def begin_variation(self) -> SkipType:
        return SKIP

    def visit_board(self, board: Board) -> None:
        self.board = board

    def result(self) -> Board:
        return self.board


class SkipVisitor(BaseVisitor[bool]):
    """Skips a game."""

    def begin_game(self) -> SkipType:
        return SKIP

    end_headers = begin_variation = begin_game

    def result(self) -> bool:
        return True
