"""How a game ends, under python-chess's names."""

import enum
from dataclasses import dataclass

from ._pieces import Color


class Termination(enum.Enum):
    """The rule that ends a game."""

    __module__ = "knightmoves"

    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    SEVENTYFIVE_MOVES = 4
    FIVEFOLD_REPETITION = 5
    FIFTY_MOVES = 6
    THREEFOLD_REPETITION = 7


@dataclass(frozen=True)
class Outcome:
    """How a game has ended, and who won; None for a draw."""

    __module__ = "knightmoves"

    termination: Termination
    winner: Color | None

    def result(self) -> str:
        """The result as PGN has it: "1-0", "0-1" or "1/2-1/2"."""
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]


def termination_named(name: str) -> Termination:
    """From the library's name, such as "seventy-five-moves"."""
    return Termination[name.upper().replace("SEVENTY-", "SEVENTY").replace("-", "_")]
