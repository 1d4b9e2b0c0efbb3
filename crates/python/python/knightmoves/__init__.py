"""A bitboard chess move engine: distances, routes, tours, shuffles, legal moves, PGN and perft.

>>> import knightmoves
>>> knightmoves.distance("a1", "b2")
4
>>> knightmoves.route("e2", "e4", block="c3")
['e2', 'g3', 'e4']

A square is "e4", "4,3", (4, 3), or a number from a1 = 0 to h8 = 63. Answers spell squares in the same
way as the first argument. `Rules` lists the keyword arguments that say what moves, and on what board.

`Board`, `Move`, `pgn`, `polyglot` and the constants have python-chess's names. To run a script that was written
for python-chess, see `knightmoves.as_chess`. `Positions` gives many positions as arrays, and
`scan_games` and `scan_positions` give files of games to data tools.
"""

import importlib
from typing import TYPE_CHECKING

from . import _native
from ._board import Board as Board
from ._board import _restore as _restore
from ._chess._names import *
from ._choices import Choices as Choices
from ._native import LegalMoves as LegalMoves
from ._native import SearchLimitError as SearchLimitError
from ._perft import PerftParts as PerftParts
from ._positions import Positions as Positions
from ._results import DistanceMap as DistanceMap
from ._results import Route as Route
from ._results import Shuffle as Shuffle
from ._results import Tour as Tour
from ._rules import Rules as Rules
from ._rules import Square as Square
from ._scan import Scan as Scan
from ._scan import ScanOptions as ScanOptions
from ._scan import scan_games as scan_games
from ._scan import scan_positions as scan_positions
from ._search import count_routes as count_routes
from ._search import distance as distance
from ._search import distance_map as distance_map
from ._search import distances as distances
from ._search import route as route
from ._search import route_each as route_each
from ._search import routes as routes
from ._search import shuffle as shuffle
from ._search import tour as tour
from ._search import whole_tour as whole_tour

__version__: str = _native.VERSION

if TYPE_CHECKING:
    from . import pgn as pgn
    from . import polyglot as polyglot
else:

    def __getattr__(name: str) -> object:
        """Imports the submodules when they are first used, since they would double the time of this import."""
        submodules = ["pgn", "polyglot"]
        if name == "__all__":
            return [name for name in globals() if not name.startswith("_")] + submodules
        if name not in submodules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(f"{__name__}.{name}")


def _replay(fen: str, chess960: bool, moves: list[str]) -> Board:
    """Unpickles a board of the first release. Its pickles name this function, so its name and arguments stay."""
    board = Board(fen, chess960=chess960)
    for move in moves:
        board.push_uci(move)
    return board
