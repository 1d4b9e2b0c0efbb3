"""The part of `Board` that says what stands where. It serves any board, valid or not."""

from collections.abc import Mapping

from . import _native
from ._pieces import BISHOP, COLORS, KING, KNIGHT, PAWN, PIECE_TYPES, QUEEN, ROOK, Color, Piece, PieceType
from ._square_set import SquareSet, diagram
from ._squares import BB_ALL, BB_RANK_1, BB_RANK_8, SQUARES, msb, scan_reversed

_BY_CODE = [None, *(Piece(piece_type, color) for color in COLORS for piece_type in PIECE_TYPES)]
_EMPTY_BOARD = "8/8/8/8/8/8/8/8"


def _mask_of(piece_type: PieceType) -> property:
    return property(
        lambda board: board._type_mask(piece_type), doc="The mask of these pieces, of both sides."
    )


class Layout(_native.BoardCore):
    """A base of `Board`."""

    pawns = _mask_of(PAWN)
    knights = _mask_of(KNIGHT)
    bishops = _mask_of(BISHOP)
    rooks = _mask_of(ROOK)
    queens = _mask_of(QUEEN)
    kings = _mask_of(KING)

    @property
    def occupied(self) -> int:
        """The mask of all pieces."""
        return sum(self.occupied_co)

    def piece_at(self, square: int) -> Piece | None:
        """The piece on a square."""
        return _BY_CODE[self._code_at(square)]

    def piece_type_at(self, square: int) -> PieceType | None:
        """The type of the piece on a square."""
        piece = _BY_CODE[self._code_at(square)]
        return piece.piece_type if piece else None

    def color_at(self, square: int) -> Color | None:
        """The color of the piece on a square."""
        piece = _BY_CODE[self._code_at(square)]
        return piece.color if piece else None

    def piece_map(self, *, mask: int = BB_ALL) -> dict[int, Piece]:
        """Each piece by its square, from h8 down."""
        squares = scan_reversed(self.occupied & mask)
        return {square: piece for square in squares if (piece := self.piece_at(square))}

    def pieces(self, piece_type: PieceType, color: Color) -> SquareSet:
        """The squares of one side's pieces of one type."""
        return SquareSet(self.pieces_mask(piece_type, color))

    def king(self, color: Color) -> int | None:
        """The square of one side's king."""
        kings = self.pieces_mask(KING, color)
        return msb(kings) if kings else None

    def attacks(self, square: int) -> SquareSet:
        """The squares that the piece on a square attacks."""
        return SquareSet(self.attacks_mask(square))

    def attackers(self, color: Color, square: int) -> SquareSet:
        """One side's pieces that attack a square, pinned or not."""
        return SquareSet(self.attackers_mask(color, square))

    def is_attacked_by(self, color: Color, square: int) -> bool:
        """Whether a side attacks a square."""
        return bool(self.attackers_mask(color, square))

    def pin(self, color: Color, square: int) -> SquareSet:
        """The line that a square is pinned to one side's king along, or all squares if there is none."""
        return SquareSet(self.pin_mask(color, square))

    def is_pinned(self, color: Color, square: int) -> bool:
        """Whether a square is pinned to one side's king."""
        return self.pin_mask(color, square) != BB_ALL

    def checkers_mask(self) -> int:
        """The mask of the pieces that give check."""
        king = self.king(self.turn)
        return 0 if king is None else self.attackers_mask(not self.turn, king)

    def checkers(self) -> SquareSet:
        """The pieces that give check."""
        return SquareSet(self.checkers_mask())

    def is_check(self) -> bool:
        """Whether the side to move is in check."""
        return bool(self.checkers_mask())

    def clean_castling_rights(self) -> int:
        """The same as `castling_rights`, which are always clean."""
        return self.castling_rights

    def _castling_rooks(self, color: Color) -> int:
        return self.castling_rights & (BB_RANK_1 if color else BB_RANK_8)

    def has_castling_rights(self, color: Color) -> bool:
        """Whether a side may still castle either way."""
        return bool(self._castling_rooks(color))

    def has_kingside_castling_rights(self, color: Color) -> bool:
        """Whether a side may still castle short."""
        return self._castling_rooks(color) > self.pieces_mask(KING, color)

    def has_queenside_castling_rights(self, color: Color) -> bool:
        """Whether a side may still castle long."""
        return bool(self._castling_rooks(color) & (self.pieces_mask(KING, color) - 1))

    def has_legal_en_passant(self) -> bool:
        """Whether a pawn can take en passant."""
        return self.ep_square is not None

    def board_fen(self) -> str:
        """The first field of the FEN."""
        return self._fen().split()[0]

    def set_piece_at(self, square: int, piece: Piece | None) -> None:
        """Puts a piece on a square, or empties it. Like all that moves pieces by hand, it clears the stack."""
        self._edit_square(square, None if piece is None else (piece.piece_type, piece.color))
        self.clear_stack()

    def remove_piece_at(self, square: int) -> Piece | None:
        """Empties a square, and returns what stood there."""
        piece = self.piece_at(square)
        self.set_piece_at(square, None)
        return piece

    def set_board_fen(self, fen: str) -> None:
        """Sets the pieces from the first field of a FEN."""
        self._edit_placement(fen)
        self.clear_stack()

    def clear_board(self) -> None:
        """Takes all pieces off, and changes nothing else."""
        self.set_board_fen(_EMPTY_BOARD)

    def set_piece_map(self, pieces: Mapping[int, Piece]) -> None:
        """Sets the pieces from what `piece_map` gives."""
        self.clear_board()
        for square, piece in pieces.items():
            self.set_piece_at(square, piece)

    def unicode(self, *, invert_color: bool = False, empty_square: str = "⭘") -> str:
        """A diagram in figurines."""
        pieces = map(self.piece_at, SQUARES)
        return diagram(
            [piece.unicode_symbol(invert_color=invert_color) if piece else empty_square for piece in pieces]
        )

    def __str__(self) -> str:
        return diagram([str(self.piece_at(square) or ".") for square in SQUARES])
