"""What `chess.variant` gives: standard chess. The other variants are refused by name."""

import re
from typing import NoReturn

from ._board import Board

VARIANTS = [Board]

_OTHERS = r"suicide|give ?away|anti|atom|king ?of ?the ?hill|koth|rac(e|ing)|horde|(three|3)[- ]?check|(crazy ?)?house|zh"


def is_other_variant(name: str) -> bool:
    """Whether python-chess has rules for a variant that we lack."""
    return re.match(_OTHERS, name.lower()) is not None


def _refusal(name: str) -> ValueError:
    return ValueError(f"unsupported variant: {name}; knightmoves has standard chess and Chess960")


def find_variant(name: str) -> type[Board]:
    """`Board`, for one of its `aliases`. Raises ValueError for any other name."""
    if name.lower() not in map(str.lower, Board.aliases):
        raise _refusal(name)
    return Board


class _Refused(Board):
    """Scripts may name a variant's board and test for it, but not make one."""

    def __new__(cls, *args: object, **keywords: object) -> NoReturn:
        raise _refusal(cls.__name__.removesuffix("Board"))


class SuicideBoard(_Refused):
    """Not offered."""

    uci_variant = "suicide"


class GiveawayBoard(_Refused):
    """Not offered."""

    uci_variant = "giveaway"


class AntichessBoard(_Refused):
    """Not offered."""

    uci_variant = "antichess"


class AtomicBoard(_Refused):
    """Not offered."""

    uci_variant = "atomic"


class KingOfTheHillBoard(_Refused):
    """Not offered."""

    uci_variant = "kingofthehill"


class RacingKingsBoard(_Refused):
    """Not offered."""

    uci_variant = "racingkings"


class HordeBoard(_Refused):
    """Not offered."""

    uci_variant = "horde"


class ThreeCheckBoard(_Refused):
    """Not offered."""

    uci_variant = "3check"


class CrazyhouseBoard(_Refused):
    """Not offered."""

    uci_variant = "crazyhouse"
