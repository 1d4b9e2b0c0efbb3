"""The root of a game's tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._native import GameText, Move
from ._board import Board
from ._exporters import write_natively
from ._headers import Headers
from ._nodes import ChildNode, GameNode
from ._time_control import TimeControl
from ._visitor import SKIP, BaseVisitor, ResultT, show_lines, show_notes

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._builders import GameBuilder

# What a pickle holds of a node, if it is not empty.
_NOTES = ("comments", "nags", "starting_comments", "starting_nags")


def _start_tags(board: Board) -> dict[str, str | None]:
    """The tags that make a board the start of a game, with None for those that must go."""
    fen = board.fen()
    is_usual = fen == board.starting_fen
    return {
        "FEN": None if is_usual else fen,
        "SetUp": None if is_usual else "1",
        "Variant": "Chess960" if board.chess960 else None,
    }


class Game(GameNode):
    """A game: its `headers`, the `errors` met in reading it, and the tree of its moves. `str` gives its PGN.

    >>> game = Game({"White": "North"})
    >>> game.add_variation(Move.from_uci("e2e4"), comment="best by test").nags.add(1)
    >>> print(game)
    [White "North"]
    <BLANKLINE>
    1. e4 $1 { best by test } *
    """

    __module__ = "knightmoves._chess.pgn"

    def __init__(self, headers: Mapping[str, str] | Iterable[tuple[str, str]] | None = None) -> None:
        self.headers = Headers(headers)
        self.errors: list[Exception] = []

    def _defer(self, text: GameText, start: Board, moves: list[Move]) -> None:
        """Leaves the nodes until one is asked for. Most scripts want only the moves."""
        self._unread = text, start, moves
        self._is_unread = True

    def _read_movetext(self) -> None:
        """The native node calls this once."""
        text, start, _ = self._unread
        del self._unread
        _, errors = text.build(start, self)
        self.errors += errors

    def _unread_moves(self) -> list[Move]:
        _, _, moves = self._unread
        return moves

    def _line(self, gives_moves: bool) -> Iterator[Any]:
        return iter(self._unread_moves()) if gives_moves and self._is_unread else super()._line(gives_moves)

    def _plies_left(self) -> int:
        return len(self._unread_moves()) if self._is_unread else super()._plies_left()

    @classmethod
    def without_tag_roster(cls) -> Self:
        """A game with no tags at all."""
        return cls({})

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """The game of a board's move stack."""
        game = cls()
        game.setup(board.root())
        game.add_line(board.move_stack)
        game.headers["Result"] = board.result()
        return game

    @classmethod
    def builder(cls) -> GameBuilder:
        """A visitor that builds a game of this class."""
        from ._builders import GameBuilder

        return GameBuilder(Game=cls)

    def board(self) -> Board:
        """A new board with the game's start."""
        return (self.headers if isinstance(self.headers, Headers) else Headers(self.headers)).board()

    def ply(self) -> int:
        """The half moves before the game's start, by the number of its first move."""
        return self.board().ply() if "FEN" in self.headers else 0

    def setup(self, board: Board | str) -> None:
        """Makes a board, or a FEN, the start: sets or removes the tags FEN, SetUp and Variant."""
        start = Headers({"FEN": board}).board() if isinstance(board, str) else board
        for name, value in _start_tags(start).items():
            if value is None:
                self.headers.pop(name, None)
            else:
                self.headers[name] = value

    def time_control(self) -> TimeControl | None:
        """What the tag TimeControl says, or None if it is unknown."""
        value = self.headers.get("TimeControl", "")
        return None if value in ("", "?") else TimeControl.from_pgn(value)

    def set_time_control(self, time_control: TimeControl | None) -> None:
        """Sets that tag."""
        self.headers["TimeControl"] = "?" if time_control is None else time_control.pgn()

    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Shows a visitor the whole game, and returns the visitor's result."""
        if _show_tags(self.headers, visitor):
            board = self.board()
            result = self.headers.get("Result", "*")
            if not write_natively(self, board, result, visitor):
                visitor.visit_board(board)
                show_notes(self, visitor)
                show_lines(list(self.variations), board, visitor)
                visitor.visit_result(result)
        visitor.end_game()
        return visitor.result()

    def _show_from(self, node: GameNode, visitor: BaseVisitor[ResultT]) -> ResultT:
        board = node.board()
        subgame = Game(self.headers)
        subgame.setup(board)
        if _show_tags(subgame.headers, visitor):
            visitor.visit_board(board)
            show_lines(list(node.variations), board, visitor)
            visitor.visit_result(self.headers.get("Result", "*"))
        visitor.end_game()
        return visitor.result()

    def _attributes(self) -> dict[str, Any]:
        return vars(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A flat list of nodes, each after its parent, so that a long game needs no deep recursion."""
        nodes: list[GameNode] = [self]
        stored = []
        for node in nodes:
            notes = {name: value for name in _NOTES if (value := getattr(node, name, None))}
            attributes = self._attributes() if node is self else vars(node)
            stored.append(([child.move.uci() for child in node.variations], attributes | notes))
            nodes += node.variations
        return _blank_game, (type(self),), stored

    def __setstate__(self, stored: list[tuple[list[str], dict[str, Any]]]) -> None:
        nodes: list[GameNode] = [self]
        for node, (moves, attributes) in zip(nodes, stored, strict=True):
            for name, value in attributes.items():
                setattr(node, name, value)
            nodes += [ChildNode(node, Move.from_uci(move)) for move in moves]

    def __repr__(self) -> str:
        white, black, site = (self.headers.get(name, "?") for name in ("White", "Black", "Site"))
        date = self.headers.get("Date", "????.??.??")
        errors = f", {len(self.errors)} errors" if self.errors else ""
        return f"<{type(self).__name__} at {id(self):#x} ({white!r} vs. {black!r}, {date!r} at {site!r}{errors})>"


def _show_tags(headers: Mapping[str, str], visitor: BaseVisitor[object]) -> bool:
    """Begins a game, and tells whether the visitor wants its moves."""
    if visitor.begin_game() is SKIP:
        return False
    visitor.begin_headers()
    for name, value in headers.items():
        visitor.visit_header(name, value)
    return visitor.end_headers() is not SKIP


def _blank_game(kind: type[Game]) -> Game:
    """Starts to unpickle a game. Pickles name this function, so its name and argument stay."""
    return kind.__new__(kind)


_blank_game.__module__ = "knightmoves._chess.pgn"
