"""A bitboard chess move engine: distances, routes, tours, shuffles, legal moves, PGN and perft.

>>> import knightmoves
>>> knightmoves.distance("a1", "b2")
4
>>> knightmoves.route("e2", "e4", block="c3")
['e2', 'g3', 'e4']

A square is "e4", "4,3", (4, 3), or a number from a1 = 0 to h8 = 63. Answers spell squares in the same
way as the first argument. `Rules` lists the keyword arguments that say what moves, and on what board.

`Board`, `Move`, `pgn` and the constants have python-chess's names, so `import knightmoves as chess` serves
most scripts. `Positions` gives many positions as arrays.
"""

from . import _native, _pieces, _squares, pgn
from ._board import STARTING_BOARD_FEN, STARTING_FEN, Board
from ._board import _restore as _restore
from ._native import (
    AmbiguousMoveError,
    IllegalMoveError,
    InvalidMoveError,
    LegalMoves,
    Move,
    SearchLimitError,
    between,
    ray,
)
from ._outcome import Outcome, Termination
from ._perft import PerftParts
from ._pieces import *
from ._positions import Positions
from ._results import DistanceMap, Route, Shuffle, Tour
from ._rules import Rules, Square
from ._search import (
    count_routes,
    distance,
    distance_map,
    distances,
    route,
    route_each,
    routes,
    shuffle,
    tour,
    whole_tour,
)
from ._square_set import SquareSet
from ._squares import *

__version__: str = _native.VERSION

__all__ = [
    "STARTING_BOARD_FEN",
    "STARTING_FEN",
    "AmbiguousMoveError",
    "Board",
    "DistanceMap",
    "IllegalMoveError",
    "InvalidMoveError",
    "LegalMoves",
    "Move",
    "Outcome",
    "PerftParts",
    "Positions",
    "Route",
    "Rules",
    "SearchLimitError",
    "Shuffle",
    "Square",
    "SquareSet",
    "Termination",
    "Tour",
    "between",
    "count_routes",
    "distance",
    "distance_map",
    "distances",
    "pgn",
    "ray",
    "route",
    "route_each",
    "routes",
    "shuffle",
    "tour",
    "whole_tour",
]
__all__ += _pieces.__all__
__all__ += _squares.__all__


def _replay(fen: str, chess960: bool, moves: list[str]) -> Board:
    """Unpickles a board of the first release. Its pickles name this function, so its name and arguments stay."""
    board = Board(fen, chess960=chess960)
    for move in moves:
        board.push_uci(move)
    return board
