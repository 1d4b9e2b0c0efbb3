"""Visitors that write PGN."""

import re
from typing import IO

from .._native import Move, Node, export_movetext
from ._board import Board
from ._visitor import SKIP, BaseVisitor, SkipType


class StringExporterMixin:
    """Lays a game out in lines of at most `columns` characters, or with None in one. Comments are not broken."""

    def __init__(
        self,
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        self.columns = columns
        self.headers = headers
        self.comments = comments
        self.variations = variations
        self.lines: list[str] = []
        self.current_line = ""
        self.found_headers = False
        self.force_movenumber = True
        self.variation_depth = 0

    def _put(self, line: str) -> None:
        self.lines.append(line)

    def _is_line_shown(self) -> bool:
        return self.variations or not self.variation_depth

    def flush_current_line(self) -> None:
        """Ends the line that has been begun, if any."""
        line, self.current_line = self.current_line, ""
        if line:
            self._put(line.rstrip())

    def write_token(self, token: str) -> None:
        """Adds a token, with its space, to this line or to the next."""
        if self.columns is not None and len(self.current_line) + len(token) > self.columns:
            self.flush_current_line()
        self.current_line += token

    def write_line(self, line: str = "") -> None:
        """Adds a line of its own."""
        self.flush_current_line()
        self._put(line.rstrip())

    def _interrupt(self, token: str) -> None:
        """After this, even a move of Black's needs its number."""
        self.write_token(f"{token} ")
        self.force_movenumber = True

    def begin_headers(self) -> None:
        self.found_headers = False

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        if self.headers:
            escaped = tagvalue.replace("\\", "\\\\").replace('"', '\\"')
            self.write_line(f'[{tagname} "{escaped}"]')
            self.found_headers = True

    def end_headers(self) -> None:
        if self.found_headers:
            self.write_line()

    def begin_variation(self) -> SkipType | None:
        self.variation_depth += 1
        if not self.variations:
            return SKIP
        self._interrupt("(")
        return None

    def end_variation(self) -> None:
        self.variation_depth -= 1
        if self.variations:
            self._interrupt(")")

    def visit_comment(self, comment: str | list[str]) -> None:
        texts = (re.sub("[{}]", "", text) for text in ([comment] if isinstance(comment, str) else comment))
        braced = " ".join(f"{{ {text} }}" for text in texts if text)
        if braced and self.comments and self._is_line_shown():
            self._interrupt(braced)

    def visit_nag(self, nag: int) -> None:
        if self.comments and self._is_line_shown():
            self.write_token(f"${nag} ")

    def visit_move(self, board: Board, move: Move) -> None:
        if not self._is_line_shown():
            return
        if board.turn or self.force_movenumber:
            self.write_token(f"{board.fullmove_number}{'.' if board.turn else '...'} ")
        self.write_token(f"{board.san(move)} ")
        self.force_movenumber = False

    def visit_result(self, result: str) -> None:
        self.write_token(f"{result} ")

    def end_game(self) -> None:
        self.write_line()
        self.force_movenumber = True


class StringExporter(StringExporterMixin, BaseVisitor[str]):
    """Gives PGN as text, with no line end after it."""

    def result(self) -> str:
        return "\n".join([*self.lines, self.current_line]).rstrip()

    def __str__(self) -> str:
        return self.result()


class FileExporter(StringExporterMixin, BaseVisitor[int]):
    """Writes PGN to a text file, with a blank line after each game. Its result is the characters of the last."""

    def __init__(
        self,
        handle: IO[str],
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self.handle = handle
        self.written = 0

    def _put(self, line: str) -> None:
        self.handle.write(f"{line}\n")
        self.written += len(line) + 1

    def begin_game(self) -> None:
        self.written = 0

    def result(self) -> int:
        return self.written

    def __repr__(self) -> str:
        return f"<FileExporter at {id(self):#x}>"


def write_natively(game: Node, board: Board, result: str, visitor: object) -> bool:
    """Writes all movetext at once if the visitor is one of these two as it stands. Tells whether it was."""
    if type(visitor) not in (StringExporter, FileExporter):
        return False
    assert isinstance(visitor, StringExporterMixin)
    visitor.write_line(
        export_movetext(
            game, board, result, visitor.columns, bool(visitor.comments), bool(visitor.variations)
        )
    )
    return True
