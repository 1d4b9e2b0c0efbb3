"""The operations of EPD as Python's values, in python-chess's dialect, whose strings have escapes."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from .._native import Move
from ._moves import Moves

Operand: TypeAlias = None | str | int | float | Move | list[Move]

_VARIATION = "pv"
_MOVE_LISTS = (_VARIATION, "am", "bm")
_ESCAPES = {"\\": "\\", '"': '"', "\n": "n", "\r": "r", "\t": "t"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}
# A string ends its operation even with no semicolon, and may lack its last quote at the end of the line.
_OPERATION = r'(?s)([^\s;]+)\s*(?:"((?:[^"\\]|\\.)*)"?|([^;]*))'


def _checked(opcode: str) -> str:
    if not opcode[:1].isalpha() or re.search(r"[\s;]", opcode):
        raise ValueError(f"epd opcode {opcode!r}: expected one word that starts with a letter")
    return opcode


def _words(board: Moves, opcode: str, operand: object) -> list[str]:
    if operand is None:
        return []
    if isinstance(operand, Move):
        return [board.san(operand)]
    if isinstance(operand, int | float):
        if not math.isfinite(operand):
            raise ValueError(f"epd operation {opcode}: expected a finite number, not {operand}")
        return [str(operand)]
    if opcode not in _MOVE_LISTS or isinstance(operand, str) or not isinstance(operand, Iterable):
        escaped = ("\\" + _ESCAPES[each] if each in _ESCAPES else each for each in str(operand))
        return [f'"{"".join(escaped)}"']
    if opcode == _VARIATION:
        return list(map(board.copy(stack=False).san_and_push, operand))
    return sorted(map(board.san, operand))


def write_operations(board: Moves, operations: Mapping[str, object]) -> list[str]:
    """Each operation with its semicolon."""
    return [
        " ".join([_checked(opcode), *_words(board, opcode, operand)]) + ";"
        for opcode, operand in operations.items()
    ]


def _operand(board: Moves, opcode: str, text: str) -> Operand:
    if text.startswith(tuple("+-.0123456789")) and not text.startswith(("--", "0-0")):
        number = float(text) if re.search("[.eEnN]", text) else int(text)
        if not math.isfinite(number):
            raise ValueError(f"epd operation {opcode}: expected a finite number, not {text!r}")
        return number
    if opcode == _VARIATION:
        return list(map(board.copy(stack=False).push_xboard, text.split()))
    if opcode in _MOVE_LISTS:
        return list(map(board.parse_xboard, text.split()))
    return board.parse_xboard(text) if text else None


def read_operations(board: Moves, text: str) -> dict[str, Operand]:
    """The operations that follow the fields of the board's position."""
    operations: dict[str, Operand] = {}
    for match in re.finditer(_OPERATION, text.removeprefix("- ")):
        opcode, string, words = match.groups()
        if string is None:
            operations[_checked(opcode)] = _operand(board, opcode, words.strip())
        else:
            operations[_checked(opcode)] = re.sub(
                r"(?s)\\(.)", lambda at: _UNESCAPES.get(at[1], at[1]), string
            )
    return operations
