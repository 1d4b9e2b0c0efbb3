"""A bitboard chess move engine: distances, routes, tours, shuffles, legal moves and perft.

>>> import knightmoves
>>> knightmoves.distance("a1", "b2")
4
>>> knightmoves.route("e2", "e4", block="c3")
['e2', 'g3', 'e4']

A square is "e4", "4,3", (4, 3), or a number from a1 = 0 to h8 = 63. Answers spell squares as the first
was spelled. `Rules` lists the keyword arguments that say what moves, and on what board.
"""

from . import _native
from ._native import (
    AmbiguousMoveError,
    Board,
    IllegalMoveError,
    InvalidMoveError,
    LegalMoves,
    Move,
    SearchLimitError,
)
from ._results import DistanceMap, Route, Shuffle, Tour
from ._rules import Rules, Square
from ._search import count_routes, distance, distance_map, distances, route, routes, shuffle, tour

__version__: str = _native.VERSION

__all__ = [
    "AmbiguousMoveError",
    "Board",
    "DistanceMap",
    "IllegalMoveError",
    "InvalidMoveError",
    "LegalMoves",
    "Move",
    "Route",
    "Rules",
    "SearchLimitError",
    "Shuffle",
    "Square",
    "Tour",
    "count_routes",
    "distance",
    "distance_map",
    "distances",
    "route",
    "routes",
    "shuffle",
    "tour",
]


def _replay(fen: str, chess960: bool, moves: list[str]) -> Board:
    """Unpickles a board. Pickles name this function, so its name and arguments stay."""
    board = Board(fen, chess960=chess960)
    for move in moves:
        board.push_uci(move)
    return board
