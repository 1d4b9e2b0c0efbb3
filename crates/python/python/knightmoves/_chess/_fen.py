"""The part of `Board` that concerns castling rights and the fields of a FEN."""

import re
from typing import Literal, TypeAlias

from .._masks import BB_CORNERS, BB_FILE_E, BB_RANK_1, BB_RANK_8, Bitboard, scan_reversed
from .._native import BoardCore
from .._pieces import COLORS, KING, Color
from .._squares import FILE_NAMES, SQUARE_NAMES, square_file
from ._base_board import BaseBoard

EnPassantSpec: TypeAlias = Literal["legal", "fen", "xfen"]

FEN_CASTLING_REGEX = re.compile(r"(?:-|[A-HKQ]{0,2}[a-hkq]{0,2})\Z")
# By color.
BACK_RANKS = [BB_RANK_8, BB_RANK_1]

_CASTLING_FIELD = 2


class Fields(BoardCore, BaseBoard):
    """A base of `Board`."""

    def _castling_rooks(self, color: Color) -> Bitboard:
        return self.clean_castling_rights() & BACK_RANKS[color]

    def _castling_king(self, color: Color) -> Bitboard:
        return self.pieces_mask(KING, color) & BACK_RANKS[color]

    def has_castling_rights(self, color: Color) -> bool:
        """Whether a side may still castle either way."""
        return bool(self._castling_rooks(color))

    def has_kingside_castling_rights(self, color: Color) -> bool:
        """Whether a side may still castle short."""
        return self._castling_rooks(color) > self._castling_king(color)

    def has_queenside_castling_rights(self, color: Color) -> bool:
        """Whether a side may still castle long."""
        return bool(self._castling_rooks(color) & (self._castling_king(color) - 1))

    def has_chess960_castling_rights(self) -> bool:
        """Whether a right has its king and rook on squares that only Chess960 allows."""
        board = BoardCore.copy(self, stack=False)
        board.chess960 = True
        sides = filter(board.has_castling_rights, COLORS)
        is_king_moved = any(not board._castling_king(color) & BB_FILE_E for color in sides)
        return is_king_moved or bool(board.clean_castling_rights() & ~BB_CORNERS)

    def castling_shredder_fen(self) -> str:
        """The castling field with the file of each rook, such as "HAha"."""
        white, black = (
            "".join(FILE_NAMES[square_file(rook)] for rook in scan_reversed(self._castling_rooks(color)))
            for color in COLORS
        )
        return white.upper() + black or "-"

    def castling_xfen(self) -> str:
        """The castling field of the FEN."""
        return BoardCore.fen(self).split()[_CASTLING_FIELD]

    def set_castling_fen(self, castling_fen: str) -> None:
        """Sets the castling rights from their field of a FEN, and clears the stack."""
        if not FEN_CASTLING_REGEX.match(castling_fen):
            raise ValueError(f"castling fen {castling_fen!r}: expected rights such as KQkq or HAha, or -")
        fields = self._spelled_fen(False, "fen", True).split()
        fields[_CASTLING_FIELD] = castling_fen or "-"
        self._edit_fen(" ".join(fields))
        self.clear_stack()

    def set_fen(self, fen: str) -> None:
        """Sets the position from any FEN that is well formed, and clears the stack."""
        self._edit_fen(fen)
        self.clear_stack()

    def shredder_fen(self, *, en_passant: EnPassantSpec = "legal", promoted: bool | None = None) -> str:
        """The FEN with `castling_shredder_fen`."""
        return self._spelled_fen(True, en_passant, promoted)

    def _spelled_fen(self, shredder: bool, en_passant: str, promoted: bool | None) -> str:
        """The native `fen` calls this for any spelling but the usual one."""
        _, turn, castling, _, *clocks = BoardCore.fen(self).split()
        is_shown = {
            "legal": self.has_legal_en_passant(),
            "xfen": self.has_pseudo_legal_en_passant(),
            "fen": True,
        }
        if en_passant not in is_shown:
            raise ValueError(f"en_passant {en_passant!r}: expected 'legal', 'xfen' or 'fen'")
        _, crossed = self._written()
        square = SQUARE_NAMES[crossed] if crossed is not None and is_shown[en_passant] else "-"
        rights = self.castling_shredder_fen() if shredder else castling
        return " ".join([self.board_fen(promoted=promoted), turn, rights, square, *clocks])
