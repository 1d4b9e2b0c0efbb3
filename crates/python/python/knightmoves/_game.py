"""A game that has been read from PGN, under python-chess's names."""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

from ._board import Board
from ._native import GameRecord, Move
from ._pieces import Color

Headers: TypeAlias = dict[str, str]

# The seven tags that the standard gives every game, as they stand for something unknown.
_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}


class GameNode:
    """A place in the main line: the start, or the position after a move."""

    def __init__(self, game: "Game", plies: int) -> None:
        self._game = game
        self._plies = plies

    def _node(self, plies: int) -> "GameNode":
        return ChildNode(self.game(), plies) if plies else self.game()

    def game(self) -> "Game":
        """The game that it belongs to."""
        return self._game

    root = game

    def board(self) -> Board:
        """A new board at this place, with the moves before it as its stack."""
        board = Board.__new__(Board)
        self.game()._record.replay(board, self._plies)
        return board

    def ply(self) -> int:
        """The half moves since the start of the game, by the number of the move."""
        return self.board().ply()

    def turn(self) -> Color:
        """The side to move."""
        return self.board().turn

    @property
    def comment(self) -> str:
        """The comments here, joined by spaces."""
        return self.game()._record.comment(self._plies) or ""

    @property
    def comments(self) -> list[str]:
        """The comment in a list, which is empty if there is none."""
        return [self.comment] if self.comment else []

    def clock(self) -> float | None:
        """The seconds that a [%clk] in the comment gives."""
        return self.game()._record.clock(self._plies)

    def mainline_moves(self) -> list[Move]:
        """The moves from here on."""
        return self.game()._moves[self._plies :]

    def mainline(self) -> Iterator["ChildNode"]:
        """The places after each of those moves."""
        game = self.game()
        return (ChildNode(game, plies + 1) for plies in range(self._plies, len(game._moves)))

    def next(self) -> "ChildNode | None":
        """The place after the next move, or None at the end."""
        return next(self.mainline(), None)

    @property
    def variations(self) -> list["ChildNode"]:
        """The next place in a list, which is empty at the end."""
        following = self.next()
        return [following] if following else []

    def variation(self, index: int) -> "ChildNode":
        """One of `variations`."""
        return self.variations[index]

    def is_end(self) -> bool:
        """Whether no move follows."""
        return self._plies == len(self.game()._moves)

    def end(self) -> "GameNode":
        """The place after the last move."""
        return self._node(len(self.game()._moves))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameNode) and self.game() is other.game() and self._plies == other._plies

    def __hash__(self) -> int:
        return hash((id(self.game()), self._plies))


class ChildNode(GameNode):
    """The place after a move."""

    @property
    def move(self) -> Move:
        """The move that led here."""
        return self._game._moves[self._plies - 1]

    @property
    def parent(self) -> GameNode:
        """The place before that move."""
        return self._node(self._plies - 1)

    def san(self) -> str:
        """That move in SAN."""
        return self.parent.board().san(self.move)

    def uci(self) -> str:
        """That move in UCI."""
        return self.move.uci()


class Game(GameNode):
    """A game's tags and main line. `str` gives it as it was written."""

    move = None
    parent = None

    def __init__(self, record: GameRecord) -> None:
        self._record = record
        self._plies = 0
        self._moves = record.moves()

    # It does not keep itself in `_game`, so that it is freed as soon as it is dropped.
    def game(self) -> "Game":
        return self

    root = game

    @cached_property
    def headers(self) -> Headers:
        """The tags, with the standard's seven always among them."""
        return _ROSTER | dict(self._record.tags()) | {"Result": self._record.result() or "*"}

    @cached_property
    def errors(self) -> list[Exception]:
        """What kept the game from being read to its end, with the line; empty for a good game."""
        error = self._record.error()
        return [error] if error else []

    def __str__(self) -> str:
        return self._record.text()

    def __repr__(self) -> str:
        return f"<Game of {len(self._moves)} half moves>"
