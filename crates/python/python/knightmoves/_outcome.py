"""How a game ends, under python-chess's names."""

import enum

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
    VARIANT_WIN = 8
    VARIANT_LOSS = 9
    VARIANT_DRAW = 10


class Outcome:
    """How a game has ended, and who won; None for a draw."""

    __module__ = "knightmoves"
    __match_args__ = ("termination", "winner")

    def __init__(self, termination: Termination, winner: Color | None) -> None:
        self.termination = termination
        self.winner = winner

    def result(self) -> str:
        """The result as PGN has it: "1-0", "0-1" or "1/2-1/2"."""
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Outcome) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.termination, self.winner))

    def __repr__(self) -> str:
        return f"Outcome(termination={self.termination!r}, winner={self.winner!r})"


def termination_named(name: str) -> Termination:
    """From the library's name, such as "seventy-five-moves"."""
    return Termination[name.upper().replace("SEVENTY-", "SEVENTY").replace("-", "_")]
