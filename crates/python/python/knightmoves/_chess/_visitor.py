"""The calls by which a game is shown, whether it is being read or stands in memory."""

import abc
import enum
from collections.abc import Iterator
from typing import Generic, TypeAlias, TypeVar

from .._native import Move, Node
from ._board import Board
from ._headers import Headers

ResultT = TypeVar("ResultT", covariant=True)


class SkipType(enum.Enum):
    """The type of `SKIP`, which a visitor returns to pass over what is about to begin."""

    SKIP = None


SKIP = SkipType.SKIP


class BaseVisitor(abc.ABC, Generic[ResultT]):
    """Is shown a game in the order of its PGN. It must leave a board that it is given as it was."""

    def begin_game(self) -> SkipType | None:
        """Comes first."""

    def begin_headers(self) -> Headers | None:
        """Comes before the tags. If it returns `Headers`, a reader takes the game's start from them."""

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """Is given each tag."""

    def end_headers(self) -> SkipType | None:
        """Comes after the tags, and may skip the moves."""

    def begin_parse_san(self, board: Board, san: str) -> SkipType | None:
        """Is given each move's text, by a reader only."""

    def visit_move(self, board: Board, move: Move) -> None:
        """Is given each move, with the board before it."""

    def visit_board(self, board: Board) -> None:
        """Is given the start, and the board after each move."""

    def visit_comment(self, comment: str | list[str]) -> None:
        """Is given each comment by a reader, and all comments of one place by a game."""

    def visit_nag(self, nag: int) -> None:
        """Is given each NAG."""

    def begin_variation(self) -> SkipType | None:
        """Comes before each line but the main one."""

    def end_variation(self) -> None:
        """Comes after it, even if it was skipped."""

    def visit_result(self, result: str) -> None:
        """Is given the result that ends the moves."""

    def end_game(self) -> None:
        """Comes last."""

    @abc.abstractmethod
    def result(self) -> ResultT:
        """What `accept` and `read_game` return."""

    def handle_error(self, error: Exception) -> None:
        """Is given each fault that a reader finds, and raises it."""
        raise error


# Yields the walks through its variations, so that their depth takes no stack.
_Walk: TypeAlias = Iterator["_Walk"]


def show_notes(node: Node, visitor: BaseVisitor[object]) -> None:
    """Shows what follows a node's move."""
    for nag in sorted(node.nags):
        visitor.visit_nag(nag)
    if node.comments:
        visitor.visit_comment(node.comments)


def show_move(node: Node, board: Board, visitor: BaseVisitor[object]) -> None:
    """Shows a node with its notes, and plays its move."""
    assert node.move is not None
    if node.starting_comments:
        visitor.visit_comment(node.starting_comments)
    for nag in sorted(node.starting_nags):
        visitor.visit_nag(nag)
    visitor.visit_move(board, node.move)
    board.push(node.move)
    visitor.visit_board(board)
    show_notes(node, visitor)


def _walk(choices: list[Node], board: Board, visitor: BaseVisitor[object]) -> _Walk:
    while choices:
        first, *others = choices
        show_move(first, board, visitor)
        for other in others:
            played = board.pop()
            if visitor.begin_variation() is not SKIP:
                plies = len(board.move_stack)
                yield _walk([other], board, visitor)
                for _ in range(plies, len(board.move_stack)):
                    board.pop()
            visitor.end_variation()
            board.push(played)
        choices = first.variations


def show_lines(choices: list[Node], board: Board, visitor: BaseVisitor[object]) -> None:
    """Shows the line that starts with the first of some nodes, with the others as its first variations."""
    walks = [_walk(choices, board, visitor)]
    while walks:
        if variation := next(walks[-1], None):
            walks.append(variation)
        else:
            walks.pop()
