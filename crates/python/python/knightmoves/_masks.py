"""Masks, under python-chess's names. A mask has a bit for each square, with a1 the lowest."""

from typing import TypeAlias

from . import _native
from ._native import between as between
from ._native import flip_diagonal as flip_diagonal
from ._native import flip_horizontal as flip_horizontal
from ._native import flip_vertical as flip_vertical
from ._native import ray as ray
from ._native import scan_forward as scan_forward
from ._native import scan_reversed as scan_reversed
from ._pieces import BLACK, KING, KNIGHT, PAWN, WHITE
from ._squares import SQUARES

Bitboard: TypeAlias = int

BB_EMPTY = 0
BB_ALL = (1 << 64) - 1
BB_SQUARES = [1 << square for square in SQUARES]

BB_A1, BB_B1, BB_C1, BB_D1, BB_E1, BB_F1, BB_G1, BB_H1 = BB_SQUARES[0:8]
BB_A2, BB_B2, BB_C2, BB_D2, BB_E2, BB_F2, BB_G2, BB_H2 = BB_SQUARES[8:16]
BB_A3, BB_B3, BB_C3, BB_D3, BB_E3, BB_F3, BB_G3, BB_H3 = BB_SQUARES[16:24]
BB_A4, BB_B4, BB_C4, BB_D4, BB_E4, BB_F4, BB_G4, BB_H4 = BB_SQUARES[24:32]
BB_A5, BB_B5, BB_C5, BB_D5, BB_E5, BB_F5, BB_G5, BB_H5 = BB_SQUARES[32:40]
BB_A6, BB_B6, BB_C6, BB_D6, BB_E6, BB_F6, BB_G6, BB_H6 = BB_SQUARES[40:48]
BB_A7, BB_B7, BB_C7, BB_D7, BB_E7, BB_F7, BB_G7, BB_H7 = BB_SQUARES[48:56]
BB_A8, BB_B8, BB_C8, BB_D8, BB_E8, BB_F8, BB_G8, BB_H8 = BB_SQUARES[56:64]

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
BB_RAYS = [[ray(a, b) for b in SQUARES] for a in SQUARES]

popcount = int.bit_count


def lsb(bb: Bitboard) -> int:
    """The lowest square of a mask."""
    return (bb & -bb).bit_length() - 1


def msb(bb: Bitboard) -> int:
    """The highest square of a mask."""
    return bb.bit_length() - 1


def flip_anti_diagonal(bb: Bitboard) -> Bitboard:
    """The mask's image in the diagonal from a8 to h1."""
    return rotate_180(flip_diagonal(bb))


def rotate_90(bb: Bitboard) -> Bitboard:
    """The mask after a quarter turn clockwise: a1 goes to a8."""
    return flip_vertical(flip_diagonal(bb))


def rotate_180(bb: Bitboard) -> Bitboard:
    """The mask after a half turn."""
    return flip_vertical(flip_horizontal(bb))


def rotate_270(bb: Bitboard) -> Bitboard:
    """The mask after a quarter turn anticlockwise: a1 goes to h1."""
    return flip_horizontal(flip_diagonal(bb))


def shift_up(b: Bitboard) -> Bitboard:
    """Each square moved a rank towards Black."""
    return (b << 8) & BB_ALL


def shift_2_up(b: Bitboard) -> Bitboard:
    """Each square moved two ranks towards Black."""
    return (b << 16) & BB_ALL


def shift_down(b: Bitboard) -> Bitboard:
    """Each square moved a rank towards White."""
    return b >> 8


def shift_2_down(b: Bitboard) -> Bitboard:
    """Each square moved two ranks towards White."""
    return b >> 16


def shift_left(b: Bitboard) -> Bitboard:
    """Each square moved a file towards a."""
    return (b >> 1) & ~BB_FILE_H


def shift_2_left(b: Bitboard) -> Bitboard:
    """Each square moved two files towards a."""
    return shift_left(shift_left(b))


def shift_right(b: Bitboard) -> Bitboard:
    """Each square moved a file towards h."""
    return (b & (BB_ALL ^ BB_FILE_H)) << 1


def shift_2_right(b: Bitboard) -> Bitboard:
    """Each square moved two files towards h."""
    return shift_right(shift_right(b))


def shift_up_left(b: Bitboard) -> Bitboard:
    """Each square moved up and left."""
    return shift_up(shift_left(b))


def shift_up_right(b: Bitboard) -> Bitboard:
    """Each square moved up and right."""
    return shift_up(shift_right(b))


def shift_down_left(b: Bitboard) -> Bitboard:
    """Each square moved down and left."""
    return shift_down(shift_left(b))


def shift_down_right(b: Bitboard) -> Bitboard:
    """Each square moved down and right."""
    return shift_down(shift_right(b))
