"""The nodes of a game. Their links, comments and NAGs are native."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from .._native import Move, Node
from .._pieces import Color
from . import _commands
from ._board import Board
from ._commands import Arrow, PovScore
from ._exporters import StringExporter
from ._visitor import BaseVisitor, ResultT, show_lines, show_move

if TYPE_CHECKING:
    from ._game import Game

Comments: TypeAlias = str | Iterable[str]
Child: TypeAlias = "int | Move | GameNode"
_Item = TypeVar("_Item")


def listed(comments: Comments) -> list[str]:
    """One comment, or several, as a list."""
    if isinstance(comments, str):
        return [comments] if comments else []
    return list(comments)


class GameNode(Node):
    """A place in a game: its start, or the position after a move."""

    __module__ = "knightmoves._chess.pgn"

    if TYPE_CHECKING:
        variations: list[ChildNode]

        @property
        def parent(self) -> GameNode | None: ...
        def game(self) -> Game: ...
        def next(self) -> ChildNode | None: ...
        def end(self) -> GameNode: ...

    def __init__(self, *, comment: Comments = "", nags: Iterable[int] = ()) -> None:
        if comment:
            self.comments = listed(comment)
        if nags:
            self.nags = set(nags)

    @property
    def comment(self) -> str:
        """The `comments` as one text, as python-chess 1 has them."""
        return " ".join(self.comments)

    @comment.setter
    def comment(self, text: str) -> None:
        self.comments = listed(text or "")

    @property
    def starting_comment(self) -> str:
        """The `starting_comments` as one text."""
        return " ".join(self.starting_comments) if self.parent else ""

    @starting_comment.setter
    def starting_comment(self, text: str) -> None:
        if text or self.parent:
            self.starting_comments = listed(text or "")

    def root(self) -> Game:
        """The game that it belongs to."""
        return self.game()

    def board(self) -> Board:
        """A new board at this place, with the moves before it as its stack."""
        board = self.game().board()
        self._replay(board)
        return board

    def _position(self) -> Board:
        """The same with no stack, which is quick for one node after another."""
        board = self.game().board()
        self._jump(board)
        return board

    def ply(self) -> int:
        """The half moves since the start of the game, by the number of the move."""
        return self.game().ply() + self._depth()

    def turn(self) -> Color:
        """The side to move."""
        return self.ply() % 2 == 0

    def is_end(self) -> bool:
        """Whether no move follows."""
        return not self.variations

    def is_main_variation(self) -> bool:
        """Whether it is its parent's first child, or has no parent."""
        return self.parent is None or self.parent.next() in (self, None)

    def starts_variation(self) -> bool:
        """Whether it is a later child of its parent."""
        return not self.is_main_variation()

    def is_mainline(self) -> bool:
        """Whether it is in the main line of the game."""
        node = self
        while node.parent is not None and node.parent.next() is node:
            node = node.parent
        return node.parent is None

    def __getitem__(self, move: Child) -> ChildNode:
        with contextlib.suppress(TypeError):
            return self.variations[move]  # type: ignore[index]
        for child in self.variations:
            if child is move or child.move == move:
                return child
        raise KeyError(move)

    def __contains__(self, move: Child) -> bool:
        with contextlib.suppress(KeyError):
            return self[move] is not None
        return False

    def variation(self, move: Child) -> ChildNode:
        """A child, by its index, by its move or as itself. The methods below take the same."""
        return self[move]

    def has_variation(self, move: Child) -> bool:
        """Whether it has a child."""
        return move in self

    def _move_child(self, move: Child, new_index: Callable[[int], int]) -> None:
        index = self.variations.index(self[move])
        self.variations.insert(max(new_index(index), 0), self.variations.pop(index))

    def promote_to_main(self, move: Child) -> None:
        """Makes a child the first."""
        self._move_child(move, lambda _: 0)

    def promote(self, move: Child) -> None:
        """Moves a child one place forward."""
        self._move_child(move, lambda index: index - 1)

    def demote(self, move: Child) -> None:
        """Moves a child one place back."""
        self._move_child(move, lambda index: index + 1)

    def remove_variation(self, move: Child) -> None:
        """Removes a child, with all that follows it."""
        self.variations.remove(self[move])

    def add_variation(
        self,
        move: Move,
        *,
        comment: Comments = "",
        starting_comment: Comments = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> ChildNode:
        """Adds a last child, and returns it."""
        return ChildNode(
            self,
            move,
            comment=comment,
            starting_comment=starting_comment,
            nags=nags,
            starting_nags=starting_nags,
        )

    def add_main_variation(
        self, move: Move, *, comment: Comments = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        """Adds a first child, and returns it."""
        child = self.add_variation(move, comment=comment, nags=nags)
        self.promote_to_main(child)
        return child

    def add_line(
        self,
        moves: Iterable[Move],
        *,
        comment: Comments = "",
        starting_comment: Comments = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> GameNode:
        """Adds a line, with the starting notes before it and the others after it. Returns its last node."""
        last: GameNode = self
        for move in moves:
            if last is self:
                last = self.add_variation(
                    move, starting_comment=starting_comment, starting_nags=starting_nags
                )
            else:
                last = last.add_variation(move)
        last.comments += listed(comment)
        last.nags.update(nags)
        return last

    def mainline(self) -> Mainline[ChildNode]:
        """The nodes of the line after this one."""
        return Mainline(self, False)

    def mainline_moves(self) -> Mainline[Move]:
        """Their moves."""
        return Mainline(self, True)

    def _plies_left(self) -> int:
        return self.end()._depth() - self._depth()

    def set_clock(self, seconds: float | None) -> None:
        """Sets what `clock` gives, or with None removes it."""
        self.comments = _commands.replaced(
            _commands.CLOCK, self.comments, _commands.write_time("clk", seconds)
        )

    def set_emt(self, seconds: float | None) -> None:
        """Sets what `emt` gives, or with None removes it."""
        self.comments = _commands.replaced(
            _commands.ELAPSED, self.comments, _commands.write_time("emt", seconds)
        )

    def eval(self) -> PovScore | None:
        """The last [%eval], as a `chess.engine.PovScore` of the side to move. That class is python-chess's."""
        turn = self.turn()
        score = _commands.read_eval(self.comments, turn)
        return None if score is None else type(score)(score.pov(turn), turn)

    def eval_depth(self) -> int | None:
        """The depth that the last [%eval] gives."""
        return _commands.read_depth(self.comments)

    def set_eval(self, score: PovScore | None, depth: int | None = None) -> None:
        """Sets that command, or with None removes it."""
        # "#0" can only say that the side to move is mated.
        if score is not None and score.white().mate() == 0 and score.pov(self.turn()).score(mate_score=1) > 0:
            score = None
        self.comments = _commands.replaced(_commands.EVAL, self.comments, _commands.write_eval(score, depth))

    def arrows(self) -> list[Arrow]:
        """The squares and arrows of every [%csl] and [%cal]."""
        return _commands.read_arrows(self.comments)

    def set_arrows(self, arrows: Iterable[Arrow | tuple[int, int]]) -> None:
        """Replaces those commands."""
        commands = listed("".join(_commands.write_arrows(arrows)))
        self.comments = commands + _commands.replaced(_commands.ARROWS, self.comments, "")

    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Shows a visitor this node and all that follows it, and returns the visitor's result."""
        assert self.parent is not None
        show_lines([self], self.parent.board(), visitor)
        return visitor.result()

    def accept_subgame(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Shows a visitor what follows this node, as a game of its own."""
        return self.game()._show_from(self, visitor)

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))


class ChildNode(GameNode):
    """The place after a move. Making one adds it to its parent's `variations`."""

    __module__ = "knightmoves._chess.pgn"

    if TYPE_CHECKING:

        @property
        def parent(self) -> GameNode: ...
        @property
        def move(self) -> Move: ...

    def __init__(
        self,
        parent: GameNode,
        move: Move,
        *,
        comment: Comments = "",
        starting_comment: Comments = "",
        nags: Iterable[int] = (),
        starting_nags: Iterable[int] = (),
    ) -> None:
        super().__init__(comment=comment, nags=nags)
        self._attach(parent, move)
        if starting_comment:
            self.starting_comments = listed(starting_comment)
        if starting_nags:
            self.starting_nags = set(starting_nags)

    def san(self) -> str:
        """The move in SAN."""
        return self.parent._position().san(self.move)

    def uci(self, *, chess960: bool | None = None) -> str:
        """The move in UCI; see `Board.uci`."""
        return self.parent._position().uci(self.move, chess960=chess960)

    def __reduce__(self) -> tuple[Any, ...]:
        indices = []
        node: GameNode = self
        while isinstance(node, ChildNode):
            indices.append(node.parent.variations.index(node))
            node = node.parent
        return _descend, (node, indices[::-1])

    def __repr__(self) -> str:
        try:
            before = self.parent._position()
            move = f"{before.fullmove_number}{'.' if before.turn else '...'} {before.san(self.move)}"
        except ValueError:
            move = str(self.move)
        return f"<{type(self).__name__} at {id(self):#x} ({move} ...)>"


def _descend(node: GameNode, indices: list[int]) -> GameNode:
    """Unpickles a node, from its game. Pickles name this function, so its name and arguments stay."""
    for index in indices:
        node = node.variations[index]
    return node


_descend.__module__ = "knightmoves._chess.pgn"


class Mainline(Generic[_Item]):
    """The nodes or the moves of the line after a node. It follows the game as that changes."""

    def __init__(self, start: GameNode, gives_moves: bool) -> None:
        self.start = start
        self._gives_moves = gives_moves

    def __iter__(self) -> Iterator[_Item]:
        return self.start._line(self._gives_moves)

    def __reversed__(self) -> Iterator[_Item]:
        return reversed(list(self))

    def __len__(self) -> int:
        return self.start._plies_left()

    def __getitem__(self, index: int | slice) -> Any:
        return list(self)[index]

    def accept(self, visitor: BaseVisitor[ResultT]) -> ResultT:
        """Shows a visitor the moves with their notes, and returns its result."""
        board = self.start.board()
        for node in self.start.mainline():
            show_move(node, board, visitor)
        return visitor.result()

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))

    def __repr__(self) -> str:
        moves = self.accept(StringExporter(columns=None, comments=False))
        return f"<Mainline at {id(self):#x} ({moves})>"
