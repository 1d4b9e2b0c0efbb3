"""What is wrong with a position, as python-chess judges it."""

import enum

from .._masks import BB_BACKRANKS, BB_DARK_SQUARES, BB_LIGHT_SQUARES, BB_SQUARES, lsb, msb, ray
from .._pieces import BISHOP, COLORS, KING, KNIGHT, PAWN, QUEEN, ROOK, Color
from .._squares import RANK_3, RANK_6, square_rank
from ._fen import Fields

_PAWNS = 8
_MOST_CHECKERS = 2
# What a pawn's step adds to its square, by color.
_STEPS = [-8, 8]


class Status(enum.IntFlag):
    """The faults of a position."""

    __module__ = "knightmoves._chess"

    VALID = 0
    EMPTY_BOARD = 1 << 0
    MISSING_KING = 1 << 1
    TOO_MANY_KINGS = 1 << 2
    PAWNS_ON_BACKRANK = 1 << 3
    INVALID_CASTLING_RIGHTS = 1 << 4
    INVALID_EP_SQUARE = 1 << 5
    OPPOSITE_CHECK = 1 << 6
    IMPOSSIBLE_CHECK = 1 << 7
    TOO_MUCH_MATERIAL = 1 << 8
    VARIANT = 1 << 9


def _has_too_much(board: Fields, color: Color) -> bool:
    """Whether more pieces must have been promoted than pawns are gone."""
    bishops = board.pieces_mask(BISHOP, color)
    extras = (
        board.pieces_mask(KING, color).bit_count() - 1,
        board.pieces_mask(QUEEN, color).bit_count() - 1,
        board.pieces_mask(ROOK, color).bit_count() - 2,
        board.pieces_mask(KNIGHT, color).bit_count() - 2,
        (bishops & BB_LIGHT_SQUARES).bit_count() - 1,
        (bishops & BB_DARK_SQUARES).bit_count() - 1,
    )
    return board.pieces_mask(PAWN, color).bit_count() + sum([extra for extra in extras if extra > 0]) > _PAWNS


def _was_crossed(board: Fields, square: int) -> bool:
    """Whether a pawn of the side that has moved can just have crossed a square."""
    step = _STEPS[not board.turn]
    return (
        square_rank(square) == (RANK_6 if board.turn else RANK_3)
        and bool(board.pieces_mask(PAWN, not board.turn) & BB_SQUARES[square + step])
        and not board.occupied & (BB_SQUARES[square] | BB_SQUARES[square - step])
    )


def _is_check_impossible(board: Fields, crossed: int | None) -> bool:
    """Whether no last move can have given the check. `crossed` is set if that move was a double step."""
    checkers = board.checkers_mask()
    if not checkers:
        return False
    mover = not board.turn
    kings = board.pieces_mask(KING, board.turn)
    if crossed is None:
        is_from_both_sides = bool(ray(lsb(checkers), msb(checkers)) & kings)
        # One of two checks is a discovered one, which only a slider can give.
        steppers = checkers & (board.pawns | board.knights | board.kings)
        return checkers.bit_count() > _MOST_CHECKERS or is_from_both_sides or steppers.bit_count() > 1
    pawn = BB_SQUARES[crossed + _STEPS[mover]]
    occupied_before = board.occupied ^ pawn ^ BB_SQUARES[crossed - _STEPS[mover]]
    was_in_check = checkers != pawn and board.is_attacked_by(mover, msb(kings), occupied_before)
    return checkers.bit_count() > 1 or was_in_check


def status_of(board: Fields) -> Status:
    """All faults of a board."""
    rights, crossed = board._written()
    is_ep_valid = crossed is None or _was_crossed(board, crossed)
    kings = [board.pieces_mask(KING, color).bit_count() for color in COLORS]
    checks = (
        (Status.EMPTY_BOARD, not board.occupied),
        (Status.MISSING_KING, min(kings) == 0),
        (Status.TOO_MANY_KINGS, max(kings) > 1),
        (Status.PAWNS_ON_BACKRANK, board.pawns & BB_BACKRANKS),
        (Status.INVALID_CASTLING_RIGHTS, rights != board.clean_castling_rights()),
        (Status.INVALID_EP_SQUARE, not is_ep_valid),
        (Status.OPPOSITE_CHECK, board.was_into_check()),
        (Status.IMPOSSIBLE_CHECK, _is_check_impossible(board, crossed if is_ep_valid else None)),
        (Status.TOO_MUCH_MATERIAL, _has_too_much(board, True) or _has_too_much(board, False)),
    )
    return Status(sum([fault for fault, is_found in checks if is_found]))
