"""Colors and pieces, under python-chess's names."""

from dataclasses import dataclass
from typing import TypeAlias

# fmt: off
__all__ = [
    "BISHOP",
    "BLACK",
    "COLORS",
    "COLOR_NAMES",
    "KING",
    "KNIGHT",
    "PAWN",
    "PIECE_NAMES",
    "PIECE_SYMBOLS",
    "PIECE_TYPES",
    "QUEEN",
    "ROOK",
    "UNICODE_PIECE_SYMBOLS",
    "WHITE",
    "Color",
    "Piece",
    "PieceType",
    "piece_name",
    "piece_symbol",
]
# fmt: on

Color: TypeAlias = bool
PieceType: TypeAlias = int

WHITE = True
BLACK = False
COLORS = [WHITE, BLACK]
COLOR_NAMES = ["black", "white"]

PIECE_TYPES = [1, 2, 3, 4, 5, 6]
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES
PIECE_SYMBOLS = [None, *"pnbrqk"]
PIECE_NAMES = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]
UNICODE_PIECE_SYMBOLS = dict(zip("PNBRQKpnbrqk", "♙♘♗♖♕♔♟♞♝♜♛♚", strict=True))


def _look_up(names: list[str | None], piece_type: PieceType) -> str:
    if piece_type not in PIECE_TYPES:
        raise ValueError(f"piece type {piece_type!r}: expected 1 (pawn) to 6 (king)")
    return str(names[piece_type])


def piece_symbol(piece_type: PieceType) -> str:
    """The letter, in lower case."""
    return _look_up(PIECE_SYMBOLS, piece_type)


def piece_name(piece_type: PieceType) -> str:
    """The name, such as "knight"."""
    return _look_up(PIECE_NAMES, piece_type)


@dataclass(frozen=True, repr=False)
class Piece:
    """A type of piece in a color.

    >>> Piece(KNIGHT, BLACK).symbol()
    'n'
    """

    # Pickles name the module, so it is the one that stays.
    __module__ = "knightmoves"

    piece_type: PieceType
    color: Color

    @classmethod
    def from_symbol(cls, symbol: str) -> "Piece":
        """The piece with a letter of FEN. Raises ValueError for any other text."""
        if symbol not in UNICODE_PIECE_SYMBOLS:
            raise ValueError(f"piece {symbol!r}: expected one of PNBRQK, in lower case for Black")
        return cls(PIECE_SYMBOLS.index(symbol.lower()), symbol.isupper())

    def symbol(self) -> str:
        """The letter of FEN."""
        letter = piece_symbol(self.piece_type)
        return letter.upper() if self.color else letter

    def unicode_symbol(self, *, invert_color: bool = False) -> str:
        """The figurine."""
        return UNICODE_PIECE_SYMBOLS[self.symbol().swapcase() if invert_color else self.symbol()]

    def __str__(self) -> str:
        return self.symbol()

    def __repr__(self) -> str:
        return f"Piece.from_symbol({self.symbol()!r})"
