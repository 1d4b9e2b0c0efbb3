"""Squares and masks of squares, under python-chess's names. A square is a number from a1 = 0 to h8 = 63."""

from collections.abc import Iterator

from . import _native
from ._pieces import BLACK, KING, KNIGHT, PAWN, WHITE

# fmt: off
__all__ = [
    "A1",
    "A2",
    "A3",
    "A4",
    "A5",
    "A6",
    "A7",
    "A8",
    "B1",
    "B2",
    "B3",
    "B4",
    "B5",
    "B6",
    "B7",
    "B8",
    "BB_A1",
    "BB_A2",
    "BB_A3",
    "BB_A4",
    "BB_A5",
    "BB_A6",
    "BB_A7",
    "BB_A8",
    "BB_ALL",
    "BB_B1",
    "BB_B2",
    "BB_B3",
    "BB_B4",
    "BB_B5",
    "BB_B6",
    "BB_B7",
    "BB_B8",
    "BB_BACKRANKS",
    "BB_C1",
    "BB_C2",
    "BB_C3",
    "BB_C4",
    "BB_C5",
    "BB_C6",
    "BB_C7",
    "BB_C8",
    "BB_CENTER",
    "BB_CORNERS",
    "BB_D1",
    "BB_D2",
    "BB_D3",
    "BB_D4",
    "BB_D5",
    "BB_D6",
    "BB_D7",
    "BB_D8",
    "BB_DARK_SQUARES",
    "BB_E1",
    "BB_E2",
    "BB_E3",
    "BB_E4",
    "BB_E5",
    "BB_E6",
    "BB_E7",
    "BB_E8",
    "BB_EMPTY",
    "BB_F1",
    "BB_F2",
    "BB_F3",
    "BB_F4",
    "BB_F5",
    "BB_F6",
    "BB_F7",
    "BB_F8",
    "BB_FILES",
    "BB_FILE_A",
    "BB_FILE_B",
    "BB_FILE_C",
    "BB_FILE_D",
    "BB_FILE_E",
    "BB_FILE_F",
    "BB_FILE_G",
    "BB_FILE_H",
    "BB_G1",
    "BB_G2",
    "BB_G3",
    "BB_G4",
    "BB_G5",
    "BB_G6",
    "BB_G7",
    "BB_G8",
    "BB_H1",
    "BB_H2",
    "BB_H3",
    "BB_H4",
    "BB_H5",
    "BB_H6",
    "BB_H7",
    "BB_H8",
    "BB_KING_ATTACKS",
    "BB_KNIGHT_ATTACKS",
    "BB_LIGHT_SQUARES",
    "BB_PAWN_ATTACKS",
    "BB_RANKS",
    "BB_RANK_1",
    "BB_RANK_2",
    "BB_RANK_3",
    "BB_RANK_4",
    "BB_RANK_5",
    "BB_RANK_6",
    "BB_RANK_7",
    "BB_RANK_8",
    "BB_SQUARES",
    "C1",
    "C2",
    "C3",
    "C4",
    "C5",
    "C6",
    "C7",
    "C8",
    "D1",
    "D2",
    "D3",
    "D4",
    "D5",
    "D6",
    "D7",
    "D8",
    "E1",
    "E2",
    "E3",
    "E4",
    "E5",
    "E6",
    "E7",
    "E8",
    "F1",
    "F2",
    "F3",
    "F4",
    "F5",
    "F6",
    "F7",
    "F8",
    "FILE_NAMES",
    "G1",
    "G2",
    "G3",
    "G4",
    "G5",
    "G6",
    "G7",
    "G8",
    "H1",
    "H2",
    "H3",
    "H4",
    "H5",
    "H6",
    "H7",
    "H8",
    "RANK_NAMES",
    "SQUARES",
    "SQUARES_180",
    "SQUARE_NAMES",
    "flip_vertical",
    "lsb",
    "msb",
    "parse_square",
    "popcount",
    "scan_forward",
    "scan_reversed",
    "square",
    "square_distance",
    "square_file",
    "square_knight_distance",
    "square_manhattan_distance",
    "square_mirror",
    "square_name",
    "square_rank",
]
# fmt: on

SQUARES = list(range(64))
FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)

BB_EMPTY = 0
BB_ALL = (1 << 64) - 1
BB_SQUARES = [1 << square for square in SQUARES]

BB_A1, BB_B1, BB_C1, BB_D1, BB_E1, BB_F1, BB_G1, BB_H1 = BB_SQUARES[A1 : H1 + 1]
BB_A2, BB_B2, BB_C2, BB_D2, BB_E2, BB_F2, BB_G2, BB_H2 = BB_SQUARES[A2 : H2 + 1]
BB_A3, BB_B3, BB_C3, BB_D3, BB_E3, BB_F3, BB_G3, BB_H3 = BB_SQUARES[A3 : H3 + 1]
BB_A4, BB_B4, BB_C4, BB_D4, BB_E4, BB_F4, BB_G4, BB_H4 = BB_SQUARES[A4 : H4 + 1]
BB_A5, BB_B5, BB_C5, BB_D5, BB_E5, BB_F5, BB_G5, BB_H5 = BB_SQUARES[A5 : H5 + 1]
BB_A6, BB_B6, BB_C6, BB_D6, BB_E6, BB_F6, BB_G6, BB_H6 = BB_SQUARES[A6 : H6 + 1]
BB_A7, BB_B7, BB_C7, BB_D7, BB_E7, BB_F7, BB_G7, BB_H7 = BB_SQUARES[A7 : H7 + 1]
BB_A8, BB_B8, BB_C8, BB_D8, BB_E8, BB_F8, BB_G8, BB_H8 = BB_SQUARES[A8 : H8 + 1]

BB_FILES = [sum(BB_SQUARES[file::8]) for file in range(8)]
BB_RANKS = [0xFF << 8 * rank for rank in range(8)]
BB_FILE_A, BB_FILE_B, BB_FILE_C, BB_FILE_D, BB_FILE_E, BB_FILE_F, BB_FILE_G, BB_FILE_H = BB_FILES
BB_RANK_1, BB_RANK_2, BB_RANK_3, BB_RANK_4, BB_RANK_5, BB_RANK_6, BB_RANK_7, BB_RANK_8 = BB_RANKS
BB_BACKRANKS = BB_RANK_1 | BB_RANK_8
BB_CORNERS = BB_A1 | BB_H1 | BB_A8 | BB_H8
BB_CENTER = BB_D4 | BB_E4 | BB_D5 | BB_E5
BB_DARK_SQUARES = 0xAA55_AA55_AA55_AA55
BB_LIGHT_SQUARES = BB_ALL ^ BB_DARK_SQUARES

BB_KNIGHT_ATTACKS = [_native.piece_attacks(KNIGHT, WHITE, square) for square in SQUARES]
BB_KING_ATTACKS = [_native.piece_attacks(KING, WHITE, square) for square in SQUARES]
BB_PAWN_ATTACKS = [
    [_native.piece_attacks(PAWN, color, square) for square in SQUARES] for color in (BLACK, WHITE)
]


def square(file_index: int, rank_index: int) -> int:
    """The square on a file and a rank, each from 0 to 7."""
    return 8 * rank_index + file_index


def square_file(square: int) -> int:
    """The file, from 0 for a."""
    return square % 8


def square_rank(square: int) -> int:
    """The rank, from 0 for the first."""
    return square // 8


def square_name(square: int) -> str:
    """The name, such as "e4"."""
    return SQUARE_NAMES[square]


def parse_square(name: str) -> int:
    """The square with a name such as "e4". Raises ValueError for any other text."""
    if name not in SQUARE_NAMES:
        raise ValueError(f"square {name!r}: expected a name from a1 to h8")
    return SQUARE_NAMES.index(name)


def square_mirror(square: int) -> int:
    """The square on the same file, as far from the other back rank."""
    return square ^ A8


def square_distance(a: int, b: int) -> int:
    """The fewest moves of a king."""
    return _native.square_distances(a, b)[0]


def square_manhattan_distance(a: int, b: int) -> int:
    """The files plus the ranks from one square to the other."""
    return _native.square_distances(a, b)[1]


def square_knight_distance(a: int, b: int) -> int:
    """The fewest moves of a knight."""
    return _native.square_distances(a, b)[2]


def popcount(mask: int) -> int:
    """The number of squares in a mask."""
    return mask.bit_count()


def lsb(mask: int) -> int:
    """The lowest square of a mask."""
    return (mask & -mask).bit_length() - 1


def msb(mask: int) -> int:
    """The highest square of a mask."""
    return mask.bit_length() - 1


def scan_forward(mask: int) -> Iterator[int]:
    """The squares of a mask, from a1 up."""
    while mask:
        yield lsb(mask)
        mask &= mask - 1


def scan_reversed(mask: int) -> Iterator[int]:
    """The squares of a mask, from h8 down."""
    while mask:
        yield msb(mask)
        mask ^= 1 << msb(mask)


def flip_vertical(mask: int) -> int:
    """The mask with each square mirrored."""
    return int.from_bytes(mask.to_bytes(8, "little"), "big")


SQUARES_180 = [square_mirror(square) for square in SQUARES]
