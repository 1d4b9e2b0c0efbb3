"""Squares, files and ranks, under python-chess's names. A square is a number from a1 = 0 to h8 = 63."""

from typing import TypeAlias

from . import _native
from ._native import parse_square as parse_square
from ._native import square_file as square_file
from ._native import square_rank as square_rank

File: TypeAlias = int
Rank: TypeAlias = int

FILES = list(range(8))
RANKS = list(range(8))
FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H = FILES
RANK_1, RANK_2, RANK_3, RANK_4, RANK_5, RANK_6, RANK_7, RANK_8 = RANKS
FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")

SQUARES = list(range(64))
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)


def _index_of(what: str, name: str, names: list[str]) -> int:
    if name not in names:
        raise ValueError(f"{what} {name!r}: expected one from {names[0]} to {names[-1]}")
    return names.index(name)


def parse_file(name: str) -> File:
    """The file with a name such as "e". Raises ValueError for any other text."""
    return _index_of("file", name, FILE_NAMES)


def parse_rank(name: str) -> Rank:
    """The rank with a name such as "4". Raises ValueError for any other text."""
    return _index_of("rank", name, RANK_NAMES)


def file_name(file: File) -> str:
    """The name, such as "e"."""
    return FILE_NAMES[file]


def rank_name(rank: Rank) -> str:
    """The name, such as "4"."""
    return RANK_NAMES[rank]


def square(file_index: File, rank_index: Rank) -> int:
    """The square on a file and a rank, each from 0 to 7."""
    return 8 * rank_index + file_index


def square_name(square: int) -> str:
    """The name, such as "e4"."""
    return SQUARE_NAMES[square]


def square_distance(a: int, b: int) -> int:
    """The fewest moves of a king."""
    return _native.square_distances(a, b)[0]


def square_manhattan_distance(a: int, b: int) -> int:
    """The files plus the ranks from one square to the other."""
    return _native.square_distances(a, b)[1]


def square_knight_distance(a: int, b: int) -> int:
    """The fewest moves of a knight."""
    return _native.square_distances(a, b)[2]


def square_flip_vertical(square: int) -> int:
    """The square on the same file, as far from the other back rank."""
    return square ^ A8


def square_flip_horizontal(square: int) -> int:
    """The square on the same rank, as far from the other edge."""
    return square ^ H1


def square_flip_diagonal(square: int) -> int:
    """The square's image in the diagonal from a1 to h8."""
    return 8 * square_file(square) + square_rank(square)


def square_flip_anti_diagonal(square: int) -> int:
    """The square's image in the diagonal from a8 to h1."""
    return square_flip_diagonal(square) ^ H8


def square_rotate_90(square: int) -> int:
    """Where a quarter turn clockwise takes the square: a1 goes to a8."""
    return square_flip_diagonal(square) ^ A8


def square_rotate_180(square: int) -> int:
    """Where a half turn takes the square."""
    return square ^ H8


def square_rotate_270(square: int) -> int:
    """Where a quarter turn anticlockwise takes the square: a1 goes to h1."""
    return square_flip_diagonal(square) ^ H1


square_mirror = square_flip_vertical
SQUARES_MIRRORED = [square_mirror(square) for square in SQUARES]
# Its name in python-chess 1.
SQUARES_180 = SQUARES_MIRRORED
