"""The modules that stay python-chess's own, and come from the user's copy of it."""

import importlib
from typing import Any

MODULES = ("chesstb", "engine", "gaviota", "svg", "syzygy")

# The pixels of python-chess's pictures in a notebook.
_PIECE_SIZE = 45
BOARD_SIZE = 390


def missing(name: str) -> ModuleNotFoundError:
    """The error that says what to install."""
    message = f"chess.{name} is python-chess's own, and was not found; install it with: pip install chess"
    return ModuleNotFoundError(message, name=f"chess.{name}")


def module(name: str) -> Any:
    """One of `MODULES`."""
    try:
        return importlib.import_module(f"chess.{name}")
    except ModuleNotFoundError as error:
        raise missing(name) from error


def svg(picture: str, *subjects: object, **options: object) -> str | None:
    """What a function of `chess.svg` draws. Without it, None makes a notebook show text."""
    try:
        return str(getattr(module("svg"), picture)(*subjects, **options))
    except ModuleNotFoundError:
        return None


def piece_svg(piece: object) -> str | None:
    """A piece's picture in a notebook."""
    return svg("piece", piece, size=_PIECE_SIZE)


def squares_svg(mask: int) -> str | None:
    """A `SquareSet`'s picture in a notebook."""
    return svg("board", squares=mask, size=BOARD_SIZE)
