"""Reading NumPy's arrays and data frames. NumPy is imported late, so that the package starts without it."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeGuard

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ._native import Router

_NO_ROUTE = -1
_AXES = 2
_LARGEST = 2**63 - 1
_MOST_DIMENSIONS = 64
_RANK_FIRST = [
    ["y", "x"],
    ["rank", "file"],
    ["ranks", "files"],
    ["row", "col"],
    ["row", "column"],
    ["height", "width"],
]


def is_table(value: object) -> bool:
    """Whether it is a data frame, which iterates over its columns or their labels and not its rows."""
    return hasattr(value, "columns")


def names_rank_first(labels: Iterable[object]) -> bool:
    """Whether labels contradict the reading by position, in which the file comes first."""
    return [str(label).lower() for label in islice(labels, _AXES + 1)] in _RANK_FIRST


def check_order(labels: Iterable[object], name: str, matrix: bool) -> None:
    """Refuses labels that contradict the reading by position."""
    labels = list(islice(labels, _AXES + 1))
    if names_rank_first(labels[::-1] if matrix else labels):
        first, second = ("row", "column") if matrix else ("file", "rank")
        raise ValueError(f"{name}: the {first} comes first, but the labels {labels} put the {second} first")


def hides_values(value: object) -> bool:
    """Whether it is or holds a masked array that masks anything. `np.asarray` would drop the mask."""
    masked = sys.modules.get("numpy.ma")
    if masked is None:
        return False
    level: list[Any] = [value]
    # Bounded, because a list may hold itself.
    for _ in range(_MOST_DIMENSIONS):
        kinds = set(map(type, level))
        if any(issubclass(kind, masked.MaskedArray) for kind in kinds) and any(map(masked.is_masked, level)):
            return True
        if not any(issubclass(kind, list | tuple) for kind in kinds):
            break
        lists = {id(item): item for item in level if isinstance(item, list | tuple)}
        level = list(chain.from_iterable(lists.values()))
    return False


def table_squares(table: object, name: str, matrix: bool) -> list[Any]:
    """The squares of a data frame, one in each row."""
    import numpy as np

    _check_labels(table, name, matrix)
    cells = np.asarray(table)
    if cells.ndim != 2 or cells.shape[1] not in (1, _AXES):
        raise ValueError(f"{name}: expected one column of squares or two of coordinates, not {cells.shape}")
    return [row[0] if len(row) == 1 else tuple(row) for row in cells.tolist()]


def drawing(grid: object, has_walls: bool) -> str:
    """A two-dimensional array as the text of a grid."""
    import numpy as np

    if hides_values(grid):
        raise ValueError("grid: a masked square is neither free nor blocked; choose with .filled()")
    cells = np.asarray(grid)
    if cells.dtype.kind == "O":
        cells = np.array(cells.tolist())
    if cells.ndim != 2 or not cells.size:
        raise ValueError(f"grid: expected rows of text or of squares, not an array of shape {cells.shape}")
    if cells.dtype.kind in "US":
        cells = cells.astype(str)
        # Anything else would shift the squares after it.
        _check_cells(cells, np.char.str_len(cells) == 1, "one character")
        # In a nested list each cell is a square. In lines, one could pass for a size, a label or a separator.
        import json

        return json.dumps(cells.tolist(), ensure_ascii=False, separators=(",", ":"))
    if cells.dtype.kind not in "biuf":
        raise ValueError(f"grid: expected an array of booleans, numbers or characters, not of {cells.dtype}")
    if has_walls:
        raise ValueError("walls is for characters; for an array of numbers, give one such as grid == 2")
    blocked = cells == 1
    # Maps disagree on what other numbers mean: a cost, a chance, or unknown.
    _check_cells(cells, blocked | (cells == 0), "0 for free or 1 for blocked")
    ranks, files = cells.shape
    text = np.full((ranks, files + 1), ord("."), np.uint8)
    np.copyto(text[:, :files], np.uint8(ord("#")), where=blocked)
    text[:, files] = ord("\n")
    return str(text.data, "ascii")


def distances(
    router: Router, from_squares: ArrayLike, to_squares: ArrayLike, coordinates: bool
) -> NDArray[np.signedinteger[Any]]:
    """Broadcasts the squares, and asks about the pairs that no mask hides."""
    import numpy as np

    matrix = router.is_matrix
    from_squares = _from_arrow(from_squares, "from_squares", matrix)
    to_squares = _from_arrow(to_squares, "to_squares", matrix)
    starts = _whole_numbers(from_squares, "from_squares", coordinates, matrix)
    targets = _whole_numbers(to_squares, "to_squares", coordinates, matrix)
    starts, targets = np.broadcast_arrays(starts, targets)
    shape = starts.shape[:-1] if coordinates else starts.shape

    def ask(starts: NDArray[Any], targets: NDArray[Any], places: NDArray[Any] | None) -> NDArray[Any]:
        method = router.coordinate_distances if coordinates else router.distances
        return method(_flat(starts), _flat(targets), None if places is None else _flat(places))

    masks = [np.ma.getmaskarray(end) for end in (from_squares, to_squares) if _is_masked_array(end)]
    if not masks:
        return ask(starts, targets, None).reshape(shape)
    hidden = np.zeros(shape, bool)
    for mask in masks:
        hidden |= mask.any(axis=-1) if coordinates else mask
    shown = ~hidden
    found = ask(starts[shown], targets[shown], np.flatnonzero(shown))
    moves = np.full(shape, _NO_ROUTE, found.dtype)
    moves[shown] = found
    return np.ma.MaskedArray(moves, hidden, fill_value=_NO_ROUTE)


def _from_arrow(squares: Any, name: str, matrix: bool) -> Any:
    """A column or a table of Arrow or polars as an array, which is masked if it has nulls."""
    import numpy as np

    is_arrow = hasattr(squares, "__arrow_c_array__") or hasattr(squares, "__arrow_c_stream__")
    # pandas offers that interface only where pyarrow is installed.
    if not is_arrow or hasattr(squares, "iloc"):
        return squares
    if is_table(squares):
        labels = getattr(squares, "column_names", squares.columns)
        check_order(labels, name, matrix)
        columns = [_from_arrow(squares[label], name, matrix) for label in labels]
        return (np.ma.stack if any(map(_is_masked_array, columns)) else np.stack)(columns, axis=-1)
    try:
        numbers, nulls = _native.arrow_squares(squares)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return np.ma.MaskedArray(numbers, nulls) if nulls.any() else numbers


def _is_masked_array(value: object) -> TypeGuard[np.ma.MaskedArray[Any, Any]]:
    masked = sys.modules.get("numpy.ma")
    return masked is not None and isinstance(value, masked.MaskedArray)


def _flat(array: NDArray[Any]) -> NDArray[np.int64]:
    import numpy as np

    return np.require(array.ravel(), np.int64, ["C", "A"])


def _whole_numbers(squares: object, name: str, coordinates: bool, matrix: bool) -> NDArray[Any]:
    """An array whose numbers keep their meaning as int64."""
    import numpy as np

    if _is_masked_array(squares):
        squares = squares.filled(0)
    elif hides_values(squares):
        raise ValueError(f"{name}: a list would lose the masks in it; join them with numpy.ma.stack")
    array = np.asarray(squares)
    expected = "coordinates" if coordinates else "from 0 to 63"
    refusal = f"{name}: expected arrays of whole numbers ({expected}), not of {{}}"
    # The largest int64 is off every board, where a number that wrapped round might be on it.
    if array.dtype.kind == "O":
        try:
            numbers = [max(-_LARGEST, min(operator.index(item), _LARGEST)) for item in array.flat]
        except TypeError as error:
            raise ValueError(refusal.format(f"other objects: {error}")) from None
        array = np.array(numbers, np.int64).reshape(array.shape)
    elif array.dtype.kind == "u" and array.dtype.itemsize == np.dtype(np.int64).itemsize:
        array = np.asarray(np.minimum(array, np.uint64(_LARGEST)))
    elif array.size and array.dtype.kind not in "iu":
        raise ValueError(refusal.format(array.dtype))
    if not coordinates:
        return array
    if array.shape == (0,) and isinstance(squares, list | tuple):
        return array.reshape(0, _AXES)
    if array.shape[-1:] != (_AXES,):
        raise ValueError(
            f"{name}: expected coordinates, of shape (..., 2), not {array.shape}; "
            "square numbers need a board of at most 8x8"
        )
    _check_labels(squares, name, matrix)
    return array


def _check_labels(squares: object, name: str, matrix: bool) -> None:
    labels = getattr(squares, "columns", getattr(squares, "index", ()))
    # The `index` of a list is a method; that of a Series holds its labels.
    if isinstance(labels, Iterable):
        check_order(labels, name, matrix)


def _check_cells(cells: NDArray[Any], good: NDArray[np.bool_], expected: str) -> None:
    if not good.all():
        row, column = divmod(int(good.argmin()), cells.shape[1])
        raise ValueError(f"grid[{row}, {column}] is {cells[row, column].item()!r}: expected {expected}")
