"""What `import chess` gives after `import knightmoves.as_chess`: the names and meanings of python-chess 2."""

from typing import TypeAlias

from ._board import Board as Board
from ._board import _rebuild as _rebuild
from ._names import *

# The release of python-chess that this stands in for.
__version__ = "2.1.0"

Square: TypeAlias = int
