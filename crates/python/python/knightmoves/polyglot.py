"""Polyglot's opening books and keys, under the names of `chess.polyglot`.

>>> import knightmoves
>>> hex(knightmoves.polyglot.zobrist_hash(knightmoves.Board()))
'0x463b96181691fc9c'
"""

from ._chess.polyglot import *
