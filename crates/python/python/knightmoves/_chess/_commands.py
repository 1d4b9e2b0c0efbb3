"""The commands that stand in comments: clocks, evaluations and arrows."""

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from .. import _borrowed
from .._native import read_time
from .._pieces import WHITE, Color
from .._squares import parse_square, square_name

# That of `chess.engine`, which is python-chess's own.
PovScore: TypeAlias = Any

_COLORS = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}
_LETTERS = {color: letter for letter, color in _COLORS.items()}
_SQUARE = "[a-h][1-8]"
_ARROW = f"[GRYB]{_SQUARE}(?:{_SQUARE})?"
_TIME = r"\d+:\d+:\d+(?:\.\d*)?"
_PAWNS = r"[-+]?(?:\d{1,10}(?:\.\d{0,2})?|\.\d{1,2})"

CLOCK = re.compile(rf"\[%clk\s{_TIME}]")
ELAPSED = re.compile(rf"\[%emt\s{_TIME}]")
EVAL = re.compile(rf"\[%eval\s(?:#([-+]?\d+)|({_PAWNS}))(?:,(\d+))?]")
ARROWS = re.compile(rf"\[%c[as]l\s({_ARROW}(?:,{_ARROW})*)]")
_ANY = "|".join(kind.pattern for kind in (CLOCK, ELAPSED, EVAL, ARROWS))


@dataclass(unsafe_hash=True)
class Arrow:
    """An arrow between two squares. One that ends where it starts marks that square."""

    tail: int
    head: int
    _: KW_ONLY
    color: str = "green"

    @classmethod
    def from_pgn(cls, pgn: str) -> "Arrow":
        """Reads text such as "Ga1" or "Ra2h2". Raises ValueError for anything else."""
        match = re.fullmatch(f"([GRYB])?({_SQUARE})({_SQUARE})?", pgn)
        if not match:
            raise ValueError(f"arrow {pgn!r}: expected a color and one or two squares, such as Ra2h2")
        letter, tail, head = match.groups()
        return cls(parse_square(tail), parse_square(head or tail), color=_COLORS[letter or "G"])

    def pgn(self) -> str:
        """The text that `from_pgn` reads. A color that has no letter becomes green."""
        head = "" if self.head == self.tail else square_name(self.head)
        return _LETTERS.get(self.color, "G") + square_name(self.tail) + head

    __str__ = pgn

    def __repr__(self) -> str:
        return (
            f"Arrow({square_name(self.tail).upper()}, {square_name(self.head).upper()}, color={self.color!r})"
        )


def _last_eval(comments: list[str]) -> tuple[str, ...] | None:
    """The moves to mate, the pawns and the depth, each of which may be empty."""
    found = EVAL.findall(" ".join(comments))
    return found[-1] if found else None


def write_time(name: str, seconds: float | None) -> str:
    """The command, to a millisecond; nothing for None."""
    if seconds is None:
        return ""
    minutes, milliseconds = divmod(round(1000 * max(seconds, 0)), 60_000)
    rest = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
    return f"[%{name} {minutes // 60}:{minutes % 60:02}:{rest}]"


def read_eval(comments: list[str], turn: Color | None) -> PovScore | None:
    """The last evaluation, from White's side. "#0" says that the side to move is mated, and so needs `turn`."""
    command = _last_eval(comments)
    if command is None:
        return None
    engine = _borrowed.module("engine")
    mate, pawns, _ = command
    if pawns:
        return engine.PovScore(engine.Cp(round(100 * float(pawns))), WHITE)
    if int(mate):
        return engine.PovScore(engine.Mate(int(mate)), WHITE)
    return None if turn is None else engine.PovScore(engine.Mate(0) if turn else engine.MateGiven, WHITE)


def read_depth(comments: list[str]) -> int | None:
    """The depth of the last evaluation."""
    command = _last_eval(comments)
    return int(command[-1]) if command and command[-1] else None


def write_eval(score: PovScore | None, depth: int | None) -> str:
    """The command; nothing for None."""
    if score is None:
        return ""
    white = score.white()
    value = f"#{white.mate()}" if white.is_mate() else f"{white.score() / 100:.2f}"
    return f"[%eval {value}]" if depth is None else f"[%eval {value},{max(depth, 0)}]"


def read_arrows(comments: list[str]) -> list[Arrow]:
    """All arrows and marked squares."""
    return [
        Arrow.from_pgn(text) for listed in ARROWS.findall(" ".join(comments)) for text in listed.split(",")
    ]


def write_arrows(given: Iterable[Arrow | tuple[int, int]]) -> list[str]:
    """The command for the marked squares and that for the arrows, where there are any."""
    arrows = [Arrow(*arrow) if isinstance(arrow, tuple | list) else arrow for arrow in given]
    marks = ",".join(arrow.pgn() for arrow in arrows if arrow.tail == arrow.head)
    others = ",".join(arrow.pgn() for arrow in arrows if arrow.tail != arrow.head)
    return [f"[%{name} {listed}]" for name, listed in (("csl", marks), ("cal", others)) if listed]


def _without(kind: re.Pattern[str], comment: str) -> str:
    """One space goes with each command."""
    return re.sub(rf"\s{kind.pattern}|{kind.pattern}\s?", "", comment)


def replaced(kind: re.Pattern[str], comments: list[str], command: str) -> list[str]:
    """The comments with one command of a kind, or with none for "". It stands where the last one stood."""
    edited = []
    for comment in reversed(comments):
        matches = list(kind.finditer(comment))
        if matches and command:
            start, end = matches[-1].span()
            comment = (_without(kind, comment[:start]) + command + comment[end:]).strip()
            command = ""
        elif matches:
            comment = _without(kind, comment).strip()
        edited.append(comment)
    return list(filter(None, [*reversed(edited), command]))


@dataclass
class Comment:
    """A comment, as its text and its commands.

    >>> comment = Comment.from_pgn("[%clk 0:01:05] short of time")
    >>> comment.text, comment.clock
    ('short of time', 65.0)
    """

    text: str = ""
    _: KW_ONLY
    arrows: list[Arrow] = field(default_factory=list)
    eval: PovScore | None = None
    eval_depth: int | None = None
    clock: float | None = None
    emt: float | None = None

    @classmethod
    def from_pgn(cls, comment: str, *, turn: Color | None = None) -> "Comment":
        """Reads what stands between the braces. Commands that it does not know stay in the text."""
        text = re.sub(rf"(?<!\s)\s*(?:(?:{_ANY})\s*)+", lambda run: "\n" if "\n" in run[0] else " ", comment)
        score = read_eval([comment], turn)
        return cls(
            text.strip(),
            arrows=read_arrows([comment]),
            eval=score,
            eval_depth=None if score is None else read_depth([comment]),
            clock=read_time("clk", comment),
            emt=read_time("emt", comment),
        )

    def pgn(self) -> str:
        """The text and then the commands, with no braces."""
        times = write_time("emt", self.emt), write_time("clk", self.clock)
        parts = self.text, *write_arrows(self.arrows), write_eval(self.eval, self.eval_depth), *times
        return re.sub("[{}]", "", " ".join(filter(None, parts)))

    __str__ = pgn
