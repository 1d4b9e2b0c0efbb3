"""What `chess.polyglot` gives: Polyglot's keys, and a reader of its opening books."""

import bisect
import functools
import itertools
import operator
import os
import random as shared_random
import struct
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from .. import _native
from .._native import Move
from .._pieces import BLACK, PAWN, WHITE
from .._squares import square_file
from ._base_board import BaseBoard
from ._board import Board

if TYPE_CHECKING:
    from typing_extensions import Self

StrOrBytesPath: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]

# The key, the move, the weight and what has been learnt.
ENTRY_STRUCT = struct.Struct(">QHHI")
POLYGLOT_RANDOM_ARRAY = _native.polyglot_numbers()

# Where each kind of number starts in that array. Those of the pieces come first.
_RIGHTS = 768
_FILES = 772
_TURN = 780


def zobrist_hash(board: Board) -> int:
    """The key under which a book has a position."""
    return board._polyglot_key()


class ZobristHasher:
    """Makes keys in Polyglot's way, from any 781 numbers."""

    def __init__(self, array: Sequence[int]) -> None:
        if len(array) <= _TURN:
            raise ValueError(f"expected {_TURN + 1} numbers, not {len(array)}")
        self.array = array

    def _combine(self, indices: Iterable[int]) -> int:
        return functools.reduce(operator.xor, (self.array[index] for index in indices), 0)

    def hash_board(self, board: BaseBoard) -> int:
        """The part of the key that the pieces give."""
        pieces = board.piece_map().items()
        return self._combine(64 * (2 * (piece.piece_type - PAWN) + piece.color) + at for at, piece in pieces)

    def hash_castling(self, board: Board) -> int:
        """The part that the castling rights give."""
        wings = (board.has_kingside_castling_rights, board.has_queenside_castling_rights)
        rights = (has_right(color) for color in (WHITE, BLACK) for has_right in wings)
        return self._combine(itertools.compress(range(_RIGHTS, _FILES), rights))

    def hash_ep_square(self, board: Board) -> int:
        """The part that a pawn gives which stands ready to take en passant."""
        capture = next(board.generate_pseudo_legal_ep(), None)
        return self.array[_FILES + square_file(capture.to_square)] if capture else 0

    def hash_turn(self, board: Board) -> int:
        """The part that the side to move gives."""
        return self.array[_TURN] if board.turn else 0

    def __call__(self, board: Board) -> int:
        return (
            self.hash_board(board)
            ^ self.hash_castling(board)
            ^ self.hash_ep_square(board)
            ^ self.hash_turn(board)
        )


class Entry(NamedTuple):
    """A move of a book."""

    key: int
    raw_move: int
    weight: int
    learn: int
    move: Move


class MemoryMappedReader:
    """An opening book, which is a sequence of entries. Positions are given as boards, or by their keys."""

    def __init__(self, filename: StrOrBytesPath) -> None:
        self._book = _native.Book(os.fsdecode(filename))

    def close(self) -> None:
        """Lets go of the file."""
        self._book.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self._book)

    def __getitem__(self, index: int) -> Entry:
        return Entry(*self._book.entry(range(len(self))[index]))

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, entry: Entry) -> bool:
        return entry in self.find_all(entry.key, minimum_weight=entry.weight)

    def bisect_key_left(self, key: int) -> int:
        """The index of the first entry whose key is not less than this one."""
        return self._book.first_index(key)

    def find_all(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Iterator[Entry]:
        """The entries of a position. For a board, only legal moves come, spelled as it spells them."""
        key = zobrist_hash(board) if isinstance(board, Board) else int(board)
        for index in range(self.bisect_key_left(key), self.bisect_key_left(key + 1)):
            entry = self[index]
            if isinstance(board, Board):
                if not board.is_legal(entry.move):
                    continue
                entry = entry._replace(move=board.parse_uci(entry.move.uci()))
            if entry.weight >= minimum_weight and entry.move not in exclude_moves:
                yield entry

    def _some(self, board: Board | int, minimum_weight: int, exclude_moves: Container[Move]) -> list[Entry]:
        entries = list(self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves))
        if not entries:
            raise IndexError("the book has no move for this position")
        return entries

    def find(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Entry:
        """The first of the heaviest entries. Raises IndexError if there is none."""
        return max(self._some(board, minimum_weight, exclude_moves), key=operator.attrgetter("weight"))

    def get(
        self,
        board: Board | int,
        default: Entry | None = None,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
    ) -> Entry | None:
        """What `find` gives, or the default."""
        try:
            return self.find(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        except IndexError:
            return default

    def choice(
        self,
        board: Board | int,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
        random: shared_random.Random | None = None,
    ) -> Entry:
        """An entry at random, each as likely as another. Raises IndexError if there is none."""
        entries = self._some(board, minimum_weight, exclude_moves)
        # A draw for each later entry, so that a seed gives the move that it gives in python-chess.
        drawn = [nth for nth in range(1, len(entries)) if (random or shared_random).randint(0, nth) == nth]
        return entries[max(drawn, default=0)]

    def weighted_choice(
        self,
        board: Board | int,
        *,
        exclude_moves: Container[Move] = (),
        random: shared_random.Random | None = None,
    ) -> Entry:
        """An entry at random, as likely as its weight. Raises IndexError if there is none."""
        entries = self._some(board, 1, exclude_moves)
        totals = list(itertools.accumulate(entry.weight for entry in entries))
        return entries[bisect.bisect_right(totals, (random or shared_random).randint(0, totals[-1] - 1))]


def open_reader(path: StrOrBytesPath) -> MemoryMappedReader:
    """Opens a book."""
    return MemoryMappedReader(path)
