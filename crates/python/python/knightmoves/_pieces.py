"""Colors and pieces, under python-chess's names."""

from typing import Any, Literal, NoReturn, TypeAlias

from . import _borrowed

Color: TypeAlias = bool
ColorName: TypeAlias = Literal["white", "black"]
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


# By color and then by type.
_LETTERS = [" pnbrqk", " PNBRQK"]


class RangeError(IndexError, ValueError):
    """A number is no square, color or type of piece. Scripts for python-chess expect an IndexError."""


def _look_up(names: list[str | None], piece_type: PieceType) -> str:
    if piece_type not in PIECE_TYPES:
        raise RangeError(f"piece type {piece_type!r}: expected 1 (pawn) to 6 (king)")
    return str(names[piece_type])


def piece_symbol(piece_type: PieceType) -> str:
    """The letter, in lower case."""
    return _look_up(PIECE_SYMBOLS, piece_type)


def piece_name(piece_type: PieceType) -> str:
    """The name, such as "knight"."""
    return _look_up(PIECE_NAMES, piece_type)


# No dataclass: importing that module would take as long as importing all of this package.
class Piece:
    """A type of piece in a color. It cannot be changed, so boards give the same twelve objects each time.

    >>> Piece(KNIGHT, BLACK).symbol()
    'n'
    """

    # Pickles name the module, so it is the one that stays.
    __module__ = "knightmoves"
    __slots__ = __match_args__ = ("piece_type", "color")

    piece_type: PieceType
    color: Color

    def __init__(self, piece_type: PieceType, color: Color) -> None:
        if not PAWN <= piece_type <= KING:
            raise RangeError(f"piece type {piece_type!r}: expected 1 (pawn) to 6 (king)")
        object.__setattr__(self, "piece_type", piece_type)
        object.__setattr__(self, "color", bool(color))

    @classmethod
    def from_symbol(cls, symbol: str) -> "Piece":
        """The piece with a letter of FEN. Raises ValueError for any other text."""
        piece = _BY_SYMBOL.get(symbol)
        if piece is None:
            raise ValueError(f"piece {symbol!r}: expected one of PNBRQK, in lower case for Black")
        return piece if cls is Piece else cls(piece.piece_type, piece.color)

    def symbol(self) -> str:
        """The letter of FEN."""
        return _LETTERS[self.color][self.piece_type]

    __str__ = symbol

    def unicode_symbol(self, *, invert_color: bool = False) -> str:
        """The figurine."""
        return UNICODE_PIECE_SYMBOLS[self.symbol().swapcase() if invert_color else self.symbol()]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Piece):
            return NotImplemented
        return self.piece_type == other.piece_type and self.color is other.color

    def __hash__(self) -> int:
        """Its place among White's pawn to king and then Black's, which scripts use as the index of a plane."""
        return self.piece_type - PAWN + (0 if self.color else KING)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(f"a Piece cannot be changed; make a new one with this {name}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.piece_type, self.color)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """For pickles of version 2."""
        Piece.__init__(self, **state)

    def __repr__(self) -> str:
        return f"Piece.from_symbol({self.symbol()!r})"

    def _repr_svg_(self) -> str | None:
        return _borrowed.piece_svg(self)


# The native boards give these.
_PIECES = [Piece(piece_type, color) for color in COLORS for piece_type in PIECE_TYPES]
_BY_SYMBOL = {piece.symbol(): piece for piece in _PIECES}
