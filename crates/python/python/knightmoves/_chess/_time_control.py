"""The value of PGN's tag TimeControl."""

import re
from dataclasses import dataclass, field

_NO_LIMIT = "-"
_PART = re.compile(
    r"(?:(?P<moves>[1-9]\d*)/)?(?P<time>\d+)(?:\+(?P<extra>\d+(?:\.\d+)?)(?P<is_delay>d)?)?",
    re.ASCII | re.IGNORECASE,
)


@dataclass
class TimeControlPart:
    """A period: seconds for so many moves, or with None for the rest of the game."""

    moves: int | None = None
    time: int = 0
    increment: float = 0
    delay: float = 0


def _read_part(text: str) -> TimeControlPart:
    match = _PART.fullmatch(text)
    if not match:
        raise ValueError(f"time control {text!r}: expected a period such as 40/7200, 300+2 or 300+5d")
    part = TimeControlPart(int(match["moves"]) if match["moves"] else None, int(match["time"]))
    if match["is_delay"]:
        part.delay = float(match["extra"])
    elif match["extra"]:
        part.increment = float(match["extra"])
    return part


def _write_part(part: TimeControlPart) -> str:
    if part.increment and part.delay:
        raise ValueError(f"{part}: PGN cannot hold both an increment and a delay")
    moves = "" if part.moves is None else f"{part.moves}/"
    extra = str(part.increment or part.delay).removesuffix(".0")
    return f"{moves}{part.time}" + ("" if extra == "0" else f"+{extra}") + ("d" if part.delay else "")


@dataclass
class TimeControl:
    """The periods of a game; none if it has no limit.

    >>> TimeControl.from_pgn("40/7200:900+30").parts[1]
    TimeControlPart(moves=None, time=900, increment=30.0, delay=0)
    """

    parts: list[TimeControlPart] = field(default_factory=list)

    def _check(self) -> None:
        if any(part.moves is None for part in self.parts[:-1]):
            raise ValueError("time control: only the last period can be for the rest of the game")

    @classmethod
    def from_pgn(cls, pgn: str) -> "TimeControl":
        """Reads the tag's value. Raises ValueError for anything else, and for "?"."""
        control = cls([] if pgn == _NO_LIMIT else list(map(_read_part, pgn.split(":"))))
        control._check()
        return control

    def pgn(self) -> str:
        """The tag's value. Raises ValueError if PGN cannot hold it."""
        self._check()
        return ":".join(map(_write_part, self.parts)) or _NO_LIMIT

    __str__ = pgn
