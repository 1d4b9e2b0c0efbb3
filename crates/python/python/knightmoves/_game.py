"""A game as the library's reader gives it, on the board that refuses what is not chess."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from ._board import Board
from ._chess import pgn
from ._native import GameRecord, GameText, Move

_START_TAGS = ("Variant", "SetUp", "FEN")


def start_of(headers: Mapping[str, str], chess960: bool) -> Board:
    """The start that some tags give, as the command reads them."""
    board = Board(chess960=chess960)
    if "FEN" in headers or "Variant" in headers:
        exporter = pgn.StringExporter()
        for name in filter(headers.__contains__, _START_TAGS):
            exporter.visit_header(name, headers[name])
        GameText.set_up(board, exporter.result(), chess960)
    return board


class Game(pgn.Game):
    """A game: its `headers`, the `errors` met in reading it, and the tree of its moves. `str` gives its PGN."""

    __module__ = "knightmoves.pgn"

    # Set in a game that was read. Its tags and nodes are made when they are first asked for.
    _record: GameRecord
    # Whether it was read as Chess960, which its tags need not say.
    _is_chess960 = False

    @classmethod
    def _of(cls, record: GameRecord, chess960: bool = False) -> "Game":
        game = cls.__new__(cls)
        game._record = record
        game._is_unread = True
        if chess960:
            game._is_chess960 = True
        return game

    @cached_property
    def headers(self) -> pgn.Headers:  # type: ignore[override]
        """The tags, with the standard's seven always among them."""
        headers = pgn.Headers()
        self._record.text().fill(headers)
        headers._set("Result", self._record.result() or "*")
        return headers

    @cached_property
    def errors(self) -> list[Exception]:  # type: ignore[override]
        """What kept the game, or a variation, from being read to its end; empty for a good game."""
        if error := self._record.error():
            return [error]
        # The library's reader does not replay variations.
        text = self._record.text()
        return text.build(self._start_as_read(), Game())[1] if text.has_variation() else []

    def _start_as_read(self) -> Board:
        board = Board.__new__(Board)
        self._record.set_up(board)
        return board

    def _read_movetext(self) -> None:
        if self._record.has_start:
            self._record.text().build(self._start_as_read(), self)

    def _unread_moves(self) -> list[Move]:
        return self._moves

    @cached_property
    def _moves(self) -> list[Move]:
        return self._record.moves()

    def board(self) -> Board:
        """A new board with the game's start."""
        is_as_read = "_record" in vars(self) and "headers" not in vars(self)
        return self._start_as_read() if is_as_read else start_of(self.headers, self._is_chess960)

    def _attributes(self) -> dict[str, Any]:
        attributes = vars(self) | {"headers": self.headers, "errors": self.errors}
        return {name: value for name, value in attributes.items() if name not in ("_record", "_moves")}
