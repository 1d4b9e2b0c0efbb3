"""The names that mean the same in `chess` and in `knightmoves`."""

import re
from collections.abc import Iterable
from typing import SupportsInt, TypeAlias

from .. import _native
from .._masks import *
from .._native import AmbiguousMoveError as AmbiguousMoveError
from .._native import IllegalMoveError as IllegalMoveError
from .._native import InvalidMoveError as InvalidMoveError
from .._native import Move as Move
from .._native import SquareSet as SquareSet
from .._outcome import Outcome as Outcome
from .._outcome import Termination as Termination
from .._pieces import *
from .._squares import *
from ._base_board import STARTING_BOARD_FEN as STARTING_BOARD_FEN
from ._base_board import BaseBoard as BaseBoard
from ._board import STARTING_FEN as STARTING_FEN
from ._fen import FEN_CASTLING_REGEX as FEN_CASTLING_REGEX
from ._fen import EnPassantSpec as EnPassantSpec
from ._moves import PseudoLegalMoveGenerator as PseudoLegalMoveGenerator
from ._status import Status as Status

IntoSquareSet: TypeAlias = SupportsInt | Iterable[int]
LegalMoveGenerator = _native.LegalMoves

# Its groups are the piece, the origin's file and rank, the target, and the promotion.
SAN_REGEX = re.compile(r"([KQRBN])?([a-h])?([1-8])?[x-]?([a-h][1-8])(=?[KQRBNkqrbn])?[#+]?\Z")

STATUS_VALID = Status.VALID
STATUS_EMPTY_BOARD = Status.EMPTY_BOARD
STATUS_MISSING_KING = Status.MISSING_KING
STATUS_TOO_MANY_KINGS = Status.TOO_MANY_KINGS
STATUS_PAWNS_ON_BACKRANK = Status.PAWNS_ON_BACKRANK
STATUS_INVALID_CASTLING_RIGHTS = Status.INVALID_CASTLING_RIGHTS
STATUS_INVALID_EP_SQUARE = Status.INVALID_EP_SQUARE
STATUS_OPPOSITE_CHECK = Status.OPPOSITE_CHECK
STATUS_IMPOSSIBLE_CHECK = Status.IMPOSSIBLE_CHECK
STATUS_TOO_MUCH_MATERIAL = Status.TOO_MUCH_MATERIAL
STATUS_VARIANT = Status.VARIANT
# Their names in python-chess 1.
STATUS_EMPTY = STATUS_EMPTY_BOARD
STATUS_BAD_CASTLING_RIGHTS = STATUS_INVALID_CASTLING_RIGHTS
