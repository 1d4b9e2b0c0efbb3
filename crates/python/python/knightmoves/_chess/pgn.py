"""What `chess.pgn` gives: games as trees that can be read, edited and written."""

from ._builders import LOGGER as LOGGER
from ._game import Game as Game
from ._game import _blank_game as _blank_game
from ._nodes import _descend as _descend
from ._pgn_names import *
from ._reading import read_game as read_game
from ._reading import read_headers as read_headers
from ._reading import skip_game as skip_game
